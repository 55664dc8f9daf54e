"""What the window is showing. Widgets change it here and follow its signals; none of them knows another."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from stylo_desktop.analysis.target import Profile
from stylo_desktop.consistency.findings import Finding
from stylo_desktop.core.arrays import Floats, Ints
from stylo_desktop.core.document import Document, Span
from stylo_desktop.core.errors import StyloError
from stylo_desktop.report.charts.geometry import POWER
from stylo_desktop.review.desk import Desk
from stylo_desktop.review.desk.saving import Saving
from stylo_desktop.review.history import History
from stylo_desktop.review.review import Review
from stylo_desktop.review.rulings import Checklist, sheet_path
from stylo_desktop.ui import work
from stylo_desktop.ui.activity import Activity
from stylo_desktop.ui.errors import describe
from stylo_desktop.ui.jobs import Worker
from stylo_desktop.ui.source import OpenedFiles, stamps_of
from stylo_desktop.ui.turns import Step, Turns

SETTLE_MS = 120  # the threshold must rest this long before voices and lists follow it
LONG_ROWS = 200  # with so many scored paragraphs, the lists follow a change in steps


class Session(QObject):
    """A document's text arrives first and its desk later. If the desk never comes, the last one is put back."""

    document_changed = Signal()  # other text
    desk_changed = Signal()  # another analysis, or none
    flags_changed = Signal()  # at every step of the threshold: only cheap work may follow it
    review_changed = Signal()  # the seams and voices have settled
    selection_changed = Signal()
    target_changed = Signal()
    revealed = Signal(int, int)  # a paragraph and a place in it that the text should show
    marked = Signal(list, list)  # spans to highlight, and the examples among them
    pointed = Signal(object, object)  # places to highlight, and the one of them that is in hand, if any
    opened = Signal()  # a document was read and analysed
    warned = Signal(str)  # the review could not be saved
    refused = Signal(str)  # a decision cannot be taken
    leaving = Signal()  # the selection or the review is about to change: the last moment to record typing

    def __init__(self, reader: Worker, analyser: Worker, model_folder: Path | None, parent: QObject) -> None:
        super().__init__(parent)
        self.reader, self.analyser = reader, analyser
        self.model_folder = self._usual_model = model_folder  # the first is the open document's
        self.model_is_given = False  # and so also serves documents that were reviewed with another
        self.loading = Activity(self)
        self.side_job = Activity(self)  # an export, or the reading of a target
        self.checking = Activity(self)  # the consistency sheet, which follows each analysis
        self.weighing = Activity(self)  # the model's evidence, once the editor asks to see it
        self.review: Review | None = None
        self.desk: Desk | None = None
        self.source = OpenedFiles()
        self.marks: Ints = np.zeros(0, np.int64)  # [rows] of the voices, as of the last time that they settled
        self.boundary: int | None = None
        self._shelved: tuple[Desk, OpenedFiles] | None = None
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._turns = Turns(self)
        self._settling.timeout.connect(self.settle)
        self.loading.stopped.connect(self._unshelve)

    @property
    def document(self) -> Document | None:
        if self.desk:
            return self.desk.analysis.document
        return self.review.document if self.review else None

    @property
    def target(self) -> Profile | None:
        return self.desk.target if self.desk else None

    @property
    def notices(self) -> tuple[str, ...]:
        return (*self.review.notices, *self.review.document.notices) if self.review else ()

    @property
    def editable(self) -> bool:
        """Whether decisions can be taken. While a new draft is being read, they would not reach it."""
        return self.desk is not None and not self._reading

    @property
    def settled(self) -> bool:
        """Whether the lists have followed every change."""
        return self._turns.done and not self._settling.isActive()

    @property
    def _reading(self) -> bool:
        return self.loading.is_running(work.open_files, work.open_text, work.take_offer)

    @property
    def _unsaved(self) -> History | None:
        """What the next draft may keep, though nothing was decided and so nothing stored."""
        review = self.review
        return review.history if review and not (review.path or review.original.password) else None

    def open(self, paths: Sequence[Path], password: str | None = None, *, threshold: float | None = None) -> None:
        self._settle_now()
        paths = tuple(Path(path).absolute() for path in paths)
        self.loading.start(
            "Reading",
            self.reader,
            work.open_files,
            paths,
            password,
            self._unsaved,
            then=partial(self._show_text, paths, threshold),
            with_password=partial(self.open, paths, threshold=threshold),
        )

    def open_text(self, text: str) -> None:
        self._settle_now()
        self.loading.start(
            "Reading", self.reader, work.open_text, text, self._unsaved, then=partial(self._show_text, (), None)
        )

    def reload(self) -> None:
        if self.source.paths:
            self.open(self.source.paths, self.review.original.password if self.review else None)

    def take_offer(self) -> None:
        """The editor says that the document is a draft of the one that it resembles."""
        self._settle_now()
        if (review := self.review) and review.offer:
            show = partial(self._show_text, self.source.paths, None)
            self.loading.start("Reading", self.reader, work.take_offer, review.original, review.offer, then=show)

    def forget(self) -> bool:
        """Remove what is stored about the open document, and return whether that was done."""
        self._settle_now()
        try:
            if self.review:
                self.review.forget()
        except OSError as error:
            self.refused.emit(describe(error))
            return False
        return True

    def analyse(self, threshold: float | None = None) -> None:
        """Analyse the text that is shown, with the current model and the editor's choice of paragraphs."""
        self._settle_now()
        if self.review:
            self._analyse(self.review, threshold)

    def check(self) -> None:
        if desk := self.desk:
            arguments = (desk.review.original, sheet_path(desk.review))
            self.checking.start(
                "Checking", self.analyser, work.check, *arguments, then=partial(self._adopt_findings, desk)
            )

    def find_evidence(self, activity: Activity, then: Callable[[], object] = lambda: None) -> None:
        """Call `then` once the analysis has its evidence."""
        if self.desk is None:
            return
        analysis = self.desk.analysis

        def adopt(values: Floats) -> None:
            analysis.deferred.values = values
            then()

        if analysis.deferred.values is None:
            arguments = (analysis.document, _folder_of(self.desk))
            activity.start("Weighing the evidence", self.analyser, work.find_evidence, *arguments, then=adopt)
        else:
            then()

    def use_model(self, folder: Path | None) -> None:
        self.model_folder = self._usual_model = folder
        if not self._reading:  # else the text on its way will be analysed with it
            self.analyse()

    def cancel(self) -> None:
        (self.loading if self.loading.busy else self.side_job).cancel()

    def close(self) -> None:
        self._settle_now()
        self._shelved = None
        self.loading.cancel()
        self.checking.cancel()
        self.weighing.cancel()
        self._show(None, None, OpenedFiles())

    def set_threshold(self, threshold: float) -> None:
        if self.desk and threshold != self.desk.threshold:
            self.desk.set_threshold(min(max(threshold, 0.0), 1.0))
            self.flags_changed.emit()
            self._turns.pause()
            self._settling.start()

    def nudge_threshold(self, step: float) -> None:
        """By this share of the strip's height."""
        if self.desk:
            self.set_threshold(round(max(self.desk.threshold**POWER + step, 0) ** (1 / POWER), 4))

    def flag_more(self, count: int) -> None:
        """Move the threshold so as to flag this many more seams, or fewer."""
        if self.desk:
            wanted = int(self.desk.flags.sum()) + count
            self.set_threshold(self.desk.threshold_for_top(wanted) if wanted > 0 else 1.0)

    def settle(self) -> None:
        self._settling.stop()
        self._publish(self._save_desk)

    def decide(self, decision: Callable[[Desk], object]) -> None:
        """Change the review, and show what follows from it."""
        if not (self.desk and self.editable):
            return
        self.leaving.emit()
        scored, sheet = self.desk.review.document.scored, sheet_path(self.desk.review)
        try:
            self._save(partial(decision, self.desk))
        except StyloError as error:
            self.refused.emit(str(error))
        if self.desk.review.document.scored != scored:
            self.analyse()
        elif sheet_path(self.desk.review) != sheet:
            self.check()
        self._publish()  # last, as starting an analysis takes every waiting step at once

    def select(self, boundary: int | None, *, reveal: bool = True) -> None:
        if boundary != self.boundary:
            self.leaving.emit()
            self.boundary = boundary
            self.marked.emit([], [])
            self.selection_changed.emit()
        if reveal and boundary is not None and self.document:
            self.reveal(self.document.scored[boundary + 1])

    def select_row(self, row: int) -> None:
        """Show a scored paragraph, and select the boundary before it if there is one."""
        self.select(row - 1 if row else None, reveal=False)
        if self.document:
            self.reveal(self.document.scored[row])

    def step(self, direction: int) -> None:
        """Select the next (1) or the previous (-1) listed seam in reading order, going round at the ends."""
        listed = sorted(seam.boundary for seam in self.desk.seams)[::direction] if self.desk else []
        ahead = [boundary for boundary in listed if self.boundary is None or (boundary - self.boundary) * direction > 0]
        if listed:
            self.select((ahead or listed)[0])

    def reveal(self, paragraph: int, offset: int = 0) -> None:
        self.revealed.emit(paragraph, offset)

    def mark(self, spans: Sequence[Span], examples: Sequence[Span] = ()) -> None:
        self.marked.emit(list(spans), list(examples))

    def point_at(self, places: Sequence[Span], current: Span | None) -> None:
        self.pointed.emit(places, current)
        if current:
            self.reveal(current.paragraph, current.start)

    def set_target(self, target: Profile | None) -> None:
        self.decide(lambda desk: desk.set_target(target))
        self.target_changed.emit()

    def _show_text(self, paths: tuple[Path, ...], threshold: float | None, review: Review) -> None:
        if len(review.document.scored) >= 2:  # else the analysis will refuse it, and say why
            if self.desk:
                self._shelved = (self.desk, self.source)
            self._choose_model(review)
            self._show(review, None, OpenedFiles(paths, stamps_of(part.path for part in review.document.parts)))
        self._analyse(review, threshold)

    def _choose_model(self, review: Review) -> None:
        self.model_folder = self._usual_model
        if review.model and review.history.is_decided and not self.model_is_given:
            if review.model_folder and not review.model_folder.is_dir():
                review.notices += (f"The model that it was reviewed with, {review.model.name}, is gone.",)
            else:
                self.model_folder = review.model_folder

    def _analyse(self, review: Review, threshold: float | None) -> None:
        self.checking.cancel()
        self.weighing.cancel()
        adopt = partial(self._adopt, review, threshold)
        self.loading.start("Analysing", self.analyser, work.set_desk, review, self.model_folder, then=adopt)

    def _adopt(self, review: Review, threshold: float | None, desk: Desk) -> None:
        self.leaving.emit()
        desk.review, desk.unit = review, review.unit  # decisions may have been taken since it was copied
        earlier, self._shelved = self.desk, None
        chosen = earlier.seam_list.at(self.boundary).after if earlier and self.boundary is not None else None
        if earlier and earlier.analysis.model == desk.analysis.model:
            threshold = earlier.threshold
        if threshold is not None:
            desk.set_threshold(threshold)
        self.review, self.desk = desk.review, desk
        self.boundary = None if chosen is None else desk.rows.boundary_before(chosen)
        desk.checklist = earlier.checklist if earlier and earlier.review is review else None
        self._in_turn(self._note_reading)
        self._announce_desk()
        if earlier is None:
            self._in_turn(self._announce_opening)

    def _adopt_findings(self, desk: Desk, found: tuple[list[Finding], str]) -> None:
        findings, problem = found
        desk.checklist = Checklist(findings, desk.review)
        if problem:
            self.warned.emit(problem)
        self.review_changed.emit()

    def _unshelve(self) -> None:
        if self._shelved:
            (desk, source), self._shelved = self._shelved, None
            self.model_folder = _folder_of(desk)
            self._show(desk.review, desk, source)

    def _show(self, review: Review | None, desk: Desk | None, source: OpenedFiles) -> None:
        self.review, self.desk, self.source, self.boundary = review, desk, source, None
        self.marks = desk.voice_list.marks[desk.voices] if desk else self.marks[:0]
        self.document_changed.emit()
        self._announce_desk()

    def _announce_desk(self) -> None:
        if self.desk:
            self.marks = self.desk.voice_list.marks[self.desk.voices]
        self.desk_changed.emit()
        self.marked.emit([], [])
        self._publish()
        self._in_turn(self._start_checks)

    def _start_checks(self) -> None:
        if self.desk and self.desk.checklist is None:
            self.check()

    def _announce_opening(self) -> None:
        if self.desk:
            self.opened.emit()

    def _publish(self, *saving: Step) -> None:
        self._in_turn(self._find_voices, *saving, self._list_seams, self._make_plan, self._announce_review)

    def _in_turn(self, *steps: Step) -> None:
        self._turns.add(*steps)
        if not self.desk or len(self.desk.document.scored) < LONG_ROWS:
            self._turns.finish()

    def _find_voices(self) -> None:
        if self.desk:
            self.marks = self.desk.voice_list.marks[self.desk.voices]
        self.flags_changed.emit()

    def _list_seams(self) -> None:
        _ = self.desk and self.desk.seams

    def _make_plan(self) -> None:
        _ = self.desk and self.desk.plan()

    def _announce_review(self) -> None:
        self.review_changed.emit()

    def _note_reading(self) -> None:
        if self.desk:
            Saving(self.desk).note_reading()
            self._save(self.desk.review.save)

    def _save_desk(self) -> None:
        if self.desk:
            self._save(self.desk.save)

    def _settle_now(self) -> None:
        self.leaving.emit()
        if self._settling.isActive():
            self.settle()
        self._turns.finish()

    def _save(self, saving: Callable[[], object]) -> None:
        try:
            saving()
            if self.review and self.review.clash:
                self.warned.emit(self.review.clash)
        except OSError as error:
            self.warned.emit(f"The review could not be saved, and is kept only in this window. {describe(error)}")


def _folder_of(desk: Desk) -> Path | None:
    return Path(folder) if (folder := desk.analysis.model.folder) else None
