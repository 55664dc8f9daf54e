"""Paragraphs unlike all around them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_desktop.analysis import wording
from stylo_desktop.analysis.differences import Comparison, strongest
from stylo_desktop.analysis.reasons import MOST_REASONS, Reasoner
from stylo_desktop.analysis.triage import Place
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats

_REACH = 4  # paragraphs on each side
_LEAST_SCORE = 0.15
_LEAST_SURPRISE = 4.0  # one paragraph is little text, and the model has already picked it out


@dataclass(frozen=True, slots=True)
class OddParagraph:
    paragraph: int
    place: Place
    score: float  # from 0 to 1
    reasons: tuple[str, ...]


def oddness(analysis: Analysis) -> Floats:
    """[rows] How far each paragraph stands apart from both neighbours."""
    p = analysis.probabilities
    return np.concatenate([[0], np.minimum(p[:-1], p[1:]), [0]])


def odd_paragraphs(analysis: Analysis, reasoner: Reasoner, places: Sequence[Place]) -> list[OddParagraph]:
    """Return the odd paragraphs, oddest first."""
    scores = oddness(analysis)
    found = []
    for row in np.flatnonzero(scores >= _LEAST_SCORE).tolist():
        own = reasoner.counts.tally[row]
        around = reasoner.tally(range(max(0, row - _REACH), min(row + _REACH + 1, len(scores)))) - own
        columns = strongest(Comparison(own, around).strengths(_LEAST_SURPRISE), MOST_REASONS)
        reasons = tuple(wording.trait(column, own, around, "around it") for column in columns)
        found.append(OddParagraph(analysis.document.scored[row], places[row], float(scores[row]), reasons))
    return sorted(found, key=lambda odd: -odd.score)
