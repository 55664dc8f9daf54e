"""How probabilities, flags and voices compare with the truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylo_desktop.core.analysis import OperatingPoint
from stylo_desktop.core.arrays import Bools, Floats, Ints
from stylo_desktop.corpus.corpus import LabelledDocument

THRESHOLDS = tuple(step / 100 for step in range(1, 100))


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a model made of one labelled document."""

    document: LabelledDocument
    probabilities: Floats
    voices: Ints | None = None

    @cached_property
    def known(self) -> Bools:
        return np.array([change is not None for change in self.document.changes], np.bool_)

    @cached_property
    def truth(self) -> Bools:
        return np.array([change for change in self.document.changes if change is not None], np.bool_)

    @property
    def scores(self) -> Floats:
        return self.probabilities[self.known]


def pooled(outcomes: Sequence[Outcome]) -> tuple[Bools, Floats]:
    return np.concatenate([each.truth for each in outcomes]), np.concatenate([each.scores for each in outcomes])


def f1(truth: Bools, flags: Bools) -> float:
    return 2 * int((truth & flags).sum()) / max(1, int(truth.sum() + flags.sum()))


def macro_f1(truth: Bools, flags: Bools) -> float:
    return (f1(truth, flags) + f1(~truth, ~flags)) / 2


def operating_point(truth: Bools, scores: Floats, threshold: float) -> OperatingPoint:
    """With no flags, precision counts as 1: none of them is wrong."""
    flags = scores >= threshold
    shares = (truth[flags], flags[truth], ~flags[~truth], flags == truth)
    return OperatingPoint(threshold, *(round(float(each.mean()), 4) if len(each) else 1.0 for each in shares))


def threshold_table(truth: Bools, scores: Floats) -> tuple[OperatingPoint, ...]:
    return tuple(operating_point(truth, scores, threshold) for threshold in THRESHOLDS)


def auc(truth: Bools, scores: Floats) -> float:
    """The chance that a change outranks a boundary without one; both must occur."""
    negatives, positives = np.sort(scores[~truth]), scores[truth]
    below = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return float(below.mean() / 2 / len(negatives))


def within_documents(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """Rank each document's boundaries among themselves; documents weigh as many as they have changes."""
    usable = [each for each in outcomes if each.truth.any() and not each.truth.all()]
    if not usable:
        return {}
    counts = [int(each.truth.sum()) for each in usable]
    found = (each.truth[np.argsort(-each.scores, kind="stable")[: each.truth.sum()]].sum() for each in usable)
    return {
        "auc_within": float(np.average([auc(each.truth, each.scores) for each in usable], weights=counts)),
        "top_precision": int(sum(found)) / sum(counts),
    }


def reliability(truth: Bools, scores: Floats) -> list[dict[str, float]]:
    """The promised and the observed rate of changes in each tenth of the range that holds any boundary."""
    tenth = np.minimum((scores * 10).astype(int), 9)
    return [
        {"promised": float(scores[chosen].mean()), "observed": float(truth[chosen].mean()), "count": int(chosen.sum())}
        for chosen in (tenth == value for value in np.unique(tenth))
    ]


def calibration_error(truth: Bools, scores: Floats) -> float:
    """The mean gap between promise and observation, over boundaries given 0.1 or more; 1 if there are none."""
    rows = reliability(truth[scores >= 0.1], scores[scores >= 0.1])
    gaps = [abs(row["promised"] - row["observed"]) for row in rows]
    return float(np.average(gaps, weights=[row["count"] for row in rows])) if rows else 1.0


def adjusted_rand(truth: Ints, guess: Ints) -> float:
    def pairs(*labellings: Ints) -> int:
        sizes = np.unique(np.stack(labellings), axis=1, return_counts=True)[1]
        return int(sizes @ (sizes - 1)) // 2

    both, left, right = pairs(truth, guess), pairs(truth), pairs(guess)
    chance = left * right / pairs(np.zeros_like(truth))
    return 1.0 if both == left == right else (both - chance) / ((left + right) / 2 - chance)
