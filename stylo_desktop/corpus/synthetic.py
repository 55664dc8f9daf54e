"""Join passages of single-writer texts into documents whose changes of writer are known."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from stylo_desktop.corpus.corpus import MIXED, PATCHED, WHOLE, LabelledDocument, Text

_KINDS = (MIXED, MIXED, MIXED, MIXED, PATCHED, WHOLE)
_LONGEST_PASSAGES = (3, 15, 15, 15, 15, 15, 15, 15, 15, 50)  # one is drawn for each document
_INTERRUPTED = 0.12  # of the mixed documents: one text, into which a few short passages were put
_AMPLE_WRITERS = 150  # a source with more weighs no more
_STAYS = 0.45  # the chance that a writer goes on with another text


class Passage(NamedTuple):
    text: int  # index into the texts
    start: int
    stop: int


def document_of(texts: Sequence[Text], kind: str, passages: Sequence[Passage]) -> LabelledDocument:
    rows = [(texts[text], start, at) for text, start, stop in passages for at in range(start, stop)]
    writers = list(dict.fromkeys(text.writer for text, _, _ in rows))
    voices = tuple(writers.index(text.writer) for text, _, _ in rows)
    return LabelledDocument(
        source=rows[0][0].source,
        paragraphs=tuple(text.paragraphs[at] for text, _, at in rows),
        changes=tuple(before != after for before, after in pairwise(voices)),
        kind=kind,
        joints=tuple(at == start for _, start, at in rows[1:]),
        voices=voices,
    )


class Joiner:
    """Draws each document from one source, or genre and period would give the changes away."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self.texts = texts
        sources: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, text in enumerate(texts):
            sources[text.source][text.writer].append(index)
        fewest = min(5, max(map(len, sources.values()), default=0))
        self.sources = [writers for writers in sources.values() if len(writers) >= max(2, fewest)]
        self.weights = [min(len(writers), _AMPLE_WRITERS) ** 0.5 for writers in self.sources]

    def draw(self, rng: random.Random) -> tuple[str, list[Passage]]:
        """Return a document's kind and passages. There must be a source with two writers."""
        while True:
            kind, writers = rng.choice(_KINDS), rng.choices(self.sources, self.weights)[0]
            if kind == WHOLE:
                passages = self._whole(writers, rng)
            elif kind == MIXED and rng.random() < _INTERRUPTED:
                passages = self._interrupted(writers, rng)
            else:
                names = self._cast(kind, writers, rng)
                passages = self._passages({name: writers[name] for name in names}, rng)
            if sum(passage.stop - passage.start for passage in passages) > 1:
                return kind, passages

    def documents(self, count: int, seed: int = 0) -> list[LabelledDocument]:
        rng = random.Random(seed)
        return [document_of(self.texts, *self.draw(rng)) for _ in range(count if self.sources else 0)]

    def _whole(self, writers: dict[str, list[int]], rng: random.Random) -> list[Passage]:
        own = [index for indices in writers.values() for index in indices]
        index = rng.choices(own, [min(len(self.texts[index].paragraphs), 20) ** 2 for index in own])[0]
        length = len(self.texts[index].paragraphs)
        start = rng.randint(0, max(0, length - 80))
        return [Passage(index, start, min(length, start + 80))]

    def _interrupted(self, writers: dict[str, list[int]], rng: random.Random) -> list[Passage]:
        host, start, stop = self._whole(writers, rng)[0]
        stop, writer = min(stop, start + 40), self.texts[host].writer
        own = [index for index in writers[writer] if index != host]
        others = [name for name in writers if name != writer]
        cuts = sorted(rng.sample(range(start + 1, stop), min(rng.randint(1, 3), (stop - start) // 4)))
        passages = []
        for before, cut in pairwise([start, *cuts]):
            guest = rng.choice(own if own and rng.random() < _STAYS else writers[rng.choice(others)])
            passages += [Passage(host, before, cut), self._passage(guest, rng.choice((1, 1, 2, 3)), rng)]
        return [*passages, Passage(host, cuts[-1] if cuts else start, stop)]

    def _passage(self, text: int, longest: int, rng: random.Random) -> Passage:
        available = len(self.texts[text].paragraphs)
        length = min(rng.randint(1, longest), available)
        start = rng.randint(0, available - length)
        return Passage(text, start, start + length)

    def _cast(self, kind: str, writers: dict[str, list[int]], rng: random.Random) -> list[str]:
        names = list(writers)
        if kind == PATCHED:
            prolific = [name for name in names if len(writers[name]) >= 3]
            return [rng.choice(prolific)] if prolific else []
        returning = [name for name in names if len(writers[name]) >= 2] or names
        wanted = min(rng.randint(2, 5), len(names))
        cast: set[str] = set()
        while len(cast) < wanted:
            cast.add(rng.choice(returning if rng.random() < 0.75 else names))
        return sorted(cast)

    def _passages(self, writers: dict[str, list[int]], rng: random.Random) -> list[Passage]:
        unused = {name: rng.sample(own, len(own)) for name, own in writers.items()}
        wanted, longest = rng.choice((2, 4, 8, 8, 8, 8, 8, 12)), rng.choice(_LONGEST_PASSAGES)
        passages: list[Passage] = []
        current = None
        while len(passages) < wanted and any(unused.values()):
            others = [name for name in unused if unused[name] and name != current]
            if current is None or (others and not (unused[current] and rng.random() < _STAYS)):
                current = rng.choice(others)
            passages.append(self._passage(unused[current].pop(), longest, rng))
        return passages
