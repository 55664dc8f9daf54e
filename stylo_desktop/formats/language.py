"""Whether a paragraph is English. It takes evidence of another language to say no, as terse English has few clues."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Left out of both lists: words that English shares with its neighbours, such as "a", "in", "is", "was" and "die".
_ENGLISH = _words(
    """the and that with this these those which who whose what when where while why how from have has had been being
    are were would could should shall must might may can cannot not but or if it its they them their there then than
    you your our she his him into onto about after before between through during without within each every any some
    such other only more most both either does did because however very one two use used using new now out up by"""
)
_SHARED = _words("a an as at be do for he her i in is me my no of on so to us was we will all also over per")
_FOREIGN = _words(
    """el la los las del que y en un una por con para se su sus es al lo como más pero este esta sin sobre toda todo
    le les des du de et une est dans pour qui sur pas ce cette ces il elle nous vous sont avec au aux ne à ou été
    der das und ist nicht ein eine einer einen zu den dem von mit sich auf für im auch werden wird sind oder bei nach
    di che è della delle dei gli nel nella non sono alla anche più o os da dos em um uma não ao na são pelo pela
    het een van dat op te zijn voor niet aan ook wordt worden bij deze och att det som på är av inte har ett og er
    til ikke af å ja ei että oli ovat tai joka sekä kun mutta myös się nie w z że jest oraz przez jak od po dla
    je jsou že ve pro nebo az és hogy nem egy meg bir bu için ile olarak și în cu pe este yang dan untuk dengan ini
    itu dari tidak wa ya kwa katika ang ng sa mga của và là các yn yr mae ac ut sed quis nec vel eu ipsum lorem amet
    dolor cum quae quod enim vitae"""
)
_WORD = re.compile(r"[^\W\d_]+")
_BORROWED = re.compile(  # parts of names, and tags that English has adopted
    r"\b[A-Z]\w{1,30}(?: (?:de|la|le|y|van|von|der|den|da|di|du|del|dos)){1,2}(?= [A-Z])"
    r"|\b(?:de (?:facto|jure|novo|minimis)|per se|en (?:route|masse|banc)|et al|pro (?:se|rata|bono|forma))\b"
)
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u2e80-\ud7ff]")
_ENGLISH_ENDING = ("ing", "ed", "ly", "tion", "tions", "ness", "ity", "ment", "ments", "able", "ous", "ful", "ive")
_GLANCE = 300  # characters


def is_english(text: str) -> bool:
    opening = text[:_GLANCE].split()
    if len(_ENGLISH.intersection(opening)) > 2 * len(_FOREIGN.intersection(opening)) + 1:
        return True
    if is_other_script(text):
        return False
    words = _WORD.findall(_BORROWED.sub(" ", text))
    common = [word for word in words if word.islower()]  # names say nothing about the language round them
    english = sum(word.lower() in _ENGLISH for word in words)
    foreign = [word for word in common if word in _FOREIGN]
    accented = sum(not word.isascii() for word in common)
    shared = sum(word in _SHARED for word in common)
    if len(set(foreign)) + accented >= 2 and len(foreign) + accented > 2 * english + shared / 2:
        return len(foreign) + accented < len(words) / 12
    endings = sum(word.endswith(_ENGLISH_ENDING) for word in common)
    return len(common) < 25 or english + shared / 2 + endings / 2 >= len(common) / 30


def is_other_script(text: str) -> bool:
    """Whether much of the text is in a script other than Latin."""
    return not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > 1 + len(text) / 3
