"""Habits of word choice that owe little to the subject."""

import numpy as np

from stylo_desktop.core.arrays import Bools
from stylo_desktop.features.habits.habit import Found, Habit, Scan, either, following, preceding


def _listed(name: str, subject: str, phrases: str, group: str = "") -> Habit:
    return Habit(name, group or name, subject, lambda scan: scan.phrases(phrases))


def _quoted(phrase: str, group: str = "") -> Habit:
    return _listed(phrase.replace(" ", "_"), f"“{phrase}”", phrase, group)


def _we(scan: Scan) -> Bools:
    return scan.word("we our ours ourselves") | (scan.word("us") & scan.lower_case)


def _i(scan: Scan) -> Bools:
    numeral = preceding(scan.word("part chapter section table figure title article type phase war volume appendix"))
    capital = scan.word("i") & ~scan.lower_case & scan.tag("PRP") & ~numeral
    return capital | scan.word("me my myself")


def _contractions(scan: Scan) -> Found:
    hosts = "it that there here what who he she let where how"  # after any other word, 's may be a possessive
    return either(scan.run(scan.tokens.is_word, "n't 're 've 'll 'd 'm"), scan.run(hosts, "'s"))


def _full_forms(scan: Scan) -> Found:
    return either(
        scan.run("do does did is are was were has have had would could should will", "not"),
        scan.run("i we you they it there", "am is are will would"),
        scan.word("cannot"),
    )


def _acronyms(scan: Scan) -> Bools:
    return scan.tokens.by_type(lambda word: word.isupper() and len(word) > 1 and "." not in word, np.bool_)


_HEDGES = (
    "perhaps, maybe, possibly, probably, presumably, apparently, arguably, somewhat, likely, unlikely, seem, seems, "
    "seemed, seemingly, relatively, fairly, roughly, largely, generally, typically, usually, potentially, tend, tends"
)
_INTENSIFIERS = (
    "very, really, extremely, highly, absolutely, totally, incredibly, truly, completely, entirely, hugely, quite, "
    "definitely, certainly, clearly, obviously, indeed"
)
_CONNECTIVES = (
    "moreover, furthermore, nevertheless, nonetheless, consequently, accordingly, additionally, conversely, "
    "likewise, similarly, thus, hence, therefore, however"
)
_FORMAL = (
    "upon, whilst, amongst, hereby, herein, hereunder, hitherto, thereof, therein, thereby, thereafter, whereby, "
    "wherein, whereas, notwithstanding, aforementioned, pursuant, albeit, namely, latter, respectively, whom"
)
_CASUAL = (
    "lot, lots, stuff, thing, things, folks, okay, ok, bit, pretty, bunch, kinda, gonna, anyway, cool, get, gets, "
    "got, getting, big, sure"
)
_WARM = (
    "great, exciting, excited, amazing, awesome, wonderful, fantastic, love, loved, happy, glad, delighted, thrilled, "
    "proud, fun, nice, excellent, thanks, thank, grateful, hope"
)

HABITS = (
    Habit("we", "we", "“we”, “us” and “our”", _we),
    Habit("i", "i", "“I”, “me” and “my”", _i),
    _listed("you", "“you” and “your”", "you, your, yours, yourself, yourselves"),
    _listed("they", "“they”, “them” and “their”", "they, them, their, theirs, themselves"),
    _listed("he", "“he”, “she”, “his” and “her”", "he, she, him, his, her, hers, himself, herself"),
    _listed("it", "“it” and “its”", "it, its, itself"),
    Habit("contractions", "contractions", "contractions", _contractions, rival=_full_forms),
    _listed("hedges", "hedges such as “perhaps” and “likely”", _HEDGES),
    _listed("intensifiers", "intensifiers such as “very” and “really”", _INTENSIFIERS),
    _listed("connectives", "formal links such as “however” and “thus”", _CONNECTIVES),
    _listed("formal", "formal words such as “upon” and “whereby”", _FORMAL),
    _listed("casual", "casual words such as “get” and “things”", _CASUAL),
    _listed("warm", "warm words such as “great” and “happy”", _WARM),
    _listed("just", "“just”, “simply” and “actually”", "just, simply, actually"),
    _listed("negatives", "negatives such as “not” and “never”", "not, n't, never, cannot, nor, neither, none"),
    _listed("must", "“must” and “shall”", "must, shall"),
    Habit("may", "may", "“may” and “might”", lambda scan: scan.word("may might") & scan.tag("MD")),
    _listed("would", "“would” and “could”", "would, could"),
    Habit("will", "will", "“will”", lambda scan: scan.word("will") & scan.tag("MD")),
    _listed("a", "“a” and “an”", "a, an"),
    _listed("this", "“this” and “these”", "this, these"),
    _listed("although", "“although” and “though”", "although, though"),
    _listed("example", "“for example” and “for instance”", "for example, for instance"),
    _listed("latin", "Latin abbreviations such as “e.g.”", "e.g., i.e., etc., etc, cf., viz., vs."),
    Habit("there_is", "there_is", "“there is” and “there are”", lambda scan: scan.run("there", "is are 's")),
    Habit("let_us", "let_us", "“let's” and “let us”", lambda scan: scan.run("let", "'s us")),
    Habit("acronyms", "acronyms", "words in capitals", _acronyms),
    Habit("long_words", "vocabulary", "long words (9+ letters, names apart)", lambda scan: scan.letters >= 9),
    Habit("figures", "figures", "numbers in digits", lambda scan: scan.digits),
    Habit("so", "so", "“so”", lambda scan: scan.word("so") & ~following(scan.word("-"))),
    *(_quoted(word, "connectives") for word in ("however", "thus", "therefore")),
    *map(_quoted, ("the", "of", "and", "or", "but", "that", "which", "if", "when", "while", "because", "since")),
    *map(_quoted, ("also", "then", "now", "here", "can", "should", "some", "such as", "in order to", "as well as")),
)
