"""The open document: the strip above; one tab a question, the text, and beside seams and voices their explanations."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSplitter, QTabWidget, QWidget

from stylo_desktop.review.writers import section_at
from stylo_desktop.ui import reading_matter
from stylo_desktop.ui.banners import Banners
from stylo_desktop.ui.charts.strip import Strip
from stylo_desktop.ui.panels.consistency import ConsistencyPanel
from stylo_desktop.ui.panels.features import FeaturesPanel
from stylo_desktop.ui.panels.panel import Panel
from stylo_desktop.ui.panels.pictures import PicturesPanel
from stylo_desktop.ui.panels.plan import PlanPanel, ask_writer
from stylo_desktop.ui.panels.seams import SeamsPanel
from stylo_desktop.ui.panels.tuning import TuningPanel
from stylo_desktop.ui.panels.voices import VoicesPanel
from stylo_desktop.ui.panels.why import WhyPanel
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.text.find_bar import FindBar
from stylo_desktop.ui.text.view import TextView
from stylo_desktop.ui.widgets import column, having

_SHARES = {True: (0.235, 0.485, 0.28), False: (0.5, 0.5, 0)}  # of the width, with and without explanations


class Workspace(QWidget):
    def __init__(self, session: Session, targets: QMenu, house_style: QMenu) -> None:
        super().__init__()
        self.session = session
        self.strip = Strip(session)
        self.plan, self.seams = PlanPanel(session, targets), SeamsPanel(session)
        self.consistency, self.voices = ConsistencyPanel(session, house_style), VoicesPanel(session)
        self.banners = Banners(session, self.show_details)
        self.text = TextView(session)
        self.find_bar = FindBar(self.text)
        self.why, self.features = WhyPanel(session), FeaturesPanel(session)
        self.pictures, self.tuning = PicturesPanel(session), TuningPanel(session)
        left = {"Plan": self.plan, "Seams": self.seams, "Consistency": self.consistency, "Voices": self.voices}
        right = {"Why": self.why, "Features": self.features, "Tuning": self.tuning, "Voice map": self.pictures}
        self.panels: dict[str, Panel] = left | right
        self.left, self.right = _tabs("Lists", left, 25), _tabs("Explanations", right, 22)
        middle = QWidget(minimumWidth=280)
        middle.setLayout(column(self.banners, self.find_bar, self.text, spacing=0))
        self.splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        for part in (self.left, middle, self.right):
            self.splitter.addWidget(part)
        self.shares = dict(_SHARES)
        self.top = having(QFrame(), objectName="strip")
        self.top.setLayout(column(self.strip, margins=(0, 0, 0, 1)))
        layout = column(self.top, self.splitter, spacing=0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 7)
        self.setLayout(layout)
        self._pair_tabs()
        self.text.scrolled.connect(self.strip.show_place)
        self.why.family_chosen.connect(self._drill_down)
        self.left.currentChanged.connect(self._pair_tabs)
        self.splitter.splitterMoved.connect(self._keep_shares)
        self.strip.chosen.connect(self.show_seams)
        session.opened.connect(self._start_reading)
        session.target_changed.connect(lambda: self.left.setCurrentWidget(self.plan))

    def reset_layout(self) -> None:
        self.shares = dict(_SHARES)
        self._share_width()

    def show_panel(self, panel: Panel) -> None:
        """Bring a tab to the front, and give it the keyboard."""
        tabs = self.left if self.left.indexOf(panel) >= 0 else self.right
        if tabs is self.right:
            self.left.setCurrentWidget(self.voices if panel is self.pictures else self.seams)
        tabs.setCurrentWidget(panel)
        first = panel.first_control or tabs.tabBar()
        (first if first.isVisible() else tabs.tabBar()).setFocus(Qt.FocusReason.ShortcutFocusReason)

    def show_seams(self) -> None:
        self.left.setCurrentWidget(self.seams)

    def step(self, direction: int) -> None:
        """To the next (1) or the previous (-1) place of the tab in front; without one, seam."""
        panel = self.left.currentWidget()
        if isinstance(panel, PlanPanel | ConsistencyPanel) and panel.stepper.places:
            panel.stepper.go(panel.stepper.at + direction)
        else:
            self.show_seams()
            self.session.step(direction)

    def write_note(self) -> None:
        self.show_panel(self.why)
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _drill_down(self, family: str) -> None:
        self.features.show_family(family)
        self.show_panel(self.features)

    def _pair_tabs(self) -> None:
        """The voices go with their pictures, and the seams with their reasons."""
        panel = self.left.currentWidget()
        self.right.setVisible(panel in (self.seams, self.voices))
        if not self.right.isHidden():
            for place in range(self.right.count()):
                self.right.setTabVisible(place, (self.right.widget(place) is self.pictures) == (panel is self.voices))
            self.right.setCurrentWidget(self.pictures if panel is self.voices else self.why)
        self._share_width()
        self.session.mark([])
        if panel is self.seams and self.session.boundary is None:
            self._go_to_strongest()
        elif isinstance(panel, PlanPanel | ConsistencyPanel) and self.isVisible():
            panel.stepper.go(panel.stepper.at)

    def _share_width(self) -> None:
        self.splitter.setSizes([round(share * self.width()) for share in self.shares[not self.right.isHidden()]])

    def _keep_shares(self) -> None:
        left, middle, right = (size / self.width() for size in self.splitter.sizes())
        self.shares[not self.right.isHidden()] = (left, middle, right)

    def _start_reading(self) -> None:
        """Go to the first thing to do, unless the editor has begun to read."""
        if self.text.verticalScrollBar().value() == 0:
            panel = self.left.currentWidget()
            (self.plan.show_first if panel is self.plan else self._go_to_strongest)()
            if isinstance(panel, Panel) and panel.first_control and not self.find_bar.isVisible():
                panel.first_control.setFocus()

    def _go_to_strongest(self) -> None:
        if self.session.desk and self.session.desk.seams:
            self.session.select(self.session.desk.seams[0].boundary)


def _tabs(name: str, panels: dict[str, Panel], ems: int) -> QTabWidget:
    tabs = having(QTabWidget(), objectName="side", accessibleName=name, usesScrollButtons=False)
    tabs.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    tabs.tabBar().setAccessibleName(name)
    tabs.setMinimumWidth(round(ems * tabs.fontMetrics().height() * 0.76))
    for title, panel in panels.items():
        tabs.addTab(panel, title)
    return tabs
