"""Find the name, addresses and mottoes with which a writer closes a message."""

import re
from dataclasses import replace

from stylo_desktop.corpus.mail.article import Article, Lines, blanked, blocks, has_words
from stylo_desktop.corpus.mail.quotations import find_quotations, marks

_MOST_LINES = 24  # that bear text
_MOST_PROSE = 5  # lines of running text among them: a motto or a disclaimer
_CAPITALISED = 0.6  # share of the words, in a postal address or a job title

_DELIMITER = re.compile(r"\s{0,2}(--|---|==)\s*$|--- \w+ v?\d|Sent from my \w+")
_RULE = re.compile(r"[\W_]{4,}$|\s*(\S ?)\1{9,}")
_EMAIL = re.compile(r"[\w.%+-]@[\w-]+\.\w|\w!\w+!\w")
_PHONE = re.compile(r"\d{3}\)?[ ./-]+\d{3}[ .-]\d{4}|\+\d{1,3}[ -]\(?\d")
_URL = re.compile(r"https?://|\bwww\.|\bftp\.")
_COLUMNS = re.compile(r"\w\W? {4,}\W?\w| \| |^\s*[|*#].*[|*#]\s*$")
_DASHED_NAME = re.compile(r"\s*(-{1,3}|~|/) ?[A-Za-z][\w.']*( [A-Z\"(][\w.'\")]*){0,3} ?-*\s*$")
_CLOSING = re.compile(
    r"\W*((many |best |kind |warm )?(thanks?|thanx|regards|wishes)( you)?( (in advance|much|a lot|again))?"
    r"|cheers|sincerely( yours)?|yours( \w+)?|later|peace|best|ciao|bye( for now)?|in christ|good luck|tia)\b[ ,.!-]*",
    re.IGNORECASE,
)
_POSTSCRIPT = re.compile(r"\W*(p\.? ?){1,2}s\b", re.IGNORECASE)
_SHORT_WORD = re.compile(r"a[mnst]|b[ey]|[dgnst]o|[hmw]e|i[fnst]|my|o[fhknr]|u[ps]|ps")
_WORDS = re.compile(r"[^\W\d_]+")


def _is_prose(line: str) -> bool:
    words = line.split()
    plain = sum(word.islower() and word.strip(".,;:!?").replace("'", "").isalpha() for word in words)
    return len(words) >= 6 and plain >= 0.55 * len(words) and not _COLUMNS.search(line)


def _contacts(text: str) -> int:
    return sum(pattern.search(text) is not None for pattern in (_EMAIL, _PHONE, _URL))


def _names(article: Article) -> frozenset[str]:
    """The words by which the sender may sign, initials included."""
    words = _WORDS.findall(article.name.lower())
    initials = {"".join(word[0] for word in words), words[0][0] + words[-1][0]} if len(words) > 1 else set()
    own = {word for word in (*words, *_WORDS.findall(article.sender.partition("@")[0])) if len(word) > 2}
    return frozenset(own - {"the", "and", "for"} | {pair for pair in initials if not _SHORT_WORD.fullmatch(pair)})


def _is_named(line: str, names: frozenset[str]) -> bool:
    return not _is_prose(line) and not names.isdisjoint(_WORDS.findall(line.lower()))


def _is_bare_name(line: str) -> bool:
    """One to three words that make no sentence, after any "Thanks,"."""
    closing = _CLOSING.match(line)
    words = line[closing.end() if closing else 0 :].split()
    if not 1 <= len(words) <= 3 or not all(word.strip(".,-").replace("-", "").isalpha() for word in words):
        return False
    capitalised = all(word.lstrip("-")[0].isupper() for word in words)
    return (capitalised or len(words) == 1 or len(words[-1]) == 1) and not (
        words[-1].endswith(".") and len(words[-1]) > 2
    )


