"""A chart's drawing surface."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, tostring

from stylo_desktop.formats.own_output import MAKER
from stylo_desktop.report.charts.palette import INK, MUTED, RULE
from stylo_desktop.report.markup import tag

WIDTH = 720
_FONT = "Segoe UI, Helvetica Neue, Liberation Sans, Arial, sans-serif"


class Chart:
    def __init__(self, title: str, description: str, height: float) -> None:
        self.title = title
        self.description = description  # the chart's message, for those who cannot see it
        self.height = height
        self.shapes: list[Element] = []

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.shapes.append(tag("rect", x=x, y=y, width=width, height=height, fill=colour))

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = RULE, dashes: str = "none") -> None:
        self.shapes.append(tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, stroke_dasharray=dashes))

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.shapes.append(tag("circle", cx=x, cy=y, r=radius, fill=colour, stroke="#fff"))

    def text(self, x: float, y: float, text: str, anchor: str = "start", colour: str = MUTED, size: int = 12) -> None:
        """Write one line, centred on `y`."""
        self.shapes.append(tag("text", text, x=x, y=y + 0.35 * size, text_anchor=anchor, fill=colour, font_size=size))

    def element(self) -> Element:
        return tag(
            "svg",
            tag("title", self.title),
            tag("desc", self.description),
            tag("rect", width=WIDTH, height=self.height, fill="#fff"),
            *self.shapes,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {WIDTH} {self.height:g}",
            width=WIDTH,
            height=self.height,
            font_family=_FONT,
            role="img",
            data_maker=MAKER,
        )

    def svg(self) -> bytes:
        return tostring(self.element(), encoding="unicode").encode()


def sheet(title: str, charts: Sequence[Chart]) -> Chart:
    """Return the charts one above another, each under its title."""
    margin = 24
    whole = Chart(title, " ".join(chart.description for chart in charts), 0)
    whole.text(margin, 30, shortened(title, 64), colour=INK, size=18)
    scale, top = (WIDTH - 2 * margin) / WIDTH, 50.0
    for chart in charts:
        whole.text(margin, top + 22, chart.title, colour=INK, size=14)
        whole.shapes.append(tag("g", *chart.shapes, transform=f"translate({margin} {top + 38:g}) scale({scale:.4f})"))
        top += round(chart.height * scale) + 46
    whole.height = top + 12
    return whole


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"
