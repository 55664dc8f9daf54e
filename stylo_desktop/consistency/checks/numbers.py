"""Numbers in words or digits, per cent, thousands, ranges, units, dates and times."""

import re
from collections.abc import Iterator

from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.consistency.rules import RULES
from stylo_desktop.consistency.scope import Scope
from stylo_desktop.core.document import Kind

_UNDER_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_IN_WORDS = _UNDER_TWENTY + [ten + f"-{unit}" * (unit != "zero") for ten in _TENS for unit in _UNDER_TWENTY[:10]]
_VALUES = {words: value for value, words in enumerate(_IN_WORDS)}
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_UNIT = r"(?:[kcmµn]m|[kmµ]g|[kMG]?Hz|[kKMGT]i?B|[kMG]Wh?|m[lL]|ms|[MGk]bps|[kMG]eV|mph|°[CF])"
_MEASURES = frozenset(
    """seconds miles metres meters kilometres kilometers feet inches degrees bytes
    bits points pixels percentage dollars pounds euros orders per cents grams tonnes tons""".split()  # noqa: SIM905
)
_LEADS_A_COUNT = frozenset({"IN", "DT", "TO", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "RB", "PRP$", "JJ", "JJR"})

_NUMBER = re.compile(r"\d(?<![\w.,:/#§-]\d)[\d,.]*(?<![,.])")
_PER_CENT = re.compile(r" ?%| per ?cent\b")
_DAY_FIRST = re.compile(rf"(\d\d?)(st|nd|rd|th)? (?:of )?({_MONTH}),? (\d{{4}})\b")
_MONTH_FIRST = re.compile(rf"({_MONTH}) (\d\d?)(st|nd|rd|th)?,? (\d{{4}})\b")
_TIME = re.compile(r"(?::\d\d)?(?P<suffix> ?(?:[ap]m\b|[AP]M\b|[ap]\.m\.|[AP]\.M\.))")
_RANGE = re.compile(r"([-–])(\d[\d,.]*(?<![,.]))(?![\w–-]|\.\d)")
_WITH_UNIT = re.compile(rf"( ?)({_UNIT})(?![\w-])")
_SPACED_THOUSANDS = re.compile(r"(?: \d{3})+(?![\d.,]\d|\d)")
_SMALL = re.compile(r"(?!10? )[1-9][0-9]? [a-z]")  # one and ten go either way in most styles
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")


def check(scope: Scope) -> Iterator[Finding]:
    text, done = scope.text, 0
    uses: dict[str, list[Use]] = {rule: [] for rule in RULES}
    for number in _NUMBER.finditer(text):
        if number.start() >= done:
            for rule, use, end in _at_number(scope, number):
                uses[rule].append(use)
                done = max(done, end)
    for found in _MONTH_FIRST.finditer(text):
        uses["dates"].append(_date(scope, found, found[2], found[1], found[4], 1 + 2 * bool(found[3])))
    for word in (word for words in _VALUES for word in scope.index.get(words, ())):
        last = word + (scope.gaps[word] == "-" and "-".join(scope.lower[word : word + 2]) in _VALUES)
        value = _VALUES["-".join(scope.lower[word : last + 1])]
        if (
            scope.words[word].islower()
            and scope.gaps[last] == " "
            and value not in (0, 1, 10)
            and _counts(scope, word - 1, last + 1, scope.gap_before(word))
        ):
            uses[_size(value)].append(scope.use_of(word, last, "in words", {"in digits": str(value)}))
    for rule, message, safe in (
        ("per-cent", "Percentages are written in different ways.", True),
        ("dates", "Dates are written in different ways.", True),
        ("times", "Times are written in different ways.", False),
        ("thousands", "Thousands are marked in different ways.", False),
        ("ranges", "Ranges are written with a hyphen and with an en dash.", False),
        ("units", "Units are written with and without a space.", True),
        ("small-numbers", "Numbers under ten are written in words and in digits.", False),
        ("large-numbers", "Numbers over ten are written in words and in digits.", False),
    ):
        yield scope.style(rule, message, uses[rule], safe=safe)


def _size(value: int) -> str:
    return "small-numbers" if value < 10 else "large-numbers"


