"""The report for a colleague, in HTML plain enough for Qt to print as well."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from stylo_desktop import __version__
from stylo_desktop.analysis.examples import Span
from stylo_desktop.analysis.reasons import NO_REASON
from stylo_desktop.analysis.target import Profile
from stylo_desktop.analysis.wording import counted
from stylo_desktop.review.charts.canvas import Chart
from stylo_desktop.review.charts.palette import voice_colour
from stylo_desktop.review.charts.seams import histogram_chart, strip_chart
from stylo_desktop.review.charts.voices import sections_chart, style_chart
from stylo_desktop.review.markup import page, tag
from stylo_desktop.review.reading import Reading
from stylo_desktop.review.seams import Seam

CAVEAT = "A seam is a shift in style. It does not show who wrote a passage, or how."
Draw = Callable[[Chart], Element]


def charts_of(desk: Reading) -> list[Chart]:
    return [strip_chart(desk), *_voice_charts(desk), histogram_chart(desk)]


def report_html(desk: Reading, target: Profile | None = None, draw: Draw = Chart.element) -> str:
    """Return a page that needs no other file. `draw` says how a chart is embedded."""
    body = [*_summary(desk, draw), *_seams(desk), *_odd(desk), *_voices(desk, draw)]
    if target:
        body += _distances(desk, target)
    return page(f"Style report: {desk.document.name}", [*body, *_method(desk, draw)])


def _summary(desk: Reading, draw: Draw) -> Iterator[Element]:
    document = desk.document
    yield tag("p", "Style report", class_="kicker")
    yield tag("h1", document.name)
    size = f"{counted(document.words_scored, 'word')} in {counted(len(document.scored), 'paragraph')}"
    yield tag("p", tag("b", f"{desk.headline}."), f" {size} were analysed.", class_="lead")
    if desk.conclusion.grounds:
        yield tag("p", desk.conclusion.grounds)
    if desk.progress:
        yield tag("p", f"{desk.progress.summary}.")
    yield tag("p", CAVEAT, class_="muted")
    yield from _figure(strip_chart(desk), draw)


def _seams(desk: Reading) -> Iterator[Element]:
    standing = [seam for seam in desk.seams if seam.stands]
    faint = [seam for seam in desk.seams if not seam.stands and seam.verdict is None]
    settled = [seam for seam in desk.seams if not seam.stands and seam.verdict is not None]
    for title, seams in (("Seams, strongest first", standing), ("The strongest below the threshold", faint)):
        if seams:
            yield tag("h2", title)
        for seam in seams:
            yield from _seam(desk, seam, with_examples=seam.stands or not standing)
    if settled:
        yield tag("h2", "Set aside in review")
        yield _list(*(f"{seam.place} ({seam.status}). {seam.note}" for seam in settled))
    if desk.progress and desk.progress.fixed:
        yield tag("h2", f"Fixed since {desk.progress.draft}")
        yield _list(*(f"{'Near ' if f.paragraph is None else ''}{f.place}" for f in desk.progress.fixed))


def _seam(desk: Reading, seam: Seam, with_examples: bool) -> Iterator[Element]:
    yield tag(
        "h3", tag("span", f"{seam.probability:.2f}", class_="flag" if seam.stands else "muted"), f" · {seam.place}"
    )
    change = desk.change(seam.boundary)
    facts = filter(None, (change[0].upper() + change[1:], seam.status, seam.history))
    yield tag("p", " · ".join(facts), class_="facts")
    reasons = desk.reasons(seam.boundary)
    for reason in reasons:
        yield tag("p", reason.text, class_="reason")
        if with_examples:
            marks = desk.marks(reason)
            yield _example(desk, "Before", reason.example_before, marks)
            yield _example(desk, "After", reason.example_after, marks)
    if not reasons:
        yield tag("p", NO_REASON, class_="reason")
    if seam.note:
        yield tag("p", tag("b", "Note: "), seam.note, class_="note")


def _example(desk: Reading, side: str, example: Span, marks: list[Span]) -> Element:
    opening, text, closing = example.excerpt(desk.document)
    pieces: list[Element | str] = []
    done = 0
    for mark in marks:
        start, end = mark.start - example.start, mark.end - example.start
        if mark.paragraph == example.paragraph and mark != example and done <= start and end <= len(text):
            pieces += [text[done:start], tag("span", text[start:end], class_="mark")]
            done = end
    return tag("p", tag("b", f"{side}: "), opening, *pieces, text[done:], closing, class_="example")


def _odd(desk: Reading) -> Iterator[Element]:
    if desk.odd_paragraphs:
        yield tag("h2", "Paragraphs unlike those around them")
    for odd in desk.odd_paragraphs:
        yield tag("h3", str(odd.place))
        yield _list(*odd.reasons or [NO_REASON])


def _voices(desk: Reading, draw: Draw) -> Iterator[Element]:
    yield tag("h2", "Voices")
    for voice in desk.voice_map.voices:
        yield tag("h3", tag("span", "■ ", style=f"color: {voice_colour(voice.mark)}"), voice.label)
        first = next(passage for passage in desk.passages if passage.voice == voice.number)
        yield tag("p", f"{voice.extent}, first at {first.place}", class_="facts")
        yield _list(*desk.brief(voice.number))
    for chart in _voice_charts(desk):
        yield from _figure(chart, draw)


def _voice_charts(desk: Reading) -> list[Chart]:
    if len(desk.voice_map.voices) < 2:
        return []
    return [sections_chart(desk), style_chart(desk)] if desk.has_sections else [style_chart(desk)]


def _distances(desk: Reading, target: Profile) -> Iterator[Element]:
    yield tag("h2", f"Towards the target voice: {target.name}")
    yield tag("p", "Passages, furthest first. 0 means the same voice, and 1 clearly another.", class_="muted")
    for found in desk.distances(target):
        yield tag("h3", f"{found.distance:.2f} · {found.passage.place}")
        yield _list(*[advice.text for advice in found.advice] or ["No single habit needs changing."])


def _method(desk: Reading, draw: Draw) -> Iterator[Element]:
    yield tag("h2", "How far to trust this")
    model = desk.analysis.model.name
    measured = " On the model's validation data, at this threshold:" if desk.validation else ""
    yield tag(
        "p",
        f"The model “{model}” flagged seams between {desk.unit} from a probability of {desk.threshold:.2f}.{measured}",
    )
    if desk.validation:
        yield _list(*(validation.sentence for validation in desk.validation))
    if aside := desk.document.words_set_aside:
        yield tag("p", "Words not analysed: " + "; ".join(f"{why}, {words:,}" for why, words in aside.items()) + ".")
    yield from (tag("p", notice) for notice in desk.document.notices)
    yield from _figure(histogram_chart(desk), draw)
    yield tag("p", f"Made with Stylo Desktop {__version__}.", class_="muted")


def _figure(chart: Chart, draw: Draw) -> Iterator[Element]:
    yield tag("p", draw(chart), class_="figure")
    yield tag("p", tag("b", f"{chart.title}. "), chart.description, class_="caption")


def _list(*items: str) -> Element:
    return tag("ul", *(tag("li", item) for item in items))
