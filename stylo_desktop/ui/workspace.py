"""The open document: the strip above, and the text between two sets of tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QSplitter, QTabWidget, QWidget

from stylo_desktop.review.writers import section_at
from stylo_desktop.ui import reading_matter
from stylo_desktop.ui.banners import Banners
from stylo_desktop.ui.charts.strip import Strip
from stylo_desktop.ui.panels.features import FeaturesPanel
from stylo_desktop.ui.panels.outline import OutlinePanel, ask_writer
from stylo_desktop.ui.panels.panel import Panel
from stylo_desktop.ui.panels.pictures import PicturesPanel
from stylo_desktop.ui.panels.seams import SeamsPanel
from stylo_desktop.ui.panels.target import TargetPanel
from stylo_desktop.ui.panels.tuning import TuningPanel
from stylo_desktop.ui.panels.voices import VoicesPanel
from stylo_desktop.ui.panels.why import WhyPanel
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.text.find_bar import FindBar
from stylo_desktop.ui.text.view import TextView
from stylo_desktop.ui.widgets import column, having


class Workspace(QWidget):
    def __init__(self, session: Session, target_choices: QMenu) -> None:
        super().__init__()
        self.session = session
        self.strip = Strip(session)
        self.seams, self.outline, self.voices = SeamsPanel(session), OutlinePanel(session), VoicesPanel(session)
        self.target = TargetPanel(session, target_choices)
        self.banners = Banners(session, self.show_details)
        self.text = TextView(session)
        self.find_bar = FindBar(self.text)
        self.why, self.features = WhyPanel(session), FeaturesPanel(session)
        self.pictures, self.tuning = PicturesPanel(session), TuningPanel(session)
        left = {"Seams": self.seams, "Outline": self.outline, "Voices": self.voices, "Target": self.target}
        right = {"Why": self.why, "Features": self.features, "Voice map": self.pictures, "Tuning": self.tuning}
        self.panels: dict[str, Panel] = left | right
        self.left, self.right = _tabs("Lists", left, 20), _tabs("Explanations", right, 24)
        middle = QWidget(minimumWidth=320)
        middle.setLayout(column(self.banners, self.find_bar, self.text, spacing=0))
        self.splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        for place, (part, stretch) in enumerate(((self.left, 2), (middle, 5), (self.right, 3))):
            self.splitter.addWidget(part)
            self.splitter.setStretchFactor(place, stretch)
        self.top = having(QFrame(), objectName="strip")
        self.top.setLayout(column(self.strip, margins=(0, 0, 0, 1)))
        layout = column(self.top, self.splitter, spacing=0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 7)
        self.setLayout(layout)
        self.reset_layout()
        self.text.scrolled.connect(self.strip.show_place)
        self.why.family_chosen.connect(self._drill_down)
        self.left.currentChanged.connect(self._pair_tabs)
        session.opened.connect(self._start_reading)
        session.target_changed.connect(lambda: self.left.setCurrentWidget(self.target))

    def reset_layout(self) -> None:
        self.splitter.setSizes([300, 620, 360])

    def show_panel(self, panel: Panel) -> None:
        """Bring a tab to the front, and give it the keyboard."""
        tabs = self.left if self.left.indexOf(panel) >= 0 else self.right
        tabs.setCurrentWidget(panel)
        first = panel.first_control or tabs.tabBar()
        (first if first.isVisible() else tabs.tabBar()).setFocus(Qt.FocusReason.ShortcutFocusReason)

    def write_note(self) -> None:
        self.right.setCurrentWidget(self.why)
        self.why.note.setFocus()

    def show_details(self) -> None:
        if self.session.document:
            reading_matter.show_details(self, self.session.document, self.session.notices)

    def toggle_scoring(self) -> None:
        """Exclude the selected paragraphs, or include them if none of them is scored."""
        if self.session.review and (chosen := self.text.selected_paragraphs()):
            wanted = not any(self.session.review.document.paragraphs[index].scored for index in chosen)
            self.session.decide(lambda desk: desk.set_scored(chosen, wanted))

    def ask_writer(self) -> None:
        """Of the section that holds the text's cursor."""
        if self.session.document and (chosen := self.text.selected_paragraphs()):
            ask_writer(self, self.session, section_at(self.session.document, chosen[0]))

    def _drill_down(self, family: str) -> None:
        self.features.show_family(family)
        self.show_panel(self.features)

    def _pair_tabs(self) -> None:
        """The voices go with their pictures, and the seams with their reasons."""
        if self.left.currentWidget() is self.voices:
            self.right.setCurrentWidget(self.pictures)
        elif self.left.currentWidget() is self.seams and self.right.currentWidget() is self.pictures:
            self.right.setCurrentWidget(self.why)

    def _start_reading(self) -> None:
        """Go to the strongest seam, unless the editor has begun to read."""
        desk = self.session.desk
        if desk and desk.seams and self.text.verticalScrollBar().value() == 0:
            self.session.select(desk.seams[0].boundary)
            if not self.find_bar.isVisible():
                self.seams.list.setFocus()


def _tabs(name: str, panels: dict[str, Panel], ems: int) -> QTabWidget:
    tabs = having(QTabWidget(), objectName="side", accessibleName=name, usesScrollButtons=False)
    tabs.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    tabs.tabBar().setAccessibleName(name)
    tabs.setMinimumWidth(round(ems * tabs.fontMetrics().height() * 0.76))
    for title, panel in panels.items():
        tabs.addTab(panel, title)
    return tabs
