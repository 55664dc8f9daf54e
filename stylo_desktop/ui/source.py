"""Where the open document came from, and whether it has changed since."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

Stamps = dict[Path, tuple[int, int]]


@dataclass(frozen=True)
class OpenedFiles:
    paths: tuple[Path, ...] = ()  # as the editor gave them: files or folders; none for pasted text
    stamps: Stamps = field(default_factory=dict)  # of each file, when it was read

    def stamps_now(self) -> Stamps:
        return stamps_of(self.stamps)


def stamps_of(files: Iterable[Path]) -> Stamps:
    """Return the time and size of each file that can be reached."""
    stamps = {}
    for file in files:
        with suppress(OSError):
            status = file.stat()
            stamps[file] = (status.st_mtime_ns, status.st_size)
    return stamps
