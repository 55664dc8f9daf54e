"""How well a grouping matches the true writers, by the measures of the clustering poster."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

_SIMULATIONS = 2000


@dataclass(frozen=True)
class Accuracy:
    texts: int
    groups: int  # K: the number of groups or of writers, whichever is larger
    misplaced: int
    accuracy: float  # A: 1 for a perfect grouping, 0 for the worst possible
    chance_bound: float  # a random grouping does as well with at most this probability
    random_accuracy: float  # the A that a random grouping has on average

    def __str__(self) -> str:
        chance = "is no better than chance" if self.chance_bound > 0.05 else "is unlikely to be chance"
        return (
            f"{self.misplaced} of {self.texts} texts misplaced. Accuracy A is {self.accuracy:.2f}, against "
            f"{self.random_accuracy:.2f} for a random grouping, and {chance} (p ≤ {self.chance_bound:.3g})."
        )


def misplaced(groups: Sequence[Hashable], writers: Sequence[Hashable]) -> list[int]:
    """Return the fewest texts that must move to make the grouping perfect, found by optimal matching."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and the window only shows the results

    rows, columns = _numbered(groups), _numbered(writers)
    shared = np.zeros((max(rows) + 1, max(columns) + 1))
    np.add.at(shared, (rows, columns), 1)
    matched = set(zip(*linear_sum_assignment(shared, maximize=True), strict=True))
    return [text for text, pair in enumerate(zip(rows, columns, strict=True)) if pair not in matched]


def _numbered(labels: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def accuracy_of(errors: float, texts: int, groups: int) -> float:
    return 1 - groups * errors / ((groups - 1) * texts) if groups > 1 else 1.0


def chance_bound(errors: int, texts: int, groups: int) -> float:
    """An upper bound on the probability that a random grouping makes at most this many errors."""
    ways: int = math.factorial(groups) * sum(math.comb(texts, i) * (groups - 1) ** i for i in range(errors + 1))
    everything: int = groups**texts
    return min(ways, everything) / everything


def random_accuracy(writers: Sequence[Hashable], groups: int) -> float:
    """The mean A of placing each text in one of the groups at random, by simulation."""
    draws = np.random.default_rng(0).integers(groups, size=(_SIMULATIONS, len(writers))).tolist()
    return accuracy_of(float(np.mean([len(misplaced(draw, writers)) for draw in draws])), len(writers), groups)


def assess(groups: Sequence[Hashable], writers: Sequence[Hashable]) -> Accuracy:
    texts, count, errors = len(writers), max(len(set(groups)), len(set(writers))), len(misplaced(groups, writers))
    return Accuracy(
        texts,
        count,
        errors,
        accuracy_of(errors, texts, count),
        chance_bound(errors, texts, count),
        random_accuracy(writers, count),
    )
