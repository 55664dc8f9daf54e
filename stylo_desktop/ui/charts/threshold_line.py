"""The threshold as a line that can be dragged."""

import pyqtgraph as pg
from PySide6.QtCore import Qt

from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours


class ThresholdLine(pg.InfiniteLine):  # type: ignore[misc]
    """On an axis that shows each probability raised to `power`."""

    def __init__(self, session: Session, angle: int, power: float = 1) -> None:
        super().__init__(angle=angle, movable=True, bounds=(0, 1))
        self.session, self.power = session, power
        self.addMarker("o", position=0.994 if angle == 0 else 0.92, size=10)
        self.setCursor(Qt.CursorShape.SizeVerCursor if angle == 0 else Qt.CursorShape.SizeHorCursor)
        self.setZValue(10)
        self.sigDragged.connect(lambda: session.set_threshold(round(self.value() ** (1 / power), 2)))

    def follow(self) -> None:
        """Take the session's threshold and the theme's colour."""
        self.setVisible(self.session.desk is not None)
        self.setPen(pg.mkPen(colours().seam, width=1, style=Qt.PenStyle.DashLine))
        self.setHoverPen(pg.mkPen(colours().seam, width=2))
        if self.session.desk and not self.moving:
            self.setValue(self.session.desk.threshold**self.power)
