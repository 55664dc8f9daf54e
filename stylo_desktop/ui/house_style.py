"""The house style menu: using, learning, saving, editing and printing a style sheet."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu

from stylo_desktop.report.pages import PAGE_FORMATS
from stylo_desktop.review.rulings import set_sheet_path, sheet_path
from stylo_desktop.ui import work
from stylo_desktop.ui.asking import ask_documents, ask_text, ask_where_to_save
from stylo_desktop.ui.exporting import Exporting
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.widgets import add_entry

_SHEETS = {".toml": "Style sheet"}


class HouseStyleMenu(QMenu):
    def __init__(self, window: QMainWindow, session: Session, exporting: Exporting) -> None:
        super().__init__("&House Style", window)
        self.main, self.session, self.exporting = window, session, exporting
        add_entry(self, "Use a Style Sheet…", self._ask_sheet)
        add_entry(self, "Learn One from Another Document…", self._ask_document)
        self.addSeparator()
        add_entry(self, "Save These Choices…", lambda: self._ask_output(_SHEETS))
        add_entry(self, "Print the Style Sheet…", lambda: self._ask_output(PAGE_FORMATS))
        self.addSeparator()
        self._with_a_sheet = [
            add_entry(self, "Add a Term…", self._ask_term),
            add_entry(
                self, "Edit the Style Sheet", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(self.path)))
            ),
            add_entry(self, "Check Again", session.check),
            add_entry(self, "Use No Style Sheet", lambda: self.use(None)),
        ]
        self.aboutToShow.connect(self._enable)

    @property
    def path(self) -> Path | None:
        return sheet_path(self.session.review) if self.session.review else None

    def use(self, path: Path | None) -> None:
        self.session.decide(lambda desk: set_sheet_path(desk.review, path))
        self.session.check()

    def _enable(self) -> None:
        for entry in self._with_a_sheet:
            entry.setEnabled(self.path is not None)

    def _ask_sheet(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self.main, "Use a style sheet", str(self.exporting.opening.folder), "Style sheet (*.toml)"
        )
        if name:
            self.use(Path(name))

    def _ask_document(self) -> None:
        paths = ask_documents(self.main, "Choose a document in the house style", str(self.exporting.opening.folder))
        if paths and (
            path := ask_where_to_save(self.main, "Save the style sheet", paths[0].with_name("House style"), _SHEETS)
        ):
            self.session.side_job.start(
                "Learning the style",
                self.session.analyser,
                work.learn_sheet,
                paths,
                path,
                then=lambda _: self.use(path),
            )

    def _ask_output(self, kinds: dict[str, str]) -> None:
        def write(path: Path) -> None:
            def done(_: object) -> None:
                self.exporting.announce(f"Saved {path.name}.")
                if kinds is _SHEETS:
                    self.use(path)

            if review := self.session.review:
                self.session.side_job.start(
                    "Exporting", self.session.analyser, work.write_house_style, review.frozen(), path, then=done
                )

        self.exporting.ask_path("Save the style sheet", f"style sheet{next(iter(kinds))}", kinds, write)

    def _ask_term(self) -> None:
        def add(never: str, always: str) -> None:
            if self.path and never.strip():
                self.session.side_job.start(
                    "Saving",
                    self.session.reader,
                    work.add_term,
                    self.path,
                    never,
                    always,
                    then=lambda _: self.session.check(),
                )

        def ask_always(never: str) -> None:
            ask_text(
                self.main,
                "Add a term",
                f"Instead of “{never}”, always (empty to query it):",
                lambda always: add(never, always),
            )

        ask_text(self.main, "Add a term", "Never:", ask_always)
