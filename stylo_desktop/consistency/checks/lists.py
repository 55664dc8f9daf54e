"""Capitals and end marks among the items of one list."""

import re
from collections.abc import Iterator
from itertools import groupby

from stylo_desktop.consistency.findings import Finding
from stylo_desktop.consistency.scope import BLOT, Scope, finding
from stylo_desktop.core.document import Kind

_ENDING = re.compile(r"(?P<word>\w+[)”’]?)(?P<mark>[.;,]?)$")
_ENDINGS = {".": "full stop", ";": "semicolon", ",": "comma", "": "no mark"}


def check(scope: Scope) -> Iterator[Finding]:
    def shape(index: int) -> str | None:
        """Alike for the items of one list at one depth."""
        paragraph = scope.document.paragraphs[index]
        marker = paragraph.label or paragraph.text[: paragraph.typed_span(0, 0)[0]]
        return re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", marker)) if paragraph.kind is Kind.LIST_ITEM else None

    for kind, group in groupby(range(len(scope.blotted)), shape):
        if kind is None or len(items := list(group)) < 3:
            continue
        capitals, endings = [], []
        for index in items:
            start = scope.origins[index] + scope.document.paragraphs[index].typed_span(0, 0)[0]
            word, text = scope.word_at(start), scope.blotted[index]
            typed = scope.words[word]
            if (
                scope.starts[word] == start
                and typed[1:].islower()
                and typed.lower() in scope.in_lower_case
                and not scope.is_name(word)
            ):
                ways = {"capital": typed.capitalize(), "lower case": typed.lower()}
                capitals.append(scope.use_of(word, word, "lower case" if typed.islower() else "capital", ways))
            end = _ENDING.search(text, max(0, len(text) - 40))
            if end and end["word"] not in ("and", "or", "etc") and BLOT not in text[-3:]:
                ways = {name: end["word"] + mark for mark, name in _ENDINGS.items()}
                endings.append(
                    scope.use(
                        scope.origins[index] + end.start(),
                        scope.origins[index] + end.end(),
                        _ENDINGS[end["mark"]],
                        ways,
                    )
                )
        if (
            endings
            and endings[-1].span.paragraph == items[-1]
            and endings[-1].way == "full stop"
            and endings[0].way != "full stop"
        ):
            endings.pop()  # it ends the sentence that the list is
        key = scope.blotted[items[0]][:40]
        if len(capitals) > 2:
            yield finding("list-capitals", key, "The items of a list begin with and without a capital.", capitals)
        if len(endings) > 2:
            yield finding("list-endings", key, "The items of a list end in different ways.", endings)
