"""Find where sentences open. The tokeniser has already kept the full stops of abbreviations inside them."""

import numpy as np

from stylo_desktop.core.arrays import Bools
from stylo_desktop.text.tokenise import TokenFields

_ENDERS = frozenset({".", "!", "?", "...", "etc."})
_CLOSERS = frozenset("\"')]*")
_OPENERS = frozenset("\"'([")


def sentence_openings(split: TokenFields) -> Bools:
    """[tokens] Whether each token opens a sentence."""
    ends = np.array([spelling in _ENDERS for spelling in split.types], np.bool_)[split.ids]
    closes = np.array([spelling in _CLOSERS for spelling in split.types], np.bool_)[split.ids]
    may_open = np.array([s[0].isupper() or s[0].isdigit() or s in _OPENERS for s in split.types], np.bool_)[split.ids]
    spaced = split.starts[1:] != split.ends[:-1]
    for _ in range(2):  # a sentence may end within a quotation within brackets
        ends[1:] |= ends[:-1] & closes[1:] & ~spaced
    opens = np.zeros(len(split.ids), np.bool_)
    opens[1:] = ends[:-1] & spaced & may_open[1:]
    opens[split.offsets[split.offsets < len(opens)]] = True
    return opens
