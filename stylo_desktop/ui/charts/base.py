"""What every chart shares: the theme, a text equivalent, and saving as a picture."""

from collections.abc import Callable
from pathlib import Path

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QImage, QPaintDevice, QPainter, QWheelEvent
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsView, QMenu

from stylo_desktop.core.atomic import PRIVATE_FILE, write_atomically
from stylo_desktop.ui.asking import ask_where_to_save
from stylo_desktop.ui.errors import describe
from stylo_desktop.ui.theme import Colours, colours, scaled
from stylo_desktop.ui.widgets import add_entry, png_of, show_message

SIDES = ("left", "bottom", "top", "right")
PICTURE_KINDS = {".png": "PNG picture", ".svg": "SVG drawing"}


class Chart(pg.PlotWidget):  # type: ignore[misc]
    """A plot without pyqtgraph's menus or zoom. Subclasses draw in `redraw`, which follows each change of theme."""

    _colours: Colours | None = None

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.plotItem.layout.setContentsMargins(4, 8, 10, 4)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setAcceptDrops(False)
        for side in SIDES:
            self.plotItem.getAxis(side).enableAutoSIPrefix(False)
        self._restyle()

    def redraw(self) -> None:
        """Draw the chart's data in `colours()`."""

    def paint_under(self, painter: QPainter) -> None:
        """Paint, in pixels, what lies behind the chart's items."""

    def paint_over(self, painter: QPainter) -> None:
        """Paint, in pixels, what lies in front of the chart's items."""

    def describe(self, text: str) -> None:
        """Set what a screen reader says in place of the picture."""
        self.setAccessibleDescription(text)

    def point_at(self, position: QPointF) -> QPointF:
        """Return the data coordinates under a position in the widget."""
        point: QPointF = self.plotItem.vb.mapSceneToView(self.mapToScene(position.toPoint()))
        return point

    def pixel_of(self, x: float, y: float) -> QPointF:
        pixel: QPointF = self.plotItem.vb.mapViewToScene(QPointF(x, y))
        return pixel

    def area_of(self, left: float, top: float, right: float, bottom: float) -> QRectF:
        return QRectF(self.pixel_of(left, top), self.pixel_of(right, bottom)).normalized()

    def plot_area(self) -> QRectF:
        area: QRectF = self.plotItem.vb.mapRectToScene(self.plotItem.vb.rect())
        return area

    def save(self, path: Path) -> None:
        """Save the chart as it is shown, as SVG or PNG by the path's extension."""
        write_atomically(path, self._as_svg() if path.suffix.lower() == ".svg" else self._as_png(), PRIVATE_FILE)

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, colours().paper)
        self._paint_layer(painter, self.paint_under)

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        self._paint_layer(painter, self.paint_over)
        if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            painter.setPen(colours().accent)
            painter.drawRect(QRectF(self.viewport().rect()).adjusted(0.5, 0.5, -0.5, -0.5))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._colours not in (None, colours()):
            self._restyle()
            self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if any(self.plotItem.vb.mouseEnabled()):
            super().wheelEvent(event)
        else:
            event.ignore()  # so that the panel around it scrolls

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_entry(menu, "Save Chart As…", self._ask_and_save)
        menu.popup(event.globalPos())

    def _ask_and_save(self) -> None:
        path = ask_where_to_save(self, "Save chart", Path.home() / self.accessibleName(), PICTURE_KINDS)
        try:
            if path:
                self.save(path)
        except OSError as error:
            show_message(self, describe(error))

    def _as_svg(self) -> bytes:
        buffer, drawing = QBuffer(), QSvgGenerator()
        drawing.setOutputDevice(buffer)
        drawing.setSize(self.size())
        drawing.setViewBox(self.rect())
        drawing.setResolution(self.logicalDpiX())
        drawing.setTitle(self.accessibleName())
        self._paint_on(drawing)
        return bytes(buffer.data().data())

    def _as_png(self) -> bytes:
        image = QImage(self.size() * 2, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(2)
        self._paint_on(image)
        return png_of(image)

    def _paint_on(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            QGraphicsView.render(self, painter, QRectF(self.rect()), self.rect())

    def _paint_layer(self, painter: QPainter, paint: Callable[[QPainter], None]) -> None:
        painter.save()
        painter.setClipRect(self.plot_area(), Qt.ClipOperation.IntersectClip)
        painter.setFont(self.font())
        paint(painter)
        painter.restore()

    def _restyle(self) -> None:
        self._colours = colours()
        self.setBackground(self._colours.paper)
        for side in SIDES:
            axis = self.plotItem.getAxis(side)
            axis.setPen(self._colours.border)
            axis.setTextPen(self._colours.muted)
            axis.setTickFont(scaled(self.font(), 0.85))
            axis.setStyle(tickLength=3, maxTickLevel=1)
