"""Messages for expected failures, and a log of unexpected ones that holds no document text."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from stylo_desktop import __version__
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.errors import StyloError
from stylo_desktop.core.paths import user_data

LOG_LIMIT = 200_000  # characters; older entries fall off the top


class UnexpectedError(StyloError):
    """A fault in a worker process, reduced to its trace."""

    def __init__(self, trace: str) -> None:
        super().__init__(trace)
        self.trace = trace

    def __str__(self) -> str:
        return "The work stopped on an unexpected error."


def describe(error: BaseException) -> str:
    """Return an expected failure as one line for the user."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def trace_of(error: BaseException) -> str:
    """Return where an error arose and its type. Its message is left out, as that may quote the document."""
    if isinstance(error, UnexpectedError):
        return error.trace
    lines = [
        f"  {'/'.join(Path(frame.f_code.co_filename).parts[-3:])}, line {line}, in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return "\n".join([*lines, type(error).__qualname__])


def log_error(error: BaseException) -> Path:
    """Add the error's trace to the log, and return the log's path."""
    path = user_data("errors.log")
    earlier = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}  Stylo Desktop {__version__} on {platform.platform()}"
    write_atomically(path, f"{earlier}{heading}\n{trace_of(error)}\n\n"[-LOG_LIMIT:])
    return path
