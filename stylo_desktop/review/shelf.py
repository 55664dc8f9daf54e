"""The files in the folder of reviews, as far as one document's password opens them."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from stylo_desktop.core.paths import user_data
from stylo_desktop.review.history import History
from stylo_desktop.review.old_reviews import OldReview
from stylo_desktop.review.record import OPENING, Lock, Sealed, decode
from stylo_desktop.review.sealing import SALT_BYTES, key_for
from stylo_desktop.review.versioned import DamagedError, NewerError

_OUR_NAME = re.compile(r"[0-9a-f]{32}\.json")


def reviews_folder() -> Path:
    return user_data("reviews")


def review_files(folder: Path | None = None) -> list[Path]:
    return sorted(path for path in (folder or reviews_folder()).glob("*.json") if _OUR_NAME.fullmatch(path.name))


@dataclass
class Shelf:
    folder: Path
    password: str | None = field(repr=False)
    writable: bool
    notices: list[str] = field(default_factory=list)
    sealed: set[Path] = field(default_factory=set)
    _lock: Lock | None = field(default=None, repr=False)
    _seen: set[tuple[Path, int, int]] = field(default_factory=set)

    def lock(self) -> Lock | None:
        """What seals a protected document's review. The salt is one in use, so that one slow derivation serves all."""
        if self.password and not self._lock:
            salt = secrets.token_bytes(SALT_BYTES)
            self._lock = Lock(salt, key_for(self.password, salt))
        return self._lock

    def new_path(self) -> Path:
        return self.folder / f"{secrets.token_hex(16)}.json"

    def changed(self) -> Iterator[tuple[Path, History | OldReview]]:
        """The reviews that were written since this was last asked."""
        for path in review_files(self.folder):
            try:
                status = path.stat()
                if (stamp := (path, status.st_mtime_ns, status.st_size)) not in self._seen:
                    self._seen.add(stamp)
                    if found := self.load(path, path.read_bytes()):
                        yield path, found
            except OSError as error:
                self.notices.append(f"The review {path} cannot be read: {error.strerror}.")

    def load(self, path: Path, content: bytes) -> History | OldReview | None:
        try:
            found = decode(content)
            if not isinstance(found, Sealed):
                return found
            if self.password:
                known = self._lock and self._lock.salt == found.salt
                lock = self._lock if known and self._lock else Lock(found.salt, key_for(self.password, found.salt))
                self._lock = self._lock or lock
                self.sealed.add(path)
                return found.opened(lock.key)
        except NewerError:
            self.notices.append(f"The review {path} is from a newer release of Stylo Desktop, and was left as it is.")
        except DamagedError:
            if OPENING.startswith(content[: len(OPENING)]):  # else it is someone else's
                self._set_aside(path)
        return None

    def _set_aside(self, path: Path) -> None:
        if self.writable:
            with suppress(OSError):
                path = path.rename(path.with_suffix(f".damaged-{time.time_ns()}"))
        self.notices.append(f"A saved review is damaged and was not used. It has been kept as {path}.")
