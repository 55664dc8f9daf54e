"""Figures and tables that are numbered out of order, or cited and missing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from stylo_desktop.consistency.findings import Finding
from stylo_desktop.consistency.scope import Scope, finding
from stylo_desktop.core.document import Kind

_LABEL = re.compile(
    r"\b(Fig(?:ure|\.)|Table|Box|Chart|Exhibit|figure|table)s? ([A-Z]?\.?\d{1,3}(?:[.–-]\d{1,3}){0,2})(?![\d,]\d)"
)
_ANOTHER_WORK = re.compile(r"[a-z]?,? (?:of|in|from) (?:the |their )?[A-Z\[]")


def _named(label: re.Match[str]) -> tuple[str, tuple[str, ...]]:
    return "Figure" if label[1][:3].lower() == "fig" else label[1].capitalize(), tuple(
        re.findall(r"[A-Z]|\d+", label[2])
    )


def check(scope: Scope) -> Iterator[Finding]:
    captions = defaultdict(list)
    for origin, paragraph in scope.paragraphs(Kind.CAPTION, Kind.HEADING, Kind.TABLE):
        label = _LABEL.match(f"{paragraph.label} " if paragraph.label else scope.text, 0 if paragraph.label else origin)
        if label and "continued" not in paragraph.text.lower():
            use = scope.use(origin, origin + (len(paragraph.text) if paragraph.label else len(label[0])))
            captions[_named(label)[0]].append((_named(label)[1], use))
    for kind, own in captions.items():
        for (before, _), (number, use) in pairwise(own):
            # A new chapter, file or annex starts again.
            expected = int(before[-1]) + 1 if before[:-1] == number[:-1] else 1
            if int(number[-1]) != expected and (int(number[-1]) != 1 or (before == number and len(own) == 2)):
                message = f"{use.typed[:20]} follows {kind} {'.'.join(before)}."
                yield finding("numbering", f"{kind} {number}", message, [use])
    known = {kind: {number for number, _ in own} for kind, own in captions.items()}
    missing = defaultdict(list)
    for label in _LABEL.finditer(scope.text):
        kind, number = _named(label)
        is_range = len(number) == 2 and number[:1] in known.get(kind, ())
        if (
            kind in known
            and number not in known[kind]
            and not is_range
            and not _ANOTHER_WORK.match(scope.text, label.end())
        ):
            missing[f"{kind} {label[2]}"].append(scope.use(*label.span()))
    for name, uses in missing.items():
        yield finding("cross-reference", name, f"{name} is cited, but has no caption.", uses)
