"""Hold out writers, or failing that whole texts, for validation and test."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from stylo_desktop.corpus.check import FEWEST_PARAGRAPHS
from stylo_desktop.corpus.corpus import Corpus, Text

_FEWEST_HELD_OUT = 2  # writers a part: one alone has no change of writer
_WRITERS_FOR_OWN_SOURCE = 5


class Split(NamedTuple):
    training: Corpus
    validation: Corpus
    test: Corpus


def split(corpus: Corpus, validation_share: float, test_share: float) -> Split:
    """The parts depend on the corpus alone, so that models of different seeds are judged on the same data."""
    shares = (validation_share, test_share)
    paragraphs_by: Counter[str] = Counter()
    for text in corpus.texts:
        paragraphs_by[text.writer] += len(text.paragraphs)
    ample = {writer for writer, count in paragraphs_by.items() if count >= FEWEST_PARAGRAPHS}
    if len(ample) >= 4 * _FEWEST_HELD_OUT:
        part_of = _deal(ample, shares, _FEWEST_HELD_OUT) | _deal(paragraphs_by.keys() - ample, shares, 0)
        texts = [(part_of[text.writer], text) for text in corpus.texts]
    else:
        texts = _by_text(corpus.texts, shares)
    # The volumes of one work stay together, and books are dealt apart from short documents.
    names = [each.source if each.is_book else " ".join(each.paragraphs) for each in corpus.documents]
    part_of = {}
    for are_books in (False, True):
        own = {name for name, each in zip(names, corpus.documents, strict=True) if each.is_book == are_books}
        part_of |= _deal(own, shares, 2 if len(own) >= 8 else 0)
    return Split(
        *(
            Corpus(
                _in_few_sources([text for place, text in texts if place == part]),
                tuple(each for name, each in zip(names, corpus.documents, strict=True) if part_of[name] == part),
            )
            for part in range(3)
        )
    )


def _deal(names: Iterable[str], shares: tuple[float, float], fewest: int) -> dict[str, int]:
    """Give each name its part: 0 for training, 1 for validation, 2 for test."""
    order = sorted(names, key=lambda name: hashlib.sha256(name.encode(errors="replace")).digest())
    validation, test = (max(fewest, round(share * len(order))) if share else 0 for share in shares)
    return {name: 1 if at < validation else 2 if at < validation + test else 0 for at, name in enumerate(order)}


def _by_text(texts: Sequence[Text], shares: tuple[float, float]) -> list[tuple[int, Text]]:
    """Every writer is in every part, with whole texts or, where they have few, with stretches of them."""
    by_writer = defaultdict(list)
    for text in texts:
        by_writer[text.writer].append(text)
    dealt = []
    for own in by_writer.values():
        pieces = own if len(own) >= 4 else [piece for text in own for piece in _stretches(text, -(-5 // len(own)))]
        part_of = _deal(map(str, range(len(pieces))), shares, 1 if len(pieces) >= 3 else 0)
        dealt += [(part_of[str(place)], piece) for place, piece in enumerate(pieces)]
    return dealt


def _stretches(text: Text, count: int) -> list[Text]:
    size = -(-len(text.paragraphs) // count)
    return [
        replace(text, paragraphs=text.paragraphs[at : at + size], levels=text.levels[at : at + size - 1])
        for at in range(0, len(text.paragraphs), size)
    ]


def _in_few_sources(texts: Sequence[Text]) -> tuple[Text, ...]:
    """Sources with few writers in this part become one, unless others have enough."""
    writers = Counter(source for source, _ in {(text.source, text.writer) for text in texts})
    if any(count >= _WRITERS_FOR_OWN_SOURCE for count in writers.values()):
        return tuple(texts)
    return tuple(replace(text, source="") for text in texts)
