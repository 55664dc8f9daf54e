"""Noticing that the open document has changed on disk."""

from PySide6.QtCore import QObject, QTimer, Signal

from stylo_desktop.ui.session import Session
from stylo_desktop.ui.source import Stamps

INTERVAL_MS = 1000  # polling outlasts word processors, which save by replacing the file


class Watcher(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self._reported: Stamps = {}
        self._timer = QTimer(self, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.check)
        session.document_changed.connect(self._watch)

    def check(self) -> None:
        now = self.session.source.stamps_now()
        if now.keys() == self._reported.keys() and now != self._reported:  # one is missing in the midst of a save
            self._reported = now
            self.changed.emit()

    def _watch(self) -> None:
        self._reported = self.session.source.stamps
        if self._reported:
            self._timer.start()
        else:
            self._timer.stop()
