"""The one object that the window, the commands and the reports read: the API's front on the parts beside it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from stylo_desktop.analysis import thresholds
from stylo_desktop.analysis.headline import Conclusion
from stylo_desktop.analysis.outliers import Outlier, find_outliers
from stylo_desktop.analysis.parts import Part
from stylo_desktop.analysis.plan import Plan
from stylo_desktop.analysis.reasons import Reason
from stylo_desktop.analysis.style_map import StyleMap
from stylo_desktop.analysis.target import Distance, Profile
from stylo_desktop.analysis.triage import Unit
from stylo_desktop.analysis.voice_map import Passage, VoiceMap
from stylo_desktop.core.arrays import Bools, Floats, Ints
from stylo_desktop.core.document import Section
from stylo_desktop.review.decisions import Verdict
from stylo_desktop.review.desk.editing import Editing
from stylo_desktop.review.desk.planning import Planning
from stylo_desktop.review.desk.saving import Saving
from stylo_desktop.review.desk.seams import Seams
from stylo_desktop.review.desk.state import DeskState
from stylo_desktop.review.desk.tuning import Tuning
from stylo_desktop.review.desk.voices import Voices
from stylo_desktop.review.progress import Progress
from stylo_desktop.review.seams import Seam


class Desk(DeskState):
    """Every decision is saved at once. If saving fails, the decision holds in memory and `OSError` is raised."""

    @property
    def seam_list(self) -> Seams:
        return Seams(self)

    @property
    def voice_list(self) -> Voices:
        return Voices(self)

    @property
    def tuning(self) -> Tuning:
        return Tuning(self)

    @property
    def planning(self) -> Planning:
        return Planning(self)

    @property
    def editing(self) -> Editing:
        return Editing(self)

    @property
    def stale(self) -> bool:
        """Whether paragraphs were included or excluded since the analysis, so that it must be run again."""
        return self.review.document.scored != self.document.scored

    def prepare(self) -> Desk:
        """Do the slow work now, off the window's thread. The results survive pickling."""
        _ = self.odd_paragraphs, self.seams, self.voice_map, self.plan(), self.section_counts
        _ = [self.rows.places[row] for row in range(len(self.document.scored))]  # a low threshold lists them all
        return self

    # Seams

    @property
    def outline(self) -> tuple[Section, ...]:
        return self.document.outline

    @property
    def flags(self) -> Bools:
        return self.seam_list.flags

    @property
    def breaks(self) -> Bools:
        return self.seam_list.breaks

    @property
    def seams(self) -> list[Seam]:
        return self.seam_list.listed

    @property
    def progress(self) -> Progress | None:
        return self.seam_list.progress

    def reasons(self, boundary: int) -> tuple[Reason, ...]:
        return self.reasoner.at(boundary)

    @cached_property
    def odd_paragraphs(self) -> list[Outlier]:
        return find_outliers(self.analysis, self.reasoner, self.rows.places)

    # Voices

    @property
    def voices(self) -> Ints:
        return self.voice_list.by_row

    @property
    def passages(self) -> list[Passage]:
        return self.voice_list.passages

    @property
    def voice_map(self) -> VoiceMap:
        return self.voice_list.voice_map

    @property
    def style_map(self) -> StyleMap:
        return self.voice_list.style_map

    @property
    def conclusion(self) -> Conclusion:
        return self.voice_list.conclusion

    @property
    def headline(self) -> str:
        return ": ".join(filter(None, (self.conclusion.title, self.voice_list.tally)))

    def brief(self, voice: int) -> list[str]:
        return self.voice_list.brief(voice)

    # The threshold

    def set_threshold(self, threshold: float) -> None:
        """Cheap enough for a slider, because it does not save."""
        self.threshold = float(threshold)

    def set_unit(self, unit: Unit) -> None:
        self.unit = Unit(unit)
        self.save()

    @property
    def presets(self) -> list[thresholds.Preset]:
        return self.tuning.presets

    @property
    def validation(self) -> list[thresholds.Validation]:
        return self.tuning.validation

    @property
    def fitted(self) -> thresholds.Fitted | None:
        return self.tuning.fitted

    def threshold_for_top(self, count: int) -> float:
        return self.tuning.threshold_for_top(count)

    def histogram(self, bins: int = 20) -> tuple[Ints, Floats]:
        return self.tuning.histogram(bins)

    # The plan and its target

    @property
    def target(self) -> Profile | None:
        return self.planning.target

    def plan(self, level: int | None = None, target: Profile | None = None) -> Plan:
        return self.planning.plan(level, target)

    def changes_in(self, part: Part, level: int) -> list[str]:
        return self.planning.changes_in(part, level)

    def target_from_rows(self, rows: Sequence[int], name: str) -> Profile:
        return self.planning.target_from_rows(rows, name)

    def target_from_voice(self, voice: int) -> Profile:
        return self.planning.target_from_voice(voice)

    def distances(self, profile: Profile) -> list[Distance]:
        return self.planning.distances(profile)

    # Decisions

    def set_target(self, target: Profile | None) -> None:
        self.editing.decide("Choose the target voice", target=target)

    def confirm(self, boundary: int) -> None:
        self.editing.judge("Confirm seam", boundary, Verdict.CONFIRMED)

    def dismiss(self, boundary: int) -> None:
        self.editing.judge("Dismiss seam", boundary, Verdict.DISMISSED)

    def add(self, boundary: int) -> None:
        self.editing.judge("Add seam", boundary, Verdict.ADDED)

    def clear(self, boundary: int) -> None:
        self.editing.judge("Clear decision", boundary, None)

    def set_note(self, boundary: int, text: str) -> None:
        self.editing.set_note(boundary, text)

    def set_scored(self, paragraphs: int | Iterable[int], scored: bool) -> None:
        self.editing.set_scored(paragraphs, scored)

    def set_excluded(self, part: Part, excluded: bool) -> None:
        self.editing.set_excluded(part, excluded)

    def rename_voice(self, voice: int, name: str) -> None:
        self.editing.rename_voice(voice, name)

    def set_writer(self, section: int, name: str) -> None:
        self.editing.set_writer(section, name)

    def merge_voices(self, keep: int, other: int) -> None:
        self.editing.merge_voices(keep, other)

    def set_voice_count(self, count: int | None) -> None:
        self.editing.set_voice_count(count)

    def undo(self) -> None:
        self.review.undo()
        self.save()

    def redo(self) -> None:
        self.review.redo()
        self.save()

    def save(self) -> None:
        Saving(self).save()
