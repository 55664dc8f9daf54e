"""Group the passages between flags into voices."""

from typing import NamedTuple

import numpy as np

from stylo_desktop.core.analysis import GENRE_DIMENSIONS, Analysis
from stylo_desktop.core.arrays import Bools, Floats, Ints

_MOST_GROUPED = 200  # grouping is quadratic, so shorter passages only join the nearest voice of the longest
_USUAL_LOG_WORDS = 6
_MARGIN = 0.5  # log-odds: merging two writers misleads more than keeping one apart


class Passages(NamedTuple):
    """Runs of paragraphs between flags."""

    style: Floats  # [passages, dimensions] summed
    words: Floats  # [passages]
    place: Ints  # [passages] in the document, from 0
    opening: Floats  # [passages] the probability of the flag before each


def voice_letter(voice: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (voice_letter(voice // 26 - 1) if voice >= 26 else "") + chr(ord("A") + voice % 26)


def passages_of(style: Floats, words: Ints | Floats, probabilities: Floats, flags: Bools) -> Passages:
    starts = np.flatnonzero(np.concatenate([[True], flags]))
    lengths = np.maximum(np.add.reduceat(words, starts), 1).astype(np.float64)
    return Passages(np.add.reduceat(style, starts), lengths, np.arange(len(starts)), np.append(0, probabilities[flags]))


def pair_terms(passages: Passages) -> Floats:
    """[passages, passages, SAME_VOICE_TERMS] What the same-voice rule weighs. Likeness says more of long passages."""
    size, noise = np.log(np.minimum(passages.words, 3000)) - _USUAL_LOG_WORDS, 1 / np.minimum(passages.words, 3000)
    short, long = np.minimum.outer(size, size), np.maximum.outer(size, size)
    follows = np.subtract.outer(passages.place, passages.place) == 1
    flag = follows * passages.opening[:, None]
    terms = [np.ones_like(short), short, long, follows | follows.T, flag + flag.T]
    for means in np.split(passages.style / passages.words[:, None], [GENRE_DIMENSIONS], axis=1):
        products = means @ means.T
        squares = products.diagonal() + 1e-9
        distance = (np.add.outer(squares, squares) - 2 * products) / np.add.outer(noise, noise)
        for likeness in (products / np.sqrt(np.outer(squares, squares)), np.log1p(np.abs(distance)) - 10):
            terms += [likeness, likeness * short, likeness * long]
    return np.stack(terms, axis=-1)


def find_voices(analysis: Analysis, flags: Bools, count: int | None = None) -> Ints:
    """[rows] Voices from 0, in order of appearance. `count` sets their number, as far as the flags allow."""
    passages = passages_of(analysis.style, analysis.tokens.words, analysis.probabilities, flags)
    longest = np.sort(np.argsort(-passages.words, kind="stable")[:_MOST_GROUPED])
    odds = pair_terms(Passages._make(column[longest] for column in passages)) @ np.array(analysis.model.same_voice)
    groups = _average_linkage(odds - _MARGIN, count)
    members = groups == np.unique(groups)[:, None]
    centres = members.astype(np.float32) @ passages.style[longest]
    voices = np.argmax(passages.style @ (centres.T / (np.linalg.norm(centres, axis=1) + 1e-9)), axis=1)
    voices[longest] = members.argmax(axis=0)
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
