"""Steps on the window's thread that together would stall it, each in a turn of the event loop."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_PAUSE_MS = 5  # for painting and input

Step = Callable[[], object]


class Turns(QObject):
    """A step must act on whatever is there when its turn comes."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: list[Step] = []
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._take_one)

    @property
    def done(self) -> bool:
        return not self._steps

    def add(self, *steps: Step) -> None:
        """A step that is still waiting moves to its new place, and is taken once."""
        self._steps = [*(step for step in self._steps if step not in steps), *steps]
        self._timer.start()

    def pause(self) -> None:
        """Until more are added."""
        self._timer.stop()

    def finish(self) -> None:
        while self._steps:
            self._steps.pop(0)()

    def _take_one(self) -> None:
        try:
            if self._steps:
                self._steps.pop(0)()
        finally:
            if self._steps:
                self._timer.start()
