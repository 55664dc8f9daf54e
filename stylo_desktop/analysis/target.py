"""A voice to edit towards: how far each passage is from it, and what to change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylo_desktop.analysis import wording
from stylo_desktop.analysis.differences import Comparison, load_weights, strongest
from stylo_desktop.analysis.examples import Span
from stylo_desktop.analysis.reasons import Reasoner, reasoner_of
from stylo_desktop.analysis.voice_map import Passage
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats
from stylo_desktop.features.habits.counts import HABITS, Tally

MOST_ADVICE = 4


@dataclass(frozen=True)
class Profile:
    """The habits of some text, without the text. It needs no model, so it outlives any."""

    name: str
    words: int
    habits: Mapping[str, tuple[float, float]]  # by name: hits and base

    @property
    def tally(self) -> Tally:
        """A habit that the profile does not know has no base, and so counts for nothing."""
        return Tally(*np.array([self.habits.get(habit.name, (0, 0)) for habit in HABITS], np.float64).T)


@dataclass(frozen=True, slots=True)
class Advice:
    habit: str
    text: str
    example: Span  # a sentence of the passage to start with


@dataclass(frozen=True, slots=True)
class Distance:
    passage: Passage
    distance: float  # from 0, the same habits, towards 1
    advice: tuple[Advice, ...]


def profile_from(reasoner: Reasoner, rows: Sequence[int] | None, name: str) -> Profile:
    chosen = slice(None) if rows is None else np.asarray(rows, np.int64)
    total = reasoner.counts.tally[chosen].total()
    habits = {h.name: (float(hits), float(base)) for h, hits, base in zip(HABITS, total.hits, total.bases, strict=True)}
    return Profile(name, int(reasoner.counts.words[chosen].sum()), habits)


def profile_of(analysis: Analysis, rows: Sequence[int] | None = None, name: str | None = None) -> Profile:
    """Return the profile of some scored rows, by default of the whole document."""
    return profile_from(reasoner_of(analysis), rows, name or analysis.document.name)


def distances_from(profile: Profile, reasoner: Reasoner, passages: Sequence[Passage]) -> list[Distance]:
    """Return every passage's distance from the profile, furthest first."""
    starts, stops = np.array([(passage.rows.start, passage.rows.stop) for passage in passages]).T
    own, target = reasoner.running[stops] - reasoner.running[starts], profile.tally
    comparison = Comparison(own, target)
    strengths = comparison.strengths()
    distances = habit_distance(comparison, np.array([passage.words for passage in passages], np.float64), profile.words)

    def advise(index: int, column: int) -> Advice:
        has_more = own[index].value(column) > target.value(column)
        example = reasoner.examples.example(column, passages[index].rows, has_more)
        return Advice(HABITS[column].name, wording.advice(column, own[index], target), example)

    return [
        Distance(passages[i], float(distances[i]), tuple(advise(i, c) for c in strongest(strengths[i], MOST_ADVICE)))
        for i in np.argsort(-distances, kind="stable").tolist()
    ]


def habit_distance(comparison: Comparison, words: Floats, target_words: int) -> Floats:
    weights = np.maximum(load_weights().surprise, 0)
    return 1 - np.exp(-(np.log1p(comparison.surprise / 2) @ weights) / weights.sum())
