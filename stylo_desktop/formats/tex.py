"""LaTeX source, read as text: nothing is run, and no file that it includes is opened."""

import re

from stylo_desktop.core.document import Kind
from stylo_desktop.formats import tex_vocabulary as vocabulary
from stylo_desktop.formats.source import INCLUDES, MAX_NESTING, Block, Source
from stylo_desktop.formats.tidy import CITATION, FORMULA

_TOKEN = re.compile(
    r"(?P<comment>%.*(?:\n[ \t]*+(?!\n))?)|(?P<gap>\n\s*\n)|\\(?P<command>[a-zA-Z]+)\*?|\\(?P<symbol>[\s\S])"
    r"|(?P<mark>\$\$|[${}&~])|(?P<text>(?:[^\\%${}&~\n]++|\n(?![ \t]*\n))++)"
)
_BRACES = re.compile(r"\\[\s\S]|%.*|[{}]")
_BARE_BRACES = re.compile(r"\\[\s\S]|[{}]")  # in an address, % starts no comment
_OPTIONS = re.compile(r"(?:[ \t]*\[[^\[\]]{0,500}\])*")
_OPENING = re.compile(r"[ \t]*\n?[ \t]*\{")
_DEFINED = re.compile(r"\s*\{?\\([a-zA-Z@]+)\}?((?:#\d|\[[^\]]{0,99}\])*)")
_INLINE_MATHS = re.compile(r"(?:[^$\\\n]|\\[\s\S]|\n(?!\n)){0,2000}+\$")
_ACCENTED = re.compile(r" ?(?:\{\\?([a-zA-Z])\}|\\?([a-zA-Z]))")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_CLOSERS = {"[": "\\]", "(": "\\)", "$$": "$$"}
_NAMING_CITATIONS = ("citet", "textcite", "citeauthor", "newcite", "citealt")


def read(source: Source) -> list[Block]:
    return _Reader(source, source.lines(), {}, 0).read()


