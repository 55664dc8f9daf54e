"""What belongs to the whole process: Qt's application, the workers, and the net under unexpected errors."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from stylo_desktop import __version__
from stylo_desktop.core.atomic import PRIVATE_FILE, write_atomically
from stylo_desktop.core.errors import StyloError
from stylo_desktop.network.library import current_folder
from stylo_desktop.ui import work
from stylo_desktop.ui.child import Child
from stylo_desktop.ui.errors import log_error, trace_of
from stylo_desktop.ui.jobs import Worker
from stylo_desktop.ui.widgets import icon, png_of, show_message
from stylo_desktop.ui.window import FIRST_SIZE, MainWindow

RESPITE_MS = 5000  # after an error dialog, so that a fault which recurs still leaves time to close the window
_SWITCH_SECONDS = 0.0005  # each call from Qt waits this long for a thread that is pickling


class Application:
    def __init__(self, reader: Child, model: Path | None) -> None:
        from pyqtgraph.util.garbage_collector import GarbageCollector

        self.qt = _Qt(["stylo-desktop"])
        self.qt.setApplicationName("Stylo Desktop")
        self.qt.setApplicationVersion(__version__)
        self.qt.setDesktopFileName("stylo-desktop")
        self.qt.setWindowIcon(icon("stylo"))
        # Left automatic, collection may run on a listening thread and destroy Qt objects there.
        self._collector = GarbageCollector()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self.reader, self.analyser = Worker(child=reader), Worker()
        self.window = MainWindow(self.reader, self.analyser, model or current_folder())
        self.window.session.model_is_given = model is not None
        self.qt.window = self.window
        self.window.show()
        sys.excepthook = FaultReporter(self.window).report
        self.qt.styleHints().colorSchemeChanged.connect(self.window.follow_system_theme)
        QTimer.singleShot(0, lambda: self.analyser.start(work.warm_up_analyser))
        gc.freeze()  # what exists by now lives to the end, and need not be walked at each collection

    def run(self) -> int:
        signal.signal(signal.SIGINT, lambda number, frame: self.qt.exit(130))
        try:
            return self.qt.exec()
        finally:
            self.window.close()
            self.reader.close()
            self.analyser.close()

    def photograph(self, path: Path) -> int:
        """Run until the document is analysed, and save a picture of the window."""
        session, problems, pictures = self.window.session, [], []
        self.window.remembers_layout = False
        self.window.showNormal()
        self.window.resize(FIRST_SIZE)
        self.window.workspace.reset_layout()

        def give_up(message: str) -> None:
            problems.append(message)
            self.qt.exit(1)

        def shoot() -> None:
            pictures.append(png_of(self.window.grab()))
            self.qt.exit(0)

        sys.excepthook = lambda kind, error, trace: give_up(f"Unexpected error:\n{trace_of(error)}")
        session.loading.failed.connect(give_up)
        session.loading.password_needed.connect(lambda message, retry: give_up(message))
        session.checking.changed.connect(lambda: session.checking.busy or QTimer.singleShot(300, shoot))
        if not session.loading.busy:
            QTimer.singleShot(300, shoot)
        status = self.run()
        if problems:
            raise StyloError(problems[0])
        for picture in pictures:
            write_atomically(path, picture, PRIVATE_FILE)
        return status


class FaultReporter(QObject):
    """Logs an unexpected error and says so. The window carries on, and the review is on disk already."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self._showing = False

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if self._showing:  # a fault in painting would otherwise raise a dialog at every paint
            return
        self._showing = True
        try:
            where = f"The details, with none of the document's text, are in {log_error(error)}"
        except OSError:
            where = "The details are below."
        text = f"Stylo Desktop met an unexpected error. Your document is untouched and your review is saved.\n\n{where}"
        QTimer.singleShot(0, self, lambda: self._show(text, trace_of(error)))

    def _show(self, text: str, detail: str) -> None:
        box = show_message(self.window, text, detail, QMessageBox.Icon.Critical)
        box.finished.connect(lambda: QTimer.singleShot(RESPITE_MS, self, lambda: setattr(self, "_showing", False)))


class _Qt(QApplication):
    window: MainWindow | None = None

    def event(self, event: QEvent) -> bool:
        """macOS passes a file from Finder as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent) and self.window and event.file() not in sys.argv:
            self.window.session.open([Path(event.file())])
        return super().event(event)
