"""Moving through LaTeX source by arguments and delimiters."""

import re

from stylo_desktop.formats.source import Source

BRACES = re.compile(r"\\[\s\S]|%.*|[{}]")
BARE_BRACES = re.compile(r"\\[\s\S]|[{}]")  # in an address, % starts no comment
OPTIONS = re.compile(r"(?:[ \t]*\[[^\[\]]{0,500}\])*")
_OPTION = re.compile(r"[ \t]*\[([^\[\]]{0,500})\]")
_OPENING = re.compile(r"\*?[ \t]*(?:%.*)?\n?[ \t]*\{")


class Scanner:
    def __init__(self, source: Source, text: str, *, counts_lines: bool = False) -> None:
        self.source, self.text, self.at = source, text, 0
        self._counts_lines = counts_lines

    def skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def until(self, closer: str) -> str:
        start, end = self.at, self.text.find(closer, self.at)
        if end < 0:
            raise self.unclosed(closer)
        self.at = end + len(closer)
        return self.text[start:end]

    def delimited(self) -> str:
        """What lies between the next character and its repetition."""
        self.at += 1 + self.text.startswith("*", self.at)
        return self.until(self.text[self.at - 1 : self.at])

    def option(self) -> str | None:
        return found[1] if (found := self.skip(_OPTION)) else None

    def argument(self, braces: re.Pattern[str] = BRACES) -> str:
        """Pass over any options, and return what the next pair of braces holds."""
        self.skip(OPTIONS)
        if not self.skip(_OPENING):
            return ""
        start, depth = self.at, 1
        for brace in braces.finditer(self.text, start):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                self.at = brace.end()
                return self.text[start : brace.start()]
        raise self.unclosed("}")

    def unclosed(self, closer: str) -> Exception:
        where = f" after line {self.text.count(chr(10), 0, self.at) + 1}" if self._counts_lines else ""
        return self.source.error(f"is incomplete: a closing {closer} is missing{where}. Mend it so that it compiles.")
