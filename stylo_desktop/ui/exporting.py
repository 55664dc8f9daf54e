"""Handing the work over: Word comments, reports, tables and charts, all written on a worker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from stylo_desktop.analysis.wording import counted
from stylo_desktop.ui import work
from stylo_desktop.ui.asking import ask_where_to_save, confirm
from stylo_desktop.ui.opening import Opening
from stylo_desktop.ui.session import Session

MESSAGE_MS = 8000


class Exporting:
    def __init__(self, window: QMainWindow, session: Session, opening: Opening) -> None:
        self.window, self.session, self.opening = window, session, opening
        self.afterwards: Callable[[], object] | None = None  # once the export in hand has been written
        session.errand.stopped.connect(lambda: setattr(self, "afterwards", None))

    def ask_export(self, *extensions: str) -> None:
        from stylo_desktop.review.export import FORMATS, would_expose

        kinds = {extension: FORMATS[extension] for extension in extensions}
        if path := ask_where_to_save(self.window, "Export", self._suggestion(f"style{extensions[0]}"), kinds):
            document = self.session.document
            if document and would_expose(document, path):
                question = (
                    f"{document.name} is protected, but {path.name} would hold its text with no password."
                    " A report as PDF keeps the password."
                )
                confirm(self.window, question, "Export Without a Password", partial(self.export, path))
            else:
                self.export(path)

    def export(self, path: Path) -> None:
        session = self.session
        session.leaving.emit()
        if session.desk:
            done = partial(self._announce, f"Saved {path.name}.")
            arguments = (session.desk.snapshot(), path, session.target)
            session.errand.start("Exporting", session.reader, work.write_export, *arguments, then=lambda _: done())

    def ask_comments(self) -> None:
        document = self.session.document
        suffix = ".docm" if document and document.parts[0].path.suffix.lower() == ".docm" else ".docx"
        kinds = {suffix: "Word document"}
        if path := ask_where_to_save(
            self.window, "Save a copy with comments", self._suggestion(f"comments{suffix}"), kinds
        ):
            self.write_comments(path)

    def write_comments(self, copy: Path) -> None:
        session = self.session
        session.leaving.emit()
        if session.desk:
            session.errand.start(
                "Writing comments",
                session.reader,
                work.write_comments,
                *(session.desk.snapshot(), copy),
                then=lambda count: self._announce(f"Saved {copy.name} with {counted(count, 'comment')}."),
            )

    def _suggestion(self, ending: str) -> Path:
        paths = self.session.source.paths
        return self.opening.folder / f"{paths[0].stem if paths else 'Pasted text'} {ending}"

    def _announce(self, message: str) -> None:
        self.window.statusBar().showMessage(f"  {message}", MESSAGE_MS)
        afterwards, self.afterwards = self.afterwards, None
        if afterwards:
            afterwards()
