"""A trained model: what is known of it, and the detector that reads a document."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from stylo_desktop.core.analysis import ModelInfo
from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features import thesis
from stylo_desktop.network.cues import cue_inputs, cue_scores
from stylo_desktop.network.encoder import Encoder
from stylo_desktop.network.tdnn import Inputs, WideNetwork
from stylo_desktop.network.thesis import TimeDelay
from stylo_desktop.network.word_choice import choice_vectors


class Reading(NamedTuple):
    logits: Floats  # [boundaries, 1 + families] with every family, then with each muted in turn
    style: Floats  # [paragraphs, dimensions]


@dataclass(frozen=True, eq=False)
class WideDetector:
    encoder: Encoder
    network: WideNetwork
    cues: Floats | None = None  # their weights

    @property
    def families(self) -> tuple[str, ...]:
        return self.encoder.families

    @property
    def horizon(self) -> int:
        return self.network.shape.horizon

    @torch.inference_mode()
    def read(self, tokens: Tokens, headed: Bools, task: Task = SILENT) -> Reading:
        encoded = self.encoder.encode(tokens, task.part(0, 0.6))
        band = self.encoder.band(encoded, 2 * self.network.shape.reach, task.part(0.6, 0.8))
        task.report("Listening for changes", 0.8)
        cues = np.zeros((len(band), len(self.families)), np.float32)
        if self.cues is not None:
            cues[:-1] = cue_scores(self.encoder, cue_inputs(self.encoder, encoded, np.arange(len(band) - 1)), self.cues)
        inputs = Inputs(*map(torch.from_numpy, (band, encoded.words, np.zeros(len(band), np.int64), cues, headed)))
        logits = self.network.changes(inputs, evidence=True)
        return Reading(logits[:, :-1].T.numpy(), encoded.choice)


@dataclass(frozen=True, eq=False)
class ThesisDetector:
    """The thesis's two-paragraph network, on its three best families."""

    network: TimeDelay
    families = tuple(family.name for family in thesis.BEST_FAMILIES)
    horizon = 1

    @torch.inference_mode()
    def read(self, tokens: Tokens, headed: Bools, task: Task = SILENT) -> Reading:
        task.report("Counting habits", 0)
        records, inputs = torch.from_numpy(thesis.records(tokens)), self.network.inputs
        means = torch.zeros(records.shape[1]).index_copy(0, inputs.columns, inputs.mean)
        variants = records.repeat(1 + len(self.families), 1, 1)
        for variant, family in zip(variants[1:], thesis.BEST_FAMILIES, strict=True):
            variant[:, thesis.columns_of([family])] = means[thesis.columns_of([family])]
        return Reading(self.network(variants).T.numpy(), choice_vectors(tokens))


Detector = WideDetector | ThesisDetector


@dataclass(frozen=True, eq=False)
class Model:
    info: ModelInfo
    detector: Detector
    calibration: tuple[float, float] = (1.0, 0.0)  # slope and offset on the detector's logits
