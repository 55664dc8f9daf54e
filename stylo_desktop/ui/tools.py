"""The ways to the other windows: comparing documents, retraining, and choosing a model. Each loads when asked for."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from stylo_desktop.core.errors import StyloError
from stylo_desktop.network import library
from stylo_desktop.ui.errors import describe
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.widgets import add_entry, show_message


class Tools:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session
        self.models = QMenu("&Model", window)
        self.models.aboutToShow.connect(self._list_models)

    def compare(self) -> QDialog:
        from stylo_desktop.ui.compare.dialog import CompareDialog

        return _shown(CompareDialog(self.session.analyser, self.window))

    def retrain(self) -> QDialog:
        from stylo_desktop.ui.wizard.wizard import TrainingWizard

        wizard = TrainingWizard(self.window)
        wizard.current_model_changed.connect(self._follow_library)
        return _shown(wizard)

    def manage_models(self) -> QDialog:
        from stylo_desktop.ui.wizard.manage import ManageModelsDialog

        manager = ManageModelsDialog(self.window)
        manager.current_model_changed.connect(self._follow_library)
        return _shown(manager)

    def _list_models(self) -> None:
        self.models.clear()
        for model in library.list_models():
            entry = add_entry(self.models, model.name, partial(self._switch, model.folder))
            entry.setCheckable(True)
            entry.setChecked(model.folder == self.session.model_folder)
            entry.setEnabled(not model.problem)
        self.models.addSeparator()
        add_entry(self.models, "Manage Models…", self.manage_models)

    def _switch(self, folder: Path | None) -> None:
        try:
            library.set_current(folder)
        except (StyloError, OSError) as error:
            show_message(self.window, describe(error))
        else:
            self._follow_library()

    def _follow_library(self) -> None:
        self.session.use_model(library.current_folder())


def _shown(dialog: QDialog) -> QDialog:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
    return dialog
