"""Learn the voice space's projection: the few blends of features that best tell writers of one source apart.

A projection knows its own writers almost by heart. So it is learned once for each fold of the sources, without that
fold, and the networks are taught with the one that never saw the document.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch.nn.functional import normalize, softplus

from stylo_desktop.core.arrays import Floats, offsets_of, ranges, unit_rows
from stylo_desktop.core.task import Task
from stylo_desktop.corpus.corpus import Text, shelf_of
from stylo_desktop.voices.space import VoiceSpace

_FOLDS = 4
_STEPS = 700
_RATE, _DECAY, _DROPOUT = 5e-4, 0.3, 0.75
_WIDTH, _BLENDS = 128, 64  # dimensions while learning, and kept
_SOURCES_A_STEP, _WRITERS_A_SOURCE = 4, 16
_PASSAGE_WORDS = (200, 300, 500, 900)
_FEWEST_WORDS = 100  # a text
_FEWEST_WRITERS = 4  # a source


class _Text(NamedTuple):
    rows: range
    writer: str
    subject: str


class _Source:
    def __init__(self, name: str, texts: Sequence[_Text]) -> None:
        by_writer, self.by_subject = defaultdict(list), defaultdict[str, list[_Text]](list)
        for text in texts:
            by_writer[text.writer].append(text)
            self.by_subject[text.subject].append(text)
        self.shelf, self.writers = shelf_of(name), list(by_writer.values())
        self.returning = [own for own in self.writers if len(own) > 1]

    def draw(self, rng: random.Random) -> list[_Text]:
        """Two texts each of some writers, and others beside them: on the same subject, where there are any."""
        chosen = rng.sample(self.returning, min(_WRITERS_A_SOURCE, len(self.returning)))
        texts = [text for own in chosen for text in rng.sample(own, 2)]
        for text in texts[::2]:
            rivals = [each for each in self.by_subject[text.subject] if text.subject and each.writer != text.writer]
            texts += rng.sample(rivals, min(1, len(rivals)))
        return texts + [rng.choice(rng.choice(self.writers)) for _ in range(3 * _WRITERS_A_SOURCE - len(texts))]


class _Passages:
    """Draws passages of the corpus as vectors."""

    def __init__(self, space: VoiceSpace, counts: sparse.csr_array, words: Floats) -> None:
        self.space, self.counts, self.before = space, counts, offsets_of(words.astype(np.int64))

    def words_in(self, rows: range) -> int:
        return int(self.before[rows.stop] - self.before[rows.start])

    def draw(self, texts: Sequence[_Text], rng: random.Random) -> Floats:
        """[texts, features] One from each, in units of the root of a word."""
        starts, stops = np.array([self._rows(text.rows, rng) for text in texts]).T
        rows, sizes = ranges(starts, stops - starts), stops - starts
        members = (np.ones(len(rows), np.float32), rows.astype(np.int32), offsets_of(sizes).astype(np.int32))
        counts = sparse.csr_array(members, shape=(len(texts), self.counts.shape[0])) @ self.counts
        words = (self.before[stops] - self.before[starts]).astype(np.float32)
        vectors: Floats = self.space.centred(counts, words) / np.sqrt(words)[:, None]
        return vectors

    def _rows(self, rows: range, rng: random.Random) -> tuple[int, int]:
        wanted = rng.choice(_PASSAGE_WORDS)
        latest = int(self.before.searchsorted(self.before[rows.stop] - wanted))
        start = rng.randint(rows.start, min(max(rows.start, latest), rows.stop - 1))
        return start, min(rows.stop, int(self.before.searchsorted(self.before[start] + wanted)))


def with_projection(
    space: VoiceSpace, texts: Sequence[Text], counts: sparse.csr_array, words: Floats, task: Task
) -> tuple[VoiceSpace, dict[str, VoiceSpace]]:
    """The space with its projection; and, by shelf, one whose projection never saw that shelf.

    The rows of `counts` and `words` start with the texts' paragraphs. With too few shelves, nothing is learned.
    """
    passages, by_source = _Passages(space, counts, words), defaultdict(list)
    for text, start in zip(texts, offsets_of(np.array([len(each.paragraphs) for each in texts])), strict=False):
        if passages.words_in(rows := range(start, start + len(text.paragraphs))) >= _FEWEST_WORDS:
            by_source[text.source].append(_Text(rows, text.writer, text.subject))
    sources = [_Source(*each) for each in by_source.items()]
    sources = [each for each in sources if each.returning and len(each.writers) >= _FEWEST_WRITERS]
    shelves = list(dict.fromkeys(each.shelf for each in sorted(sources, key=lambda each: -len(each.returning))))
    if len(shelves) < _FOLDS:
        return space, {}
    folds, learned = [shelves[fold::_FOLDS] for fold in range(_FOLDS)], []
    for done, fold in enumerate(folds):
        taught = [each for each in sources if each.shelf not in fold]
        learned.append(_learn(passages, taught, done, task.part(done / _FOLDS, (done + 1) / _FOLDS)))
    rng = random.Random(0)
    sample = passages.draw([text for each in sources for text in each.draw(rng)], rng)
    unseen = [_projected(space, each, sample) for each in learned]
    whole = _projected(space, np.vstack(learned), sample)
    return whole, {shelf: own for fold, own in zip(folds, unseen, strict=True) for shelf in fold}


def _learn(passages: _Passages, sources: Sequence[_Source], seed: int, task: Task) -> Floats:
    """[_WIDTH, features] Two texts of one writer should lie closer than either does to the others of their source."""
    rng, noise, space = random.Random(seed), torch.Generator().manual_seed(seed), passages.space
    weights = torch.randn(_WIDTH, len(space.weights), generator=noise) * (3 * len(space.weights)) ** -0.5
    sharpness = torch.tensor(10.0, requires_grad=True)
    groups = [{"params": [weights.requires_grad_()], "weight_decay": _DECAY}, {"params": [sharpness], "lr": 0.05}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0, fused=True)
    for step in range(_STEPS):
        task.report("Learning what tells writers apart", step / _STEPS)
        chosen = rng.choices(sources, [len(each.returning) ** 0.7 for each in sources], k=_SOURCES_A_STEP)
        texts = [text for source in chosen for text in source.draw(rng)]
        vectors = torch.from_numpy(unit_rows(space.without_genre(passages.draw(texts, rng)) * space.scales))
        vectors *= torch.rand(vectors.shape, generator=noise) > _DROPOUT
        points = normalize(vectors @ weights.T).view(len(chosen), -1, _WIDTH)  # [sources, texts, _WIDTH]
        likeness = sharpness * points @ points.mT
        same_writer, same_text = (
            torch.from_numpy(keys[:, :, None] == keys[:, None])
            for keys in np.array([(text.writer, text.rows.start) for text in texts]).T.reshape(2, len(chosen), -1)
        )
        others = likeness.masked_fill(same_writer, -1e4).logsumexp(-1, keepdim=True)
        optimiser.param_groups[0]["lr"] = _RATE * min(1, 2 * (1 - step / _STEPS))
        optimiser.zero_grad()
        torch.autograd.backward(softplus(others - likeness)[same_writer & ~same_text].mean())
        optimiser.step()
    learned: Floats = weights.detach().numpy()
    return learned


def _projected(space: VoiceSpace, learned: Floats, sample: Floats) -> VoiceSpace:
    """Keep the main directions, scaled so that a usual passage's squared length is its number of words."""
    main = np.linalg.eigh(learned @ learned.T)[1][:, -_BLENDS:]
    projection = space.without_genre(main.T @ learned * space.scales)
    projection /= np.sqrt(np.square(sample @ projection.T).sum(axis=1).mean())
    # Stored in half precision, so rounded now.
    return replace(space, projection=projection.astype(np.float16).astype(np.float32))
