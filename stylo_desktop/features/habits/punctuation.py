"""Habits of punctuation, and the choices that a house style would settle."""

import numpy as np

from stylo_desktop.core.arrays import Bools
from stylo_desktop.features.habits.habit import Found, Habit, Scan, choice, either, following, preceding

_QUOTES = "\" '"
_APOSTROPHES = "'s 're 've 'll 'd 'm"
_LONGEST_LIST_ITEM = 3  # tokens; beyond it, a comma before "and" more often joins clauses


def _mark(name: str, subject: str, marks: str) -> Habit:
    return Habit(name, name, subject, lambda scan: scan.word(marks))


def _spaced_dashes(scan: Scan) -> Bools:
    return scan.word("-") & scan.tokens.spaced & following(scan.tokens.spaced) & ~scan.opens


def _closed_dashes(scan: Scan) -> Bools:
    return scan.written(scan.word("-") & ~scan.tokens.spaced & ~preceding(scan.digits), "—", "--")


def _dashes(scan: Scan) -> Bools:
    return _spaced_dashes(scan) | _closed_dashes(scan)


def _hyphenated(scan: Scan) -> Found:
    hyphen = scan.word("-") & ~scan.tokens.spaced & ~_closed_dashes(scan)
    return scan.run(scan.tokens.is_word & ~scan.digits & scan.tokens.spaced, hyphen, scan.letters > 0)


def _opening_quotes(scan: Scan, marks: str) -> Bools:
    return scan.word(marks) & (scan.tokens.spaced | preceding(scan.word("("))) & ~following(scan.tokens.spaced, True)


def _quote_shapes(scan: Scan, *forms: str) -> Bools:
    negatives = tuple(f"n{form}" for form in forms)
    return scan.written(scan.word(f"{_QUOTES} {_APOSTROPHES} n't"), *forms, *negatives)


def _list_ends(scan: Scan, *ending: Bools | str) -> Found:
    """The last items of a list of three or more: a noun or adjective, a comma, a short item, then `ending`."""
    head = scan.tag("NN NNS NNP NNPS JJ VBG")
    inner = head | scan.tag("DT HYPH PRP$ VBN")
    sentence = scan.tokens.sentence
    # The comma that closes an opening phrase ("In this case, cats and dogs…") starts no list.
    verbs = np.cumsum(scan.tag("VB VBD VBP VBZ VBN MD ,"))
    comma = scan.word(",") & (verbs - verbs[scan.tokens.sentence_offsets[sentence]] > 1) & preceding(head)
    return either(*(scan.run(comma, *[inner] * extra, head, *ending) for extra in range(_LONGEST_LIST_ITEM)))


def _closing_quotes(scan: Scan) -> Bools:
    return scan.word('"') & ~scan.tokens.spaced


HABITS = (
    _mark("commas", "commas", ","),
    _mark("semicolons", "semicolons", ";"),
    _mark("colons", "colons", ":"),
    _mark("brackets", "round brackets", "("),
    _mark("square_brackets", "square brackets", "["),
    _mark("questions", "question marks", "?"),
    _mark("exclamations", "exclamation marks", "!"),
    _mark("ellipses", "ellipses", "..."),
    _mark("slashes", "slashes", "/"),
    _mark("ampersands", "ampersands", "&"),
    Habit("dashes", "dashes", "dashes", _dashes),
    Habit("hyphens", "hyphens", "hyphenated words", _hyphenated),
    Habit("quotes", "quotes", "phrases in quotation marks", lambda scan: _opening_quotes(scan, _QUOTES)),
    choice(
        "serial_comma",
        "serial_comma",
        ("lists with a serial comma", lambda scan: _list_ends(scan, ",", "and or")),
        ("lists without a serial comma", lambda scan: _list_ends(scan, "and or")),
    ),
    choice(
        "curly_quotes",
        "curly_quotes",
        ("curly quotes and apostrophes", lambda scan: _quote_shapes(scan, *"‘’“”")),
        ("straight quotes and apostrophes", lambda scan: _quote_shapes(scan, *"'\"")),
    ),
    choice(
        "double_quotes",
        "quotes",
        ("double quotation marks", lambda scan: _opening_quotes(scan, '"')),
        ("single quotation marks", lambda scan: _opening_quotes(scan, "'")),
    ),
    choice(
        "stops_inside",
        "stops_inside",
        ("commas and full stops inside quotation marks", lambda scan: scan.run(", .", _closing_quotes(scan))),
        ("commas and full stops outside quotation marks", lambda scan: scan.run(_closing_quotes(scan), ", .")),
    ),
    choice("spaced_dashes", "dashes", ("spaced dashes", _spaced_dashes), ("unspaced dashes", _closed_dashes)),
    choice(
        "latin_comma",
        "latin",
        ("“e.g.,” and “i.e.,” with a comma", lambda scan: scan.run("e.g. i.e.", ",")),
        ("“e.g.” and “i.e.” without a comma", lambda scan: scan.word("e.g. i.e.") & ~following(scan.word(","))),
    ),
    choice(
        "per_cent",
        "per_cent",
        ("percentages with a sign", lambda scan: scan.run(scan.digits, "%")),
        ("percentages in words", lambda scan: scan.phrases("percent, per cent")),
    ),
)
