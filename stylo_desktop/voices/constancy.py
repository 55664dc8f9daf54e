"""How firmly a document keeps to one of two ways of writing a thing. One writer does so more than a team.

Only the places where a choice is made count, so a subject that all the writers share adds little.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylo_desktop.core.arrays import Floats
from stylo_desktop.features.habits.families import CONVENTION_OPTIONS, CONVENTIONS
from stylo_desktop.features.typing_habits import TYPOGRAPHY
from stylo_desktop.features.words import FUNCTION_WORDS, GENERAL_WORDS, PHRASES
from stylo_desktop.voices.space import VoiceSpace

# "|" parts the two ways, and "/" the features of one way. Writers keep to these from one text to the next.
_WORDINGS = (
    *("for instance|for example", "moreover|furthermore", "besides|in addition", "nonetheless|nevertheless"),
    *("similarly|likewise", "lastly|finally", "firstly/secondly|first ,/second ,", "viz.|namely"),
    *("whilst|while", "till|until", "towards|toward", "amongst|among", "notwithstanding|despite"),
    *("concerning|regarding", "vs|vs.", "vs/vs.|versus", "usually|typically", "essentially|basically"),
    *("someone/anyone/everyone|somebody/anybody/everybody", "okay|ok", "proven|proved"),
)
_LONG, _SHORT = "—/— between spaces", "– between spaces"
_TYPED = "--/-- between spaces/---/--- between spaces"
_MARKS = (f"- between spaces|{_LONG}/{_SHORT}/{_TYPED}", f"{_TYPED}|{_LONG}/{_SHORT}", f"{_LONG}|{_SHORT}", "…|...")
_WORDING_WEIGHT = 2  # a house style evens out conventions and marks, but seldom these
_LEAST_USUAL = 0.15  # share of the rarer way, so that no one word decides
_REACH = 1500  # words on each side of a boundary
_SLACK = 0.25  # blocks that lean neither way, added to a side
_FIRMNESS = 0.9  # under 1, since even one writer slips
_USUAL, _SPREAD = 2.75, 2.8  # of the agreement in the training books: its median, and two standard deviations
_HALF_HEARD = 3000  # words; a short text makes few choices, which is no sign of a team


class _Choices(NamedTuple):
    ways: sparse.csr_array  # [features, 2 * choices] 1 where a feature is the first way of a choice, or the second
    usual: Floats  # [choices] the share of the first way
    weights: Floats  # [choices]


def constancy_of(space: VoiceSpace, counts: sparse.csr_array, words: Floats) -> float:
    """From the counts and lengths of a document's blocks. About -1 to 1, and 0 for a usual or a very short one."""
    ways, usual, weights = _choices_in(space)
    if len(words) < 2:
        return 0
    cases = (counts @ ways).toarray().reshape(len(words), -1, 2)
    # A block has one vote, however often it makes a choice.
    votes = np.minimum(cases.sum(-1), 1)
    leanings = (cases[..., 0] / np.maximum(cases.sum(-1), 1) - votes * usual) / np.sqrt(usual * (1 - usual))
    leanings, votes, ends = (np.cumulative_sum(each, axis=0, include_initial=True) for each in (leanings, votes, words))
    middle = np.arange(1, len(words))
    start = np.minimum(np.searchsorted(ends, ends[middle] - _REACH), middle - 1)
    stop = np.maximum(np.searchsorted(ends, ends[middle] + _REACH, "right") - 1, middle + 1)
    left = (leanings[middle] - leanings[start]) / (votes[middle] - votes[start] + _SLACK)
    right = (leanings[stop] - leanings[middle]) / (votes[stop] - votes[middle] + _SLACK)
    # For one case a side, this is the log of how much likelier the pair is from one writer than from two.
    agreement = np.log1p(_FIRMNESS * left * right).mean(axis=0) @ weights
    return float((agreement - _USUAL) / _SPREAD * ends[-1] / (ends[-1] + _HALF_HEARD))


@lru_cache(maxsize=2)
def _choices_in(space: VoiceSpace) -> _Choices:
    """Those whose two ways the space counts."""
    groups = (
        ((CONVENTIONS,), ["|".join(options) for options in CONVENTION_OPTIONS], False),
        ((TYPOGRAPHY,), _MARKS, False),
        ((FUNCTION_WORDS, GENERAL_WORDS, PHRASES), _WORDINGS, True),
    )
    columns, is_wording = [], []
    for families, choices, wording in groups:
        for choice in choices:
            ways = [space.columns_of([each.name for each in families], way.split("/")) for way in choice.split("|")]
            if all(ways):
                columns += ways
                is_wording.append(wording)
    members = np.zeros((len(space.weights), len(columns)), np.float32)
    for way, own in enumerate(columns):
        members[own, way] = 1
    first, second = (space.commonness @ members).reshape(-1, 2).T
    # Conventions and marks count as even, or a British team would seem more like one writer than an American one.
    usual = np.where(is_wording, np.clip(first / (first + second), _LEAST_USUAL, 1 - _LEAST_USUAL), 0.5)
    return _Choices(sparse.csr_array(members), usual, np.where(is_wording, _WORDING_WEIGHT, 1.0))
