"""The drill-down: one family's features on either side of the chosen boundary, and their course through the text."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from stylo_desktop.analysis.reasons import sides
from stylo_desktop.analysis.wording import counted
from stylo_desktop.features.family import Table
from stylo_desktop.features.registry import FAMILIES
from stylo_desktop.review.desk import Desk
from stylo_desktop.ui import work
from stylo_desktop.ui.charts.course import Course
from stylo_desktop.ui.errors import describe
from stylo_desktop.ui.families import most_different, occurrences
from stylo_desktop.ui.jobs import Job
from stylo_desktop.ui.panels.bars import Bar, BarList, BarRow
from stylo_desktop.ui.panels.panel import Panel
from stylo_desktop.ui.panels.why import NOTHING_CHOSEN
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours
from stylo_desktop.ui.widgets import Line, column, framed, label, named, row

NOT_USED = "not used by the model"


class FeaturesPanel(Panel):
    """A family is measured on a worker the first time that it is shown, and kept for as long as the analysis."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, session.selection_changed)
        self.family = named(QComboBox(maxVisibleItems=30, minimumContentsLength=12), "Family of features")
        self.family.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.about = label(role="small")
        self.unit = Line("small")
        self.features = BarList("Features before and after the boundary")
        self.course_title = Line("heading")
        self.course = Course(session)
        self._tables: dict[str, Table] = {}
        self._columns: list[int] = []
        self._measuring: tuple[str, Job] | None = None
        self.family.activated.connect(self._choose_family)
        self.features.chosen.connect(partial(self._show_feature, highlight=True))
        heads = row(self.unit, label("Before", "small"), label("After", "small"), spacing=0, margins=(6, 0, 16, 0))
        for place, share in enumerate((2, 1, 1)):
            heads.setStretch(place, share)
        chart = framed(self.course)
        chart.setMaximumHeight(220)
        upper = column(self.family, self.about, spacing=4, margins=(6, 0, 6, 4))
        lower = column(self.course_title, chart, spacing=4, margins=(6, 6, 6, 0))
        layout = column(upper, heads, self.features, lower, spacing=2, margins=(6, 10, 6, 10))
        layout.setStretchFactor(self.features, 5)
        layout.setStretchFactor(lower, 2)
        self.first_control = self.features
        self.set_body(layout)

    @property
    def name(self) -> str:
        return str(self.family.currentData())

    def show_family(self, name: str) -> None:
        self.family.setCurrentIndex(max(self.family.findData(name), 0))
        self._choose_family()

    def why_empty(self) -> str:
        return NOTHING_CHOSEN if self.session.boundary is None else ""

    def forget(self) -> None:
        self._stop_measuring()
        self._tables.clear()
        if desk := self.session.desk:
            chosen, used = self.name, desk.analysis.model.families
            self.family.clear()
            for name in sorted(FAMILIES, key=lambda name: name not in used):
                self.family.addItem(FAMILIES[name].label + ("" if name in used else f" ({NOT_USED})"), name)
            self.family.setCurrentIndex(max(self.family.findData(chosen), 0))

    def refresh(self, desk: Desk) -> None:
        family, table, boundary = FAMILIES[self.name], self._tables.get(self.name), self.session.boundary
        assert boundary is not None
        self.unit.setText(family.unit)
        self._columns = []
        if table is None:
            self.about.setText("Measuring…")
            self.features.empty()
            self._measure(desk)
        else:
            left, right = sides(boundary, len(desk.document.scored))
            before, after = (table.values(side.start, side.stop) for side in (left, right))
            self._columns = most_different(table, before, after).tolist()
            self.about.setText(
                f"{counted(len(left), 'paragraph')} before against {len(right)} after, most unlike first."
                if self._columns
                else "Nothing of this family occurs on either side."
            )
            names = [family.describe(table.names[column]) for column in self._columns]
            pairs = [(float(before[column]), float(after[column])) for column in self._columns]
            common = max((max(pair) for pair in pairs), default=0) if table.hits else 0  # rates share one scale
            self.features.show_rows([_row(name, pair, common) for name, pair in zip(names, pairs, strict=True)])
            self.features.mark_current(0)
        self._show_feature(0, highlight=False)

    def _choose_family(self) -> None:
        self.session.mark([])
        self.outdate()

    def _show_feature(self, position: int, *, highlight: bool) -> None:
        desk, boundary = self.session.desk, self.session.boundary
        if not (desk and boundary is not None and self._columns):
            self.course_title.setText("Through the document")
            self.course.clear_course()
            return
        table, feature, name = (
            self._tables[self.name],
            self._columns[position],
            self.features.cards.items[position].name,
        )
        left, right = sides(boundary, len(desk.document.scored))
        self.course_title.setText(f"Through the document: {name}")
        self.course.show_course(name, table.course(feature), (left, right))
        if highlight:
            self.session.mark(occurrences(desk.analysis, table, feature, range(left.start, right.stop)))

    def _measure(self, desk: Desk) -> None:
        if self._measuring and self._measuring[0] == self.name:
            return
        self._stop_measuring()
        keep = partial(self._keep, self.name)
        job = self.session.reader.submit(
            work.measure_family, self.name, desk.analysis.tokens, on_result=keep, on_error=self._fail
        )
        self._measuring = (self.name, job)

    def _stop_measuring(self) -> None:
        if self._measuring:
            self._measuring[1].cancel()
            self._measuring = None

    def _keep(self, name: str, table: Table) -> None:
        self._measuring = None
        self._tables[name] = table
        self.outdate()

    def _fail(self, error: Exception) -> None:
        self._measuring = None
        self.about.setText(describe(error))


def _row(name: str, pair: tuple[float, float], common_scale: float) -> BarRow:
    scale, look = common_scale or max(map(abs, pair)), colours()
    figures = [
        f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"
        for value in pair
    ]
    bars = [
        Bar(figure, 0, abs(value) / scale, colour)
        for figure, value, colour in zip(figures, pair, (look.before, look.after), strict=True)
    ]
    return BarRow(name, bars, f"{figures[0]} before, {figures[1]} after")
