"""Which habits really differ between two passages. Seams, voice briefs and advice all ask here."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from stylo_desktop.core.arrays import Bools, Floats, Ints
from stylo_desktop.core.paths import bundled
from stylo_desktop.features.habits.counts import HABITS, IS_CHOICE, IS_SIZE, Tally

WEIGHTS_FILE = bundled("models", "habit_weights.json")
RULES_FILE = bundled("models", "style_rules.json")
LEAST_SURPRISE = 5.4  # what chance reaches once in fifty times
LEAST_RATE_RATIO = 1.6
LEAST_SIZE_RATIO = 1.3
LEAST_HITS = 3  # on the side that has more
LEAST_CASES = 2  # of a choice, on each side
LEAST_MAJORITY = 0.7  # each side must clearly prefer its own option
_ALL = slice(None)

# Editors act on the first kind at once; the second follows the subject, or is hard to hear.
_TELLING = {"sentence_length", "we", "i", "you", "contractions", "passives", "semicolons", "dashes", "long_words"}
_FAINT = {"names", "figures", "acronyms", "he", "it", "the", "a", "of", "and", "or", "that", "present", "infinitives"}
UNSEEN = {"the", "a", "of", "and", "or", "that", "it", "infinitives", "present", "names"}  # nobody would see or change
_APPEAL = np.array([1.5 if h.name in _TELLING else 0.6 if h.name in _FAINT else 1 for h in HABITS]) + IS_CHOICE


@dataclass(frozen=True, eq=False)
class Weights:
    """Fitted by `training/fit_desk_weights.py`."""

    dispersion: Floats  # [habits] how much more than chance a habit varies within one writer's text
    surprise: Floats  # [habits] with the next two: a logistic regression that tells a new writer from the same one
    exposure: Floats  # [habits]
    reaches: Floats  # [2 * reaches]
    bar: float  # the weighted evidence below which habits differ no more than within one text


@cache
def load_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    dispersion, surprise, exposure = np.array([stored["habits"][habit.name] for habit in HABITS], np.float32).T
    return Weights(dispersion, surprise, exposure, np.array(stored["reaches"], np.float32), stored["bar"])


@cache
def load_rule(name: str) -> Floats:
    """The coefficients of a small logistic regression, the constant last."""
    return np.array(json.loads(RULES_FILE.read_text(encoding="utf-8"))[name])


class Comparison:
    """Two tallies, of any shapes that broadcast. `columns` says which habits their last axis holds, if not all."""

    def __init__(self, one: Tally, other: Tally, columns: Ints | slice = _ALL) -> None:
        self._columns, self._choice, self._size = columns, IS_CHOICE[columns], IS_SIZE[columns]
        parts = (one.hits, one.bases, other.hits, other.bases)
        self._a, self._m, self._b, self._n = np.broadcast_arrays(*(np.asarray(part, np.float32) for part in parts))
        self._p, self._q = self._a / np.maximum(self._m, 1), self._b / np.maximum(self._n, 1)

    @cached_property
    def deviance(self) -> Floats:
        """The likelihood-ratio statistic for equal rates: Poisson, or binomial for a choice."""
        deviance = _deviance(self._a, self._m, self._b, self._n)
        a, m, b, n = (column[..., self._choice] for column in (self._a, self._m, self._b, self._n))
        deviance[..., self._choice] += _deviance(m - a, m, n - b, n)
        return deviance

    @cached_property
    def surprise(self) -> Floats:
        """About 1 on average between passages by one writer."""
        return self.deviance / load_weights().dispersion[self._columns]

    @property
    def exposure(self) -> Floats:
        """The occurrences that the comparison effectively rests on."""
        exposure: Floats = (self._a + self._b) * self._m * self._n / np.maximum(self._m + self._n, 1) ** 2
        return exposure

    @property
    def direction(self) -> Floats:
        """1 where the other passage has more of a habit, -1 where it has less."""
        direction: Floats = np.sign(self._q - self._p) * (np.minimum(self._m, self._n) > 0)
        return direction

    @property
    def sizeable(self) -> Bools:
        high, low = np.maximum(self._p, self._q), np.minimum(self._p, self._q)
        cases = np.minimum(self._m, self._n)
        choice = (high >= LEAST_MAJORITY) & (1 - low >= LEAST_MAJORITY) & (cases >= LEAST_CASES)
        size = (high >= LEAST_SIZE_RATIO * low) & (low > 0)
        hits = np.where(self._p > self._q, self._a, self._b)
        rate = (high >= LEAST_RATE_RATIO * low) & (hits >= LEAST_HITS) & (cases > 0)
        sizeable: Bools = (self._choice & choice) | (self._size & size) | (~self._choice & ~self._size & rate)
        return sizeable

    def strengths(self, least_surprise: float = LEAST_SURPRISE) -> Floats:
        """How much each difference deserves the editor's eye; 0 unless it is both real and sizeable."""
        appeal = _APPEAL[self._columns].astype(np.float32)
        real = self.surprise * np.minimum(appeal, 1) >= least_surprise
        strengths: Floats = self.surprise * appeal * (real & self.sizeable)
        return strengths


def strongest(strengths: Floats, limit: int) -> list[int]:
    """Return the columns of the strongest habits, one for each group."""
    columns = np.flatnonzero(strengths)
    by_group: dict[str, int] = {}
    for column in columns[np.argsort(-strengths[columns], kind="stable")].tolist():
        by_group.setdefault(HABITS[column].group, column)
    return list(by_group.values())[:limit]


def _deviance(a: Floats, m: Floats, b: Floats, n: Floats) -> Floats:
    tiny = np.float32(1e-9)
    pooled = (a + b) / np.maximum(m + n, 1)
    half = a * np.log((a + tiny) / (pooled * m + tiny)) + b * np.log((b + tiny) / (pooled * n + tiny))
    deviance: Floats = np.maximum(2 * half, 0)
    return deviance
