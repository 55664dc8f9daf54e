"""Dashes, quotation marks, "e.g." and "i.e.", spaces, and what is left open."""

import re
from collections.abc import Iterator

from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.consistency.rules import RULES
from stylo_desktop.consistency.scope import BLOT, Scope, finding
from stylo_desktop.core.document import Kind
from stylo_desktop.text.quotations import quoted_spans

_RUNNING = (Kind.PROSE, Kind.LIST_ITEM, Kind.NOTE)
_DASH = re.compile(r"(?: (?:[–—-]|--) |—|--)(?=[a-z“\"‘'])")
_LATIN = re.compile(r"(?<![\w.])(?:([Ee])(\.?)g|([Ii])(\.?)e)(\.?)(,?)(?= )")
_APOSTROPHE = re.compile(r"['’](?<=[A-Za-z].)(?=(?:s|t|re|ve|ll|d|m)\b)")
_SPACE_BEFORE = re.compile(r" (?<=[a-z)]{2} )[,;.](?=\n| [A-Za-z])(?! ?\.)")
_NO_SPACE_AFTER = re.compile(
    r"[,;](?<=[a-z]{3}.)(?=[a-z]{2,} )|\.(?<= [a-z]{4}.)(?=[A-Z][a-z]+ [a-z])|\((?<=[a-z]{4}.)(?=[a-z]+ [a-z])"
)
_LIST_LETTER = re.compile(r"(?:^|[ :;])(?:\w|\d\d|[ivx]{2,4})\)|[:;]-?[()]|[(\[][\d., -]+[)\]]")
_CURLY = {'"': "“”", "'": "‘’"}


def check(scope: Scope) -> Iterator[Finding]:
    yield scope.style("dashes", "Dashes are written in different ways.", _dashes(scope), safe=True)
    yield from _latin(scope)
    yield from _quotes(scope)
    yield from _spaces(scope)
    yield from _unclosed(scope)


def _dashes(scope: Scope) -> Iterator[Use]:
    ways = {way: way[1:-1] for way in RULES["dashes"].ways}
    for found in _DASH.finditer(scope.text):
        index = scope.paragraph_at(found.start())
        before = scope.text[max(scope.origins[index], found.start() - 40) : found.start()]
        # A dash after a term at the head of an entry is layout, and one between single letters is a minus.
        if (
            scope.document.paragraphs[index].kind in _RUNNING
            and before.count(" ") > 3
            and re.search(r"[a-z]{2}[)”’\"]?$", before)
        ):
            yield scope.use(*found.span(), f"a{found[0]}b", ways)


def _latin(scope: Scope) -> Iterator[Finding]:
    points, commas = [], []
    for found in _LATIN.finditer(scope.text):
        first, second = (found[1], "g") if found[1] else (found[3], "e")
        forms = {
            way: way.replace("g", "\0").replace("e", first).replace("\0", second) for way in RULES["latin-points"].ways
        }
        way = f"e{found[2] or found[4] or ''}g{found[5]}"
        points.append(scope.use(found.start(), found.end(5), way, forms))
        if way == "e.g.":  # the others are mended first
            bare = found[0].removesuffix(",")
            commas.append(scope.use(*found.span(), "e.g." + found[6], {"e.g.": bare, "e.g.,": bare + ","}))
    yield scope.style("latin-points", "“e.g.” and “i.e.” are written with different points.", points, safe=True)
    yield scope.style(
        "latin-comma", "“e.g.” and “i.e.” are written with and without a comma after them.", commas, safe=True
    )


def _quotes(scope: Scope) -> Iterator[Finding]:
    marks, shapes = [], []
    for origin, paragraph in scope.paragraphs():
        for start, end in quoted_spans(paragraph.text):
            opening, words = scope.text[origin + start], paragraph.text[start + 1 : end - 1]
            if opening in "«" + BLOT:
                continue
            is_double, is_curly = opening in '“"', opening in "“‘"
            straight = '"' if is_double else "'"
            for at, curly in zip((start, end - 1), _CURLY[straight], strict=True):
                shape = "straight" if paragraph.text[at] == straight else "curly"
                shapes.append(scope.use(origin + at, origin + at + 1, shape, {"curly": curly, "straight": straight}))
            pairs = {way: _CURLY[mark] if is_curly else mark * 2 for way, mark in (("double", '"'), ("single", "'"))}
            nested = {} if quoted_spans(words) else {way: pair[0] + words + pair[1] for way, pair in pairs.items()}
            marks.append(scope.use(origin + start, origin + end, "double" if is_double else "single", nested))
    ways = {"curly": "’", "straight": "'"}
    shapes += [
        scope.use(*found.span(), "curly" if found[0] == "’" else "straight", ways)
        for found in _APOSTROPHE.finditer(scope.text)
    ]
    yield scope.style("quotation-marks", "Quotations are in double and in single marks.", marks, safe=False)
    yield scope.style("quote-shape", "Quotation marks and apostrophes are both curly and straight.", shapes, safe=True)


