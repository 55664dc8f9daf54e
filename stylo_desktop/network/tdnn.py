"""The wide time-delay network.

It reads the document in rounds. The first compares fixed windows on the two sides of each boundary. Each later
one compares the passages that the round before found, so that a side stops where its text or its writer does.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad, softplus

from stylo_desktop.network.pooling import STATISTICS, Pooling, windows

JOINT, CHANGE = 0, 1  # the outputs: another text begins; another writer does
_WINDOWS = (1, 2, 4, 8)  # paragraphs a side, in the first round
_DELAYS = (1, 2)

Comparison = tuple[Tensor, Tensor]  # as `Pooling.compare` returns it


@dataclass(frozen=True)
class Shape:
    families: int
    reach: int = 16  # paragraphs seen on each side of a boundary, in one round
    rounds: int = 3
    width: int = 64

    @property
    def horizon(self) -> int:
        """No paragraph further from a boundary than this has any effect on it."""
        return self.rounds * (self.reach + sum(_DELAYS))


class Delay(nn.Module):
    """A residual convolution along the boundaries: each sees itself and those `delay` places to either side."""

    def __init__(self, width: int, delay: int) -> None:
        super().__init__()
        self.delay, self.norm, self.filter = delay, nn.LayerNorm(width), nn.Linear(3 * width, width)

    def forward(self, states: Tensor, document: Tensor) -> Tensor:
        delay, inputs = self.delay, gelu(self.norm(states))
        joined = (document[delay:] == document[:-delay])[:, None]
        gap = len(document) - len(joined)
        before = pad(inputs[..., :-delay, :] * joined, (0, 0, gap, 0))
        after = pad(inputs[..., delay:, :] * joined, (0, 0, 0, gap))
        return states + self.filter.forward(torch.cat([before, inputs, after], dim=-1))


class Round(nn.Module):
    def __init__(self, shape: Shape, pairs: int) -> None:
        super().__init__()
        inputs, width = shape.families * pairs * STATISTICS, shape.width
        self.scale_statistics = nn.BatchNorm1d(inputs, affine=False, momentum=0.02)
        self.scale_lengths = nn.BatchNorm1d(2 * pairs + 1, affine=False, momentum=0.02)
        self.statistics, self.lengths = nn.Linear(inputs, width), nn.Linear(2 * pairs + 1, 2 * width)
        self.mix, self.output = nn.Linear(width, width), nn.Linear(width, 2)
        self.delays = nn.ModuleList(Delay(width, delay) for delay in _DELAYS)
        nn.init.constant_(self.output.bias, -2)

    def forward(self, states: Tensor, comparison: Comparison, heard: Tensor, document: Tensor) -> tuple[Tensor, Tensor]:
        """Update [..., boundaries, width] states. `heard`, [..., boundaries or 1, families], is 0 for a muted family."""
        statistics, lengths = comparison
        scaled = self.scale_statistics(statistics.flatten(1)).view(statistics.shape)
        # The same cosine says more of long passages than of short ones.
        gate, bias = self.lengths(self.scale_lengths(lengths)).chunk(2, dim=-1)
        evidence = self.statistics((scaled * heard[..., None]).flatten(-2)) * (2 * gate.sigmoid())
        states = states + self.mix(gelu(evidence + bias + 0.5 * states))
        for delay in self.delays:
            states = delay(states, document)
        return states, self.output(gelu(states))


class WideNetwork(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.rounds = nn.ModuleList(Round(shape, 2 if done else len(_WINDOWS)) for done in range(shape.rounds))

    def forward(self, band: Tensor, words: Tensor, document: Tensor, heard: Tensor) -> tuple[Tensor, list[Comparison]]:
        """Return [rounds, paragraphs, 2] logits for the boundary after each paragraph, and what each round compared.

        Several documents may lie end to end; `document` numbers them, and none sees another.
        """
        pooling, states = Pooling(band, words, document), torch.zeros(())
        logits: list[Tensor] = []
        comparisons = []
        for round_ in self.rounds:
            comparisons.append(pooling.compare(self._passages(logits[-1]) if logits else self._fixed(len(words))))
            states, found = round_(states, comparisons[-1], heard, document)
            logits.append(found)
        return torch.stack(logits), comparisons

    def muted(self, comparisons: list[Comparison], document: Tensor) -> Tensor:
        """[paragraphs, families] The logit of a change with each family muted in turn, on the same passages."""
        heard, states = 1 - torch.eye(self.shape.families)[:, None], torch.zeros(())
        for round_, comparison in zip(self.rounds, comparisons, strict=True):
            states, logits = round_(states, comparison, heard, document)
        changes: Tensor = logits[..., CHANGE].T
        return changes

    def _fixed(self, count: int) -> Tensor:
        distance = torch.arange(self.shape.reach)
        return (torch.cat([distance.flip(0), distance]) < torch.tensor(_WINDOWS)[:, None]).float().expand(count, -1, -1)

    def _passages(self, logits: Tensor) -> Tensor:
        """Each paragraph's share in its side: the chance that no break parts it from the boundary."""
        reach = self.shape.reach
        unbroken = torch.stack([windows(-softplus(column), reach) for column in logits.detach().T], dim=1)
        left = pad(unbroken[..., : reach - 1].flip(-1).cumsum(-1), (1, 0)).flip(-1)
        right = pad(unbroken[..., reach:-1].cumsum(-1), (1, 0))
        return torch.cat([left, right], dim=-1).clamp(min=-20).exp()
