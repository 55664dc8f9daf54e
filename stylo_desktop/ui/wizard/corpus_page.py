"""Step 1: which texts to learn from."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QGridLayout, QTreeWidgetItem

from stylo_desktop.review.shelf import review_files, reviews_folder
from stylo_desktop.ui.errors import describe
from stylo_desktop.ui.jobs import Worker
from stylo_desktop.ui.widgets import button, label, row, tooltip
from stylo_desktop.ui.wizard.page import Page, card, table
from stylo_desktop.ui.wizard.survey import name_kind

_KINDS = (
    ("A folder for each writer", "Choose the folder that holds them. Documents may be in any format that Stylo opens."),
    ("Mail", "Digests, mbox files or folders of messages. Quotations and signatures are cleaned away."),
    ("Research corpora", "PAN folders, and JSON Lines files of texts or whole books."),
    ("Your reviews", "Only the seams that you confirmed, dismissed or added count."),
)


class CorpusPage(Page):
    step = "Corpus"

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self.paths: list[Path] = []
        self.sources = table("Corpus sources", ("Source", "Recognised as"))
        self.reviews = button("Add My &Reviews", lambda: self.add([reviews_folder()]))
        self.reviews.setEnabled(bool(review_files()))
        self.remove = button("Re&move", self._remove)
        kinds = QGridLayout()
        kinds.setHorizontalSpacing(18)
        kinds.setColumnStretch(1, 1)
        for line, (kind, explanation) in enumerate(_KINDS):
            kinds.addWidget(label(kind, wrap=False), line, 0)
            kinds.addWidget(label(explanation, "muted"), line, 1)
        self.lay_out(
            "Which writing should the model learn from?",
            "Add texts whose writers you know, or drop them here. You can mix kinds. Nothing leaves this computer.",
            card(kinds),
            row(
                button("Add &Folder…", self._ask_folder),
                button("Add F&iles…", self._ask_files),
                self.reviews,
                None,
                self.remove,
            ),
            self.sources,
        )
        self.setAcceptDrops(True)
        self.sources.currentItemChanged.connect(self._update)
        self._update()

    @property
    def complete(self) -> bool:
        return bool(self.paths)

    def add(self, paths: Iterable[Path]) -> None:
        for path in (path.absolute() for path in paths):
            if path not in self.paths:
                self.paths.append(path)
                item = QTreeWidgetItem(self.sources, ["My reviews" if path == reviews_folder() else str(path), "…"])
                item.setToolTip(0, tooltip(str(path)))
                self.sources.setCurrentItem(item)
                show = partial(self._show_kind, path)
                self._worker.submit(name_kind, path, on_result=show, on_error=show)
        self._update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())

    def _show_kind(self, path: Path, kind: str | Exception) -> None:
        if path in self.paths and (item := self.sources.topLevelItem(self.paths.index(path))):
            item.setText(1, kind if isinstance(kind, str) else "Cannot be read")
            item.setToolTip(1, "" if isinstance(kind, str) else tooltip(describe(kind)))

    def _ask_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Add a folder"):
            self.add([Path(name)])

    def _ask_files(self) -> None:
        self.add(map(Path, QFileDialog.getOpenFileNames(self, "Add mail or JSON Lines files")[0]))

    def _remove(self) -> None:
        index = self.sources.currentIndex().row()
        del self.paths[index]
        self.sources.takeTopLevelItem(index)
        self._update()

    def _update(self) -> None:
        self.remove.setEnabled(self.sources.currentIndex().isValid())
        self.changed.emit()
