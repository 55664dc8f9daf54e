"""The report for the client. Its first page has the verdict, the priorities and the voices."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from stylo_desktop import __version__
from stylo_desktop.analysis.plan import Plan
from stylo_desktop.analysis.reasons import NO_REASON
from stylo_desktop.analysis.target import Profile
from stylo_desktop.analysis.wording import counted, listed
from stylo_desktop.consistency.rules import RULES
from stylo_desktop.core.document import Span
from stylo_desktop.report.blocks import bullets, figure, job_details, plan_table
from stylo_desktop.report.charts.canvas import Chart
from stylo_desktop.report.charts.palette import voice_colour
from stylo_desktop.report.charts.seams import histogram_chart, strip_chart
from stylo_desktop.report.charts.voices import sections_chart, style_chart
from stylo_desktop.report.findings import standing, title_of
from stylo_desktop.report.markup import tag
from stylo_desktop.report.pages import Draw
from stylo_desktop.review.desk import Desk
from stylo_desktop.review.seams import Seam

CAVEAT = "A seam is a shift in style. It does not show who wrote a passage, or how."
_PRIORITIES = 5
_MOST_FINDINGS = 40
_EXAMPLE = 220  # characters


def charts_of(desk: Desk) -> list[Chart]:
    voices = (
        [sections_chart(desk)] * desk.rows.has_sections + [style_chart(desk)] if len(desk.voice_map.voices) > 1 else []
    )
    return [strip_chart(desk), *voices, histogram_chart(desk)]


def report_body(desk: Desk, target: Profile | None, draw: Draw) -> list[Element]:
    plan = desk.plan(target=target)
    return [
        *_first_page(desk, plan, draw),
        *_plan(desk, plan),
        *_seams(desk),
        *_findings(desk),
        *_voices(desk, draw),
        *_method(desk),
    ]


def _first_page(desk: Desk, plan: Plan, draw: Draw) -> Iterator[Element]:
    document = desk.document
    yield tag("p", "Style report", class_="kicker")
    yield tag("h1", document.name)
    yield tag("p", tag("b", f"{desk.headline}."), f" {plan.summary}", class_="lead")
    size = f"{counted(document.words_scored, 'word')} in {counted(len(document.scored), 'paragraph')} were analysed."
    yield tag(
        "p",
        " ".join(filter(None, (size, desk.conclusion.grounds, f"{desk.progress.summary}." if desk.progress else ""))),
    )
    priorities = [
        tag("span", tag("b", f"{_closed(job.part.title)} "), _sentence(listed([each.request for each in job.advice])))
        for job in plan.jobs
        if job.advice
    ][:_PRIORITIES]
    if desk.checklist and (found := [finding for finding, _ in standing(desk.checklist)]):
        kinds = listed(list(dict.fromkeys(RULES[finding.rule].title.lower() for finding in found))[:3])
        priorities.append(
            tag(
                "span",
                tag("b", "Throughout. "),
                f"Settle {counted(len(found), 'point')} of consistency, first in {kinds}.",
            )
        )
    if priorities:
        yield from (tag("h2", "Priorities"), bullets(priorities))
    yield tag("h2", "Where the voices are")
    yield from figure(strip_chart(desk), draw)


def _closed(title: str) -> str:
    return title if title.endswith((".", "?", "!", ":", "…")) else f"{title}."


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _plan(desk: Desk, plan: Plan) -> Iterator[Element]:
    yield tag("h2", f"The sections against {plan.target}")
    yield from plan_table(plan, plan.jobs)
    if jobs := [
        job for job in plan.jobs if job.advice or job.verdict == "Read" or desk.changes_in(job.part, plan.level)
    ]:
        yield tag("h2", "What to change")
    for job in jobs:
        yield from job_details(desk, plan, job, 2)


def _seams(desk: Desk) -> Iterator[Element]:
    if seams := sorted(seam for seam in desk.seams if seam.stands or (seam.note and seam.verdict is None)):
        yield from (tag("h2", "Where the voice changes"), tag("p", CAVEAT, class_="muted"))
    for seam in seams:
        yield from _seam(desk, seam)
    if settled := [seam for seam in desk.seams if not seam.stands and seam.verdict is not None]:
        yield tag("h2", "Set aside in review")
        yield bullets(f"{seam.place} ({seam.status}). {seam.note}" for seam in settled)
    if desk.progress and desk.progress.fixed:
        yield tag("h2", f"Fixed since {desk.progress.draft}")
        yield bullets(f"{'Near ' if each.paragraph is None else ''}{each.place}" for each in desk.progress.fixed)


def _seam(desk: Desk, seam: Seam) -> Iterator[Element]:
    yield tag("h3", seam.place.citation)
    facts = (
        f"{seam.strength} ({seam.probability:.2f})",
        desk.voice_list.change(seam.boundary),
        seam.verdict and seam.status,
        seam.history,
    )
    yield tag("p", " · ".join(filter(None, facts)), class_="facts")
    if seam.note:
        yield tag("p", tag("b", "Note: "), seam.note, class_="note")
    reasons = desk.reasons(seam.boundary)
    yield from (tag("p", reason.text, class_="reason") for reason in reasons)
    if not reasons:
        yield tag("p", NO_REASON, class_="reason")
    for reason in reasons[:1]:
        marks = desk.reasoner.marks(reason)
        yield _example(desk, "Before", reason.example_before, marks)
        yield _example(desk, "After", reason.example_after, marks)


def _example(desk: Desk, side: str, example: Span, marks: list[Span]) -> Element:
    example = example.showing(marks, desk.document, _EXAMPLE)
    opening, text, closing = example.excerpt(desk.document, _EXAMPLE)
    pieces: list[Element | str] = []
    done = 0
    for mark in marks:
        start, end = mark.start - example.start, mark.end - example.start
        if mark.paragraph == example.paragraph and mark != example and done <= start and end <= len(text):
            pieces += [text[done:start], tag("span", text[start:end], class_="mark")]
            done = end
    return tag("p", tag("b", f"{side}: "), opening, *pieces, text[done:], closing, class_="example")


def _findings(desk: Desk) -> Iterator[Element]:
    checklist = desk.checklist
    if checklist and (found := list(standing(checklist))):
        yield tag("h2", "Written two ways")
        head = (
            tag("th", name, align="left", width=f"{share}%")
            for name, share in (("Kind", 25), ("Found", 52), ("Use", 23))
        )
        rows = (
            tag(
                "tr",
                tag("td", RULES[each.rule].title),
                tag("td", title_of(each)),
                tag("td", checklist.preferred(each) if len(each.ways) > 1 else ""),
            )
            for each, _ in found[:_MOST_FINDINGS]
        )
        yield tag("table", tag("thead", tag("tr", *head)), *rows, width="100%", cellpadding=3, class_="plan")
        if len(found) > _MOST_FINDINGS:
            yield tag("p", f"And {len(found) - _MOST_FINDINGS:,} lesser points.", class_="caption")


def _voices(desk: Desk, draw: Draw) -> Iterator[Element]:
    yield tag("h2", "The voices")
    for voice in desk.voice_map.voices:
        yield tag("h3", tag("span", "■ ", style=f"color: {voice_colour(voice.mark)}"), voice.label)
        first = next(passage for passage in desk.passages if passage.voice == voice.number)
        yield tag("p", f"{voice.extent}, first at {first.place.citation}", class_="facts")
        yield bullets(desk.brief(voice.number)[:3])
    if len(desk.voice_map.voices) > 2:
        yield from figure(style_chart(desk), draw)


def _method(desk: Desk) -> Iterator[Element]:
    yield tag("h2", "How far to trust this")
    flagged = f"The model “{desk.analysis.model.name}” flagged seams between {desk.unit} "
    flagged += f"from a probability of {desk.threshold:.2f}."
    yield tag("p", flagged + " On its validation data, at this threshold:" * bool(desk.validation))
    if desk.validation:
        yield bullets(validation.sentence for validation in desk.validation)
    if aside := desk.document.words_set_aside:
        yield tag("p", "Words not analysed: " + "; ".join(f"{why}, {words:,}" for why, words in aside.items()) + ".")
    yield from (tag("p", notice) for notice in desk.document.notices)
    yield tag("p", f"Made with Stylo Desktop {__version__}.", class_="muted")
