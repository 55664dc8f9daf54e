"""The small steps: headers, trailers, escaped "From", encoded files, attribution lines, indented paragraphs."""

import re
from dataclasses import replace

from stylo_desktop.corpus.mail.article import Article, Lines, blanked, blocks, indent, runs

_TRAILER_SUBJECT = re.compile(r"(abridged )?info on \w+|digest footer", re.IGNORECASE)
_END_OF_DIGEST = re.compile(r"End of .{0,60}Digest\b")
_LIST_FOOTER = re.compile(r"mailing list\s*$|^To unsubscribe|^You received this message because", re.IGNORECASE)
_FOOTER_RULE = re.compile(r"(_{20,}|-{20,}|--)\s*$")
_FOOTER_LINES = 12
_ESCAPED_FROM = re.compile(r"\s{0,8}>\s?(?=from\b)", re.IGNORECASE)
_ENCODED = re.compile(r"M[ -`]{58,62}$|[A-Za-z0-9+/=]{56,}$|[!-r]{64}$")  # uuencode, Base64, BinHex
_ARMOUR = re.compile(r"begin \d{3} \S+$|-----(BEGIN|END) PGP [A-Z ]+-----")
_INTRODUCES = re.compile(
    r"\b(writes|wrote|writeth|schreibt|schrieb|scribbles)( to \w+)?\W{0,4}$|\b(says?|said|asks|asked|posted):$"
)
_CITES = re.compile(r"\W{0,3}(From article|In (article|message|a previous article|<))|On .{5,60}\d\d", re.IGNORECASE)
_ELISION = re.compile(r"[\[<(][^\[\]]{0,70}\b(deleted|deletia|omitted|snip|snipped|removed)\b[^\[\]]{0,40}[\]>)]$")


def remove_headers(article: Article) -> Article:
    return article.without("headers", [range(min(article.body, len(article.lines)))])


def remove_trailers(article: Article) -> Article:
    """A trailer is known by its wording, not by coming last, so a digest without one keeps its last article."""
    lines = article.lines
    start = next((index for index in range(article.body, len(lines)) if _END_OF_DIGEST.match(lines[index])), None)
    if _TRAILER_SUBJECT.match(article.subject) and "-request@" in article.sender:
        start = article.body
    if start is None:
        last = [index for index in range(article.body + 1, len(lines)) if lines[index].strip()][-_FOOTER_LINES:]
        footers = (i for i in last if _LIST_FOOTER.search(lines[i]) and _FOOTER_RULE.match(lines[i - 1]))
        start = next((index - 1 for index in footers), None)
    return article if start is None else article.without("trailers", [range(start, len(lines))])


def unescape_from(article: Article) -> Article:
    """Undo the ">" that mail programs put before "From", unless a neighbouring line is quoted too."""
    lines = list(article.lines)
    text = [index for index, line in enumerate(lines) if line.strip()]
    repaired = []
    for place, index in enumerate(text):
        if escape := _ESCAPED_FROM.match(lines[index]):
            neighbours = [article.lines[other] for other in text[max(place - 1, 0) : place + 2] if other != index]
            if not any(line.lstrip().startswith(">") for line in neighbours):
                lines[index] = lines[index][escape.end() :]
                repaired.append([index])
    return replace(article.noting("escaped_from", repaired), lines=tuple(lines))


def remove_encoded(article: Article) -> Article:
    lines = article.lines
    spans = []
    for block in blocks(lines):
        encoded = sum(_ENCODED.match(lines[index].strip()) is not None for index in block)
        if encoded >= 2 and 2 * encoded >= len(block):
            spans.append(block)
        else:
            spans.extend(range(index, index + 1) for index in block if _ARMOUR.match(lines[index]))
    return article.without("encoded", spans)


def is_attribution(line: str) -> bool:
    """Whether a line says who is about to be quoted."""
    line = line.strip()
    if len(line) > 250:
        return False
    if _CITES.match(line) and ("<" in line or "@" in line):
        return True
    verb = _INTRODUCES.search(line)
    return verb is not None and ("@" in line or bool(_CITES.match(line)) or len(line.split()) <= (7 if verb[1] else 4))


def _attributions(lines: Lines) -> list[range]:
    found = [is_attribution(line) or _ELISION.match(line.strip()) is not None for line in lines]
    for index in range(len(lines) - 1):
        if found[index + 1] and _CITES.match(lines[index]):  # the first half of a wrapped attribution
            found[index] = True
    return list(runs(found))


def remove_attributions(article: Article) -> Article:
    quotations = tuple(blanked(quotation, _attributions(quotation)) for quotation in article.quotations)
    return replace(article.without("attributions", _attributions(article.lines)), quotations=quotations)


def _indented_starts(lines: Lines) -> list[int]:
    """Return the lines that open a paragraph by indentation alone. Two paragraphs of three lines show the habit."""
    starts = []
    for block in blocks(lines):
        margin = min(indent(lines[index]) for index in block)
        opening = [index for index in block if indent(lines[index]) > margin]
        edges = [*opening, block.stop]
        if len(opening) >= 2 and opening[0] == block.start and min(edges[1] - edges[0], edges[2] - edges[1]) >= 3:
            starts.extend(opening[1:])
    return starts


def _parted(lines: Lines) -> tuple[str, ...]:
    starts = set(_indented_starts(lines))
    return tuple(part for index, line in enumerate(lines) for part in (("", line) if index in starts else (line,)))


def split_indented_paragraphs(article: Article) -> Article:
    """This inserts lines, so it is the last step."""
    noted = article.noting("indented_paragraphs", [[index] for index in _indented_starts(article.lines)])
    return replace(noted, lines=_parted(article.lines), quotations=tuple(map(_parted, article.quotations)))
