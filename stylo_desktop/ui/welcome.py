"""The empty window."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout

from stylo_desktop.ui.opening import Opening
from stylo_desktop.ui.preferences import title_of
from stylo_desktop.ui.widgets import Item, button, column, having, icon, label, literal, row, tooltip

RECENT_SHOWN = 3


class Welcome(QFrame):
    def __init__(self, opening: Opening) -> None:
        super().__init__()
        having(self, objectName="welcome")
        self.opening = opening
        emblem = QLabel()
        emblem.setPixmap(icon("stylo").pixmap(84, 84))
        self.open = button("Open a Document…", opening.ask_files, primary=True)
        self.sample = button("Try the Sample", opening.open_sample)
        self.recent = [button("", partial(self._open_recent, place)) for place in range(RECENT_SHOWN)]
        self.recent_title = label("Recent", "small", wrap=False)
        for link in self.recent:
            link.setProperty("link", True)
        zone = having(QFrame(), objectName="dropzone", minimumWidth=600)
        zone.setLayout(
            _centred(
                label("Drop a document, several chapters or a folder here", "title", wrap=False),
                label(
                    "Word, PDF, OpenDocument, RTF, HTML, EPUB, Markdown, reStructuredText, LaTeX or text",
                    "muted",
                    wrap=False,
                ),
                12,
                row(self.open, button("Paste Text", opening.paste), self.sample),
                4,
                label("The sample is a model-written report in several voices.", "small", wrap=False),
                margins=(32, 30, 32, 24),
            )
        )
        self.setLayout(
            _centred(
                *(None, emblem, label("Stylo Desktop", "display", wrap=False)),
                label(
                    "See where the voice of a report changes, and why. Nothing leaves this computer.",
                    "muted",
                    wrap=False,
                ),
                *(16, zone, 10, row(self.recent_title, *self.recent, spacing=2), None),
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        recent = self.opening.preferences.recent()
        self.recent_title.setVisible(bool(recent))
        for place, link in enumerate(self.recent):
            link.setVisible(place < len(recent))
            if place < len(recent):
                title = self.fontMetrics().elidedText(title_of(recent[place]), Qt.TextElideMode.ElideMiddle, 200)
                link.setText(literal(title))
                link.setToolTip(tooltip(str(recent[place][0])))

    def _open_recent(self, place: int) -> None:
        for paths in self.opening.preferences.recent()[place : place + 1]:
            self.opening.session.open(paths)


def _centred(*items: Item, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QVBoxLayout:
    lines = [item if item is None or isinstance(item, int) else row(None, item, None) for item in items]
    return column(*lines, spacing=4, margins=margins)
