"""The dialog in which models are switched, renamed, exported, imported and deleted."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QTreeWidgetItem, QWidget

from stylo_desktop.core.errors import StyloError
from stylo_desktop.network import library
from stylo_desktop.network.meta import META
from stylo_desktop.ui.asking import ask_text, ask_where_to_save
from stylo_desktop.ui.errors import describe
from stylo_desktop.ui.widgets import button, column, label, row, show_message
from stylo_desktop.ui.wizard.page import confirm, style_dialog, table

_BUNDLED = "The model that comes with Stylo Desktop. You can always go back to it."


class ManageModelsDialog(QDialog):
    current_model_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manage Models")
        self.models: list[library.StoredModel] = []
        self.list = table("Models", ("Name", "Added", "Threshold", "Status"))
        self.detail = label("", "muted")
        self.detail.setMinimumHeight(3 * self.fontMetrics().height())
        self.use = button("&Use", self._use, primary=True)
        self.rename = button("&Rename…", self._ask_name)
        self.export = button("&Export…", self._ask_export)
        self.delete = button("&Delete…", self._ask_delete)
        actions = column(self.use, self.rename, self.export, self.delete, None, button("&Import…", self._ask_import))
        footer = row(self.detail, button("Close", self.accept), spacing=16)
        footer.setStretch(0, 1)
        self.setLayout(
            column(
                label("Models", "title"),
                row(self.list, actions, spacing=12),
                footer,
                spacing=12,
                margins=(20, 18, 20, 14),
            )
        )
        self.list.currentItemChanged.connect(self._show_selected)
        self.list.itemDoubleClicked.connect(self.use.click)
        self.use.setDefault(True)
        style_dialog(self)
        self.resize(720, 400)
        self._refresh(library.current_folder())

    @property
    def selected(self) -> library.StoredModel:
        return self.models[max(0, self.list.currentIndex().row())]

    def import_model(self, source: Path) -> None:
        self._attempt(lambda: library.import_model(source))

    def _use(self) -> None:
        self._attempt(lambda: library.set_current(self.selected.folder))

    def _ask_name(self) -> None:
        if folder := self.selected.folder:

            def rename(name: str) -> None:
                if name.strip():
                    self._attempt(lambda: library.rename_model(folder, name))

            ask_text(self, "Rename Model", "Name", rename, text=self.selected.name)

    def _ask_export(self) -> None:
        suggestion = Path.home() / (re.sub(r"[^\w\- ]", "_", self.selected.name) + library.ARCHIVE_SUFFIX)
        archive = ask_where_to_save(self, "Export Model", suggestion, {library.ARCHIVE_SUFFIX: "Stylo model"})
        if archive and (folder := self.selected.folder):
            self._attempt(lambda: library.export_model(folder, archive))

    def _ask_import(self) -> None:
        kinds = f"Stylo models (*{library.ARCHIVE_SUFFIX} {META});;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Import Model", str(Path.home()), kinds)[0]:
            self.import_model(Path(name))

    def _ask_delete(self) -> None:
        if folder := self.selected.folder:
            question = f"Delete “{self.selected.name}”? This cannot be undone."
            confirm(self, question, "Delete", lambda: self._attempt(lambda: library.delete_model(folder)))

    def _attempt(self, action: Callable[[], Path | None]) -> None:
        """Run an action, which may return a folder to select."""
        before, folder = self._in_use(), self.selected.folder
        try:
            folder = action() or folder
        except (StyloError, OSError) as error:
            show_message(self, describe(error))
        self._refresh(folder)
        if self._in_use() != before:
            self.current_model_changed.emit()

    def _in_use(self) -> list[library.StoredModel]:
        return [model for model in self.models if model.current]

    def _refresh(self, folder: Path | None) -> None:
        self.list.clear()
        self.models = library.list_models()
        for model in self.models:
            added = f"{model.added.day} {model.added:%b %Y, %H:%M}" if model.added else ""
            threshold = "" if model.threshold is None else f"{model.threshold:.2f}"
            status = "Unusable" if model.problem else "In use" if model.current else ""
            item = QTreeWidgetItem(self.list, [model.name, added, threshold, status])
            if model.folder in (None, folder):
                self.list.setCurrentItem(item)

    def _show_selected(self) -> None:
        model = self.selected
        own = model.folder is not None
        self.use.setEnabled(not model.current and not model.problem)
        self.rename.setEnabled(own and not model.problem)
        self.export.setEnabled(own and not model.problem)
        self.delete.setEnabled(own)
        self.detail.setText(
            model.problem or (model.verdict and f"When it was trained: {model.verdict}") or ("" if own else _BUNDLED)
        )
