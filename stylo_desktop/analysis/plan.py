"""The plan of work: each part against the target voice, with what to change, the most work first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import sqrt
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy.special import expit

from stylo_desktop.analysis.advice import CHOICES, EXCESSES, FEWEST_WORDS, Advice, advise, bar_at, excess_of
from stylo_desktop.analysis.parts import Part
from stylo_desktop.analysis.reasons import Reasoner
from stylo_desktop.analysis.target import Profile, distances_of
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Floats, Ints, unit_rows
from stylo_desktop.features.habits.counts import COLUMN, IS_CHOICE, Tally

PREVAILING = "the prevailing voice"
VERDICTS = ("Heavy", "Some", "Read", "Light", "Fits", "Excluded")  # most work first
_HALF_SIGNAL_WORDS = 700  # words at which a part's style is half signal
_FAR = 0.5
_UNLIKE = 10  # log-odds for each unit of cosine below the usual
_FOREIGN = 3.5  # log-odds for being wholly in a minor voice


class Column(NamedTuple):
    heading: str
    meaning: str


COLUMNS = {
    "i": Column("I", "“I”, “me” and “my” in 1,000 words"),
    "we": Column("We", "“We”, “us” and “our” in 1,000 words"),
    "you": Column("You", "“You” and “your” in 1,000 words"),
    "informal": Column("Casual", "Contractions and casual words in 1,000 words"),
    "passives": Column("Passive", "Passive verbs in 1,000 words"),
    "sentence_length": Column("Length", "Words in a sentence"),
    "grade": Column("Grade", "Reading grade (Flesch–Kincaid)"),
    "spelling": Column("Spelling", "The commoner national spelling"),
}


class Figure(NamedTuple):
    text: str
    heat: float  # from -1, far below the target, to 1, far above it


@dataclass(frozen=True, eq=False)
class Job:
    part: Part
    distance: float  # from 0, the target voice, to 1
    advice: tuple[Advice, ...]
    find_figures: Callable[[], dict[str, Figure]]  # a long plan shows only some at a time

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return self.find_figures()

    @property
    def places(self) -> int:
        return sum(len(each.places) for each in self.advice)

    @property
    def rank(self) -> tuple[int, float]:
        """By the verdict, which the editor sees; then by how far it is, and how much of it must change."""
        changes = min(1, 25 * self.places / max(self.part.words, 400))
        work = (self.distance + 0.35 * changes + 0.1 * len(self.advice)) * sqrt(min(1, self.part.words / 400))
        return VERDICTS.index(self.verdict), -work

    @property
    def verdict(self) -> str:
        if not self.part.rows:
            return "Excluded"
        if self.advice and self.distance >= _FAR:
            return "Heavy" if len(self.advice) > 2 or self.places >= 40 else "Some"
        if self.advice:
            return "Some" if len(self.advice) > 1 else "Light"
        return "Read" if self.distance >= _FAR else "Fits"


@dataclass(frozen=True, eq=False)
class Plan:
    target: str
    level: int
    aims: dict[str, Figure]  # the target's own figures
    jobs: list[Job]  # most work first

    @property
    def summary(self) -> str:
        left = [job for job in self.jobs if job.advice]
        if not left:
            return f"No habit in any section stands out from {self.target}."
        places = sum(job.places for job in left)
        verb = "has" if len(left) == 1 else "have"
        return f"{len(left)} of {len(self.jobs)} sections {verb} work left, in {places:,} places."


# A decision changes few parts, so the last plan's advice mostly serves again.
_last_advice: WeakKeyDictionary[Reasoner, dict[object, tuple[Advice, ...]]] = WeakKeyDictionary()


def plan_of(
    analysis: Analysis, reasoner: Reasoner, parts: Sequence[Part], voices: Ints, target: Profile | None, level: int
) -> Plan:
    """`parts` are in reading order."""
    starts, stops = (np.array([getattr(part.rows, edge) for part in parts]) for edge in ("start", "stop"))
    own = reasoner.own_running[stops] - reasoner.own_running[starts]
    words = own.bases[:, COLUMN["i"]]
    distances: Floats = np.zeros(len(parts))
    if target:
        aim = target.tally
        distances[stops > starts] = distances_of(
            target, analysis, reasoner, np.append(starts[stops > starts], stops.max())
        )
    else:
        aim, distances = _prevailing(own, words), _distances_from_the_rest(analysis, parts, voices)
    counted, sounds = (reasoner.syllables[stops] - reasoner.syllables[starts]).T
    grade = 11.8 * sounds / np.maximum(counted, 1)
    grade += 0.39 * words / np.maximum(own.hits[:, COLUMN["sentence_length"]], 1) - 15.59
    usual_grade = _median(grade, words * (1 - distances) + 1e-9)
    jobs, where = [], "in the target" if target else "elsewhere"
    earlier, aimed = _last_advice.get(reasoner, {}), (where, aim.hits.tobytes(), aim.bases.tobytes())
    given = _last_advice[reasoner] = {}
    for place, part in enumerate(parts):
        distance = float(distances[place]) if words[place] >= FEWEST_WORDS else 0
        if (advice := earlier.get(key := (part.rows, bar_at(distance), aimed))) is None:
            advice = advise(own[place], aim, part.rows, reasoner.own_examples, distance, where)
        given[key] = advice
        figures = partial(_figures, own[place], aim, float(grade[place]), usual_grade) if words[place] else dict
        jobs.append(Job(part, distance, advice, figures))
    aims = _figures(aim, aim, usual_grade, usual_grade)
    if target:  # a profile keeps no syllables
        aims["grade"] = Figure("", 0)
    return Plan(target.name if target else PREVAILING, level, aims, sorted(jobs, key=lambda job: job.rank))


def _median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values, kind="stable")
    return float(values[order[np.searchsorted(np.cumsum(weights[order]), weights.sum() / 2)]])


def _prevailing(own: Tally, words: Floats) -> Tally:
    """For each habit, the rate that half the text exceeds. No one part can move it, however wild."""
    total, rates = own.total(), own.hits / np.maximum(own.bases, 1)
    medians = np.array([_median(column, words) for column in rates.T])
    return Tally(np.where(IS_CHOICE, total.hits, medians * total.bases), total.bases)


def _distances_from_the_rest(analysis: Analysis, parts: Sequence[Part], voices: Ints) -> Floats:
    """By the voices that the model heard, and by how much less than usual a part resembles the others."""
    words = analysis.tokens.lengths * analysis.prose
    sizes = np.array([words[part.rows.start : part.rows.stop].sum() for part in parts])
    shares = np.bincount(voices, words) / max(1, int(words.sum()))
    foreign = [
        np.dot(words[r], 1 - shares[voices[r]] / max(shares.max(), 1e-9))
        for r in (slice(p.rows.start, p.rows.stop) for p in parts)
    ]
    styles = np.array([analysis.style[p.rows.start : p.rows.stop].sum(axis=0) for p in parts])
    signal = np.sqrt(sizes / (sizes + _HALF_SIGNAL_WORDS))
    weighted = unit_rows(styles) * signal[:, None]
    likeness = np.einsum("pd,pd->p", unit_rows(styles), unit_rows(weighted.sum(axis=0) - weighted))
    usual = _median(likeness / np.maximum(signal, 1e-3), sizes + 1e-9)
    distances: Floats = expit(
        _UNLIKE * (usual * signal - likeness) + _FOREIGN * np.array(foreign) / np.maximum(sizes, 1) - 2.6
    )
    return distances


def _figures(own: Tally, aim: Tally, grade: float, usual_grade: float) -> dict[str, Figure]:
    def heat(name: str) -> float:
        return min(1, excess_of(name, own, aim) / 2) - (
            min(1, excess_of(name, aim, own) / 2) if name in EXCESSES else 0
        )

    def rate(*names: str) -> Figure:
        value = sum(own.value(COLUMN[name]) for name in names)
        return Figure(
            "" if value != value else f"{value:.0f}" if value >= 9.5 or not value else f"{value:.1f}",
            max(map(heat, names), key=abs),
        )

    length, usual_length = (each.value(COLUMN["sentence_length"]) for each in (own, aim))
    british = own.value(COLUMN["spelling"])
    return {
        **{name: rate(name) for name in ("i", "we", "you")},
        "informal": rate("contractions", "casual"),
        "passives": rate("passives"),
        "sentence_length": Figure(
            f"{length:.0f}" * (length == length),
            float(np.clip(np.nan_to_num(np.log2(length / usual_length) * 1.2), -1, 1)),
        ),
        "grade": Figure(f"{grade:.0f}", float(np.clip((grade - usual_grade) / 7, -1, 1))),
        "spelling": Figure(
            "–" if british != british else "UK" if british > 70 else "US" if british < 30 else "both",
            max(map(heat, CHOICES)),
        ),
    }
