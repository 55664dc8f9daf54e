"""Compare documents: the groups follow each change to the list, the number of groups or the writers."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressBar, QPushButton, QSpinBox, QStackedWidget, QWidget

from stylo_desktop.studies.clustering.comparison import CAVEAT, MOST_TEXTS, Comparison, Measured
from stylo_desktop.ui.activity import Activity
from stylo_desktop.ui.asking import ask_documents, ask_text, ask_where_to_save
from stylo_desktop.ui.compare import work
from stylo_desktop.ui.compare.files import FileTable
from stylo_desktop.ui.compare.results import Results
from stylo_desktop.ui.jobs import Worker
from stylo_desktop.ui.opening import local_files
from stylo_desktop.ui.widgets import button, column, label, named, row, show_message

_FEWEST = 3
_INVITATION = (
    "Add three or more documents, or drop them here, to see which of them share a style.\n\n"
    "Texts of 2,000 words or more, each by one hand, work best."
)


class CompareDialog(QDialog):
    def __init__(self, worker: Worker, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.worker = worker
        self.listing, self.activity, self.saving = Activity(self), Activity(self), Activity(self)
        self.comparison: Comparison | None = None
        self._measured: Measured | None = None
        self._passwords: list[str] = []
        self._arriving: list[Path] = []
        self.setWindowTitle("Compare Documents")
        self.setAcceptDrops(True)
        self._lay_out()
        self.resize(1080, 680)

        self.table.writers_changed.connect(self._regroup)
        self.table.itemSelectionChanged.connect(self._follow_selection)
        self.results.picture.picked.connect(self.table.selectRow)
        self.count.valueChanged.connect(self._regroup)
        for activity in (self.listing, self.activity):
            activity.changed.connect(self._show_progress)
            activity.failed.connect(self._say)
        self.activity.stopped.connect(lambda: self._say("The comparison was stopped."))
        self.activity.password_needed.connect(self._ask_password)
        self.saving.failed.connect(lambda text: show_message(self, text))
        self.finished.connect(self._stop)
        self._measure()

    def add(self, paths: Sequence[Path]) -> None:
        """Add files, and the documents under folders."""
        if paths:
            self._arriving += paths
            self.listing.start("Listing", self.worker, work.find_documents, list(self._arriving), then=self._take)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # accepting a move would delete the files at their source
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.add(local_files(event.mimeData()))

    def _lay_out(self) -> None:
        self.table, self.results = FileTable(), Results()
        self.message = label(role="muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(40)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.message)
        self.pages.addWidget(self.results)
        self.count = named(QSpinBox(), "Number of groups")
        self.count.setSpecialValueText("Estimate")
        self.count.setKeyboardTracking(False)
        count_label = label("&Groups", wrap=False)
        count_label.setBuddy(self.count)
        self.remove = button("&Remove", self._remove)
        self.by_folder = button("&Writers from Folder Names", self.table.name_writers_by_folder)
        self.progress = named(QProgressBar(), "Progress")
        self.progress.setTextVisible(False)
        self.progress.setFixedSize(160, 6)
        self.stop, self.again = button("&Stop", self._stop), button("&Compare", self._measure)

        self.export = button("&Export…", self._export)

        add = button("&Add Files…", lambda: self.add(ask_documents(self, "Add documents", "")), primary=True)
        left = column(
            row(add, button("Add &Folder…", self._add_folder), self.remove, None),
            self.table,
            label("Name every document’s writer to score the grouping. The names do not affect it.", "small"),
            row(count_label, self.count, None, self.by_folder),
        )
        middle = row(left, self.pages, spacing=20)
        middle.setStretch(0, 4)
        middle.setStretch(1, 5)
        caveat = label(CAVEAT, "muted", wrap=False)
        foot = row(caveat, None, self.progress, self.stop, self.again, self.export, button("Close", self.reject))
        self.setLayout(column(middle, foot, spacing=14, margins=(16, 16, 16, 14)))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # or Enter, ending a writer's name, would press it

    def _add_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Add the documents in a folder"):
            self.add([Path(folder)])

    def _take(self, paths: list[Path]) -> None:
        self._arriving.clear()
        if not paths:
            show_message(self, "There are no documents in that folder.")
        elif len({*paths, *self.table.paths}) > MOST_TEXTS:
            show_message(self, f"That makes more than {MOST_TEXTS:,} documents. Add fewer.")
        else:
            self.table.add(paths)
            self._measure()

    def _export(self) -> None:
        suggestion = self.table.paths[0].with_name("Documents compared.html")
        if path := ask_where_to_save(self, "Export", suggestion, {".html": "Web page"}):
            arguments = (self.comparison, path, self.table.paths)
            self.saving.start("Exporting", self.worker, work.write_comparison, *arguments, then=lambda _: None)

    def _remove(self) -> None:
        self.table.remove_chosen()
        self._measure()

    def _measure(self) -> None:
        self.activity.cancel()
        self._measured, paths = None, list(self.table.paths)
        self.count.setMaximum(len(paths))
        self._say(_INVITATION if len(paths) < _FEWEST else "Measuring the style of each document…")
        if len(paths) >= _FEWEST:
            arguments = (work.measure_files, paths, list(self._passwords))
            self.activity.start("Measuring", self.worker, *arguments, then=self._keep, with_password=self._unlock)

    def _keep(self, measured: Measured) -> None:
        self._measured = measured
        self._regroup()

    def _regroup(self) -> None:
        if self._measured:
            writers = self.table.writers
            arguments = (self._measured, self.count.value() or None, writers if all(writers) else None)
            self.activity.start("Grouping", self.worker, work.group_texts, *arguments, then=self._show)

    def _show(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.table.show_groups(comparison)
        self.results.show_groups(comparison)
        self.pages.setCurrentWidget(self.results)

    def _say(self, text: str) -> None:
        self.comparison = None
        self.table.show_groups(None)
        self.message.setText(text)
        self.pages.setCurrentWidget(self.message)
        self._show_progress()

    def _show_progress(self) -> None:
        busy = self.activity.busy or self.listing.busy
        self.progress.setVisible(busy)
        self.progress.setMaximum(0 if self.activity.fraction is None else 100)
        self.progress.setValue(round(100 * (self.activity.fraction or 0)))
        self.stop.setVisible(busy)
        self.again.setVisible(not busy and self.comparison is None and len(self.table.paths) >= _FEWEST)
        self.export.setEnabled(self.comparison is not None and not busy)
        self.by_folder.setEnabled(bool(self.table.paths))
        self._follow_selection()

    def _follow_selection(self) -> None:
        self.remove.setEnabled(bool(self.table.chosen))
        self.results.picture.choose(self.table.chosen)

    def _ask_password(self, message: str, retry: Callable[[str], object]) -> None:
        self._say(message)
        ask_text(self, "Password", f"{message}\nThe password is not stored.", retry, secret=True)

    def _unlock(self, password: str) -> None:
        self._passwords.append(password)
        self._measure()

    def _stop(self) -> None:
        self._arriving.clear()
        self.listing.cancel()
        self.activity.cancel()