def _spaces(scope: Scope) -> Iterator[Finding]:
    def mended(key: str, message: str, uses: list[Use]) -> Finding:
        return Finding("spaces", key, message, tuple(uses), ("mended",), "mended", safe=key != "missing")

    text = scope.text
    # Markup loses its citations and pictures in the reading, and leaves the space before them.
    is_exact = all(part.reader in ("docx", "odt", "rtf", "txt") for part in scope.document.parts)
    before = [scope.use(*found.span(), "as typed", {"mended": found[0][1]}) for found in _SPACE_BEFORE.finditer(text)]
    yield mended("before", "A space stands before a punctuation mark.", before * is_exact)
    missing = [
        scope.use(*found.span(), "as typed", {"mended": " (" if found[0] == "(" else found[0] + " "})
        for found in _NO_SPACE_AFTER.finditer(text)
    ]
    yield mended("missing", "A space is missing beside a punctuation mark.", missing)
    doubled, between = [], []
    for origin, paragraph in scope.paragraphs(*_RUNNING):
        if paragraph.look:
            wide, own = set(paragraph.look.wide_spaces), text[origin : origin + len(paragraph.text)]
            ends = {found.end() - 1 for found in re.finditer(r"[a-z]{3}[.?!] (?=[A-Z])", own)}
            between += [
                scope.use(origin + at, origin + at + 1, "two" if at in wide else "one", {"one": " ", "two": "  "})
                for at in ends
            ]
            within = (at for at in sorted(wide) if own[at - 1].isalpha() and own[at + 1 : at + 2].isalpha())
            doubled += [scope.use(origin + at, origin + at + 1, "as typed", {"mended": " "}) for at in within]
    yield mended("doubled", "Two spaces stand between words.", doubled)
    yield scope.style("sentence-spacing", "Sentences are parted by one space and by two.", between, safe=True)


def _unclosed(scope: Scope) -> Iterator[Finding]:
    paragraphs = scope.document.paragraphs
    for name, opening, closing in (("bracket", "(", ")"), ("square bracket", "[", "]"), ("quotation mark", "“", "”")):
        uses, carried = [], False
        for index, paragraph in enumerate(paragraphs):
            own = scope.blotted[index]
            if (
                paragraph.kind in _RUNNING
                and own.count(opening) != own.count(closing)
                and paragraph.text.count(opening) != paragraph.text.count(closing)
            ):
                following = paragraphs[index + 1].text if index + 1 < len(paragraphs) else ""
                # A quotation, or a sentence that the layout has cut, may run on into the next paragraph.
                runs_on = following.count(closing) > following.count(opening) or (
                    opening == "“" and following.startswith("“")
                )
                for at in _unpaired(own, opening, closing)[:1]:
                    if not (runs_on if own[at] == opening else carried) and not (opening == "“" and '"' in own):
                        uses.append(scope.use(scope.origins[index] + at, scope.origins[index] + at + 1))
            carried = paragraph.text.count(opening) > paragraph.text.count(closing)
        yield finding("unclosed", name, f"A {name} has no partner.", uses)


def _unpaired(text: str, opening: str, closing: str) -> list[int]:
    excused = {found.end() - 1 for found in _LIST_LETTER.finditer(text)}
    waiting, stray = [], []
    for found in re.finditer(f"[{re.escape(opening + closing)}]", text):
        if found[0] == opening:
            waiting.append(found.start())
        elif waiting:
            waiting.pop()
        elif found.start() not in excused:
            stray.append(found.start())
    return sorted(at for at in waiting + stray if at not in excused and BLOT not in text[max(0, at - 1) : at + 2])
