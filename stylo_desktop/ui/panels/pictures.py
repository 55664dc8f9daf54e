"""The two pictures of the voices."""

from stylo_desktop.review.desk import Desk
from stylo_desktop.ui.charts.voice_pictures import HeatMap, StyleSpace
from stylo_desktop.ui.panels.panel import MARGINS, Panel
from stylo_desktop.ui.session import Session
from stylo_desktop.ui.widgets import column, framed, label


class PicturesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.space, self.heat = StyleSpace(session), HeatMap(session)
        self.first_control = self.space
        self.set_body(
            column(
                label("Style space", "heading"),
                label("A disc a passage; the nearer, the more alike.", "small"),
                framed(self.space),
                8,
                label("Who resembles whom", "heading"),
                label("Passages in order; the stronger, the more alike.", "small"),
                framed(self.heat),
                spacing=3,
                margins=MARGINS,
            )
        )

    def why_empty(self) -> str:
        one_passage = self.session.desk and not self.session.desk.breaks.any()
        return "The document is one passage at this threshold, so there is nothing to compare." if one_passage else ""

    def forget(self) -> None:
        for chart in (self.space, self.heat):
            chart.show_map(None)

    def refresh(self, desk: Desk) -> None:
        for chart in (self.space, self.heat):
            chart.show_map(desk.style_map)
