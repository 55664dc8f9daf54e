"""What every corpus reader delivers."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from stylo_desktop.core.analysis import CO_WRITTEN
from stylo_desktop.core.document import Document, Kind, Paragraph

# Kinds of labelled document, beside CO_WRITTEN, which is a short real one.
MANY_HANDED, ONE_HANDED = "many-handed book", "one writer's book"
COMPOSED = "composed"  # like a book, but made of single-writer texts
MIXED = "mixed"  # passages by several writers
PATCHED = "patched"  # passages by one writer: the topic changes and the voice does not
WHOLE = "whole"  # one untouched text


@dataclass(frozen=True)
class Text:
    """Paragraphs by one writer."""

    source: str  # writers of one source share a genre, so only they are mixed into one document
    writer: str
    paragraphs: tuple[str, ...]
    subject: str = ""  # texts of one source that have the same were written on one subject
    levels: tuple[int, ...] = ()  # one a boundary, if known: the level of the heading there, or 0


@dataclass(frozen=True)
class LabelledDocument:
    """A document in which some changes of writer are known."""

    source: str
    paragraphs: tuple[str, ...]
    changes: tuple[bool | None, ...]  # one a boundary; None where it is not known
    levels: tuple[int, ...] = ()  # one a boundary, if known: the level of the heading there, or 0
    kind: str = CO_WRITTEN
    joints: tuple[bool, ...] | None = None  # one a boundary of a joined document: whether another text begins
    voices: tuple[int, ...] | None = None  # one a paragraph, if known; negative where one is not

    @property
    def is_book(self) -> bool:
        return self.kind in (MANY_HANDED, ONE_HANDED)

    def as_document(self) -> Document:
        paragraphs = []
        for text, level in zip_longest(self.paragraphs, self.levels):
            paragraphs += [Paragraph(text), *[Paragraph("Heading", Kind.HEADING, "heading", level)] * bool(level)]
        return Document(self.source, tuple(paragraphs))


@dataclass(frozen=True)
class Corpus:
    texts: tuple[Text, ...] = ()
    documents: tuple[LabelledDocument, ...] = ()
    skipped: tuple[str, ...] = ()  # a line for each file left out: its name and the reason

    @property
    def items(self) -> tuple[Text | LabelledDocument, ...]:
        return (*self.texts, *self.documents)


def shelf_of(source: str) -> str:
    """A book is a source of its own, named "shelf/work" after the publisher or series that it came from."""
    return source.partition("/")[0]


def combine(corpora: Iterable[Corpus]) -> Corpus:
    parts = list(corpora)
    return Corpus(
        tuple(text for part in parts for text in part.texts),
        tuple(document for part in parts for document in part.documents),
        tuple(line for part in parts for line in part.skipped),
    )


def writer_key(name: object) -> str:
    """The same for a name in any letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


def changes_between(writers: Sequence[object]) -> tuple[bool | None, ...]:
    """Whether the writer changes at each boundary; unknown beside a paragraph whose writer is None."""
    return tuple(
        None if before is None or after is None else writer_key(before) != writer_key(after)
        for before, after in pairwise(writers)
    )


def single_spaced(paragraphs: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(paragraph.split()) for paragraph in paragraphs)


def labels_of(stored: object, paragraphs: int) -> tuple[bool | None, ...] | None:
    """Read a JSON list of 0, 1 or null, one a boundary; return None if it is anything else."""
    if not isinstance(stored, list) or len(stored) != paragraphs - 1 or any(x not in (0, 1, None) for x in stored):
        return None
    return tuple(None if label is None else bool(label) for label in stored)
