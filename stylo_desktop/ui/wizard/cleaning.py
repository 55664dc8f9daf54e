"""Mail before and after cleaning, with a switch for each step."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QSpinBox, QWidget

from stylo_desktop.ui.widgets import column, label, named, row
from stylo_desktop.ui.wizard.survey import Survey

_STEP = Qt.ItemDataRole.UserRole


class Cleaning(QWidget):
    switched = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._previews: tuple[tuple[str, str], ...] = ()
        self.steps = named(QListWidget(), "Cleaning steps")
        self.steps.setFixedWidth(230)
        self.steps.setWordWrap(True)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.itemChanged.connect(self.switched)
        self.number = named(QSpinBox(prefix="Message ", minimum=1), "Message to preview")
        self.number.valueChanged.connect(self._show_message)
        self.before = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Before cleaning")
        self.after = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "After cleaning")
        self.after.setPlaceholderText("Nothing is left of this message.")
        self.setLayout(
            row(
                column(label("Steps", "heading"), self.steps, self.number),
                column(label("Before", "heading"), self.before),
                column(label("After", "heading"), self.after),
                spacing=12,
                margins=(0, 10, 0, 0),
            )
        )

    @property
    def skipped_steps(self) -> list[str]:
        items = map(self.steps.item, range(self.steps.count()))
        return [item.data(_STEP) for item in items if item.checkState() == Qt.CheckState.Unchecked]

    def show_survey(self, survey: Survey) -> None:
        if not self.steps.count():
            for name, text in survey.steps:
                item = QListWidgetItem(text)
                item.setData(_STEP, name)
                item.setCheckState(Qt.CheckState.Checked)
                self.steps.addItem(item)
        self._previews = survey.previews
        self.number.setMaximum(max(1, len(survey.previews)))
        self.number.setSuffix(f" of {len(survey.previews)}")
        self._show_message()

    def _show_message(self) -> None:
        before, after = self._previews[self.number.value() - 1] if self._previews else ("", "")
        self.before.setPlainText(before)
        self.after.setPlainText(after)
