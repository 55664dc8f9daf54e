"""Reading a command's documents, with a password where one is needed."""

import getpass
import sys
from collections.abc import Sequence
from pathlib import Path

from stylo_desktop.cli.console import has_keyboard
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import PasswordError
from stylo_desktop.formats.reading import read


def read_document(paths: Path | Sequence[Path]) -> Document:
    """Read files or folders as one document. A password is prompted for, or read from standard input."""
    try:
        return read(paths)
    except PasswordError as error:
        password = _ask(str(error))
        if not password:
            raise
    return read(paths, password=password)


def _ask(reason: str) -> str:
    if sys.stdin is None:
        return ""
    if not has_keyboard():
        return str(sys.stdin.readline()).rstrip("\r\n")
    try:
        return getpass.getpass(f"{reason}\nPassword: ")
    except EOFError:
        return ""
