"""Why a boundary may be a seam, in habits that an editor can see. The model's probability plays no part.

Among a hundred habits, some will differ by chance at any boundary. So a boundary has reasons only if its
habits, taken together, differ more than they do within one writer's text.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from stylo_desktop.analysis import wording
from stylo_desktop.analysis.differences import Comparison, load_weights, strongest
from stylo_desktop.analysis.examples import Examples, Span
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats, Ints
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.features.habits.counts import COLUMN, HABITS, Tally, count_habits
from stylo_desktop.features.habits.habit import Measure

__all__ = ["NO_REASON", "Reason", "Reasoner", "Span", "course", "marks", "reasoner_of", "reasons_at", "sides"]

NO_REASON = "No single habit stands out here."
MOST_REASONS = 3
REACHES = np.array([1, 2, 4, 8])  # paragraphs compared on each side
_BATCH = 128  # boundaries at a time, so that the arrays stay in the processor's cache


@dataclass(frozen=True, slots=True)
class Reason:
    """One habit that differs between the rows before a boundary and those after it."""

    habit: str
    label: str
    text: str
    before: float
    after: float
    unit: str
    rows_before: range
    rows_after: range
    example_before: Span
    example_after: Span


def sides(boundary: int, rows: int, reach: int = 4) -> tuple[range, range]:
    """Return the rows within reach before and after a boundary, in a document of this many rows."""
    cut = boundary + 1
    return range(max(0, cut - reach), cut), range(cut, min(cut + reach, rows))


def across(running: Tally, boundaries: Ints) -> Comparison:
    """[boundaries, reaches, habits] The text before each boundary against the text after it."""
    cut = boundaries[:, None] + 1
    here = running[cut]
    starts, stops = np.maximum(cut - REACHES, 0), np.minimum(cut + REACHES, len(running.hits) - 1)
    return Comparison(here - running[starts], running[stops] - here)


def evidence_terms(surprise: Floats, exposure: Floats) -> Floats:
    """[boundaries, terms] By habit, then by reach. Logarithms keep one wild habit from deciding alone."""
    logs = (np.log1p(surprise / 2), np.log1p(exposure))
    return np.hstack([*(log.mean(axis=1) for log in logs), *(log.sum(axis=2) / 5 for log in logs)])


class Reasoner:
    """A document's habits, and the reasons at each of its boundaries."""

    def __init__(self, tokens: Tokens, scored: tuple[int, ...]) -> None:
        self.counts = count_habits(tokens)
        self.examples = Examples(tokens, self.counts, scored)
        self.running = self.counts.tally.running()
        self._picks: dict[int, list[list[int]]] = {}  # by boundary: each reason's column, and the rows it spans
        self._reasons: dict[int, tuple[Reason, ...]] = {}
        for start in range(0, len(scored) - 1, _BATCH):
            self._pick(np.arange(start, min(start + _BATCH, len(scored) - 1)))

    def tally(self, rows: range) -> Tally:
        return self.running[rows.stop] - self.running[rows.start]

    def at(self, boundary: int) -> tuple[Reason, ...]:
        if boundary not in self._reasons:
            picks = self._picks.get(boundary, ())
            self._reasons[boundary] = tuple(self._reason(int(boundary) + 1, *pick) for pick in picks)
        return self._reasons[boundary]

    def marks(self, reason: Reason) -> list[Span]:
        """What to highlight, on both sides."""
        column = COLUMN[reason.habit]
        if HABITS[column].measure is Measure.SIZE:
            return [reason.example_before, reason.example_after]
        return self.examples.marks(column, range(reason.rows_before.start, reason.rows_after.stop))

    def course(self, habit: str) -> Floats:
        """[rows] A habit's figure through the document; NaN where there is nothing to measure."""
        return np.array([self.counts.tally[row].value(COLUMN[habit]) for row in range(len(self.counts.words))])

    def _pick(self, boundaries: Ints) -> None:
        weights, comparison = load_weights(), across(self.running, boundaries)
        coefficients = np.concatenate([weights.surprise, weights.exposure, weights.reaches])
        differs = evidence_terms(comparison.surprise, comparison.exposure) @ coefficients >= weights.bar
        # A difference that the nearest paragraphs contradict belongs to some other seam within reach.
        direction = comparison.direction
        best = (comparison.strengths() * (direction * direction[:, 1:2] >= 0)).max(axis=1)
        picks = [
            (place, column) for place in np.flatnonzero(differs) for column in strongest(best[place], MOST_REASONS)
        ]
        if picks:
            places, columns = np.array(picks).T
            ends = self._sharpest_sides(boundaries[places] + 1, columns, direction[places, 1, columns])
            for boundary, *pick in zip(boundaries[places].tolist(), columns.tolist(), *ends, strict=True):
                self._picks.setdefault(boundary, []).append(pick)

    def _sharpest_sides(self, cuts: Ints, columns: Ints, nearest: Floats) -> tuple[list[int], list[int]]:
        """Where each side starts and stops, so that a figure does not take in text beyond the next seam."""
        running, reaches = self.running, np.arange(1, REACHES[-1] + 1)[:, None]
        starts, stops = np.maximum(cuts - reaches, 0), np.minimum(cuts + reaches, len(self.counts.words))
        here, first, last = (
            Tally(running.hits[at, columns], running.bases[at, columns]) for at in (cuts, starts[:, None], stops)
        )
        comparison = Comparison(here - first, last - here, columns)  # [reach before, reach after, picks]
        strengths = comparison.strengths() * (comparison.direction * nearest >= 0)
        left, right = np.divmod(strengths.reshape(-1, len(cuts)).argmax(axis=0), len(reaches))
        picks = np.arange(len(cuts))
        return starts[left, picks].tolist(), stops[right, picks].tolist()

    def _reason(self, cut: int, column: int, start: int, stop: int) -> Reason:
        habit, left, right = HABITS[column], range(start, cut), range(cut, stop)
        before, after = self.tally(left), self.tally(right)
        old, new = before.value(column), after.value(column)
        return Reason(
            habit=habit.name,
            label=habit.label,
            text=wording.change(column, before, after),
            before=old,
            after=new,
            unit=habit.measure.value,
            rows_before=left,
            rows_after=right,
            example_before=self.examples.example(column, left, old > new, from_end=True),
            example_after=self.examples.example(column, right, new > old),
        )


_reasoners: WeakKeyDictionary[Analysis, Reasoner] = WeakKeyDictionary()


def reasoner_of(analysis: Analysis) -> Reasoner:
    """Habits are counted once for each analysis, and forgotten with it."""
    if analysis not in _reasoners:
        _reasoners[analysis] = Reasoner(analysis.tokens, analysis.document.scored)
    return _reasoners[analysis]


def reasons_at(analysis: Analysis, boundary: int) -> tuple[Reason, ...]:
    """Return up to three reasons, strongest first."""
    return reasoner_of(analysis).at(boundary)


def marks(analysis: Analysis, reason: Reason) -> list[Span]:
    return reasoner_of(analysis).marks(reason)


def course(analysis: Analysis, habit: str) -> Floats:
    return reasoner_of(analysis).course(habit)