def _opens_signature(lines: Lines, index: int, tail: Lines, names: frozenset[str]) -> bool:
    """Whether the signature can begin at this line, given all the text from it on."""
    line, above = lines[index], lines[index - 1].rstrip() if index else ""
    if _DELIMITER.match(line):
        return True
    if sum(map(_is_prose, tail)) > _MOST_PROSE or _is_prose(line):
        return False
    near = tail[:7]
    identified = any(_is_named(other, names) for other in near)
    if _RULE.match(line.strip()):
        return (
            identified
            or (len(tail) <= 3 and bool(_RULE.match(tail[-1].strip())))
            or any(_EMAIL.search(other) and not _is_prose(other) for other in near)
        )
    if above.endswith(":") or (above[-1:].isalnum() and _is_prose(above) and not line.startswith("    ")):
        return len(tail) == 1 and _is_bare_name(line) and _is_named(line, names)  # or else a sentence runs on
    if _is_named(line, names) or (_DASHED_NAME.match(line) and (identified or not any(map(_is_prose, tail)))):
        return True
    if above:
        return len(tail) == 1 and _is_bare_name(line) and (line.startswith("    ") or line.strip().istitle())
    paragraph = lines[index : index + next(blocks(lines[index : index + _MOST_LINES])).stop]
    if any(map(_is_prose, paragraph)):
        return False
    if any(_is_named(other, names) for other in paragraph[:4]) and len(paragraph) <= 8:
        return True
    text = " ".join(paragraph)
    words = _WORDS.findall(text)
    titled = sum(word[0].isupper() for word in words) >= _CAPITALISED * len(words)
    if len(paragraph) < len(tail):
        return False
    if _is_bare_name(line.partition("  ")[0]) and all(map(_COLUMNS.search, paragraph)) and "|" in line:
        return True
    return _contacts(text) >= 2 or (_is_bare_name(line) and len(tail) <= 2) or (titled and bool(_EMAIL.search(text)))


def _signature(lines: Lines, text: list[int], names: frozenset[str]) -> list[int]:
    """Return the signature among the last of these lines, leaving out any postscript."""
    window = text[-_MOST_LINES:]
    postscripts = {
        index
        for block in blocks(lines)
        if _POSTSCRIPT.match(lines[block.start]) and window and block.start >= window[0]
        for index in block
    }
    own = [index for index in text if index not in postscripts]
    for place in range(max(len(own) - _MOST_LINES, 0), len(own)):
        tail = [lines[index] for index in own[place:]]
        whole_message = place == 0 and not _DELIMITER.match(tail[0])
        if not whole_message and any(map(has_words, tail)) and _opens_signature(lines, own[place], tail, names):
            while place > 1 and _signs_off(lines, own[place - 1]):
                place -= 1
            return own[place:]
    return []


def _signs_off(lines: Lines, index: int) -> bool:
    line = lines[index]
    alone = not lines[index - 1].strip() or line.startswith("    ")
    named = _is_bare_name(line) or _DASHED_NAME.match(line)
    return bool(_CLOSING.fullmatch(line) or _RULE.match(line.strip()) or (alone and named))


def remove_signatures(article: Article) -> Article:
    """Look at the end of the writer's own words, which may come before a quoted message or an editor's note."""
    lines = article.lines
    # A bar alone is more often the side of a box round a signature than a quotation mark.
    quoted = [line[:width].strip() not in ("", "|") for line, width in zip(lines, marks(lines), strict=True)]
    end = len(lines)
    for span, _ in reversed(find_quotations(blanked(lines, [range(article.body)]))):
        opening = lines[span.start].lstrip()
        followed = any(line.strip() for line in lines[span.stop : end])
        if followed or not (quoted[span.start] or opening.startswith(("[", "-----"))):
            break
        end = span.start
    text = [index for index in range(article.body, end) if lines[index].strip()]
    last_quoted = max((index for index in text if quoted[index]), default=-1)
    delimiter = next((index for index in text[-_MOST_LINES:] if _DELIMITER.match(lines[index])), end)
    if delimiter < last_quoted and ">" not in lines[last_quoted][:4]:  # a drawing in the signature
        last_quoted = max((index for index in text if quoted[index] and index < delimiter), default=-1)
    # The last quoted line stays in the list so that a signature just after it is not "the whole message".
    found = _signature(lines, [index for index in text if index >= last_quoted], _names(article))
    return article.without("signatures", [found] if found else [])


def remove_quoted_signatures(article: Article) -> Article:
    """Quoted messages bring their signatures along."""
    quotations = tuple(
        blanked(lines, [_signature(lines, [i for i, line in enumerate(lines) if line.strip()], frozenset())])
        for lines in article.quotations
    )
    return replace(article, quotations=quotations)
