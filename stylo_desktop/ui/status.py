"""The bar along the bottom: words scored and set aside, progress with its cancel button, and the model."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QProgressBar, QStatusBar, QToolButton, QWidget

from stylo_desktop.analysis.wording import counted
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.widgets import button, having, label, literal, named, row


class StatusBar(QStatusBar):
    def __init__(self, session: Session, models: QMenu, show_details: Callable[[], object]) -> None:
        super().__init__(sizeGripEnabled=False)
        self.session = session
        self.words = having(QToolButton(), toolTip="What was set aside, and why")
        self.words.clicked.connect(lambda: show_details())
        self.stage = label(role="muted", wrap=False)
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.bar.setFixedSize(160, 6)
        self.cancel = button("Cancel", session.cancel)
        self.progress = QWidget()
        self.progress.setLayout(row(self.stage, self.bar, self.cancel, margins=(0, 0, 8, 0)))
        self.model = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.model.setMenu(models)
        self.addWidget(self.words)
        self.addPermanentWidget(self.progress)
        self.addPermanentWidget(self.model)
        self.setMinimumHeight(self.fontMetrics().height() + 12)
        session.desk_changed.connect(self._describe)
        for activity in (session.loading, session.side_job):
            activity.changed.connect(self._show_progress)
        self._describe()
        self._show_progress()

    def _describe(self) -> None:
        document, desk, folder = self.session.document, self.session.desk, self.session.model_folder
        self.words.setEnabled(document is not None)
        self.words.setText("No document")
        if document:
            aside = document.words_set_aside
            reasons = ", ".join(list(aside)[:3]) + ", …" * (len(aside) > 3)
            self.words.setText(
                f"{counted(document.words_scored, 'word')} scored, {sum(aside.values()):,} set aside"
                + f" ({reasons})" * bool(aside)
            )
        name = desk.analysis.model.name if desk else folder.name if folder else "Bundled"
        self.model.setText(literal(f"Model: {name[:40]}"))

    def _show_progress(self) -> None:
        activity = self.session.loading if self.session.loading.busy else self.session.side_job
        self.progress.setVisible(activity.busy)
        self.stage.setText(f"{activity.stage}…")
        self.bar.setMaximum(0 if activity.busy and activity.fraction is None else 100)
        self.bar.setValue(round(100 * (activity.fraction or 0)))
