"""The editor's own reviews as a corpus. Only judged boundaries count: an unjudged flag proves nothing."""

from itertools import islice
from pathlib import Path

from stylo_desktop.core.errors import CorpusError, StyloError
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.corpus.corpus import Corpus, LabelledDocument
from stylo_desktop.formats.reading import read
from stylo_desktop.review.drafts import carried_over, is_draft_of
from stylo_desktop.review.fingerprints import fingerprint_of
from stylo_desktop.review.record import FORMAT, Record, decode
from stylo_desktop.review.versioned import DamagedError, NewerError

_SOURCE = "reviews"


def is_reviewed(path: Path) -> bool:
    """Whether this is a saved review, or a folder of them."""
    if path.is_dir():
        return any(is_reviewed(child) for child in islice(path.glob("*.json"), 3) if child.is_file())
    if path.suffix != ".json":
        return False
    try:
        with path.open("rb") as file:
            return f'"{FORMAT}"'.encode() in file.read(40)
    except OSError:
        return False


def read_reviewed(path: Path, task: Task = SILENT) -> Corpus:
    """A review holds no text, so each document is read again from where it was last opened."""
    records, skipped = [], []
    for file in sorted(path.glob("*.json")) if path.is_dir() else [path]:
        try:
            records.append(decode(file.read_bytes()))
        except (DamagedError, NewerError, OSError):
            skipped.append(f"{file}: the review is damaged, or from a newer release")
    judged = [record for record in records if record.decisions.judged]
    if not judged:
        skipped.append(f"{path}: no seam has been confirmed, dismissed or added")
    documents: list[LabelledDocument] = []
    used: list[Record] = []
    # One draft of each document, the most judged: a second could land among the held-out documents.
    for done, record in enumerate(sorted(judged, key=lambda each: (-len(each.decisions.judged), -each.decided))):
        task.report("Reading reviewed documents", done / len(judged))
        if not any(is_draft_of(record, other) for other in used):
            try:
                documents.append(_labelled(record))
                used.append(record)
            except (StyloError, OSError) as error:
                skipped.append(str(error))
    return Corpus(documents=tuple(documents), skipped=tuple(skipped))


def _labelled(record: Record) -> LabelledDocument:
    if not record.paths:
        raise CorpusError(f"{record.name}: pasted text is not kept")
    document = read([Path(path) for path in record.paths])
    fingerprint = fingerprint_of(document)
    if fingerprint.identity != record.fingerprint.identity:
        record = carried_over(record, Record(record.name, record.paths, fingerprint, record.created), document)
    document, judged = document.with_scoring(record.decisions.scoring), record.decisions.judged
    changes = tuple(judged.get(paragraph) for paragraph in document.scored[1:])
    if all(change is None for change in changes):
        raise CorpusError(f"{record.name}: the text around every judged seam has since changed")
    paragraphs = tuple(document.paragraphs[index].text for index in document.scored)
    return LabelledDocument(_SOURCE, paragraphs, changes, document.levels)
