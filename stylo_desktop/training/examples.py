"""Documents as the network trains on them: rows of an encoded corpus, with labels."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from stylo_desktop.core.arrays import Floats, Ints, offsets_of
from stylo_desktop.corpus.corpus import Corpus, LabelledDocument
from stylo_desktop.corpus.synthetic import Joiner
from stylo_desktop.network.encoder import Encoded, Encoder
from stylo_desktop.network.tdnn import Inputs

UNKNOWN = -1.0


@dataclass(frozen=True, eq=False)
class Example:
    document: LabelledDocument
    rows: Ints  # of its paragraphs, in the encoded corpus


class Batch(NamedTuple):
    """Documents end to end; a label is that of the boundary after each paragraph."""

    inputs: Inputs
    changes: Tensor
    joints: Tensor


def paragraphs_of(corpus: Corpus) -> list[str]:
    return [text for each in corpus.items for text in each.paragraphs]


def labels(known: Sequence[bool | None] | None, count: int) -> Floats:
    """[count] 1, 0 or UNKNOWN; unknown past the end of `known`."""
    values = np.full(count, UNKNOWN, np.float32)
    values[: len(known or ())] = [UNKNOWN if label is None else label for label in known or ()]
    return values


def examples_of(corpus: Corpus, first_row: int, joined: int, seed: int) -> tuple[list[Example], list[Example]]:
    """Return documents joined from the corpus's texts, and its labelled ones. Rows follow `paragraphs_of`."""
    lengths = [len(each.paragraphs) for each in corpus.items]
    starts = first_row + offsets_of(np.array(lengths, np.int64))
    joiner, rng, synthetic = Joiner(corpus.texts), random.Random(seed), []
    # More documents than this would only repeat a small corpus.
    for _ in range(min(joined, 2 * sum(lengths[: len(corpus.texts)])) if joiner.sources else 0):
        kind, passages = joiner.draw(rng)
        rows = np.concatenate([starts[text] + np.arange(start, stop) for text, start, stop in passages])
        synthetic.append(Example(joiner.document(kind, passages), rows))
    labelled = [
        Example(document, np.arange(starts[place], starts[place + 1]))
        for place, document in enumerate(corpus.documents, len(corpus.texts))
        if any(change is not None for change in document.changes)
    ]
    return synthetic, labelled


class Batcher:
    """Makes batches, comparing each example's paragraphs only the first time that it is used."""

    def __init__(self, encoder: Encoder, encoded: Encoded, reach: int) -> None:
        self.encoder, self.encoded, self.reach = encoder, encoded, reach
        self.cues: dict[Example, Floats] = {}  # [boundaries, families], for the examples that have them
        self._bands: dict[Example, Tensor] = {}

    def band(self, example: Example) -> Tensor:
        if example not in self._bands:
            band = self.encoder.band(self.encoded.take(example.rows), 2 * self.reach)
            self._bands[example] = torch.from_numpy(band).half()
        return self._bands[example]

    def _cues(self, example: Example) -> Floats:
        cues = np.zeros((len(example.rows), len(self.encoder.families)), np.float32)
        cues[:-1] = self.cues.get(example, 0)
        return cues

    def batch(self, examples: Sequence[Example], device: torch.device) -> Batch:
        arrays = (
            self.encoded.words[np.concatenate([example.rows for example in examples])],
            np.repeat(np.arange(len(examples)), [len(example.rows) for example in examples]),
            np.concatenate([self._cues(example) for example in examples]),
            np.concatenate([labels(example.document.headings, len(example.rows)) == 1 for example in examples]),
            np.concatenate([labels(example.document.changes, len(example.rows)) for example in examples]),
            np.concatenate([labels(example.document.joints, len(example.rows)) for example in examples]),
        )
        band = torch.cat([self.band(example) for example in examples]).to(device).float()
        *inputs, changes, joints = (torch.from_numpy(array).to(device) for array in arrays)
        return Batch(Inputs(band, *inputs), changes, joints)
