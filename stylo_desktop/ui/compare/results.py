"""The groups: their picture, what sets each apart, and how they compare with the true writers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from stylo_desktop.analysis.wording import counted
from stylo_desktop.studies.clustering.comparison import Comparison, group_label
from stylo_desktop.ui.compare.files import swatch
from stylo_desktop.ui.compare.picture import GroupPicture
from stylo_desktop.ui.widgets import column, framed, label, named, row

_MOST_DESCRIBED = 25  # in a group; the export has them all


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.score, self.warning = label(role="title"), label(), label(role="muted")
        self.picture = GroupPicture()
        self.traits = named(QScrollArea(), "What sets each group apart")
        self.traits.setWidgetResizable(True)
        self.traits.setFrameShape(QFrame.Shape.NoFrame)
        self.traits.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        caption = label("Each disc is a document. Near means alike; the axes have no meaning of their own.", "small")
        layout = column(self.headline, self.score, self.warning, frame := framed(self.picture), caption, self.traits)
        layout.setStretchFactor(frame, 5)
        layout.setStretchFactor(self.traits, 4)
        self.setLayout(layout)

    def show_groups(self, comparison: Comparison) -> None:
        self.headline.setText(comparison.headline)
        for line, text in ((self.score, str(comparison.accuracy or "")), (self.warning, comparison.warning)):
            line.setText(text)
            line.setVisible(bool(text))
        self.picture.show_groups(comparison)
        layout = column(spacing=3, margins=(0, 4, 8, 0))
        for number, (members, traits) in enumerate(zip(comparison.members, comparison.traits, strict=True)):
            mark = QLabel()
            mark.setPixmap(swatch(number).pixmap(12, 12))
            title = label(f"{group_label(number)}, {counted(len(members), 'document')}", "heading", wrap=False)
            layout.addLayout(row(mark, title, None))
            for trait in traits:
                layout.addLayout(row(20, label(trait), spacing=0))
            for member in members[:_MOST_DESCRIBED]:
                described = label(f"{comparison.texts.names[member]}: {comparison.portrait(member)}", "small")
                layout.addLayout(row(20, described, spacing=0))
            layout.addSpacing(8)
        layout.addStretch(1)
        sheet = QWidget()
        sheet.setLayout(layout)
        self.traits.setWidget(sheet)
