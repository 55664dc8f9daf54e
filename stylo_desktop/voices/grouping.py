"""Group the passages between flags into voices."""

from typing import NamedTuple

import numpy as np

from stylo_desktop.core.analysis import Analysis
from stylo_desktop.core.arrays import Bools, Floats, Ints, offsets_of, summing, unit_rows
from stylo_desktop.voices.space import OWN_DIMENSIONS

UNKNOWN_WRITER = -1
MOST_GROUPED = 200  # grouping is quadratic, so shorter passages only join the nearest voice of the longest
_JOINED_AT_ONCE = 512  # passages; fresh memory for them all would cost more than the sums
_FEWEST_WORDS = 80  # nor can a passage shorter than this, beside far longer ones, make a voice
_USUAL_LOG_WORDS = 6.5
_HALF_SIGNAL_WORDS = 700  # words at which a passage's vector is half signal
_MARGIN = 0.3  # log-odds: merging two writers misleads more than keeping one apart
_FIRM_FLAG = 0.6  # the two sides of a flag this likely are two voices, unless the editor asks for fewer
_UNLIKELY, _CERTAIN = -1e4, 1e9  # log-odds that no average can outweigh


class Passages(NamedTuple):
    """Runs of paragraphs between flags."""

    halves: Floats  # [passages, 2, dimensions] the summed style of each one's first half and of its second
    words: Floats  # [passages, 2]
    place: Ints  # [passages] in the document, from 0
    opening: Floats  # [passages] the probability of the flag before each


