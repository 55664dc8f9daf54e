"""The consistency sheet as text, JSON and CSV."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from stylo_desktop.analysis.citing import Citer
from stylo_desktop.analysis.wording import counted
from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.consistency.rules import RULES
from stylo_desktop.core.document import Document, Span
from stylo_desktop.report.markup import printable
from stylo_desktop.report.tables import inert
from stylo_desktop.review.rulings import Checklist, Ruling

_PLACES_SHOWN = 5
_CONTEXT = 32  # characters on each side


def title_of(finding: Finding) -> str:
    """Its ways with their counts, or what is wrong."""
    if len(finding.ways) < 2 or finding.rule in ("font", "defined-differently"):
        return finding.message.removesuffix(".")
    return " · ".join(
        f"{way} {finding.counts[way]:,}" for way in sorted(finding.ways, key=lambda way: -finding.counts[way])
    )


def around(span: Span, document: Document, reach: int = _CONTEXT) -> tuple[str, str]:
    """The words before and after."""
    text = document.paragraphs[span.paragraph].text
    before, after = text[max(0, span.start - reach) : span.start], text[span.end : span.end + reach]
    before = "…" + before.partition(" ")[2] if span.start > reach else before
    return before, after.rpartition(" ")[0] + "…" if span.end + reach < len(text) else after


def standing(checklist: Checklist) -> Iterator[tuple[Finding, list[Use]]]:
    """The findings with their stray places, less what the editor ignores."""
    for finding in checklist.findings:
        if uses := [use for use, ruling in checklist.rulings(finding) if ruling is not Ruling.IGNORED]:
            yield finding, uses


def place_json(span: Span) -> dict[str, int]:
    return {"paragraph": span.paragraph, "start": span.start, "end": span.end}


def as_json(checklist: Checklist) -> dict[str, Any]:
    findings = []
    for finding, strays in standing(checklist):
        way, forms = checklist.preferred(finding), defaultdict(list)
        for use in sorted([*strays, *(use for use in finding.uses if use.way == way)], key=lambda use: use.span):
            forms[use.typed, use.way, use.rewritten.get(way or "") if use.way != way else None].append(
                place_json(use.span)
            )
        right = Counter(use.typed for use in finding.uses if use.way == way) or Counter(fix for *_, fix in forms if fix)
        findings.append(
            {
                "rule": finding.rule,
                "message": finding.message,
                "preferred": way if way in right or not right else right.most_common(1)[0][0],
                "way": way,
                "safe": finding.safe and finding.is_clear,
                "forms": [
                    {"text": typed, "way": own or None, "fix": fix, "places": places}
                    for (typed, own, fix), places in sorted(forms.items(), key=lambda form: -len(form[1]))
                ],
            }
        )
    return {"document": checklist.review.original.name, "findings": findings}


def as_text(checklist: Checklist) -> str:
    document, found = checklist.review.original, list(standing(checklist))
    citer, lines = Citer(document), [f"{document.name}: {counted(len(found), 'finding')}"]
    for finding, strays in found:
        way = checklist.preferred(finding)
        lines.append(
            f"\n{RULES[finding.rule].title}: {title_of(finding)}" + f"  [prefer {way}]" * (len(finding.ways) > 1)
        )
        for use in strays[:_PLACES_SHOWN]:
            before, after = around(use.span, document)
            lines.append(f"    {before}[{use.typed}]{after}  ({citer.cite(use.span.paragraph)})")
        if len(strays) > _PLACES_SHOWN:
            lines.append(f"    and {len(strays) - _PLACES_SHOWN:,} more")
    return printable("\n".join(lines))


def as_csv(checklist: Checklist) -> str:
    """One line for each place that strays, in reading order."""
    document, output = checklist.review.original, io.StringIO()
    output.write("\ufeff")  # or Excel reads UTF-8 as the local code page
    writer, citer = csv.writer(output), Citer(document)
    writer.writerow(["file", "section", "paragraph", "page", "context", "typed", "change_to", "status", "why"])
    rows = [
        (use, ruling, each)
        for each in checklist.findings
        for use, ruling in checklist.rulings(each)
        if ruling is not Ruling.IGNORED
    ]
    ways = {finding: checklist.preferred(finding) or "" for finding in checklist.findings}
    for use, ruling, finding in sorted(rows, key=lambda row: row[0].span):
        cited, (before, after) = citer.cite(use.span.paragraph), around(use.span, document)
        where = (cited.file or document.name, " › ".join(cited.path), cited.number, str(cited.page or ""))
        what = (
            before + use.typed + after,
            use.typed,
            use.rewritten.get(ways[finding], ""),
            ruling or "open",
            finding.message,
        )
        writer.writerow(map(inert, (*where, *what)))
    return printable(output.getvalue())
