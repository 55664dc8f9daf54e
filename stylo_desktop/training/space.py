"""Fit the voice space. Every step has a closed form, as weights learned by gradient did no better."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylo_desktop.core.arrays import Floats, Ints, offsets_of, ranges, summing
from stylo_desktop.corpus.corpus import Text
from stylo_desktop.features.family import Table
from stylo_desktop.voices.space import VoiceSpace, length_terms

SHARES = {  # of each family in a voice, chosen on pairs of chapters
    "function_words": 0.17,
    "phrases": 0.25,
    "frames": 0.19,
    "endings": 0.10,
    "habits": 0.07,
    "openers": 0.06,
    "general_words": 0.05,
    "tags": 0.03,
    "shapes": 0.05,
    "punctuation": 0.02,
    "conventions": 0.01,
    # The network still hears these two, which say more of how a text was typed and of its genre.
    "typography": 0.0,
    "sentence_lengths": 0.0,
}
_FEWEST_RETURNING_WRITERS = 300  # with fewer who have two texts, the bundled space serves better
_MOST_FEATURES = 2000  # a family; nothing rare can then bind two passages
_FEWEST_BLOCKS = 20  # that use a feature
_BLOCKS_A_TEXT = 7
_BLOCK_WORDS = (1, 120, 250, 250, 250, 350, 350, 1100)
_LARGEST_SUBJECT = 15  # texts; with more it is only a category
_GENRES = 8
_GENRE_SHARE = 0.7  # taken off


@dataclass(frozen=True)
class _Sample:
    """Blocks drawn from the texts. All but `members` is [blocks]; groups are numbered from 0."""

    members: sparse.csr_array  # [blocks, paragraphs]
    words: Floats
    weights: Floats
    source: Ints
    writer: Ints
    subject: Ints
    text: Ints


def is_ample(texts: Sequence[Text]) -> bool:
    """Whether these texts can teach a space of their own."""
    by_writer = Counter((text.source, text.writer) for text in texts)
    return sum(count > 1 for count in by_writer.values()) >= _FEWEST_RETURNING_WRITERS


def fit_space(texts: Sequence[Text], tables: Mapping[str, Table], words: Floats) -> VoiceSpace:
    """The rows of `tables` and `words` start with the texts' paragraphs, in order."""
    sample = _draw_blocks(texts, words)
    fitted = [_fit_family(tables[family], sample) for family in SHARES]
    names, weights, means, genres, energies = zip(*fitted, strict=True)
    # Stored in half precision, so rounded now: the space must be the same before and after saving.
    weight, mean, genre = (np.hstack(part).astype(np.float16).astype(np.float32) for part in (weights, means, genres))
    shares = np.array(list(SHARES.values()), np.float32)
    return VoiceSpace(
        dict(zip(SHARES, names, strict=True)), weight, mean, genre, np.array(energies, np.float32), shares
    )


def _draw_blocks(texts: Sequence[Text], words: Floats) -> _Sample:
    rng, blocks = random.Random(0), []
    edges = offsets_of(np.array([len(text.paragraphs) for text in texts])).tolist()
    for index in range(len(texts)):
        own, start, taken, wanted = [], edges[index], 0, rng.choice(_BLOCK_WORDS)
        for row in range(edges[index], edges[index + 1]):
            taken += words[row]
            if taken >= wanted or row + 1 == edges[index + 1]:
                own.append((index, start, row + 1 - start))
                start, taken, wanted = row + 1, 0, rng.choice(_BLOCK_WORDS)
        blocks += rng.sample(own, min(len(own), _BLOCKS_A_TEXT))
    text, starts, lengths = np.array(blocks).T
    block_of = np.full(len(words), -1)
    block_of[ranges(starts, lengths)] = np.repeat(np.arange(len(text)), lengths)
    members = summing(block_of)

    def numbered(keys: list[str]) -> Ints:
        numbers: Ints = np.unique(keys, return_inverse=True)[1][text]
        return numbers

    source = numbered([each.source for each in texts])
    writer = numbered([f"{each.source}\n{each.writer}" for each in texts])
    subjects = [f"{each.source}\n{each.subject}" if each.subject else str(n) for n, each in enumerate(texts)]
    sizes = Counter(subjects)
    subject = numbered([key if sizes[key] <= _LARGEST_SUBJECT else str(n) for n, key in enumerate(subjects)])
    lengths = np.maximum(members @ words, 1)
    # A large source weighs more than a small one, but not in proportion; and a very short block says little.
    weights = np.bincount(source)[source] ** -0.6 * np.minimum(lengths / 150, 1)
    return _Sample(members, lengths, weights / weights.sum(), source, writer, subject, text)


def _fit_family(table: Table, sample: _Sample) -> tuple[list[str], Floats, Floats, Floats, float]:
    counts = sample.members @ table.totals
    # The root of each source's rate, so that a feature of many sources comes before one source's favourite.
    rates = sparse.diags_array(1 / np.bincount(sample.source, sample.words)) @ summing(sample.source) @ counts
    spread = rates.sqrt().sum(axis=0) * (counts.sign().sum(axis=0) >= _FEWEST_BLOCKS)
    kept = np.argsort(-spread, kind="stable")[: max(1, min(_MOST_FEATURES, np.count_nonzero(spread)))]
    residuals, terms = counts[:, kept].sqrt().toarray(), length_terms(sample.words)
    weighted = (terms.T * sample.weights).astype(np.float32)
    means = np.linalg.solve(weighted @ terms + 1e-4 * np.eye(terms.shape[1]), weighted @ residuals).astype(np.float32)
    residuals -= terms @ means

    size = np.sqrt(sample.words, dtype=np.float32)  # a habit shows in a block's roots about in this proportion
    genres = (
        summing(sample.source, weights=size / np.bincount(sample.source, sample.words)[sample.source])
    ) @ residuals
    residuals -= size[:, None] * genres[sample.source]
    variance = np.einsum("b,bf,bf->f", sample.weights.astype(np.float32), residuals, residuals) + 1e-6
    usual_words = sample.weights @ sample.words
    by_writer, by_subject = (
        usual_words * _covariance_between_texts(residuals, size, sample, group) / variance
        for group in (sample.writer, sample.subject)
    )
    by_subject = np.maximum(by_subject, 0)
    weights = variance**-0.5 * np.sqrt(np.maximum(by_writer - by_subject, 0) + 0.001) / (1 + 10 * by_subject)

    directions = np.zeros((_GENRES, len(kept)))
    wanted = min(_GENRES, max(2, len(kept) // 8), len(kept) - 1, len(genres) // 3)
    directions[:wanted] = np.linalg.svd((genres - genres.mean(axis=0)) * weights, full_matrices=False)[2][:wanted]
    energy = float(variance @ weights**2 / usual_words)
    return [table.names[each] for each in kept], weights, means * weights, directions * _GENRE_SHARE**0.5, energy


def _covariance_between_texts(residuals: Floats, size: Floats, sample: _Sample, group: Ints) -> Floats:
    """[features] Per word, over pairs of blocks from different texts of one group. 0 if there is no such pair."""
    share = 1 / np.bincount(sample.text)[sample.text]
    weights = np.sqrt(sample.weights * share / np.bincount(group, share)[group])

    def over_pairs(values: Floats) -> Floats:
        whole, own = (np.square(summing(each, weights=weights) @ values).sum(axis=0) for each in (group, sample.text))
        return np.asarray(whole - own)

    pairs = float(over_pairs(size[:, None])[0])
    return over_pairs(residuals) / pairs if pairs > 1e-2 else np.zeros(residuals.shape[1])
