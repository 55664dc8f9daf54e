"""One piece of background work at a time, with its progress, its password and its failure."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from stylo_desktop.core.errors import PasswordError
from stylo_desktop.ui.errors import UnexpectedError, describe
from stylo_desktop.ui.jobs import Job, Worker


class Activity(QObject):
    """Starting new work cancels the old, so that a stale result never arrives."""

    changed = Signal()  # busy, stage or fraction
    failed = Signal(str)
    stopped = Signal()  # it failed or was cancelled
    password_needed = Signal(str, object)  # the message, and a function to call with the password

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stage = ""
        self.fraction: float | None = None  # None until the work first reports
        self._job: Job | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def is_running(self, *functions: Callable[..., Any]) -> bool:
        return self._job is not None and self._job.function in functions

    def start(
        self,
        stage: str,
        worker: Worker,
        function: Callable[..., Any],
        *arguments: Any,
        then: Callable[[Any], object],
        with_password: Callable[[str], object] | None = None,
    ) -> None:
        def succeed(result: Any) -> None:
            self._job = None
            try:
                then(result)
            finally:
                self.changed.emit()

        def fail(error: Exception) -> None:
            self._end()
            if isinstance(error, PasswordError) and with_password:
                self.password_needed.emit(str(error), with_password)
            elif not isinstance(error, UnexpectedError):  # that has a dialog of its own
                self.failed.emit(describe(error))

        if self._job:
            self._job.cancel()
        self._job = worker.submit(function, *arguments, on_result=succeed, on_error=fail, on_progress=self._advance)
        self._advance(stage, None)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._end()

    def _advance(self, stage: str, fraction: float | None) -> None:
        self.stage, self.fraction = stage, fraction
        self.changed.emit()

    def _end(self) -> None:
        self._job = None
        self.stopped.emit()
        self.changed.emit()
