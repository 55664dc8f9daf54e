"""The list of compared documents, with each one's group and, if the editor knows it, its writer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from stylo_desktop.studies.clustering.comparison import Comparison
from stylo_desktop.studies.clustering.portrait import told_apart
from stylo_desktop.ui.theme import colours
from stylo_desktop.ui.widgets import tooltip
from stylo_desktop.voices.grouping import voice_letter

NAME, WORDS, GROUP, WRITER = range(4)
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_STYLE = """
QTableView {{ border: 1px solid {look.border}; selection-background-color: {look.selected}; }}
QTableView::item {{ padding: 0 6px; color: {look.text}; }}
QTableView::item:selected {{ background: {look.selected}; }}
QHeaderView::section {{
    background: {look.paper}; color: {look.muted}; padding: 5px 8px;
    border: none; border-bottom: 1px solid {look.border};
}}
"""


def swatch(number: int) -> QIcon:
    square = QPixmap(12, 12)
    square.fill(QColor(colours().voice(number)))
    return QIcon(square)


class FileTable(QTableWidget):
    writers_changed = Signal()

    def __init__(self) -> None:
        super().__init__(0, 4)
        self.paths: list[Path] = []
        self.setAccessibleName("Documents to compare")
        self.setHorizontalHeaderLabels(["Document", "Words", "Group", "Writer, if known"])
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setStyleSheet(_STYLE.format(look=colours()))
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.cellChanged.connect(lambda *_: self.writers_changed.emit())

    @property
    def writers(self) -> list[str]:
        return [self._cell(row, WRITER).text().strip() for row in range(self.rowCount())]

    @property
    def chosen(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())

    def add(self, paths: Sequence[Path]) -> None:
        listed = set(self.paths)
        self.blockSignals(True)
        for path in dict.fromkeys(paths):
            if path not in listed:
                self.insertRow(row := len(self.paths))
                self.paths.append(path)
                for column, text in enumerate((path.name, "", "", "")):
                    item = QTableWidgetItem(text)
                    item.setFlags(_FIXED | Qt.ItemFlag.ItemIsEditable if column == WRITER else _FIXED)
                    self.setItem(row, column, item)
                self._cell(row, NAME).setToolTip(tooltip(str(path)))
                self._cell(row, WORDS).setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for row, name in enumerate(told_apart(self.paths)):
            self._cell(row, NAME).setText(name)
        self.blockSignals(False)

    def remove_chosen(self) -> None:
        for row in reversed(self.chosen):
            self.removeRow(row)
            del self.paths[row]

    def name_writers_by_folder(self) -> None:
        self.blockSignals(True)
        for row, path in enumerate(self.paths):
            self._cell(row, WRITER).setText(path.parent.name)
        self.blockSignals(False)
        self.writers_changed.emit()

    def show_groups(self, comparison: Comparison | None) -> None:
        self.blockSignals(True)
        for row in range(self.rowCount()):
            number = int(comparison.groups[row]) if comparison else None
            note = ", misplaced" if comparison and row in comparison.misplaced else ""
            self._cell(row, WORDS).setText(f"{comparison.texts.words[row]:,}" if comparison else "")
            self._cell(row, GROUP).setText("" if number is None else voice_letter(number) + note)
            self._cell(row, GROUP).setIcon(QIcon() if number is None else swatch(number))
        self.blockSignals(False)

    def _cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item
