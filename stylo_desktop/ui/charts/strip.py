"""The whole document at a glance: a bar a boundary, the threshold, and the voices beneath."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF

from stylo_desktop.analysis.wording import counted
from stylo_desktop.report.charts.geometry import POWER, STRIP_TICKS, strip_bars
from stylo_desktop.ui.charts.base import Chart
from stylo_desktop.ui.charts.threshold_line import ThresholdLine
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours, faded, ink_on, scaled
from stylo_desktop.ui.widgets import tooltip
from stylo_desktop.voices.grouping import voice_letter

BAND_TOP, BAND_BOTTOM, HEADROOM = -0.06, -0.3, 1.17  # on the probability axis
BAR_PIXELS = 2  # the narrowest bar; where more boundaries share it, it shows the strongest
REACH_PIXELS = 6  # a click this near a taller bar means that bar


class Strip(Chart):
    """Row `r` spans `r` to `r + 1` on the horizontal axis, so boundary `b` stands at `b + 1`."""

    chosen = Signal()  # a boundary, by a click

    def __init__(self, session: Session) -> None:
        super().__init__("Probability of a style shift through the document")
        self.session = session
        self.in_view = (0, 0)  # rows that the text shows
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(100)
        plot = self.plotItem
        plot.layout.setContentsMargins(4, 2, 14, 6)
        plot.hideAxis("bottom")
        plot.getAxis("left").setTicks([STRIP_TICKS])
        plot.getAxis("left").setWidth(30)
        plot.setMouseEnabled(x=True, y=False)
        plot.setRange(xRange=(0, 1), yRange=(BAND_BOTTOM, HEADROOM), padding=0)
        self.plain_bars, self.seam_bars = (
            pg.BarGraphItem(x=[], height=[], width=1, pen=pg.mkPen(None)) for _ in range(2)
        )
        self.line = ThresholdLine(session, angle=0, power=POWER)
        for item in (self.plain_bars, self.seam_bars, self.line):
            plot.addItem(item, ignoreBounds=True)
        plot.vb.sigXRangeChanged.connect(self._draw_bars)
        plot.vb.sigResized.connect(self._draw_bars)
        self.scene().sigMouseClicked.connect(self._click)
        session.desk_changed.connect(self._fit)
        session.flags_changed.connect(self.redraw)
        session.selection_changed.connect(self._bring_into_view)
        for signal in (session.selection_changed, session.loading.changed):
            signal.connect(self.viewport().update)
        self.redraw()

    def show_place(self, first: int, last: int) -> None:
        """Shade the part of the strip that the text shows, given as paragraphs."""
        scored = self.session.document.scored if self.session.document else ()
        in_view = (bisect_left(scored, first), bisect_left(scored, last + 1))
        if in_view != self.in_view:
            self.in_view = in_view
            self.viewport().update()

    def redraw(self) -> None:
        self.line.follow()
        self._draw_bars()
        desk = self.session.desk
        self.describe(
            f"{counted(int(desk.breaks.sum()), 'seam')} among {len(desk.breaks):,} boundaries at a threshold of "
            f"{desk.threshold:.2f}. Left and right choose a boundary, "
            "up and down move the threshold, plus and minus zoom."
            if desk
            else "No analysis yet."
        )

    def boundary_near(self, x: float) -> int | None:
        desk = self.session.desk
        if desk is None:
            return None
        reach, last = REACH_PIXELS * self.plotItem.vb.viewPixelSize()[0], len(desk.breaks) - 1
        first, final = (min(max(round(edge) - 1, 0), last) for edge in (x - reach, x + reach))
        return first + int(desk.analysis.probabilities[first : final + 1].argmax())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, desk, key = self.session, self.session.desk, Qt.Key(event.key())
        if desk and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            chosen = 0 if session.boundary is None else session.boundary + (1 if key == Qt.Key.Key_Right else -1)
            session.select(min(max(chosen, 0), len(desk.breaks) - 1))
        elif desk and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            session.nudge_threshold(0.01 if key == Qt.Key.Key_Up else -0.01)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            centre = None if session.boundary is None else QPointF(session.boundary + 1, 0)
            self.plotItem.vb.scaleBy(x=2 if key == Qt.Key.Key_Minus else 0.5, center=centre)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        boundary = self.boundary_near(self.point_at(event.position()).x())
        if self.session.desk and boundary is not None:
            seam = self.session.desk.seam_list.at(boundary)
            self.setToolTip(tooltip(f"{seam.probability:.2f}, {seam.status}\n{seam.place}"))
        else:
            self.setToolTip("")

    def paint_under(self, painter: QPainter) -> None:
        if self.session.desk:
            shaded = self.area_of(self.in_view[0], HEADROOM, self.in_view[1], 0)
            painter.fillRect(shaded.adjusted(-1, 0, 1, 0), faded(colours().accent, 0.11))
            desk, boundary, look = self.session.desk, self.session.boundary, colours()
            for reason in desk.reasons(boundary)[:1] if boundary is not None else ():  # the stretches that it counts
                for rows, colour in ((reason.rows_before, look.before), (reason.rows_after, look.after)):
                    painter.fillRect(self.area_of(rows.start, HEADROOM, rows.stop, HEADROOM - 0.06), colour)
            painter.setPen(colours().border)
            painter.drawLine(self.pixel_of(0, 0), self.pixel_of(len(self.session.marks), 0))

    def paint_over(self, painter: QPainter) -> None:
        desk, look = self.session.desk, colours()
        if desk is None:
            painter.setPen(look.muted)
            waiting = "Listening for changes of voice…" if self.session.loading.busy else "Not analysed"
            painter.drawText(self.plot_area(), Qt.AlignmentFlag.AlignCenter, waiting)
            return
        painter.setFont(scaled(self.font(), 0.85, bold=True))
        self._paint_voices(painter)
        document = desk.analysis.document
        painter.setPen(QPen(QColor(look.text), 1.2, Qt.PenStyle.DotLine))
        for part in document.parts[1:]:
            row = bisect_left(document.scored, part.start)
            painter.drawLine(QLineF(self.pixel_of(row, BAND_BOTTOM), self.pixel_of(row, HEADROOM)))
        if (boundary := self.session.boundary) is not None:
            tip = self.pixel_of(boundary + 1, float(desk.analysis.probabilities[boundary]) ** POWER) - QPointF(0, 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(look.accent))
            painter.drawPolygon(QPolygonF([tip, tip + QPointF(-6, -8), tip + QPointF(6, -8)]))

    def _paint_voices(self, painter: QPainter) -> None:
        """Paint one voice a pixel column at most, so that the cost does not grow with the document."""
        voices, area, look = self.session.marks, self.plot_area(), colours()
        low, high = self.plotItem.vb.viewRange()[0]
        columns = np.linspace(low, high, max(int(area.width()), 1), endpoint=False)
        seen = voices[np.clip(columns.astype(int), 0, len(voices) - 1)]
        edges = [0, *(np.flatnonzero(np.diff(seen)) + 1).tolist(), len(seen)]
        band = self.area_of(low, BAND_TOP, high, BAND_BOTTOM)
        left, top, height = round(area.left()), round(band.top()), round(band.height())
        for start, stop in pairwise(edges):
            voice, wide = int(seen[start]), stop - start > 14
            piece = QRectF(left + start, top, stop - start - wide, height)
            painter.fillRect(piece, look.voice(voice))
            if wide:
                painter.setPen(ink_on(look.voice(voice)))
                painter.drawText(piece, Qt.AlignmentFlag.AlignCenter, voice_letter(voice))

    def _bring_into_view(self) -> None:
        low, high = self.plotItem.vb.viewRange()[0]
        if (boundary := self.session.boundary) is not None and not low < boundary + 1 < high:
            self.plotItem.vb.translateBy(x=boundary + 1 - (low + high) / 2)

    def _fit(self) -> None:
        rows = len(self.session.marks) or 1
        self.plotItem.setLimits(xMin=0, xMax=rows, minXRange=min(rows, 12))
        self.plotItem.setXRange(0, rows, padding=0)
        self.plotItem.showAxis("left", self.session.desk is not None)

    def _draw_bars(self) -> None:
        desk, look = self.session.desk, colours()
        for bars in (self.plain_bars, self.seam_bars):
            bars.setVisible(desk is not None)
        if desk:
            low, high = self.plotItem.vb.viewRange()[0]
            pixels = max(self.plotItem.vb.width(), 1)
            stop = min(int(high) + 1, len(desk.breaks))
            span = range(min(max(int(low) - 1, 0), stop), stop)
            shown, heights = strip_bars(desk.analysis.probabilities, desk.breaks, span, int(pixels / BAR_PIXELS))
            stands = desk.breaks[shown]
            width = float(np.clip(0.6 * pixels / (high - low), BAR_PIXELS, 9)) * (high - low) / pixels
            for bars, own, colour in ((self.plain_bars, ~stands, look.neutral), (self.seam_bars, stands, look.seam)):
                bars.setVisible(bool(own.any()))
                if own.any():
                    bars.setOpts(x=shown[own] + 1, height=heights[own], width=width, brush=colour)
        self.viewport().update()

    def _click(self, click: pg.GraphicsScene.mouseEvents.MouseClickEvent) -> None:
        if click.button() == Qt.MouseButton.LeftButton:
            self.session.select(self.boundary_near(self.plotItem.vb.mapSceneToView(click.scenePos()).x()))
            self.chosen.emit()
