"""Handing the work over: Word copies, reports, briefs, tables and charts, all written on a worker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFileDialog, QMainWindow

from stylo_desktop.analysis.wording import counted
from stylo_desktop.formats.own_output import would_expose
from stylo_desktop.report.pages import PAGE_FORMATS
from stylo_desktop.ui import work
from stylo_desktop.ui.asking import ask_where_to_save, confirm
from stylo_desktop.ui.opening import Opening
from stylo_desktop.ui.session import Session

if TYPE_CHECKING:
    from stylo_desktop.report.fixes import Marks, Written

MESSAGE_MS = 8000


class Exporting:
    def __init__(self, window: QMainWindow, session: Session, opening: Opening) -> None:
        self.window, self.session, self.opening = window, session, opening
        self.afterwards: Callable[[], object] | None = None  # once the export in hand has been written
        session.side_job.stopped.connect(lambda: setattr(self, "afterwards", None))

    def ask_path(self, title: str, ending: str, kinds: dict[str, str], then: Callable[[Path], object]) -> None:
        """Where to save, and whether to, if the format would lose the document's password."""
        paths, document = self.session.source.paths, self.session.document
        suggestion = self.opening.folder / f"{paths[0].stem if paths else 'Pasted text'} {ending}"
        if path := ask_where_to_save(self.window, title, suggestion, kinds):
            if document and would_expose(document, path):
                question = f"{document.name} is protected, but {path.name} would hold its words with no password."
                confirm(
                    self.window,
                    f"{question} PDF and Word files keep it.",
                    "Export Without a Password",
                    partial(then, path),
                )
            else:
                then(path)

    def ask_export(self, *extensions: str) -> None:
        from stylo_desktop.review.export import FORMATS

        self.ask_path("Export", f"style{extensions[0]}", {each: FORMATS[each] for each in extensions}, self.export)

    def export(self, path: Path) -> None:
        from stylo_desktop.review.export import needs_evidence

        self._write(work.write_export, path, lambda _: f"Saved {path.name}.", needs_evidence=needs_evidence(path))

    def ask_briefs(self) -> None:
        def write(path: Path) -> None:
            self._write(
                work.write_briefs, path, lambda paths: f"Saved {counted(len(paths), 'brief')} in {path.parent.name}."
            )

        self.ask_path("Save the briefs; each writer's name is added", "brief.pdf", PAGE_FORMATS, write)

    def ask_findings(self) -> None:
        def write(path: Path) -> None:
            self._write(work.write_findings, path, lambda _: f"Saved {path.name}.")

        self.ask_path("Save the consistency fixes", "fixes.csv", {".csv": "Spreadsheet"}, write)

    def ask_comments(self) -> None:
        from stylo_desktop.ui.hand_over import HandOver

        self.session.leaving.emit()
        if self.session.desk:
            HandOver(self.window, self.session.desk, self._ask_copy).open()

    def announce(self, message: str) -> None:
        self.window.statusBar().showMessage(f"  {message}", MESSAGE_MS)
        afterwards, self.afterwards = self.afterwards, None
        if afterwards:
            afterwards()

    def _write(
        self, function: Callable[..., Any], path: Path, message: Callable[[Any], str], *, needs_evidence: bool = False
    ) -> None:
        session = self.session
        session.leaving.emit()
        if session.desk:
            job = ("Exporting", session.reader, function, session.desk.snapshot(), path)
            write = partial(session.side_job.start, *job, then=lambda result: self.announce(message(result)))
            session.find_evidence(session.side_job, write) if needs_evidence else write()

    def _ask_copy(self, marks: Marks, author: str, finished: Callable[[], object]) -> None:
        session = self.session
        if (review := session.review) is None:
            return

        def write(output: Path) -> None:
            def done(written: Written) -> None:
                finished()  # only now, so that a failure loses none of the editor's wording
                what = f"{counted(written.comments, 'comment')} and {counted(written.changes, 'tracked change')}"
                self.announce(f"Saved {output.name}, with {what}.")

            session.side_job.start(
                "Writing the copy", session.reader, work.write_copies, review.original, output, marks, author, then=done
            )

        if len(review.original.parts) == 1:
            suffix = ".docm" if review.original.parts[0].path.suffix.lower() == ".docm" else ".docx"
            self.ask_path("Save a copy", f"edited{suffix}", {suffix: "Word document"}, write)
        elif name := QFileDialog.getExistingDirectory(
            self.window, "Choose a folder for the copies", str(self.opening.folder)
        ):
            write(Path(name))