def voice_letter(voice: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (voice_letter(voice // 26 - 1) if voice >= 26 else "") + chr(ord("A") + voice % 26)


def passages_of(style: Floats, words: Ints | Floats, probabilities: Floats, flags: Bools, chosen: Ints) -> Passages:
    """The chosen passages, by number. A row of no `words` counts for nothing."""
    number, before = offsets_of(flags), offsets_of(words.astype(np.int64))
    edges = before[np.flatnonzero(np.concatenate([[True], flags, [True]]))]
    is_second = before[:-1] + before[1:] > (edges[:-1] + edges[1:])[number]
    slot = np.full(number[-1] + 1, -1)
    slot[chosen] = np.arange(len(chosen))
    members = summing(np.where(words > 0, 2 * slot[number] + is_second, -1), 2 * len(chosen))
    halves, lengths = (members @ style).reshape(len(chosen), 2, -1), (members @ words).reshape(-1, 2)
    return Passages(halves, lengths, chosen, np.append(0, probabilities[flags])[chosen])


def pair_terms(passages: Passages) -> Floats:
    """[passages, passages, SAME_VOICE_TERMS] What the same-voice rule weighs.

    Two passages' likeness is read against their likeness to the others, and against how like itself a passage is.
    """
    count, words = len(passages.place), np.maximum(passages.words.sum(axis=1), 10)
    signal, unit = np.sqrt(words / (words + _HALF_SIGNAL_WORDS)), unit_rows(passages.halves.sum(axis=1))
    trust, apart = np.outer(signal, signal), ~np.eye(count, dtype=np.bool_)
    cosines = unit @ unit.T
    # Each of these is a cosine as it would be between long texts, drawn towards the document's own.
    usual = (cosines * trust)[apart].sum() / ((trust**2)[apart].sum() + 0.01)
    own = ((cosines * trust * apart).sum(axis=1) + 0.3 * usual) / ((trust**2 * apart).sum(axis=1) + 0.3)
    half_trust = np.sqrt(passages.words / (passages.words + _HALF_SIGNAL_WORDS)).prod(axis=1)
    halves = unit_rows(passages.halves).prod(axis=1).sum(axis=1)
    usual_within = (halves @ half_trust + 0.02) / (half_trust @ half_trust + 0.05)
    within = (halves * half_trust + 0.3 * usual_within) / (half_trust**2 + 0.3)

    size = np.log(np.minimum(words, 5000)) - _USUAL_LOG_WORDS
    short, long = np.minimum.outer(size, size), np.maximum.outer(size, size)
    follows = np.subtract.outer(passages.place, passages.place) == 1
    flag = follows * passages.opening[:, None]
    terms = [
        np.ones_like(short),
        short,
        long,
        np.full_like(short, np.log(count / 6)),
        follows | follows.T,
        flag + flag.T,
    ]
    against = (cosines, trust * (np.add.outer(own, own) - usual), trust * np.add.outer(within, within) / 2)
    for likeness in (*against, trust * usual):
        terms += [10 * likeness, 10 * likeness * short]
    return np.stack(terms, axis=-1)


def find_voices(analysis: Analysis, flags: Bools, count: int | None = None, writers: Ints | None = None) -> Ints:
    """[rows] Voices from 0, in order of appearance. `count` sets their number, as far as the flags allow.

    `writers` numbers the rows' known writers, or has UNKNOWN_WRITER; a passage must not hold two.
    """
    number, words = offsets_of(flags), analysis.tokens.lengths * analysis.prose
    starts = np.flatnonzero(np.append(True, flags))
    known = np.full(len(starts), UNKNOWN_WRITER) if writers is None else np.maximum.reduceat(writers, starts)
    lengths = np.add.reduceat(words, starts)
    named, first = np.unique(known, return_index=True)
    longest = np.argsort(-lengths, kind="stable")[:MOST_GROUPED]
    if count is None:
        longest = longest[lengths[longest] >= min(_FEWEST_WORDS, lengths.max() / 5)]
    longest = np.union1d(longest, first[named != UNKNOWN_WRITER])
    passages = passages_of(analysis.style, words, analysis.probabilities, flags, longest)
    odds = pair_terms(passages) @ np.array(analysis.model.same_voice) - _MARGIN
    firm = np.flatnonzero((np.diff(longest) == 1) & (passages.opening[1:] >= _FIRM_FLAG))
    odds[firm, firm + 1] = odds[firm + 1, firm] = odds[firm, firm + 1] + _UNLIKELY
    groups = np.unique(_average_linkage(odds, known[longest], count), return_inverse=True)[1]

    voices = np.zeros(len(starts), np.int64)
    if len(longest) < len(starts):
        # By the weightiest features alone, or each decision on a long document would stall the window.
        centres = unit_rows(summing(groups) @ passages.halves[..., :OWN_DIMENSIONS].sum(axis=1))
        for start in range(0, len(starts), _JOINED_AT_ONCE):
            rows = slice(*np.searchsorted(number, [start, start + _JOINED_AT_ONCE]))
            styles = summing(number[rows] - start) @ analysis.style[rows, :OWN_DIMENSIONS]
            voices[start : start + _JOINED_AT_ONCE] = (styles @ centres.T).argmax(axis=1)
    voices[longest] = groups
    voices = np.where(known == UNKNOWN_WRITER, voices, voices[first[np.searchsorted(named, known)]])
    return in_order_of_appearance(voices)[number]


def in_order_of_appearance(voices: Ints) -> Ints:
    _, first, inverse = np.unique(voices, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def _average_linkage(odds: Floats, known: Ints, count: int | None) -> Ints:
    """Merge the likeliest pair of groups until `count` are left or, without it, no pair is likely one voice.

    Passages of one known writer merge first, and those of two never. Importing SciPy's linkage would stall the window.
    """
    odds, groups, sizes = odds.astype(np.float64), np.arange(len(odds)), np.ones(len(odds))
    both_known = np.outer(known != UNKNOWN_WRITER, known != UNKNOWN_WRITER)
    odds[both_known] = np.where(known[:, None] == known, _CERTAIN, -np.inf)[both_known]
    np.fill_diagonal(odds, -np.inf)
    for left in range(len(odds), 1, -1):
        kept, gone = divmod(int(odds.argmax()), len(odds))
        wanted = odds[kept, gone] >= 0 if count is None else left > count and odds[kept, gone] > -np.inf
        if not wanted and odds[kept, gone] < _CERTAIN / 2:
            break
        odds[kept] = odds[:, kept] = np.average(odds[[kept, gone]], axis=0, weights=sizes[[kept, gone]])
        odds[gone] = odds[:, gone] = -np.inf
        sizes[kept] += sizes[gone]
        groups[groups == gone] = kept
    return groups
