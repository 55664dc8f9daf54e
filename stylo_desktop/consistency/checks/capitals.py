"""Terms with and without capitals, and the case of the headings of one level."""

import re
from collections import defaultdict
from collections.abc import Iterator

from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.consistency.scope import BLOT, NOUNS, Scope, finding
from stylo_desktop.core.document import Kind

_RUNNING = (Kind.PROSE, Kind.LIST_ITEM, Kind.NOTE)
_NUMBERED = ("chapter", "section", "figure", "table", "appendix", "annex", "article", "equation")
_GENERIC_AFTER = {"a", "an", "any", "each", "every", "another", "other", "some", "such", "one", "no", "many", "own"}
_HEADING_WORD = re.compile(r"[^\W\d_]+(?:['’]\w+)?")
_MESSAGE = "One term is written with and without capitals."


def check(scope: Scope) -> Iterator[Finding]:
    listed = {form.lower(): form for form in scope.sheet.words.get("capitals", ())}
    terms = {" ".join(scope.lower[first : last + 1]) for first, last in capitalised_runs(scope) if last - first < 4}
    terms |= listed.keys() | {
        word.lower() for word in set(scope.words) if not word[1:].islower() and not word.isupper()
    }
    lengths = defaultdict(set)
    for term in terms:
        lengths[term.partition(" ")[0]].add(term.count(" "))
    found = defaultdict(list)
    for start in lengths.keys() & scope.index.keys() - scope.function_words:
        for first in scope.index[start]:
            for last in (first + more for more in lengths[start] if first + more < len(scope.words)):
                term = scope.text[scope.starts[first] : scope.ends[last]]
                if term.lower() in terms and _is_free(scope, first, last):
                    found[term.lower()].append((first, last, term))
    for term, own in sorted(found.items()):
        if (len({typed for *_, typed in own}) > 1 or term in listed) and (
            kept := _comparable(scope, own, term in listed)
        ):
            forms = {typed: typed for *_, typed in kept} | ({listed[term]: listed[term]} if term in listed else {})
            uses = [scope.use_of(first, last, typed, forms) for first, last, typed in kept]
            yield finding("capitals", term, _MESSAGE, uses, listed.get(term), safe=term not in forms)
    yield from _headings(scope)


def capitalised_runs(scope: Scope) -> Iterator[tuple[int, int]]:
    """The first and last of each row of capitalised words in running text, but for a sentence's first word."""
    last = -1
    for first in [word for word, typed in enumerate(scope.words) if typed[0].isupper()]:
        if (
            first > last
            and scope.kinds[first] is not Kind.HEADING
            and not (scope.opens(first) and scope.lower[first] in scope.in_lower_case)
        ):
            last = first
            while scope.after(last) and scope.words[last + 1][0].isupper():
                last += 1
            yield first, last


def _is_free(scope: Scope, first: int, last: int) -> bool:
    """In mid-sentence, and not part of a longer name or compound."""
    if scope.kinds[first] not in _RUNNING or scope.opens(first) or scope.words[first].isupper():
        return False
    if scope.words[last][0].isupper() and _is_in_label(scope, last):
        return False
    if (
        scope.gap_before(first)[-1] not in " ("
        or scope.gaps[last][0] in "-/"
        or (scope.gaps[last] == " (" and last > first)
    ):
        return False
    neighbours = [first - 1] * bool(scope.before(first) and not scope.opens(first - 1)) + [last + 1] * bool(
        scope.after(last)
    )
    if scope.after(last) in ("of", "for", "and", "on") and scope.after(last + 1):
        neighbours.append(last + 2 + (scope.after(last + 1) == "the" and bool(scope.after(last + 2))))
    if scope.before(first) in ("of", "for", "and", "on") and scope.before(first - 1) and not scope.opens(first - 2):
        neighbours.append(first - 2)
    return scope.lower[first] in _NUMBERED or not any(scope.words[word][0].isupper() for word in neighbours)


