"""Finding a document's review among those that are stored."""

from dataclasses import replace
from pathlib import Path

from stylo_desktop.analysis.wording import counted
from stylo_desktop.core.document import Document
from stylo_desktop.core.home import secure_home
from stylo_desktop.core.paths import real_path
from stylo_desktop.review.drafts import Draft, Kinship, kinship, pairs_in
from stylo_desktop.review.fingerprints import marks_of
from stylo_desktop.review.history import History
from stylo_desktop.review.old_reviews import OldReview, history_from, old_text
from stylo_desktop.review.review import Offer, Review
from stylo_desktop.review.shelf import Shelf, review_files, reviews_folder

_SAME = Kinship(True, True, True, 1, "")


def open_review(
    document: Document,
    *,
    writable: bool = True,
    accept: Offer | None = None,
    unsaved: History | None = None,
    folder: Path | None = None,
) -> Review:
    """Return the review of the document that this is surely a draft of, or else an empty one.

    One that is only likely becomes its `offer`; open it again with `accept` to take that up. `unsaved` is the history
    of a document that was open before and had no decisions, from which the voices' letters may still be kept.
    """
    secure_home()
    if not writable and not review_files(folder):
        return Review(document)
    shelf = Shelf(folder or reviews_folder(), document.password, writable)
    stored = dict(shelf.changed())
    text = Draft(document.name, tuple(str(real_path(part.path)) for part in document.parts), marks_of(document))
    has_old = any(isinstance(each, OldReview) or any(d.old_identity for d in each.drafts) for each in stored.values())
    old = old_text(document, text) if has_old else text
    text = replace(text, old_identity=old.old_identity)
    kin = _kin(stored, text, old)
    chosen = _surely(kin, stored, shelf) + [path for path in kin if accept and path == accept.path]

    histories = {path: each for path in chosen if isinstance(each := stored[path], History)}
    parts = [history.with_text(text) for history in reversed(histories.values())]
    if olds := [each for path in chosen if isinstance(each := stored[path], OldReview)]:
        parts.insert(0, history_from(olds, old, text))
    if not parts and unsaved and (near := kinship(unsaved.drafts, text, pairs_in(text))) and near.sure:
        parts = [unsaved.with_text(text)]
    known = parts[0] if parts else History().with_text(text)
    for other in parts[1:]:
        known = known[0].joined(known[1], *other)

    review = Review(document, known, shelf)
    shelf.lock()  # slow, so not left to the first decision
    seen = any(kin[path].same for path in chosen) and not accept
    review.notices = (*shelf.notices, *_notices(review, "" if seen or not chosen else kin[chosen[-1]].name))
    doubtful = [(each, path) for path, each in kin.items() if path not in chosen and _is_decided(stored[path])]
    if doubtful and not seen and not accept:
        closest, path = max(doubtful)
        review.offer = Offer(path, closest.name, closest.share)
    if writable:
        # A review that was made without the password stays for the drafts that need none.
        own = [path for path in histories if (path in shelf.sealed) == bool(shelf.password)]
        # An old review can be converted only where the text is at hand.
        _take_over(review, own, [path for path in chosen if path not in histories and kin[path].share >= 0.5])
    return review


def _kin(stored: dict[Path, History | OldReview], text: Draft, old: Draft) -> dict[Path, Kinship]:
    found, pairs, old_pairs = {}, pairs_in(text) if stored else set(), set() if old is text else pairs_in(old)
    for path, each in stored.items():
        drafts = each.drafts if isinstance(each, History) else each.history.drafts
        if same := [draft for draft in drafts if draft.old_identity and draft.old_identity == old.old_identity]:
            found[path] = _SAME._replace(name=same[0].name)
        elif kin := kinship(drafts, text, pairs) if isinstance(each, History) else kinship(drafts, old, old_pairs):
            found[path] = kin
    return found


def _surely(kin: dict[Path, Kinship], stored: dict[Path, History | OldReview], shelf: Shelf) -> list[Path]:
    """The one history of this document, and all its old reviews."""
    sure = [path for path, each in kin.items() if each.whole]
    if not sure and len(holders := [path for path, each in kin.items() if each.part]) == 1:
        sure = holders  # an excerpt that several documents hold is their boilerplate
    histories = [path for path in sure if isinstance(stored[path], History)]
    best = sorted(histories, key=lambda path: (path in shelf.sealed, kin[path]))[-1:]
    olds = {path: each for path in kin if isinstance(each := stored[path], OldReview)}
    taken = [path for path in sure if path in olds]
    for path in taken:  # the list grows, back to first drafts that the text has since drifted far from
        named = {draft.name for draft in olds[path].history.drafts[:-1]}
        taken += [
            other for other in olds if other not in taken and kin[other].name in named and kin[other].share >= 0.6
        ]
    return taken + best


def _is_decided(stored: History | OldReview) -> bool:
    return (stored if isinstance(stored, History) else stored.history).is_decided


def _take_over(review: Review, histories: list[Path], olds: list[Path]) -> None:
    """The review goes on in one of these files, or in a new one; the others go once it is safely written."""
    try:
        if histories:
            review.stored_as(histories[0], histories[0].read_bytes())
        if spare := histories[1:] + olds:
            review.save()
            for path in spare:
                path.unlink(missing_ok=True)
    except OSError as error:
        review.notices += (f"The review could not be brought up to date: {error.strerror}.",)


def _notices(review: Review, carried_from: str) -> list[str]:
    shown = review.history.keys_on(review.draft)
    kept = sum(key.table != "checks" for key in shown)
    waiting = sum(key.table != "checks" for key in review.history.entries.keys() - shown.keys())
    notices = [f"{counted(kept, 'decision')} carried over from {carried_from}."] if kept and carried_from else []
    if waiting:
        notices.append(f"Kept, but on text that is not in this draft: {counted(waiting, 'decision')}.")
    return notices