class _Reader:
    """Reads a stretch of source; an argument that stands apart, such as a footnote, gets a reader of its own."""

    def __init__(self, source: Source, text: str, macros: dict[str, str], depth: int) -> None:
        if depth > 20:
            raise source.too_deep()
        self._source, self._text, self._macros, self._depth = source, text, macros, depth
        self._at = 0
        self._blocks: list[Block] = []
        self._waiting: list[Block] = []  # floats, which follow the paragraph that they interrupt
        self._notes: list[Block] = []
        self._pieces: list[str] = []
        self._kinds = [Kind.PROSE]

    def read(self) -> list[Block]:
        while token := _TOKEN.match(self._text, self._at):
            self._at = token.end()
            kind, value = token.lastgroup, token[token.lastgroup or 0]
            if kind == "text":
                self._pieces.append(_LIGATURE.sub(lambda found: _LIGATURES[found[0]], value))
            elif kind == "gap" or (value == "&" and kind == "mark"):
                self._flush()
            elif kind == "command":
                self._command(value)
            elif kind == "symbol" or value == "$$":
                self._symbol(value)
            elif value == "~":
                self._pieces.append(" ")
            elif value == "$" and (maths := _INLINE_MATHS.match(self._text, self._at)):
                self._at = maths.end()
                self._pieces.append(maths[0][:-1] if re.fullmatch(r"[\d.,]+\$", maths[0]) else FORMULA)
        self._flush()
        return self._blocks + self._notes

    def _flush(self) -> None:
        if text := "".join(self._pieces).strip():
            self._blocks.append(Block(text, self._kinds[-1]))
            if len(self._blocks) % 512 == 0:
                self._source.progress(self._at / len(self._text))
        self._blocks += self._waiting
        self._pieces, self._waiting = [], []

    def _symbol(self, symbol: str) -> None:
        if symbol in _CLOSERS:
            self._maths(self._until(_CLOSERS[symbol]))
        elif symbol == "\\":
            self._skip(_OPTIONS)
            self._flush() if self._kinds[-1] is Kind.TABLE else self._pieces.append(" ")
        elif symbol in vocabulary.ACCENTS and (letter := self._skip(_ACCENTED)):
            self._pieces.append((letter[1] or letter[2]) + vocabulary.ACCENTS[symbol])
        else:
            self._pieces.append(symbol if symbol in "%&$#_{}" else "" if symbol in "-/@!" else " ")

    def _maths(self, formula: str) -> None:
        """A formula within a sentence stands as one word, and keeps the punctuation that it ends with."""
        if self._pieces and "".join(self._pieces[-8:]).strip():
            ending = re.sub(r"\\label\{[^}]*\}|\\[,;!]|\s", "", formula[-200:])[-1:]
            self._pieces.append(FORMULA + (ending if ending in ".,;" else ""))

    def _command(self, name: str) -> None:
        if name == "begin":
            self._begin(self._argument().rstrip("*"))
        elif name == "end":
            self._end(self._argument().rstrip("*"))
        elif name in vocabulary.HEADINGS:
            self._flush()
            self._blocks.append(Block(self._plain(self._argument()), Kind.HEADING, vocabulary.HEADINGS[name]))
        elif name in vocabulary.ASIDES:
            kind = vocabulary.ASIDES[name]
            self._trim()
            (self._notes if kind is Kind.NOTE else self._waiting).append(Block(self._plain(self._argument()), kind))
        elif name in ("item", "par", "bibitem"):
            self._flush()
            if name == "bibitem":
                self._argument()
            elif label := self._skip(_OPTIONS):
                self._pieces.append(self._plain(label[0].strip()[1:-1]) + " ")
        elif name in vocabulary.DEFINITIONS:
            defined, body = self._skip(_DEFINED), self._argument()
            if defined and not defined[2] and len(body) < 200:
                self._macros[defined[1]] = self._plain(body)[:60]
            elif defined and "#" not in body:
                self._macros[defined[1]] = "\0"  # swallows its argument, as a switched-off note does
        elif name in vocabulary.UNREAD_ARGUMENTS or name in vocabulary.INCLUDES:
            self._source.notices += [INCLUDES] * (name in vocabulary.INCLUDES)
            for _ in range(vocabulary.UNREAD_ARGUMENTS.get(name, 1)):
                self._argument(_BARE_BRACES if name == "href" else _BRACES)
        elif name == "iffalse":
            self._until("\\fi")
        elif name in ("verb", "lstinline") and not self._text.startswith(("{", "["), self._at):
            self._at += 1
            self._pieces.append(self._until(self._text[self._at - 1 : self._at]))
        elif name in vocabulary.ACCENTS:
            self._symbol(name)
        else:
            self._word(name)

    def _word(self, name: str) -> None:
        """Read a command that stands for a word, or for nothing."""
        has_argument = self._text.startswith(("{", "["), self._at) and not self._text.startswith("{}", self._at)
        if "cite" in name.lower() and has_argument:
            self._argument()
            self._pieces.append(FORMULA if name.lower() in _NAMING_CITATIONS else CITATION * (name != "nocite"))
        elif name.endswith("ref") and name != "hyperref" and has_argument:
            self._argument()
            self._pieces.append("1" if name in ("ref", "pageref", "eqref") else "Section 1")
        elif name in ("url", "ensuremath", "enquote"):
            text = self._argument(_BARE_BRACES)
            self._pieces.append(text if name == "url" else f"“{self._plain(text)}”" if name == "enquote" else FORMULA)
        elif self._macros.get(name) == "\0" or (name.startswith("index") and has_argument):
            self._argument()
        elif name in self._macros or name in vocabulary.WORDS:
            self._pieces.append(self._macros.get(name, vocabulary.WORDS.get(name, "")))
            if len(name) <= 2 and name in vocabulary.WORDS and name not in ("ie", "eg"):
                self._at += self._text.startswith(" ", self._at)  # a letter within a word
        elif has_argument:
            self._skip(_OPTIONS)
        elif name not in vocabulary.LAYOUT:
            # Defined elsewhere. Within a line of text it is nearly always a name, such as \LaTeX.
            start = self._at - len(name) - 1
            if self._text[start - 1 : start] not in ("", "\n") or self._text[self._at : self._at + 1] in "{\\":
                self._pieces.append(name)

    def _begin(self, name: str) -> None:
        if name == "document":
            self._blocks = [block for block in self._blocks if block.kind is Kind.HEADING]
            self._pieces = []
            self._source.notices.clear()  # what a preamble includes is not text
        elif (
            name in vocabulary.MATHS
            or name in vocabulary.UNSEEN
            or name in vocabulary.VERBATIM
            or name in vocabulary.FLOATS
        ):
            self._skip(_OPTIONS)
            content = self._until(f"\\end{{{name}")
            self._until("}")
            if name in vocabulary.MATHS:
                self._maths(content)
            elif name in vocabulary.VERBATIM:
                self._flush()
                self._blocks.append(Block(content, Kind.CODE))
            elif name in vocabulary.FLOATS:
                self._waiting += _Reader(self._source, content, self._macros, self._depth + 1).read()
        else:
            self._flush()
            if len(self._kinds) > MAX_NESTING:
                raise self._source.too_deep()
            self._skip(_OPTIONS)
            while self._text.startswith("{", self._at):
                self._argument()
            outer = self._kinds[-1]
            self._kinds.append(
                vocabulary.ENVIRONMENTS.get(name, outer) if outer in (Kind.PROSE, Kind.LIST_ITEM) else outer
            )

    def _end(self, name: str) -> None:
        self._flush()
        if name == "document":
            self._at = len(self._text)
        elif len(self._kinds) > 1:
            self._kinds.pop()

    def _trim(self) -> None:
        """Drop the space before a mark that leaves no word."""
        while self._pieces and not self._pieces[-1].strip():
            self._pieces.pop()
        self._pieces[-1:] = [piece.rstrip() for piece in self._pieces[-1:]]

    def _plain(self, argument: str) -> str:
        blocks = _Reader(self._source, argument, self._macros, self._depth + 1).read()
        self._notes += [block for block in blocks if block.kind is Kind.NOTE]
        return " ".join(block.text for block in blocks if block.kind is not Kind.NOTE)

    def _skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _until(self, closer: str) -> str:
        start, end = self._at, self._text.find(closer, self._at)
        if end < 0:
            raise self._unclosed(closer)
        self._at = end + len(closer)
        return self._text[start:end]

    def _argument(self, braces: re.Pattern[str] = _BRACES) -> str:
        """Pass over any options, and return what the next pair of braces holds."""
        self._skip(_OPTIONS)
        if not self._skip(_OPENING):
            return ""
        start, depth = self._at, 1
        for brace in braces.finditer(self._text, start):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                self._at = brace.end()
                return self._text[start : brace.start()]
        raise self._unclosed("}")

    def _unclosed(self, closer: str) -> Exception:
        where = f" after line {self._text.count(chr(10), 0, self._at) + 1}" if self._depth == 0 else ""
        return self._source.error(f"is incomplete: a closing {closer} is missing{where}. Mend it so that it compiles.")
