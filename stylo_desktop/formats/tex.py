"""LaTeX source, read as text: nothing is run."""

import re

from stylo_desktop.core.document import Kind
from stylo_desktop.formats import tex_vocabulary as vocabulary
from stylo_desktop.formats.source import MAX_NESTING, Block, Source
from stylo_desktop.formats.tex_macros import Expander
from stylo_desktop.formats.tex_scanner import BARE_BRACES, BRACES, OPTIONS, Scanner
from stylo_desktop.formats.tidy import CITATION, FORMULA

_TOKEN = re.compile(
    r"(?P<comment>%.*(?:\n[ \t]*+(?!\n))?)|(?P<gap>\n\s*\n)|\\(?P<command>[a-zA-Z]+)\*?|\\(?P<symbol>[\s\S])"
    r"|(?P<mark>\$\$|[${}&~])|(?P<text>(?:[^\\%${}&~\n]++|\n(?![ \t]*\n))++)"
)
_INLINE_MATHS = re.compile(r"(?:[^$\\\n]|\\[\s\S]|\n(?!\n)){0,2000}+\$")
_ACCENTED = re.compile(r" ?(?:\{\\?([a-zA-Z])\}|\\?([a-zA-Z]))")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_CLOSERS = {"[": "\\]", "(": "\\)", "$$": "$$"}
_NAMING_CITATIONS = ("citet", "textcite", "citeauthor", "newcite", "citealt")
_GROUP = r"\{((?:[^{}]|\{[^{}]{0,200}\}){0,300}+)\}"
_TWO_ARGUMENTS = re.compile(_GROUP + _GROUP.replace("{0,300}", "{1,2000}"))
_SETTING = re.compile(r"\{(?:[^{}\s]|\{[^{}]{0,80}\}){0,200}+(?:\s[^{}\s]{1,30}){0,3}\}")
_MATHS_SIGN = re.compile(r"[=^_]|\\(?:frac|sum|int|[lg]eq?|cdot|times|to|in|approx)\b")
_NOT_PROSE = re.compile(r"\$[^$]*\$|\\(?:label|text\w*|mbox|math\w+|\w*ref|cite\w*)\{[^{}]*\}")


def read(source: Source) -> list[Block]:
    expander = Expander(source)
    text = expander.file(source.lines())
    if source.included:
        source.notices.append(f"Read with it, as it includes them: {_listed([path.name for path in source.included])}.")
    if expander.unread:
        source.notices.append(f"Included, but not read, being no .tex files in its folder: {_listed(expander.unread)}.")
    return _Reader(source, text, 0).read()


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:30]) + f" and {len(names) - 30} more" * (len(names) > 30)


