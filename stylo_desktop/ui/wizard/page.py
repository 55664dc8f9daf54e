"""What the wizard's pages share."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from string import Template

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHeaderView, QLabel, QMessageBox, QProgressBar, QTreeWidget, QWidget

from stylo_desktop.ui.theme import colours
from stylo_desktop.ui.widgets import Item, column, label, named, show_message

_STYLE = """
#steps { background: $panel; border-right: 1px solid $border; }
#steps QLabel { color: $muted; padding: 8px 12px; border-radius: 6px; }
#steps QLabel[here="true"] { color: $text; background: $selected; font-weight: 600; }
QTreeWidget, QListWidget, QPlainTextEdit {
    background: $paper; border: 1px solid $border; border-radius: 6px; padding: 3px;
}
QTreeWidget::item { padding: 5px 8px; }
QHeaderView, QHeaderView::section { background: $paper; }
QHeaderView::section { color: $muted; border: none; border-bottom: 1px solid $border; padding: 5px 10px; }
"""


class Page(QWidget):
    """A title, a line of guidance and some content. `changed` says that `complete` may have changed."""

    changed = Signal()
    step = ""
    next_text = "&Next"

    def lay_out(self, title: str, guidance: str | QLabel, *items: Item) -> None:
        lead = label(guidance, "muted") if isinstance(guidance, str) else guidance
        self.setAccessibleName(title)
        self.setLayout(column(label(title, "title"), lead, 4, *items, spacing=10))

    @property
    def complete(self) -> bool:
        return True

    def stop(self) -> None:
        """Stop whatever the page has running."""


def table(name: str, headers: Sequence[str]) -> QTreeWidget:
    """Return a flat list with columns, of which the first takes the spare width."""
    view = named(QTreeWidget(), name)
    view.setHeaderLabels(list(headers))
    view.setRootIsDecorated(False)
    view.setUniformRowHeights(True)
    view.setAllColumnsShowFocus(True)
    view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    view.header().setStretchLastSection(False)
    view.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    view.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return view


def card(*items: Item, padding: int = 12, spacing: int = 6) -> QFrame:
    frame = QFrame()
    frame.setObjectName("framed")
    frame.setLayout(column(*items, spacing=spacing, margins=(padding,) * 4))
    return frame


def progress_bar(name: str) -> QProgressBar:
    bar = named(QProgressBar(), name)
    bar.setRange(0, 1000)
    bar.setTextVisible(False)
    bar.setFixedHeight(6)
    return bar


def confirm(parent: QWidget, question: str, verb: str, action: Callable[[], object]) -> None:
    """Ask before something is lost, without blocking."""
    box = show_message(parent, question, kind=QMessageBox.Icon.Question)
    box.setStandardButtons(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: action())


def style_dialog(dialog: QWidget) -> None:
    dialog.setStyleSheet(Template(_STYLE).substitute(asdict(colours())))
