"""The house style's own terms: always this and never that, in any inflection."""

import re
from collections.abc import Iterator

from stylo_desktop.consistency.findings import Finding, in_case_of
from stylo_desktop.consistency.scope import Scope, finding

_ENDINGS = ("", "s", "ed", "ing")


def inflected(term: str, ending: str) -> str:
    if ending == "s" and term.endswith("man"):
        return term[:-3] + "men"
    if ending in ("s", "ed") and re.search("[^aeiou]y$", term):
        return term[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s":
        return term + ("es" if term.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return term.removesuffix("e") + ending if ending else term


def _occurrences(scope: Scope, term: str) -> Iterator[tuple[int, int, str]]:
    """Each with its ending. A term in lower case matches in any."""
    for ending in _ENDINGS:
        form = inflected(term, ending)
        if first := re.search(r"[^\W\d_]+", form):
            for word in scope.index.get(first[0].lower(), ()):
                start = scope.starts[word] - first.start()
                typed, following = (
                    scope.text[start : start + len(form)],
                    scope.text[start + len(form) : start + len(form) + 1],
                )
                if (typed.lower() if term.islower() else typed) == form and not following.isalnum():
                    yield start, start + len(form), ending


def check(scope: Scope) -> Iterator[Finding]:
    for always, nevers in scope.sheet.terms.items():
        right = list(_occurrences(scope, always))
        inside = {at for start, end, _ in right for at in range(start, end)}
        uses = [scope.use(start, end, always) for start, end, _ in right]
        for never in nevers:
            for start, end, ending in _occurrences(scope, never):
                fixed = (
                    in_case_of(scope.text[start:end], inflected(always, ending))
                    if never.islower()
                    else inflected(always, ending)
                )
                if fixed != scope.text[start:end] and not (
                    start in inside and end - 1 in inside and never.lower() != always.lower()
                ):
                    uses = (
                        uses
                        if never.lower() != always.lower()
                        else [use for use in uses if use.span != scope.use(start, end).span]
                    )
                    uses.append(scope.use(start, end, never, {always: fixed}))
        yield finding("term", always, f"The house style has “{always}”.", uses, always, safe=True)
    for never in scope.sheet.never:
        uses = [scope.use(start, end) for start, end, _ in _occurrences(scope, never)]
        yield finding("term", never, f"The house style avoids “{never}”.", uses)
