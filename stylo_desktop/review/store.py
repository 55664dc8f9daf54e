"""A draft's review: found in the user's folder, saved at every change, with undo and redo."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from stylo_desktop.analysis.wording import counted
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.document import Document
from stylo_desktop.core.paths import user_data
from stylo_desktop.review.decisions import Decisions, rebased
from stylo_desktop.review.drafts import carried_over, is_draft_of
from stylo_desktop.review.fingerprints import Fingerprint, fingerprint_of
from stylo_desktop.review.record import Record, decode, encode
from stylo_desktop.review.versioned import DamagedError, NewerError


class Review:
    """The decisions on one draft. With no record and no path, it is empty and is never saved."""

    def __init__(
        self, original: Document, record: Record | None = None, path: Path | None = None, notices: tuple[str, ...] = ()
    ) -> None:
        self.original = original  # as it was read
        self.record = record or Record(original.name, (), Fingerprint("", (), ()), time.time())
        self.path = path
        self.notices = notices
        self.saved = Decisions()  # this review's own, as it last read or wrote them
        self._written: tuple[bytes, Decisions] = (b"", Decisions())  # the file after the last save
        self._undone: list[tuple[str, Decisions]] = []
        self._done: list[tuple[str, Decisions]] = []  # each action, and the decisions before it
        self._scored: tuple[dict[int, bool], Document] = ({}, original)

    @property
    def decisions(self) -> Decisions:
        return self.record.decisions

    @property
    def document(self) -> Document:
        """The document to analyse: the original, with the editor's inclusions and exclusions."""
        if self._scored[0] != self.decisions.scoring:
            self._scored = (dict(self.decisions.scoring), self.original.with_scoring(self.decisions.scoring))
        return self._scored[1]

    @property
    def undo_label(self) -> str | None:
        return self._done[-1][0] if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1][0] if self._undone else None

    def decide(self, action: str, decisions: Decisions) -> None:
        if decisions != self.decisions:
            self._done.append((action, self.decisions))
            self._undone.clear()
            self._adopt(decisions)

    def undo(self) -> None:
        self._step(self._done, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._done)

    def save(self) -> None:
        """Write what was decided here since the last save, and keep what another window has saved meanwhile."""
        if self.path:
            stored = self._written[1] if self._written[0] else self.saved
            with suppress(OSError, DamagedError, NewerError):
                if (content := self.path.read_bytes()) != self._written[0]:
                    stored = decode(content).decisions
            merged = rebased(self.decisions, self.saved, stored)
            content = encode(replace(self.record, decisions=merged)).encode()
            write_atomically(self.path, content)
            self.saved, self._written = self.decisions, (content, merged)

    def _step(self, source: list[tuple[str, Decisions]], destination: list[tuple[str, Decisions]]) -> None:
        if source:
            action, decisions = source.pop()
            destination.append((action, self.decisions))
            self._adopt(decisions)

    def _adopt(self, decisions: Decisions) -> None:
        self.record = replace(self.record, decisions=decisions, decided=max(time.time(), self.record.created))
        self.save()


def open_review(document: Document, *, writable: bool = True) -> Review:
    """Return this draft's saved review, or one carried over from another draft, or an empty one."""
    if not writable and not _review_files():
        return Review(document)
    paths = tuple(str(part.path.resolve()) for part in document.parts)
    fresh = Record(document.name, paths, fingerprint_of(document), time.time())
    path = reviews_folder() / f"{fresh.fingerprint.identity}.json"
    notices: list[str] = []
    own = _load(path, notices, writable) if path.exists() else None
    if own and own.fingerprint.paragraphs != fresh.fingerprint.paragraphs:
        _set_aside(path, notices, writable)
        own = None
    if own is None and path.exists():  # whatever could not be read or moved must not be overwritten
        writable = False
        notices.append("Decisions on this draft will not be saved.")

    record = replace(own, name=fresh.name, paths=paths or own.paths) if own else fresh
    if not (own and own.has_own_decisions):
        others = (_load(other, notices, writable) for other in _review_files() if other != path)
        drafts = (other for other in others if other and is_draft_of(other, fresh))
        latest = max(drafts, key=lambda draft: (draft.decided, draft.created), default=None)
        if latest and (own is None or latest.decided > own.decided):
            record = carried_over(latest, fresh, document)
            notices += _carry_notices(latest, record)
    review = Review(document, record, path if writable else None, tuple(notices))
    review.saved = own.decisions if own else Decisions()
    return review


def reviews_folder() -> Path:
    return user_data("reviews")


def _review_files() -> list[Path]:
    return sorted(reviews_folder().glob("*.json"))


def _load(path: Path, notices: list[str], writable: bool) -> Record | None:
    try:
        return decode(path.read_bytes())
    except DamagedError:
        _set_aside(path, notices, writable)
    except NewerError:
        notices.append(f"The review {path} is from a newer release of Stylo Desktop, and was left as it is.")
    except OSError as error:
        notices.append(f"The review {path} cannot be read: {error.strerror}.")
    return None


def _set_aside(path: Path, notices: list[str], writable: bool) -> None:
    if writable:
        with suppress(OSError):
            path = path.rename(path.with_suffix(f".damaged-{time.time_ns()}"))
    notices.append(f"A saved review is damaged and was not used. It has been kept as {path}.")


def _carry_notices(earlier: Record, record: Record) -> list[str]:
    kept, lost = len(record.decisions), len(earlier.decisions) - len(record.decisions)
    notices = [f"{counted(kept, 'decision')} carried over from {earlier.name}."] if kept else []
    if lost:
        notices.append(f"{counted(lost, 'decision')} on deleted text stayed with {earlier.name}.")
    return notices
