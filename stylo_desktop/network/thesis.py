"""The networks of chapter 5 of Graham's thesis.

Each takes the records of consecutive paragraphs, [batch, paragraphs, 133 statistics], and returns the logit
of a change at each boundary between them, [batch, paragraphs - 1].
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_FURTHEST = 4.0  # standard deviations; a paragraph of two words has rates of 50 per 100 words


class Inputs(nn.Module):
    """Picks a network's statistics from the record and standardises them."""

    columns: Tensor
    mean: Tensor
    deviation: Tensor

    def __init__(self, columns: Sequence[int]) -> None:
        super().__init__()
        self.register_buffer("columns", torch.tensor(columns))
        self.register_buffer("mean", torch.zeros(len(columns)))
        self.register_buffer("deviation", torch.ones(len(columns)))

    def adapt(self, records: Tensor) -> None:
        """Take the scale from these [paragraphs, statistics]."""
        chosen = records[:, self.columns]
        self.mean, self.deviation = chosen.mean(0), chosen.std(0, correction=0).clamp(min=1e-3)

    def forward(self, records: Tensor) -> Tensor:
        return ((records.index_select(-1, self.columns) - self.mean) / self.deviation).clamp(-_FURTHEST, _FURTHEST)


class Perceptron(nn.Module):
    """One hidden layer over two paragraphs laid side by side. On a single family it is an "expert"."""

    def __init__(self, columns: Sequence[int], hidden: int) -> None:
        super().__init__()
        self.inputs = Inputs(columns)
        self.layers = nn.Sequential(nn.Linear(2 * len(columns), hidden), nn.Sigmoid(), nn.Linear(hidden, 1))

    def forward(self, records: Tensor) -> Tensor:
        inputs = self.inputs(records)
        logits: Tensor = self.layers(torch.cat([inputs[:, :-1], inputs[:, 1:]], dim=-1))[..., 0]
        return logits


class Committee(nn.Module):
    """A gating network that sees only the outputs of trained experts."""

    def __init__(self, experts: Sequence[Perceptron], hidden: int, *, frozen: bool) -> None:
        super().__init__()
        self.experts = nn.ModuleList(experts).requires_grad_(not frozen)
        first = nn.Linear(len(experts), hidden)
        nn.init.uniform_(first.weight, 0, 1)  # no expert's vote for a change should count against one
        self.gate = nn.Sequential(first, nn.Sigmoid(), nn.Linear(hidden, 1))

    def forward(self, records: Tensor) -> Tensor:
        votes = torch.stack([expert(records).sigmoid() for expert in self.experts], dim=-1)
        logits: Tensor = self.gate(votes)[..., 0]
        return logits


class TimeDelay(nn.Module):
    """One filter, two paragraphs wide, slid along the document. With no hidden units it is linear."""

    def __init__(self, columns: Sequence[int], hidden: int = 20) -> None:
        super().__init__()
        self.inputs = Inputs(columns)
        self.filter = nn.Conv1d(len(columns), hidden or 1, kernel_size=2)
        self.output = nn.Sequential(nn.Sigmoid(), nn.Linear(hidden, 1)) if hidden else nn.Identity()

    def forward(self, records: Tensor) -> Tensor:
        # The convolution as one matrix product, which is several times as fast on short windows.
        windows = self.inputs(records).unfold(1, 2, 1).flatten(2)
        hidden = nn.functional.linear(windows, self.filter.weight.flatten(1), self.filter.bias)
        logits: Tensor = self.output(hidden)[..., 0]
        return logits
