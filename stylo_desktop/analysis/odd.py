"""Paragraphs unlike all around them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_desktop.analysis import wording
from stylo_desktop.analysis.differences import Comparison, load_rule, strongest
from stylo_desktop.analysis.reasons import MOST_REASONS, Reasoner
from stylo_desktop.analysis.triage import Place
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats, unit_rows

_REACH = 3  # paragraphs on each side
_LEAST_SCORE = 0.3
_LEAST_SURPRISE = 4.0  # one paragraph is little text, and its style has already picked it out


@dataclass(frozen=True, slots=True)
class OddParagraph:
    paragraph: int
    place: Place
    score: float  # from 0 to 1
    reasons: tuple[str, ...]


def odd_terms(analysis: Analysis) -> Floats:
    """[inner rows, terms] Likeness to the nearer side and of the two sides, the joints around, length, a constant.

    One paragraph shows too little voice to be judged by that alone.
    """
    style = analysis.style
    padded = np.pad(style, ((_REACH, _REACH), (0, 0)))
    sums = unit_rows(np.sum([padded[step : step + len(style) + _REACH + 1] for step in range(_REACH)], axis=0))
    before, own, after = sums[1 : len(style) - 1], unit_rows(style[1:-1]), sums[_REACH + 2 : -1]
    nearer = np.maximum((own * before).sum(axis=1), (own * after).sum(axis=1))
    joints = np.sort(np.log(np.stack([analysis.joints[:-1], analysis.joints[1:]]) + 1e-4), axis=0)
    lengths = np.log1p(analysis.tokens.words[1:-1])
    return np.column_stack([nearer, (before * after).sum(axis=1), *joints, lengths, np.ones(len(own))])


def odd_paragraphs(analysis: Analysis, reasoner: Reasoner, places: Sequence[Place]) -> list[OddParagraph]:
    """Return the odd paragraphs, oddest first."""
    scores = np.pad(1 / (1 + np.exp(-odd_terms(analysis) @ load_rule("odd"))), 1)
    found = []
    for row in np.flatnonzero(scores >= _LEAST_SCORE).tolist():
        own = reasoner.counts.tally[row]
        around = reasoner.tally(range(max(0, row - _REACH), min(row + _REACH + 1, len(scores)))) - own
        columns = strongest(Comparison(own, around).strengths(_LEAST_SURPRISE), MOST_REASONS)
        reasons = tuple(wording.trait(column, own, around, "around it") for column in columns)
        found.append(OddParagraph(analysis.document.scored[row], places[row], float(scores[row]), reasons))
    return sorted(found, key=lambda odd: -odd.score)
