"""The comma before the last of three or more items. Only plain lists of like items count, so few alarms are false."""

from collections.abc import Iterator

from stylo_desktop.consistency.findings import Finding
from stylo_desktop.consistency.scope import NOUNS, Scope
from stylo_desktop.core.document import Kind

_LONGEST_ITEM = 3  # words
_WITHIN_ITEM = NOUNS | {"JJ", "VBG", "VBN"}


def check(scope: Scope) -> Iterator[Finding]:
    uses = []
    for word in (word for each in ("and", "or") for word in scope.index.get(each, ())):
        gap = scope.gap_before(word)
        if (
            gap in (" ", ", ")
            and scope.after(word)
            and scope.kinds[word] is not Kind.HEADING
            and _ends_a_list(scope, word)
        ):
            last, joint = scope.words[word - 1], scope.words[word]
            ways = {"a, b and c": f"{last} {joint}", "a, b, and c": f"{last}, {joint}"}
            uses.append(scope.use_of(word - 1, word, "a, b and c" if gap == " " else "a, b, and c", ways))
    yield scope.style(
        "serial-comma", "Lists are written with and without a comma before the last item.", uses, safe=False
    )


def _class_of(scope: Scope, word: int) -> str:
    tag = scope.tags[word]
    return (
        "name"
        if scope.is_name(word)
        else "noun"
        if tag in NOUNS or tag == "VBG"
        else "adjective"
        if tag in ("JJ", "VBN")
        else ""
    )


def _item_before(scope: Scope, last: int) -> int | None:
    """The first word of a short item that follows a comma."""
    for first in range(last, max(0, last - _LONGEST_ITEM), -1):
        if scope.tags[first] not in _WITHIN_ITEM or scope.lower[first] in scope.function_words:
            return None
        if scope.gap_before(first) == ", ":
            return first
        if scope.gap_before(first) not in (" ", "-"):
            return None
    return None


def _ends_a_list(scope: Scope, joint: int) -> bool:
    kind, second = _class_of(scope, joint - 1), _item_before(scope, joint - 1)
    if not kind or second is None or _class_of(scope, second - 1) != kind or scope.tags[joint + 1] not in _WITHIN_ITEM:
        return False
    last = joint + 1
    while (
        scope.gaps[last] in (" ", "-")
        and last - joint < 5
        and last + 1 < len(scope.words)
        and scope.tags[last + 1] in _WITHIN_ITEM
    ):
        last += 1
    goes_on = scope.gaps[last] == ", " or scope.after(last) in ("and", "or")
    if _item_before(scope, second - 1) is not None:  # four items; but "a, b and c, and d" pairs two of them
        return not (goes_on and scope.gap_before(joint) == " ")
    # "In France, teachers and pupils agree" has two items, after an opening phrase.
    start = second - 1
    while start > 0 and second - start < 30 and not scope.opens(start) and "," not in scope.gap_before(start):
        start -= 1
    has_verb = any(tag in ("VBZ", "VBP", "VBD", "MD", "VB") for tag in scope.tags[start:second])
    opening_phrase = scope.tags[start] in ("IN", "WRB", "TO", "VBG", "VBN") or not has_verb
    is_subject = bool(scope.after(last)) and scope.tags[last + 1] in ("VBZ", "VBP", "VBD", "MD")
    leads_in = scope.lower[start] in ("such", "including", "like") or "(" in scope.gap_before(start)
    return not (goes_on and scope.gap_before(joint) == " ") and not is_subject and (leads_in or not opening_phrase)
