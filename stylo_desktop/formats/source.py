"""What every reader is given and what it gives back."""

from dataclasses import dataclass, field

import charset_normalizer

from stylo_desktop.core.document import Kind
from stylo_desktop.core.errors import PasswordError, ReadError
from stylo_desktop.core.task import SILENT, Task

MAX_FILE_BYTES = 500_000_000  # pictures make files large
MAX_MARKUP_BYTES = 200_000_000  # text and markup, once unpacked
MAX_ELEMENTS = 8_000_000
MAX_WORDS = 5_000_000
MAX_CHARACTERS = 50_000_000
MAX_LINES = 2_000_000
MAX_PARAGRAPHS = 500_000
MAX_NESTING = 200

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # among all encodings, guesses go wrong

TRACKED_CHANGES = "Tracked changes were read as accepted."
INCLUDES = "Files that it includes were not read. Open them together with it to have them analysed."


@dataclass(slots=True)
class Block:
    """A paragraph as its reader found it, before the shared rules tidy it and decide whether it is scored."""

    text: str
    kind: Kind = Kind.PROSE
    level: int = 0
    anchor: int | None = None


@dataclass
class Source:
    """One file's content. Its reader adds to `notices` what the user should know."""

    name: str
    data: bytes
    password: str | None = field(default=None, repr=False)
    task: Task = SILENT
    notices: list[str] = field(default_factory=list)
    protected: bool = False  # its reader needed the password

    def text(self) -> str:
        """Return the content as text with Unix line ends."""
        if len(self.data) > MAX_MARKUP_BYTES:
            raise self.too_large(f"{MAX_MARKUP_BYTES // 10**6} MB of text")
        match = charset_normalizer.from_bytes(self.data, cp_isolation=_ENCODINGS, threshold=1).best()
        if match is None:
            raise self.error("is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        return _unix_lines(str(match))

    def lines(self, text: str | None = None) -> str:
        """Return the content, or the given text, once it is known to be lines of text and not too many."""
        text = self.text() if text is None else _unix_lines(text)
        if "\0" in text:
            raise self.error("is not plain text. Give it its true extension, or save it as UTF-8 text.")
        if text.count("\n") > MAX_LINES:
            raise self.too_large(f"{MAX_LINES:,} lines")
        if len(text) > MAX_CHARACTERS:
            raise self.too_large(f"{MAX_CHARACTERS:,} characters")
        return text

    def progress(self, fraction: float) -> None:
        self.task.report("Reading", fraction)

    def error(self, problem: str) -> ReadError:
        return ReadError(f"{self.name} {problem}")

    def locked(self) -> PasswordError:
        if self.password:
            return PasswordError(f"{self.name} did not open with that password. Check it and try again.")
        return PasswordError(f"{self.name} is protected. Enter its password to open it.")

    def damaged(self) -> ReadError:
        return self.error(
            "is damaged or incomplete. Get a fresh copy, or open it in its own program and save it again."
        )

    def too_large(self, limit: str) -> ReadError:
        return self.error(f"is over the limit of {limit}. Split it and open one part at a time.")

    def too_deep(self) -> ReadError:
        return self.error("is nested more deeply than the limit allows. Save it as plain text and open that.")


def _unix_lines(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff")