def _at_number(scope: Scope, number: re.Match[str]) -> Iterator[tuple[str, Use, int]]:
    """Each with the offset up to which later numbers are part of it."""
    text, digits, (start, end) = scope.text, number[0], number.span()
    following = scope.word_at(end)
    is_running = scope.document.paragraphs[scope.paragraph_at(start)].kind in (Kind.PROSE, Kind.LIST_ITEM, Kind.NOTE)
    lead = text[max(0, start - 12) : start]
    if date := _DAY_FIRST.match(text, start):
        yield "dates", _date(scope, date, date[1], date[3], date[4], 2 * bool(date[2])), date.end()
    elif (sign := _PER_CENT.match(text, end)) and is_running:
        ways = {way: digits + way[1:] for way in RULES["per-cent"].ways}
        yield "per-cent", scope.use(start, sign.end(), "5" + sign[0], ways), end
    elif (time := _TIME.match(text, end)) and len(digits) < 6:
        half, ends_sentence = time["suffix"].strip()[0].lower(), text[time.end()] == "."
        clock = text[start : time.start("suffix")]
        ways = {way: clock + way[1:].replace("p", half).replace("P", half.upper()) for way in RULES["times"].ways}
        way = next(way for way, typed in ways.items() if typed == text[start : time.end()])
        yield (
            "times",
            scope.use(start, time.end(), way, {k: v.removesuffix("." * ends_sentence) for k, v in ways.items()}),
            time.end(),
        )
    elif unit := _WITH_UNIT.match(text, end):
        ways = {"5 km": f"{digits} {unit[2]}", "5km": digits + unit[2]}
        if not unit[2].startswith("°"):
            yield "units", scope.use(start, unit.end(), "5 km" if unit[1] else "5km", ways), end
    elif (span := _RANGE.match(text, end)) and _is_a_range(digits, span[2], lead):
        ways = {"10–20": f"{digits}–{span[2]}", "10-20": f"{digits}-{span[2]}"}
        yield "ranges", scope.use(start, span.end(), f"10{span[1]}20", ways), span.end()
    elif (
        is_running
        and _SMALL.match(text, start)
        and _counts(scope, following - 1, following, text[scope.ends[following - 1] : start])
    ):
        yield _size(int(digits)), scope.use(start, end, "in digits", {"in words": _IN_WORDS[int(digits)]}), end
    spaced = _SPACED_THOUSANDS.match(text, end) if digits.isdecimal() and len(digits) < 4 and is_running else None
    whole, stop = (digits + spaced[0], spaced.end()) if spaced else (digits, end)
    if (
        len(whole) > 3
        and re.fullmatch(r"[1-9]\d{0,2}(?:[, ]?\d{3}){1,3}", whole)
        and _is_an_amount(scope, whole, lead, stop)
    ):
        value = int(re.sub(r"\D", "", whole))
        ways = {"10,000": f"{value:,}", "10000": str(value), "10 000": f"{value:,}".replace(",", "\xa0")}
        yield (
            "thousands",
            scope.use(start, stop, "10 000" if spaced else "10,000" if "," in whole else "10000", ways),
            stop,
        )


def _date(scope: Scope, found: re.Match[str], day: str, month: str, year: str, way: int) -> Use:
    nth = day + ("th" if day in ("11", "12", "13") else {"1": "st", "2": "nd", "3": "rd"}.get(day[-1], "th"))
    forms = (f"{day} {month} {year}", f"{month} {day}, {year}", f"{nth} {month} {year}", f"{month} {nth}, {year}")
    return scope.use(*found.span(), RULES["dates"].ways[way], dict(zip(RULES["dates"].ways, forms, strict=True)))


def _is_a_range(low: str, high: str, lead: str) -> bool:
    """Not a code, such as "Figure 3-4" or "P.L. 110-161"."""
    if (re.search(r"(?:[A-Z][A-Za-z]*\.?|§|\d\)?|no\.) ?$", lead) and not _YEAR.fullmatch(low)) or len(low + high) > 16:
        return False
    if _YEAR.fullmatch(low):
        return high.isdecimal() and len(high) in (2, 4) and 0 < int(low[: 4 - len(high)] + high) - int(low) < 100
    return (
        max(low.count("."), high.count(".")) < 2
        and high[0] != "0"
        and float(low.replace(",", "")) < float(high.replace(",", ""))
    )


def _is_an_amount(scope: Scope, whole: str, lead: str, end: int) -> bool:
    """Four plain digits are too often a year or a code, and many styles leave them so."""
    if "," in whole:
        return len(whole) > 5
    counts = (
        scope.text[end] == " "
        and scope.text[end + 1].islower()
        and scope.tags[scope.word_at(end)] in ("NNS", "JJ", "NN")
    )
    is_code = re.search(r"[A-Z]\w*\.? $|\d $", lead)
    return len(whole.replace(" ", "")) > 4 and (lead.endswith(("$", "£", "€")) or (counts and not is_code))


def _counts(scope: Scope, before: int, after: int, gap: str) -> bool:
    """Whether a number between these words counts things, far from any other figure that it might have to match."""
    if gap != " " or before < 0 or after + 1 >= len(scope.words) or scope.tags[before] not in _LEADS_A_COUNT:
        return False
    noun = after + (scope.tags[after] == "JJ" and scope.gaps[after] == " ")
    if (
        scope.tags[noun] != "NNS"
        or scope.lower[noun] in _MEASURES
        or len(scope.lower[noun]) < 4
        or scope.is_name(before)
    ):
        return False
    near = (
        scope.text[max(0, scope.starts[before] - 30) : scope.ends[before]]
        + scope.text[scope.starts[after] : scope.ends[noun] + 30]
    )
    return scope.lower[before] not in ("hundred", "thousand", "and") and not re.search(r"(?<!\d)\d{1,3}(?!\d)", near)
