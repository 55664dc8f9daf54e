"""The note on a seam, which is saved while it is typed."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from stylo_desktop.ui.session import Session
from stylo_desktop.ui.widgets import having

PAUSE_MS = 1000


class NoteField(QLineEdit):
    def __init__(self, session: Session) -> None:
        super().__init__()
        having(self, placeholderText="Write a note", accessibleName="Note on this seam")
        self.session = session
        self._boundary = 0
        self._unsaved = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._unsaved.timeout.connect(self._save)
        self.textEdited.connect(lambda: self._unsaved.start())
        self.editingFinished.connect(self._save_typing)
        session.leaving.connect(self._save_typing)

    def show_note(self, boundary: int, note: str) -> None:
        self._boundary = boundary
        if not self._unsaved.isActive() and note != self.text().strip():
            self.setText(note)
            self.setCursorPosition(0)

    def _save_typing(self) -> None:
        if self._unsaved.isActive():
            self._save()

    def _save(self) -> None:
        self._unsaved.stop()
        self.session.decide(lambda desk: desk.set_note(self._boundary, self.text().strip()))
