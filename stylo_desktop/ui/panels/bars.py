"""A short list of named figures, each with a bar: the evidence by family, or a family's features on two sides."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from stylo_desktop.ui.panels.cards import Card, CardList, Index, draw_elided, paint_row_state
from stylo_desktop.ui.theme import colours, scaled


@dataclass(frozen=True)
class Bar:
    figure: str
    start: float  # from 0 to 1
    end: float
    colour: str


@dataclass(frozen=True)
class BarRow:
    name: str
    bars: Sequence[Bar]
    spoken: str  # the figures in words


class BarList(CardList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setItemDelegate(_BarPainter(self))
        self.setMinimumHeight(64)

    def sizeHint(self) -> QSize:
        return QSize(240, self.minimumHeight())

    def show_rows(self, rows: Sequence[BarRow]) -> None:
        self.verticalScrollBar().setValue(0)
        self.fill(rows, lambda row: Card(row.name, row.spoken))


class _BarPainter(QStyledItemDelegate):
    def __init__(self, view: BarList) -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row: BarRow = self.view.cards.items[index.row()]
        look, box = colours(), QRectF(option.rect).adjusted(6, 0, -4, 0)
        names = 0.5 if len(row.bars) > 1 else 0.62  # their share of the width
        painter.save()
        paint_row_state(painter, option, QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5))
        painter.setPen(look.text)
        draw_elided(painter, QRectF(box.left(), box.top(), box.width() * names - 6, box.height()), row.name)
        painter.setFont(scaled(option.font, 0.9))
        figure_width = painter.fontMetrics().horizontalAdvance("+0.00") + 4
        width = box.width() * (1 - names) / len(row.bars)
        for place, bar in enumerate(row.bars):
            cell = QRectF(box.left() + box.width() * names + place * width, box.top(), width, box.height())
            painter.setPen(look.muted)
            figure = QRectF(cell.left() - 20, cell.top(), figure_width + 16, cell.height())
            painter.drawText(figure, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, bar.figure)
            track = cell.adjusted(figure_width + 1, 0, -4, 0)
            length = max((bar.end - bar.start) * track.width(), 1.5)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(bar.colour))
            painter.drawRoundedRect(
                QRectF(track.left() + bar.start * track.width(), cell.center().y() - 4, length, 8), 2, 2
            )
        painter.restore()
