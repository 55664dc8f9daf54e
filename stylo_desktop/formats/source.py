"""What every reader is given and what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path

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

TRACKED_CHANGES = "Tracked changes were read as accepted."
INCLUDES = "Files that it includes were not read. Open them together with it to have them analysed."


@dataclass(slots=True)
class Block:
    """A paragraph as its reader found it, before the shared rules tidy it and decide whether it is scored."""

    text: str
    kind: Kind = Kind.PROSE
    level: int = 0
    label: str = ""
    size: float = 0
    face: str = ""
    style: str | None = None  # its name, from Word alone
    literals: tuple[str, ...] = ()
    page: int = 0
    origin: int = 0


@dataclass
class Source:
    """One file's content. Its reader adds to `notices` what the user should know."""

    name: str
    data: bytes
    password: str | None = field(default=None, repr=False)
    task: Task = SILENT
    notices: list[str] = field(default_factory=list)
    protected: bool = False  # its reader needed the password
    path: Path | None = None
    reader: str = ""  # once it is chosen
    included: list[Path] = field(default_factory=list)  # files that were read as part of it
    depth: int = 0  # 1 if it is embedded in another

    def text(self, declared: str | None = None) -> str:
        """Return the content as text with Unix line ends. A byte order mark counts first, and then valid UTF-8."""
        from bs4.dammit import UnicodeDammit

        if len(self.data) > MAX_MARKUP_BYTES:
            raise self.too_large(f"{MAX_MARKUP_BYTES // 10**6} MB of text")
        # Any encoding after these would be a guess.
        tried = ["utf-8", declared or "windows-1252", "windows-1252"]
        found = UnicodeDammit(self.data, user_encodings=tried, smart_quotes_to="xml" if declared else None)
        if (
            found.unicode_markup is None
            or found.contains_replacement_characters
            or not (found.detector.sniffed_encoding or len(found.tried_encodings) <= len(set(tried)))
        ):
            raise self.error("is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        return _unix_lines(found.unicode_markup)

    def lines(self, text: str | None = None) -> str:
        """Return the content, or the given text, once it is known to be lines of text and not too many."""
        text = self.text() if text is None else _unix_lines(text)
        if "\0" in text:
            raise self.error(
                "is not plain text, or is UTF-16 with no byte order mark."
                " Give it its true extension, or save it as UTF-8."
            )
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
