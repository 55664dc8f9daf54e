"""Every passage by its distance from the target voice, with what to change."""

from PySide6.QtWidgets import QMenu

from stylo_desktop.analysis.target import Distance
from stylo_desktop.analysis.wording import counted
from stylo_desktop.review.desk import Desk
from stylo_desktop.ui.panels.cards import Card, CardList
from stylo_desktop.ui.panels.panel import Panel
from stylo_desktop.ui.panels.points import Points
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.theme import colours
from stylo_desktop.ui.widgets import Line, column, label, menu_button, row
from stylo_desktop.voices.grouping import voice_letter

INVITATION = (
    "Choose the voice that the whole document should have: one of its voices, a passage, another file or a saved "
    "profile. Every passage is then ranked by its distance from it, with what to change."
)


class TargetPanel(Panel):
    def __init__(self, session: Session, choices: QMenu) -> None:
        super().__init__(session, session.target_changed)
        self.name = Line("title")
        self.about = label(role="small")
        self.list = CardList("Passages, furthest from the target first")
        self.advice = Points("What to change")
        self.advice.followed.connect(self._show_example)
        self.list.chosen.connect(self._go_to)
        self.choose = menu_button("Choose", choices)
        top = row(self.name, self.choose)
        top.setStretch(0, 1)
        head = column(top, self.about, spacing=3, margins=(6, 0, 6, 0))
        layout = column(head, self.list, row(self.advice, margins=(6, 0, 6, 0)), spacing=6, margins=(6, 10, 6, 10))
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.first_control = self.choose
        self.set_body(layout)

    def forget(self) -> None:
        self.list.empty()

    def refresh(self, desk: Desk) -> None:
        target, earlier = self.session.target, self.list.current
        self.name.setText(target.name if target else "No target yet")
        self.about.setText(f"From {counted(target.words, 'word')}. Passages by distance." if target else INVITATION)
        distances = desk.distances(target) if target else []
        self.list.fill(distances, _card)
        kept = (at for at, one in enumerate(distances) if earlier and one.passage.rows == earlier.passage.rows)
        self.list.mark_current(next(kept, 0))
        self._show_advice()

    def _go_to(self) -> None:
        distance: Distance = self.list.current
        self._show_advice()
        self.session.select_row(distance.passage.rows.start)
        examples = [advice.example for advice in distance.advice]
        self.session.mark([], examples[:1])

    def _show_advice(self) -> None:
        distance: Distance | None = self.list.current
        self.advice.setVisible(distance is not None)
        if distance:
            lines = [advice.text for advice in distance.advice]
            self.advice.show_points(
                "What to change", lines or ["No habit stands out from the target."], linked=bool(lines)
            )

    def _show_example(self, number: int) -> None:
        distance: Distance = self.list.current
        example = distance.advice[number].example
        self.session.mark([], [example])
        self.session.reveal(example.paragraph, example.start)


def _card(distance: Distance) -> Card:
    passage = distance.passage
    colour = colours().voice(passage.mark)
    return Card(
        title=passage.place.heading or "Opening",
        detail=passage.place.opening,
        badge=voice_letter(passage.mark),
        colour=colour,
        tag=f"{distance.distance:.2f}",
        shares=[(distance.distance, colours().muted), (1 - distance.distance, colours().border)],
    )