class _Reader(Scanner):
    """Reads a stretch of source; an argument that stands apart, such as a footnote, gets a reader of its own."""

    def __init__(self, source: Source, text: str, depth: int) -> None:
        if depth > 20:
            raise source.too_deep()
        super().__init__(source, text, counts_lines=depth == 0 and not source.included)
        self._depth = depth
        self._abstract: list[Block] = []  # which may stand in the preamble
        self._literals: list[str] = []
        self._blocks: list[Block] = []
        self._waiting: list[Block] = []  # floats, which follow the paragraph that they interrupt
        self._notes: list[Block] = []
        self._pieces: list[str] = []
        self._kinds = [Kind.PROSE]

    def read(self) -> list[Block]:
        while token := _TOKEN.match(self.text, self.at):
            self.at = token.end()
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
            elif value == "$" and (maths := _INLINE_MATHS.match(self.text, self.at)):
                self.at = maths.end()
                self._pieces.append(maths[0][:-1] if re.fullmatch(r"[\d.,]+\$", maths[0]) else FORMULA)
        self._flush()
        return self._blocks + self._notes

    def _flush(self) -> None:
        if text := "".join(self._pieces).strip():
            self._blocks.append(Block(text, self._kinds[-1], literals=tuple(self._literals)))
            if len(self._blocks) % 512 == 0:
                self.source.progress(self.at / len(self.text))
        self._blocks += self._waiting
        self._pieces, self._waiting, self._literals = [], [], []

    def _symbol(self, symbol: str) -> None:
        if symbol in _CLOSERS:
            self._maths(self.until(_CLOSERS[symbol]))
        elif symbol == "\\":
            self.skip(OPTIONS)
            self._flush() if self._kinds[-1] is Kind.TABLE else self._pieces.append(" ")
        elif symbol in vocabulary.ACCENTS and (letter := self.skip(_ACCENTED)):
            self._pieces.append((letter[1] or letter[2]) + vocabulary.ACCENTS[symbol])
        else:
            self._pieces.append(symbol if symbol in "%&$#_{}" else "" if symbol in "-/@!" else " ")

    def _maths(self, formula: str) -> None:
        """A formula within a sentence stands as one word, and keeps the punctuation that it ends with."""
        if self._pieces and "".join(self._pieces[-8:]).strip():
            ending = re.sub(r"\\(?:label|end)\{[^}]*\}|\\[,;!]|\s", "", formula[-200:])[-1:]
            self._pieces.append(FORMULA + (ending if ending in ".,;" else ""))

    def _command(self, name: str) -> None:
        if name == "begin":
            self._begin(self.argument().rstrip("*"))
        elif name == "end":
            self._end(self.argument().rstrip("*"))
        elif name in vocabulary.HEADINGS:
            self._flush()
            self._blocks.append(Block(self._plain(self.argument()), Kind.HEADING, vocabulary.HEADINGS[name]))
        elif name in vocabulary.ASIDES:
            kind = vocabulary.ASIDES[name]
            self._trim()
            (self._notes if kind is Kind.NOTE else self._waiting).append(Block(self._plain(self.argument()), kind))
        elif name in ("item", "par", "bibitem"):
            self._flush()
            if name == "bibitem":
                self.argument()
            elif label := self.skip(OPTIONS):
                self._pieces.append(self._plain(label[0].strip()[1:-1]) + " ")
        elif name == "abstract" and self.text.startswith("{", self.at):
            self._add_abstract(self.argument())
        elif name in vocabulary.UNREAD_ARGUMENTS:
            for _ in range(vocabulary.UNREAD_ARGUMENTS[name]):
                self.argument(BARE_BRACES if name == "href" else BRACES)
        elif name in vocabulary.QUANTITIES:
            self._pieces.append(self._quantity(*vocabulary.QUANTITIES[name]))
        elif name in ("verb", "lstinline", "texttt", "code"):
            braced = self.text.startswith(("{", "["), self.at) or name in ("texttt", "code")
            self._pieces.append(code := self._plain(self.argument()) if braced else self.delimited())
            self._literals.append(code)
        elif name in vocabulary.ACCENTS:
            self._symbol(name)
        else:
            self._word(name)

    def _word(self, name: str) -> None:
        """Read a command that stands for a word, or for nothing."""
        has_argument = self.text.startswith(("{", "["), self.at) and not self.text.startswith("{}", self.at)
        if "cite" in name.lower() and has_argument:
            self.argument()
            self._pieces.append(FORMULA if name.lower() in _NAMING_CITATIONS else CITATION * (name != "nocite"))
        elif name.endswith("ref") and name != "hyperref" and has_argument:
            self.argument()
            self._pieces.append("1" if name in ("ref", "pageref", "eqref") else "Section 1")
        elif name in ("url", "ensuremath", "enquote"):
            text = self.argument(BARE_BRACES)
            self._pieces.append(text if name == "url" else f"“{self._plain(text)}”" if name == "enquote" else FORMULA)
        elif name.startswith("index") and has_argument:
            self.argument()
        elif name in vocabulary.WORDS:
            self._pieces.append(vocabulary.WORDS[name])
            if len(name) <= 2 and name not in ("ie", "eg"):
                self.at += self.text.startswith(" ", self.at)  # a letter within a word
        elif has_argument:
            self.skip(OPTIONS)
            if not name.startswith(("text", "emph")) and (both := self.skip(_TWO_ARGUMENTS)):
                # One is mostly a key or a setting, and the other the words.
                first = name in vocabulary.FIRST_IS_TEXT or both[1].count(" ") > both[2].count(" ")
                self._pieces.append(self._plain(both[1 if first else 2]))
        elif name not in vocabulary.LAYOUT:
            # Defined elsewhere. Within a line of text it is nearly always a name, such as \LaTeX.
            start = self.at - len(name) - 1
            if self.text[start - 1 : start] not in ("", "\n") or self.text[self.at : self.at + 1] in "{\\":
                self._pieces.append(name)

    def _begin(self, name: str) -> None:
        if name == "document":
            self._blocks = [block for block in self._blocks if block.kind is Kind.HEADING] + self._abstract
            self._pieces = []
        elif name == "abstract":
            self._add_abstract(self.until("\\end{abstract}"))
        elif (
            (is_maths := name in vocabulary.MATHS or self._holds_maths(name))
            or name in vocabulary.UNSEEN
            or name in vocabulary.VERBATIM
            or name in vocabulary.FLOATS
        ):
            self.skip(OPTIONS)
            content = self.until(f"\\end{{{name}")
            self.until("}")
            if is_maths:
                self._maths(content)
            elif name in vocabulary.VERBATIM:
                self._flush()
                self._blocks.append(Block(content, Kind.CODE))
            elif name in vocabulary.FLOATS:
                self._waiting += _Reader(self.source, content, self._depth + 1).read()
        else:
            self._flush()
            if len(self._kinds) > MAX_NESTING:
                raise self.source.too_deep()
            self.skip(OPTIONS)
            for _ in range(vocabulary.ENVIRONMENT_ARGUMENTS.get(name, 0)):
                self.argument()
            while name not in vocabulary.KNOWN_ENVIRONMENTS and self.skip(_SETTING):
                pass
            outer = self._kinds[-1]
            self._kinds.append(
                vocabulary.ENVIRONMENTS.get(name, outer) if outer in (Kind.PROSE, Kind.LIST_ITEM) else outer
            )

    def _add_abstract(self, content: str) -> None:
        self._flush()
        self._abstract = _Reader(self.source, content, self._depth + 1).read()
        self._blocks += self._abstract

    def _holds_maths(self, name: str) -> bool:
        """Whether an environment that is defined elsewhere has signs and hardly a word."""
        end = self.text.find(f"\\end{{{name}", self.at, self.at + 3000)
        if name in vocabulary.KNOWN_ENVIRONMENTS or end < 0:
            return False
        content = _NOT_PROSE.sub("", self.text[self.at : end])
        return bool(_MATHS_SIGN.search(content)) and len(re.findall(r"(?<![\\\w{])[a-z]{3,} [a-z]{2,}", content)) < 2

    def _quantity(self, numbers: int, has_unit: bool) -> str:
        amount = " to ".join(self._plain(self.argument()) for _ in range(numbers))
        unit = (
            re.sub(r"\\([a-zA-Z]+) ?", lambda found: vocabulary.UNITS.get(found[1], found[1]), self.argument())
            if has_unit
            else ""
        )
        return f"{amount} {self._plain(unit)}".strip()

    def _end(self, name: str) -> None:
        self._flush()
        if name == "document":
            self.at = len(self.text)
        elif len(self._kinds) > 1:
            self._kinds.pop()

    def _trim(self) -> None:
        """Drop the space before a mark that leaves no word."""
        while self._pieces and not self._pieces[-1].strip():
            self._pieces.pop()
        self._pieces[-1:] = [piece.rstrip() for piece in self._pieces[-1:]]

    def _plain(self, argument: str) -> str:
        blocks = _Reader(self.source, argument, self._depth + 1).read()
        self._notes += [block for block in blocks if block.kind is Kind.NOTE]
        return " ".join(block.text for block in blocks if block.kind is not Kind.NOTE)
