"""JSON Lines, plain or gzipped: `paragraphs` with one `author`, `authors` (one a paragraph) or `changes`."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from stylo_desktop.core.errors import CorpusError
from stylo_desktop.corpus.corpus import (
    Corpus,
    LabelledDocument,
    Text,
    changes_between,
    combine,
    labels_of,
    single_spaced,
)


def is_json_lines(path: Path) -> bool:
    return path.name.lower().endswith((".jsonl", ".jsonl.gz", ".ndjson"))


def read_json_lines(path: Path) -> Corpus:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            return combine(_record(line, path, number) for number, line in enumerate(lines, 1) if line.strip())
    except (UnicodeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise CorpusError(f"{path}: damaged, or not saved as UTF-8") from error


def _record(line: str, path: Path, number: int) -> Corpus:
    try:
        record: Any = json.loads(line)
    except (ValueError, RecursionError):
        return Corpus(skipped=(f"{path}, line {number}: not JSON",))
    match record:
        case {"paragraphs": [_, *_] as paragraphs} if all(isinstance(each, str) for each in paragraphs):
            source, writers, count = str(record.get("source", "")), record.get("authors"), len(paragraphs)
            by_writer = isinstance(writers, list) and len(writers) == count
            changes = changes_between(record["authors"]) if by_writer else labels_of(record.get("changes"), count)
            if changes is not None:
                headings = tuple(map(bool, (labels_of(record.get("after_heading"), count + 1) or ())[1:]))
                return Corpus(documents=(LabelledDocument(source, single_spaced(paragraphs), changes, headings),))
            if record.get("author") is not None:
                return Corpus(texts=(Text(source, str(record["author"]), single_spaced(paragraphs)),))
    return Corpus(skipped=(f'{path}, line {number}: needs "paragraphs", with "author", "authors" or "changes"',))
