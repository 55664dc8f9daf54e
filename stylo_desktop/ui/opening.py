"""Every way of opening a document: by dialog, from the clipboard, by dropping, and again from the recent list."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from stylo_desktop.core.paths import bundled, real_path
from stylo_desktop.ui.asking import ask_documents, confirm
from stylo_desktop.ui.preferences import Preferences, title_of
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.widgets import add_entry, show_message

SAMPLE = bundled("resources", "sample.md")


class Opening(QObject):
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(window)
        self.window, self.session, self.preferences = window, session, preferences
        self.recent = QMenu("Open &Recent", window)
        self.recent.aboutToShow.connect(self._list_recent)
        session.opened.connect(self._remember)

    @property
    def folder(self) -> Path:
        """Where file dialogs start: beside the last document."""
        known = (self.session.source.paths, *self.preferences.recent())
        return next((paths[0].parent for paths in known if paths not in ((), (SAMPLE,))), Path.home())

    def ask_files(self) -> None:
        if paths := ask_documents(self.window, "Open a document, or several chapters", str(self.folder)):
            self.open_together(paths)

    def ask_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self.window, "Open a folder of chapters", str(self.folder)):
            self.session.open([Path(name)])

    def open_together(self, paths: list[Path]) -> None:
        """Open chosen files in natural order, as the order of a selection is an accident."""
        from stylo_desktop.formats.reading import natural_key

        self.session.open(sorted(paths, key=natural_key))

    def open_sample(self) -> None:
        self.session.open([SAMPLE])

    def ask_forget(self) -> None:
        if document := self.session.document:
            question = (
                f"Forget {document.name}? Your decisions and notes on all its drafts will be removed from this"
                " computer, for good. The document itself is not touched."
            )
            confirm(self.window, question, "Forget", self._forget)

    def paste(self) -> None:
        if not self.take(QGuiApplication.clipboard().mimeData()):
            show_message(self.window, "The clipboard holds no text. Copy some paragraphs, then paste again.")

    def take(self, content: QMimeData | None) -> bool:
        """Open dropped or pasted files or text, and return whether there were any."""
        if content and (paths := local_files(content)):
            self.open_together(paths)
        elif content and content.text().strip():
            self.session.open_text(content.text())
        else:
            return False
        return True

    def _remember(self) -> None:
        document, paths = self.session.document, self.session.source.paths
        if document and document.password:  # even its name may be a secret
            self._unlist(paths)
        elif paths not in ((), (SAMPLE,)):
            self.preferences.set_recent([paths, *self.preferences.recent()])

    def _unlist(self, paths: tuple[Path, ...]) -> None:
        self.preferences.set_recent([each for each in self.preferences.recent() if each != paths])

    def _forget(self) -> None:
        session = self.session
        drafts = session.review.history.drafts if session.review else ()
        known = {Path(path) for draft in drafts for path in draft.paths} | {real_path(p) for p in session.source.paths}
        if session.forget():
            self.preferences.set_recent([each for each in self.preferences.recent() if real_path(each[0]) not in known])
            self.preferences.sync()
            session.close()

    def _list_recent(self) -> None:
        self.recent.clear()
        documents = self.preferences.recent()
        for paths in documents:
            add_entry(self.recent, f"{title_of(paths)}  ({paths[0].parent.name})", partial(self.session.open, paths))
        self.recent.addSeparator()
        add_entry(self.recent, "Clear This List", lambda: self.preferences.set_recent([])).setEnabled(bool(documents))


def local_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
