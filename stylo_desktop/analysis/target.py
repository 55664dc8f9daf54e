"""A voice to edit towards: how far each passage is from it, and what to change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from stylo_desktop.analysis.advice import Advice, advise
from stylo_desktop.analysis.differences import Comparison, load_rule, load_weights
from stylo_desktop.analysis.reasons import Reasoner, reasoner_of
from stylo_desktop.analysis.voice_map import Passage
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats, Ints, summing, unit_rows
from stylo_desktop.features.habits.counts import HABITS, Tally

_MOST_SURPRISE = 12  # so that one habit cannot make the distance
_NOISE_WORDS = 100  # a passage this long is half noise


@dataclass(frozen=True)
class Profile:
    """The habits and the style of some text, without the text."""

    name: str
    words: int
    habits: Mapping[str, tuple[float, float]]  # by name: hits and base
    style: tuple[float, ...]
    space: str  # of the style; a model with another voice space goes by the habits alone
    protected: bool = field(default=False, compare=False)  # its text needed a password

    @property
    def tally(self) -> Tally:
        """A habit that the profile does not know has no base, and so counts for nothing."""
        return Tally(*np.array([self.habits.get(habit.name, (0, 0)) for habit in HABITS], np.float64).T)


@dataclass(frozen=True, slots=True)
class Distance:
    passage: Passage
    distance: float  # from 0, the same voice, to 1
    advice: tuple[Advice, ...]


def profile_from(analysis: Analysis, reasoner: Reasoner, rows: Sequence[int] | None, name: str) -> Profile:
    chosen = slice(None) if rows is None else np.asarray(rows, np.int64)
    total = reasoner.counts.tally[chosen].total()
    habits = {h.name: (float(hits), float(base)) for h, hits, base in zip(HABITS, total.hits, total.bases, strict=True)}
    style = unit_rows(analysis.style[chosen].sum(axis=0, dtype=np.float64)).round(5)
    words, protected = int(reasoner.counts.words[chosen].sum()), bool(analysis.document.password)
    return Profile(name, words, habits, tuple(style.tolist()), analysis.model.space, protected)


def profile_of(analysis: Analysis, rows: Sequence[int] | None = None, name: str | None = None) -> Profile:
    """Return the profile of some scored rows, by default of the whole document."""
    return profile_from(analysis, reasoner_of(analysis), rows, name or analysis.document.name)


def distances_from(
    profile: Profile, analysis: Analysis, reasoner: Reasoner, passages: Sequence[Passage]
) -> list[Distance]:
    """Return the distance from the profile of each of a document's passages, furthest first."""
    cuts = np.array([*(passage.rows.start for passage in passages), passages[-1].rows.stop])
    distances, target = distances_of(profile, analysis, reasoner, cuts).tolist(), profile.tally
    found = [
        Distance(
            each, far, advise(reasoner.tally(each.rows), target, each.rows, reasoner.own_examples, far, "in the target")
        )
        for each, far in zip(passages, distances, strict=True)
    ]
    return sorted(found, key=lambda each: -each.distance)


def distances_of(profile: Profile, analysis: Analysis, reasoner: Reasoner, cuts: Ints) -> Floats:
    """Of the rows between each two cuts."""
    terms = distance_terms(profile, analysis, reasoner, cuts)
    return np.asarray(1 / (1 + np.exp(-terms @ load_rule("distance" if terms.shape[1] == 3 else "distance_by_habits"))))


def distance_terms(profile: Profile, analysis: Analysis, reasoner: Reasoner, cuts: Ints) -> Floats:
    """[passages, terms] Likeness of style where it can be had, difference in habits, and a constant.

    Both allow for length, or short passages would always seem far in style and long ones far in habits.
    """
    comparison = Comparison(reasoner.running[cuts[1:]] - reasoner.running[cuts[:-1]], profile.tally)
    words, theirs = np.maximum(np.add.reduceat(reasoner.counts.words, cuts[:-1]), 1), max(profile.words, 1)
    excess = np.minimum(comparison.surprise, _MOST_SURPRISE) - (comparison.exposure > 0)
    habits = excess @ np.maximum(load_weights().surprise, 0) / (words * theirs / (words + theirs) + _NOISE_WORDS)
    terms = [habits, np.ones(len(words))]
    if profile.space == analysis.model.space and len(profile.style) == analysis.style.shape[1]:
        members = summing(np.searchsorted(cuts[:-1], np.arange(len(analysis.style)), "right") - 1)
        cosine = unit_rows(members @ analysis.style) @ unit_rows(np.array(profile.style))
        terms.insert(0, cosine * np.sqrt((1 + _NOISE_WORDS / words) * (1 + _NOISE_WORDS / theirs)))
    return np.column_stack(terms)
