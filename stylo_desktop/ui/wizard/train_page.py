"""Step 4: training, with its progress and its loss curves."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt

from stylo_desktop.ui.widgets import framed, label, row
from stylo_desktop.ui.wizard.page import Page, progress_bar
from stylo_desktop.ui.wizard.plots import Curves
from stylo_desktop.ui.wizard.trainer import Trainer


class TrainPage(Page):
    step = "Train"

    def __init__(self) -> None:
        super().__init__()
        self.losses: list[tuple[int, float, float]] = []
        self.stage, self.percentage = label(), label("", "muted", wrap=False)
        self.percentage.setFixedWidth(48)
        self.percentage.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.bar = progress_bar("Training")
        self.chart = Curves("Loss curves", "Step", "Loss", ("Held-out texts", "Training texts"))
        self.trainer = Trainer(self)
        self.trainer.progressed.connect(self._show_progress)
        self.trainer.measured.connect(self._show_loss)
        self.trainer.failed.connect(self._show_failure)
        self.lay_out(
            "Training",
            "You can stop at any time. The models that you already have are not touched.",
            row(self.stage, self.percentage),
            self.bar,
            framed(self.chart),
            label(
                "Loss measures the model's mistakes, so lower is better. The held-out curve is the one to trust.",
                "muted",
            ),
        )

    @property
    def complete(self) -> bool:
        return False  # the wizard moves on by itself

    def start(self, options: Sequence[str], corpus: Sequence[Path]) -> None:
        self.losses = []
        self.chart.show_curves((), ())
        self.chart.describe("No loss has been measured yet.")
        self._show_progress("Starting", 0)
        self.trainer.start(options, corpus)

    def stop(self) -> None:
        self.trainer.stop()

    def _show_progress(self, stage: str, fraction: float) -> None:
        self.stage.setText(f"{stage}…")
        self.percentage.setText(f"{fraction:.0%}")
        self.bar.setValue(round(1000 * fraction))

    def _show_loss(self, step: int, training: float, validation: float) -> None:
        self.losses.append((step, training, validation))
        self.chart.show_curves(
            [(x, y) for x, _, y in self.losses], [(x, y) for x, y, _ in self.losses], (step, validation)
        )
        self.chart.describe(f"At step {step}, the loss is {training:.3f} in training and {validation:.3f} held out.")

    def _show_failure(self, cause: str) -> None:
        self.stage.setText(f"Training stopped: {cause.rstrip('.')}. Go back to try again.")
        self.percentage.clear()
        self.bar.setValue(0)
        self.changed.emit()
