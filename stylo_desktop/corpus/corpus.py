"""What every corpus reader delivers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from stylo_desktop.core.document import Document, Kind, Paragraph

CO_WRITTEN = "co-written"  # a real document
MIXED = "mixed"  # passages by several writers
PATCHED = "patched"  # passages by one writer: the topic changes and the voice does not
WHOLE = "whole"  # one untouched text
_SOME_HEADING = Paragraph("Heading", Kind.HEADING, "heading")


@dataclass(frozen=True)
class Text:
    """Paragraphs by one writer."""

    source: str  # writers of one source share a genre, so only they are mixed into one document
    writer: str
    paragraphs: tuple[str, ...]


@dataclass(frozen=True)
class LabelledDocument:
    """A document in which some changes of writer are known."""

    source: str
    paragraphs: tuple[str, ...]
    changes: tuple[bool | None, ...]  # one a boundary; None where it is not known
    headings: tuple[bool, ...] = ()  # one a boundary, if known: whether a heading stands there
    # Known only of documents that were joined from single-writer texts:
    kind: str = CO_WRITTEN
    joints: tuple[bool, ...] | None = None  # one a boundary: whether another text begins
    voices: tuple[int, ...] | None = None  # one a paragraph

    def as_document(self) -> Document:
        paragraphs = []
        for text, heading_follows in zip_longest(self.paragraphs, self.headings):
            paragraphs += [Paragraph(text), *[_SOME_HEADING] * bool(heading_follows)]
        return Document(self.source, tuple(paragraphs))


@dataclass(frozen=True)
class Corpus:
    texts: tuple[Text, ...] = ()
    documents: tuple[LabelledDocument, ...] = ()
    skipped: tuple[str, ...] = ()  # a line for each file left out: its name and the reason

    @property
    def items(self) -> tuple[Text | LabelledDocument, ...]:
        return (*self.texts, *self.documents)


def combine(corpora: Iterable[Corpus]) -> Corpus:
    parts = list(corpora)
    return Corpus(
        tuple(text for part in parts for text in part.texts),
        tuple(document for part in parts for document in part.documents),
        tuple(line for part in parts for line in part.skipped),
    )


def changes_between(writers: Sequence[object]) -> tuple[bool | None, ...]:
    """Whether the writer changes at each boundary; unknown beside a paragraph whose writer is None."""
    return tuple(None if before is None or after is None else before != after for before, after in pairwise(writers))


def single_spaced(paragraphs: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(paragraph.split()) for paragraph in paragraphs)


def labels_of(stored: object, paragraphs: int) -> tuple[bool | None, ...] | None:
    """Read a JSON list of 0, 1 or null, one a boundary; return None if it is anything else."""
    if not isinstance(stored, list) or len(stored) != paragraphs - 1 or any(x not in (0, 1, None) for x in stored):
        return None
    return tuple(None if label is None else bool(label) for label in stored)
