"""British and American spelling. The endings -ise and -ize are a choice of their own, as British usage allows both."""

import re
from collections.abc import Callable

from stylo_desktop.core.arrays import Bools
from stylo_desktop.features.habits.habit import Scan, choice

_PATTERNS = (  # stems, the British middle, the American middle, endings
    (
        "arm behavi cand clam col endeav fav flav harb hon hum lab neighb od rig rum sav splend val vap vig",
        ("our", "or"),
        ("", "s", "ed", "ing", "ful", "able", "ably", "ite", "ites", "hood", "hoods", "al"),
    ),
    ("cent theat fib lit kilomet centimet millimet calib somb meag spect", ("re", "er"), ("", "s")),
    ("cent", ("red", "ered"), ("",)),
    ("def off pret", ("ence", "ense"), ("", "s")),
    ("cancel channel counsel fuel label level model signal total travel", ("l", ""), ("ed", "ing", "er", "ers")),
    ("analy cataly paraly", ("s", "z"), ("e", "ed", "ing", "er")),
    ("catalog", ("ue", ""), ("", "s")),
    ("fulfi enro insti", ("l", "ll"), ("", "s", "ment")),
    ("gr", ("ey", "ay"), ("",)),
    ("s", ("ceptic", "keptic"), ("", "s", "al", "ism")),
    ("art", ("efact", "ifact"), ("", "s")),
    ("ag", ("eing", "ing"), ("",)),
)
# These have no counterpart that is American alone: British writers also use "program" and "practice".
_BRITISH_ONLY = "programme programmes licence licences practise practised practising learnt spelt cheque"
_BRITISH, _AMERICAN = (
    " ".join(
        stem + middles[side] + ending
        for stems, middles, endings in _PATTERNS
        for stem in stems.split()
        for ending in endings
    )
    for side in (0, 1)
)
_ISE = re.compile(r"(\w{2,}[bcdghlmnprst])i([sz])(?:e|es|ed|ing|er|ers|ation|ations|ational|able)")
_NO_CHOICE = (  # stems that take the same letter everywhere
    *("advert", "chast", "circumc", "compr", "comprom", "conc", "dem", "desp", "exc", "exerc", "expert", "franch"),
    *("inc", "merchand", "parad", "pract", "prec", "prem", "prom", "repr", "sunr", "surm", "surpr", "treat", "upr"),
    *("appr", "enterpr", "caps", "downs", "overs", "res", "unders"),
)


def _common(scan: Scan, words: frozenset[str]) -> Bools:
    """Names keep their spelling whoever writes them, so a capital counts only at the start of a sentence."""
    return scan.tokens.is_one_of(words.intersection(scan.tokens.lower_index)) & (scan.lower_case | scan.opens)


def _spelt(words: str) -> Callable[[Scan], Bools]:
    listed = frozenset(words.split())
    return lambda scan: _common(scan, listed)


def _ending(letter: str) -> Callable[[Scan], Bools]:
    def has_it(spelling: str) -> bool:
        match = _ISE.fullmatch(spelling)
        return bool(match and match[2] == letter and not match[1].endswith(_NO_CHOICE))

    def find(scan: Scan) -> Bools:
        part = f"i{letter}"  # few words have it, and only those need the pattern
        found = [word for word in scan.tokens.lower_types if part in word and has_it(word)]
        return scan.tokens.is_one_of(found) & scan.lower_case

    return find


HABITS = (
    choice(
        "spelling",
        "spelling",
        ("British spellings", _spelt(f"{_BRITISH} {_BRITISH_ONLY}")),
        ("American spellings", _spelt(_AMERICAN)),
    ),
    choice("ise", "spelling", ("spellings in -ise", _ending("s")), ("spellings in -ize", _ending("z"))),
)
