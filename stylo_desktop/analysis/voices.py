"""Group the passages between flags into voices."""

import numpy as np

from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Bools, Floats, Ints

_MOST_GROUPED = 200  # grouping is quadratic, so shorter passages only join the voices of the longest
_USUAL_LOG_WORDS = 6


def voice_letter(voice: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (voice_letter(voice // 26 - 1) if voice >= 26 else "") + chr(ord("A") + voice % 26)


def pooled_passages(style: Floats, words: Ints | Floats, flags: Bools) -> tuple[Floats, Floats]:
    """The unit style vector and the length in words of each passage between flags."""
    starts = np.flatnonzero(np.concatenate([[True], flags]))
    vectors = np.add.reduceat(style, starts)
    lengths = np.maximum(np.add.reduceat(words, starts), 1).astype(np.float32)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9), lengths


def pair_terms(vectors: Floats, lengths: Floats, others: Ints) -> list[Floats]:
    """What the same-voice rule weighs, each [passages, others]: a cosine says more of long passages."""
    cosine, size = vectors @ vectors[others].T, np.log(np.minimum(lengths, 3000)) - _USUAL_LOG_WORDS
    short, long = np.minimum(size[:, None], size[others]), np.maximum(size[:, None], size[others])
    neighbours = (np.abs(np.arange(len(size))[:, None] - others) == 1).astype(np.float32)
    return [np.ones_like(cosine), short, long, cosine, cosine * short, cosine * long, neighbours]


def find_voices(analysis: Analysis, flags: Bools, count: int | None = None) -> Ints:
    """[rows] Voices from 0, in order of appearance. `count` sets their number, as far as the flags allow."""
    vectors, lengths = pooled_passages(analysis.style, analysis.tokens.words, flags)
    longest = np.sort(np.argsort(-lengths, kind="stable")[:_MOST_GROUPED])
    terms = pair_terms(vectors, lengths, longest)
    odds = np.sum([weight * term for weight, term in zip(analysis.model.same_voice, terms, strict=True)], axis=0)
    groups = _average_linkage(odds[longest], count)
    members = groups[:, None] == np.unique(groups)
    voices = np.argmax(odds @ (members / members.sum(axis=0)).astype(np.float32), axis=1)
    voices[longest] = members.argmax(axis=1)
    first_seen = np.unique(voices, return_index=True)[1]
    by_row: Ints = np.argsort(np.argsort(first_seen))[voices][np.concatenate([[0], np.cumsum(flags)])]
    return by_row


def _average_linkage(odds: Floats, count: int | None) -> Ints:
    """Merge the likeliest pair of groups until `count` are left or, without it, no pair is likely one voice.

    SciPy's linkage would do, but importing it stalls the window.
    """
    odds, groups, sizes = odds.astype(np.float64), np.arange(len(odds)), np.ones(len(odds))
    np.fill_diagonal(odds, -np.inf)
    for _ in range(len(odds) - (count or 1)):
        kept, gone = divmod(int(odds.argmax()), len(odds))
        if count is None and odds[kept, gone] < 0:
            break
        odds[kept] = odds[:, kept] = np.average(odds[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        odds[gone] = odds[:, gone] = -np.inf
        sizes[kept] += sizes[gone]
        groups[groups == gone] = kept
    return groups