def _is_in_label(scope: Scope, word: int) -> bool:
    """A short line that is no sentence, or the heading that a paragraph opens with, up to its colon."""
    line = scope.document.paragraphs[scope.paragraph_at(scope.starts[word])].text
    label = line.partition(":")[0] if scope.gaps[word].startswith(":") else line
    return label.count(" ") < 7 and not label.endswith((".", "?", "!"))


def _comparable(scope: Scope, own: list[tuple[int, int, str]], listed: bool) -> list[tuple[int, int, str]]:
    """Those that name one thing: "the Board" and "a board" do not."""
    term = own[0][2].lower()
    if term in _NUMBERED:
        return [
            each
            for each in own
            if re.match(r" (?:\d|[A-Z]\b)", scope.text[scope.ends[each[1]] : scope.ends[each[1]] + 3])
        ]
    upper = [each for each in own if each[2] != term and not scope.gaps[each[1]].strip()[:1].isdigit()]
    lower = [each for each in own if each[2] == term and (scope.tags[each[1]] in NOUNS or scope.tags[each[1]] == "JJ")]
    if len(term) < 4 or listed:
        return own * listed
    lower = [each for each in lower if scope.before(each[0]) not in _GENERIC_AFTER or len(upper) > 8 * len(lower)]
    # A capital among lower case is mostly a title or a label; lower case among capitals is mostly a slip.
    is_clear = len(upper) >= max(3, 2.5 * len(lower)) or (
        " " in term and min(len(upper), len(lower)) >= max(3, len(own) / 4)
    )
    if len({typed for *_, typed in upper}) > 1 and " " in term and len(upper) < 4 and not is_clear:
        return []
    return upper + lower * is_clear


def _headings(scope: Scope) -> Iterator[Finding]:
    levels: dict[int, list[Use]] = defaultdict(list)
    for origin, paragraph in scope.paragraphs(Kind.HEADING):
        text = scope.text[origin : origin + len(paragraph.text)]
        # Only an ordinary word, away from the start, shows the case.
        telling = [
            word
            for word in list(_HEADING_WORD.finditer(text))[1:]
            if len(word[0]) > 3
            and (word[0].islower() or (word[0].istitle() and word[0].lower() in scope.in_lower_case))
            if word[0].lower() not in scope.function_words
            and text[word.start() - 1] == " "
            and text[word.start() - 2].isalpha()
        ]
        capitals = sum(word[0][0].isupper() for word in telling)
        if telling and capitals in (0, len(telling)) and BLOT not in text and not _is_a_name(scope, telling, capitals):
            rewritten = {
                "Title Case": _recased(scope, text, title=True),
                "Sentence case": _recased(scope, text, title=False),
            }
            way = "Title Case" if capitals else "Sentence case"
            levels[paragraph.level].append(scope.use(origin, origin + len(text), way, rewritten))
    for level, uses in levels.items():
        if len(uses) > 2:
            yield finding("heading-case", str(level), f"Headings of level {level} differ in their capitals.", uses)


def _is_a_name(scope: Scope, telling: list[re.Match[str]], capitals: int) -> bool:
    """Whether running text gives these words their capitals too."""

    def mostly_capitalised(word: str) -> bool:
        own = [each for each in scope.index.get(word.lower(), ())[:60] if scope.kinds[each] in _RUNNING]
        return sum(map(scope.is_name, own)) > len(own) / 3

    return capitals > 0 and all(mostly_capitalised(word[0]) for word in telling)


def _recased(scope: Scope, text: str, *, title: bool) -> str:
    def recased(word: re.Match[str]) -> str:
        lower, opens = word[0].lower(), not re.search(r"[^\W\d_],?[ -]$", text[: word.start()][-3:])
        if opens or not (word[0].istitle() or word[0].islower()) or lower not in scope.in_lower_case:
            return word[0]
        return lower.capitalize() if title and (len(lower) > 4 or lower not in scope.function_words) else lower

    return _HEADING_WORD.sub(recased, text)
