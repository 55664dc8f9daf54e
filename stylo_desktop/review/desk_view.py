"""An analysis as it reads under a review and a threshold. Nothing here changes anything; `Desk` does."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np

from stylo_desktop.analysis import thresholds
from stylo_desktop.analysis.citing import Citer
from stylo_desktop.analysis.headline import Conclusion, conclude
from stylo_desktop.analysis.outliers import Outlier, odd_paragraphs
from stylo_desktop.analysis.parts import Part, parts_at, passage_parts, usual_level
from stylo_desktop.analysis.plan import Plan, plan_of
from stylo_desktop.analysis.reasons import Reason, Reasoner, reasoner_of
from stylo_desktop.analysis.style_map import StyleMap, map_style
from stylo_desktop.analysis.target import Distance, Profile, distances_from, profile_from
from stylo_desktop.analysis.triage import Place, Unit, places_of
from stylo_desktop.analysis.voice_map import Passage, Voice, VoiceMap, brief_of, map_voices, merged, passages_of
from stylo_desktop.analysis.wording import counted
from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Bools, Floats, Ints
from stylo_desktop.core.document import Section, Span
from stylo_desktop.review.before_and_after import changes_in, section_counts
from stylo_desktop.review.decisions import Verdict
from stylo_desktop.review.drafts import Counts
from stylo_desktop.review.letters import letters_for
from stylo_desktop.review.progress import FixedSeam, Progress, earlier_seams, follow
from stylo_desktop.review.review import Review
from stylo_desktop.review.rulings import Checklist
from stylo_desktop.review.seams import Seam, stands
from stylo_desktop.review.writers import KnownWriters, known_writers, with_known_writers
from stylo_desktop.voices.grouping import UNKNOWN_WRITER, find_voices

ALWAYS_LISTED = 5
LISTED_BELOW = 2  # however many are flagged
Result = TypeVar("Result")


def _remembered(method: Callable[["DeskView"], Result]) -> Callable[["DeskView"], Result]:
    """Keep a result until the decisions, the threshold or the unit change."""

    @wraps(method)
    def recall(self: "DeskView") -> Result:
        state = (replace(self.review.decisions, checks={}), self.threshold, self.unit)
        if self._state != state:
            self._state, self._memory = state, {}
        if method.__name__ not in self._memory:
            self._memory[method.__name__] = method(self)
        result: Result = self._memory[method.__name__]
        return result

    return recall


class DeskView:
    def __init__(self, analysis: Analysis, review: Review | None = None, threshold: float | None = None) -> None:
        self.analysis = analysis
        self.document = analysis.document
        self.review = Review(analysis.document) if review is None else review
        saved = self.review.thresholds.get(analysis.model.name, analysis.model.threshold)
        self.threshold = saved if threshold is None else threshold
        self.unit = self.review.unit
        self.checklist: Checklist | None = None  # whoever has run the checks puts them here
        self._state: object = None
        self._memory: dict[str, Any] = {}
        self._found_voices: tuple[object, Ints] | None = None

    @property
    def model_identity(self) -> str:
        return self.analysis.model.identity or self.analysis.model.name

    # The document

    @property
    def outline(self) -> tuple[Section, ...]:
        return self.document.outline

    @cached_property
    def places(self) -> list[Place]:
        """[rows]"""
        return places_of(self.document, self.citer)

    @cached_property
    def citer(self) -> Citer:
        return Citer(self.document)

    @cached_property
    def row_words(self) -> Ints:
        return np.array([self.document.paragraphs[index].words for index in self.document.scored])

    @cached_property
    def _between_sections(self) -> Bools:
        return np.array(self.document.levels) > 0

    @property
    def has_sections(self) -> bool:
        return bool(self._between_sections.any())

    def row_of(self, paragraph: int) -> int | None:
        row = self._nearest_row(paragraph)
        return row if self.document.scored[row] == paragraph else None

    def boundary_before(self, paragraph: int) -> int | None:
        row = self.row_of(paragraph)
        return row - 1 if row else None

    def _nearest_row(self, paragraph: int) -> int:
        return min(bisect_left(self.document.scored, paragraph), len(self.document.scored) - 1)

    # Reasons

    @cached_property
    def reasoner(self) -> Reasoner:
        return reasoner_of(self.analysis)

    def reasons(self, boundary: int) -> tuple[Reason, ...]:
        return self.reasoner.at(boundary)

    def marks(self, reason: Reason) -> list[Span]:
        return self.reasoner.marks(reason)

    def course(self, habit: str) -> Floats:
        return self.reasoner.course(habit)

    @cached_property
    def odd_paragraphs(self) -> list[Outlier]:
        return odd_paragraphs(self.analysis, self.reasoner, self.places)

    # Seams

    @property
    def candidates(self) -> Bools:
        """[boundaries] Those that count in the present unit."""
        by_section = self.unit is Unit.SECTIONS and self.has_sections
        return self._between_sections if by_section else np.ones(len(self.analysis.probabilities), np.bool_)

    @property
    @_remembered
    def flags(self) -> Bools:
        return self.analysis.flags(self.threshold) & self.candidates

    @property
    @_remembered
    def breaks(self) -> Bools:
        """[boundaries] The seams that stand after the editor's verdicts, and what they know of the writers."""
        return with_known_writers(self._judged_breaks, self.known_writers.by_row, self.analysis.probabilities)

    @property
    @_remembered
    def _judged_breaks(self) -> Bools:
        breaks, decisions = self.flags.copy(), self.review.decisions
        # Whether an edit mended a judged seam is settled by the model that first read the draft.
        first = next(
            (each for each in self.review.draft.scores[:1] if each.model not in (self.model_identity, "")), None
        )
        for paragraph, verdict in decisions.verdicts.items():
            if (boundary := self.boundary_before(paragraph)) is not None:
                probability, threshold = float(self.analysis.probabilities[boundary]), self.threshold
                if first:
                    probability, threshold = first.probabilities.get(paragraph, 0), first.threshold
                breaks[boundary] = stands(probability, threshold, verdict, decisions.outdated.get(paragraph))
        return breaks

    @property
    @_remembered
    def seams(self) -> list[Seam]:
        """Strongest first: what is flagged, judged or noted, and always the next few."""
        order = np.argsort(-self.analysis.probabilities, kind="stable")
        listed, decisions = self.flags.copy(), self.review.decisions
        below = order[(self.candidates & ~listed)[order]]
        listed[below[: max(LISTED_BELOW, ALWAYS_LISTED - int(listed.sum()))]] = True
        listed |= self.breaks
        touched = map(self.boundary_before, (*decisions.verdicts, *decisions.notes))
        listed[[boundary for boundary in touched if boundary is not None]] = True
        return self.seams_at(order[listed[order]])

    def seam(self, boundary: int) -> Seam:
        return self.seams_at(np.array([boundary]))[0]

    def seams_at(self, boundaries: Ints) -> list[Seam]:
        scored, places, decisions = self.document.scored, self.places, self.review.decisions
        verdict, note, history = decisions.verdicts.get, decisions.notes.get, self._history[0].get
        columns = (self.analysis.probabilities, self.flags, self.breaks, self._judged_breaks)
        return [
            Seam(
                b,
                scored[b],
                after := scored[b + 1],
                p,
                flag,
                cut,
                verdict(after),
                note(after, ""),
                places[b + 1],
                history(b, ""),
                cut != judged,
            )
            for b, p, flag, cut, judged in zip(
                boundaries.tolist(), *(c[boundaries].tolist() for c in columns), strict=True
            )
        ]

    @property
    def progress(self) -> Progress | None:
        return self._history[1]

    @property
    @_remembered
    def _history(self) -> tuple[dict[int, str], Progress | None]:
        previous, verdicts = self.review.previous, self.review.decisions.verdicts
        if previous is None:
            return {}, None
        candidates = np.append(True, self.candidates)
        earlier = [
            (row - 1, seam)
            for seam in earlier_seams(self.review, previous, self.model_identity, self.threshold)
            if candidates[row := self._nearest_row(seam.paragraph)] or seam.judged
        ]
        history, gone = follow(earlier, set(np.flatnonzero(self._judged_breaks).tolist()))
        fixed = [
            FixedSeam(self.places[boundary + 1], seam.probability, None if seam.deleted else seam.paragraph)
            for boundary, seam in gone
            if seam.deleted or verdicts.get(seam.paragraph) is not Verdict.DISMISSED
        ]
        states = list(history.values())
        return history, Progress(previous.name, fixed, states.count("remaining"), states.count("new"))

    # Voices

    @property
    def voice_count(self) -> int | None:
        """The number of voices that the editor has asked for, if any."""
        return self.review.decisions.voice_count

    @property
    @_remembered
    def known_writers(self) -> KnownWriters:
        return known_writers(self.document, self.review.decisions.writers)

    @property
    @_remembered
    def voices(self) -> Ints:
        """[rows]"""
        known = self.known_writers.by_row
        key = (self.breaks.tobytes(), self.voice_count, known.tobytes())  # most moves of the threshold change no flag
        if self._found_voices is None or self._found_voices[0] != key:
            self._found_voices = (key, find_voices(self.analysis, self.breaks, self.voice_count, known))
        pairs = ((self._nearest_row(kept), self._nearest_row(other)) for kept, other in self.review.decisions.merges)
        return merged(self._found_voices[1], pairs)

    @property
    @_remembered
    def voice_marks(self) -> Ints:
        """[voices] Each one's place among the letters and the colours."""
        return letters_for(self.voices, self.document.scored, self.review.earlier_letters)

    @property
    @_remembered
    def passages(self) -> list[Passage]:
        return passages_of(
            self.breaks, self.voices, self.voice_marks, self.row_words, self.document.scored, self.places
        )

    @property
    @_remembered
    def voice_map(self) -> VoiceMap:
        names = {self.voice_at(paragraph): name for paragraph, name in self.review.decisions.names.items()}
        writers, by_row = self.known_writers
        pairs = zip(self.voices.tolist(), by_row.tolist(), strict=True)
        names |= {voice: writers[writer] for voice, writer in pairs if writer != UNKNOWN_WRITER}
        return map_voices(self.breaks, self.voices, self.voice_marks, self.row_words, self.outline, names)

    @property
    @_remembered
    def style_map(self) -> StyleMap:
        return map_style(self.analysis.style, self.passages, self.voice_map.voices)

    @property
    def conclusion(self) -> Conclusion:
        """Whether there are several voices, and how surely."""
        confirmed = [
            self.boundary_before(paragraph) for paragraph, real in self.review.decisions.judged.items() if real
        ]
        vouched = any(self.voices[b] != self.voices[b + 1] for b in confirmed if b is not None)
        reviewed = vouched or len(self.known_writers.names) > 1
        return conclude(self.analysis, int(self.voices.max()) + 1, int(self.breaks.sum()), reviewed=reviewed)

    @property
    def tally(self) -> str:
        """The seams and the voices, counted; empty where no seam stands."""
        seams, voices = counted(int(self.breaks.sum()), "seam"), int(self.voices.max()) + 1
        return f"{seams}, {counted(voices, 'voice')}" if voices > 1 else f"{seams} to check" * bool(self.breaks.any())

    @property
    def headline(self) -> str:
        return ": ".join(filter(None, (self.conclusion.title, self.tally)))

    def change(self, boundary: int) -> str:
        before, after = (self.voice_map.voices[voice].mention for voice in self.voices[boundary : boundary + 2])
        if before != after:
            return f"{before} to {after}"
        return f"both sides are most like {before}" if self.breaks[boundary] else f"within {before}"

    def brief(self, voice: int) -> list[str]:
        return brief_of(self.reasoner.counts.tally, self.voices == voice)

    def voice_at(self, paragraph: int) -> int:
        return int(self.voices[self._nearest_row(paragraph)])

    # The threshold

    @property
    def presets(self) -> list[thresholds.Preset]:
        return thresholds.presets_of(self.analysis.model)

    def threshold_for_top(self, count: int) -> float:
        return thresholds.threshold_for_top(self.analysis.probabilities[self.candidates], count)

    def histogram(self, bins: int = 20) -> tuple[Ints, Floats]:
        return np.histogram(self.analysis.probabilities[self.candidates], bins, (0, 1))

    @property
    def validation(self) -> list[thresholds.Validation]:
        return thresholds.validation_at(self.analysis.model, self.threshold)

    @property
    def fitted(self) -> thresholds.Fitted | None:
        return thresholds.fit_threshold(*self._judged(), self.analysis.model.threshold)

    @property
    def fit_hint(self) -> str:
        return thresholds.fit_hint(self._judged()[1])

    def _judged(self) -> tuple[Floats, Bools]:
        judged = self.review.decisions.judged
        real = {b: judged[paragraph] for paragraph in judged if (b := self.boundary_before(paragraph)) is not None}
        return self.analysis.probabilities[list(real)], np.array(list(real.values()), np.bool_)

    # The plan

    def plan(self, level: int | None = None, target: Profile | None = None) -> Plan:
        """By default, of the chapters against the review's target or else the prevailing voice."""
        level, target = level or self._usual_level, target or self.target
        key = (level, id(target) if target is not self.target else None)
        if key not in self._plans or self._plans[key][0] is not target:
            parts = parts_at(self.document, level)
            parts = parts if len(parts) > 1 else passage_parts(self.document, self.passages)
            self._plans[key] = (target, plan_of(self.analysis, self.reasoner, parts, self.voices, target, level))
        return self._plans[key][1]

    @property
    @_remembered
    def _plans(self) -> dict[object, tuple[Profile | None, Plan]]:
        return {}

    @cached_property
    def _usual_level(self) -> int:
        return usual_level(self.document)

    def writer_of(self, part: Part) -> str:
        """If the editor has said who wrote all of it."""
        names, by_row = self.known_writers
        own = set(by_row[part.rows.start : part.rows.stop].tolist())
        return names[min(own)] if len(own) == 1 and UNKNOWN_WRITER not in own else ""

    def voice_of(self, part: Part) -> Voice:
        """The one that has most of its words."""
        rows = slice(part.rows.start, part.rows.stop)
        return self.voice_map.voices[int(np.bincount(self.voices[rows], self.row_words[rows], 1).argmax())]

    @cached_property
    def section_counts(self) -> dict[int, Counts]:
        return section_counts(self.document, self.reasoner.own_running)

    def changes_in(self, part: Part, level: int) -> list[str]:
        """Since the previous draft."""
        previous = self.review.previous
        return changes_in(part, level, self.reasoner.tally(part.rows), self.review.draft, previous) if previous else []

    # The target voice

    @property
    def target(self) -> Profile | None:
        """The one that the editor chose for this document."""
        return self.review.decisions.target

    def target_from_rows(self, rows: Sequence[int], name: str) -> Profile:
        return profile_from(self.analysis, self.reasoner, rows, name)

    def target_from_voice(self, voice: int) -> Profile:
        return self.target_from_rows(np.flatnonzero(self.voices == voice).tolist(), self.voice_map.voices[voice].label)

    def distances(self, profile: Profile) -> list[Distance]:
        return distances_from(profile, self.analysis, self.reasoner, self.passages)
