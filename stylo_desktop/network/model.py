"""A trained model: what is known of it, and the detector that reads a document."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch

from stylo_desktop.core.analysis import ModelInfo
from stylo_desktop.core.arrays import Bools, Floats, Ints
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features import thesis
from stylo_desktop.features.family import Table
from stylo_desktop.network.encoder import Encoded, Encoder
from stylo_desktop.network.linear_model import linear_inputs, linear_scores
from stylo_desktop.network.tdnn import Inputs, WideNetwork
from stylo_desktop.network.thesis import TimeDelay
from stylo_desktop.network.whole_reading import Reread, WholeStage
from stylo_desktop.voices.space import VoiceSpace


def with_same_topic_changes(logits: Floats, chance: Floats | float) -> Floats:
    """The logit of either a change that is heard or one on the same topic."""
    with np.errstate(divide="ignore"):
        either: Floats = np.logaddexp(logits, np.log(chance)) - np.log1p(-chance)
    return either


@dataclass(frozen=True, eq=False)
class WideDetector:
    encoder: Encoder
    network: WideNetwork
    linear_weights: Floats | None = None

    @property
    def families(self) -> tuple[str, ...]:
        return self.encoder.families

    @property
    def horizon(self) -> int:
        return self.network.shape.horizon

    @property
    def counted(self) -> tuple[str, ...]:
        return tuple(self.encoder.vocabularies)

    def encode(self, tokens: Tokens, tables: Mapping[str, Table]) -> Encoded:
        return self.encoder.encode(tokens, tables)

    @torch.inference_mode()
    def read(self, encoded: Encoded, rows: Ints, headed: Bools, *, evidence: bool = False) -> Floats:
        """[variants, boundaries, outputs] With every family; then, for `evidence`, with each muted in turn."""
        encoded = encoded if len(rows) == len(encoded.words) else encoded.take(rows)
        band = self.encoder.band(encoded, 2 * self.network.shape.reach)
        linear = np.zeros((len(band), len(self.families)), np.float32)
        if self.linear_weights is not None:
            linear[:-1] = linear_scores(
                self.encoder, linear_inputs(self.encoder, encoded, np.arange(len(band) - 1)), self.linear_weights
            )
        inputs = Inputs(*map(torch.from_numpy, (band, encoded.words, np.zeros(len(band), np.int64), linear, headed)))
        return self.network.changes(inputs, evidence=evidence)[:, :-1].numpy()


@dataclass(frozen=True, eq=False)
class ThesisDetector:
    """The thesis's two-paragraph network, on its three best families."""

    network: TimeDelay
    families = tuple(family.name for family in thesis.BEST_FAMILIES)
    horizon = 1
    counted = ()

    def encode(self, tokens: Tokens, tables: Mapping[str, Table]) -> Floats:
        return thesis.records(tokens)

    @torch.inference_mode()
    def read(self, encoded: Floats, rows: Ints, headed: Bools, *, evidence: bool = False) -> Floats:
        records, inputs = torch.from_numpy(encoded[rows]), self.network.inputs
        means = torch.zeros(records.shape[1]).index_copy(0, inputs.columns, inputs.mean)
        muted = thesis.BEST_FAMILIES if evidence else ()
        variants = records.repeat(1 + len(muted), 1, 1)
        for variant, family in zip(variants[1:], muted, strict=True):
            variant[:, thesis.columns_of([family])] = means[thesis.columns_of([family])]
        logits = self.network.forward(variants)
        return torch.stack([logits, logits, torch.zeros_like(logits)], dim=-1).numpy()


Detector = WideDetector | ThesisDetector


@dataclass(frozen=True, eq=False)
class Model:
    info: ModelInfo
    detector: Detector
    space: VoiceSpace
    whole: WholeStage | None = None  # absent from version-1 models, and beside the thesis's network
    calibration: tuple[float, float] = (1.0, 0.0)  # slope and offset on the last stage's logits
    origin: Origin | None = None  # of an adapted model

    def for_prose(self, choice: Floats) -> Model:
        """The model that should read prose with this mean vector of word choice."""
        if self.origin is None or choice @ self.origin.direction >= self.origin.border:
            return self
        return self.origin.model.for_prose(choice)

    def calibrated(self, reread: Reread) -> Floats:
        """[variants, boundaries] The final logits, from the whole-document stage's."""
        slope, offset = self.calibration
        changes = slope * reread.changes + offset
        if self.whole and self.whole.heading_rule:
            changes[:, reread.headed] = reread.heading_terms() @ np.array(self.whole.heading_rule)
        return with_same_topic_changes(changes, reread.same_topic)


@dataclass(frozen=True, eq=False)
class Origin:
    """The model that another was adapted from. It still reads whatever is unlike the corpus."""

    model: Model
    direction: Floats  # [dimensions] of word choice, from its own corpus towards the new one
    border: float  # along that direction
