"""What sets each group of texts apart, in plain words."""

import numpy as np

from stylo_desktop.analysis import wording
from stylo_desktop.analysis.differences import Comparison, strongest
from stylo_desktop.core.arrays import Ints
from stylo_desktop.features.habits.counts import Tally

_MOST_TRAITS = 4


def traits_of(habits: Tally, groups: Ints) -> tuple[tuple[str, ...], ...]:
    """A trait must part a group from every other; or one group's quirk would be named, reversed, for all the rest."""
    members = np.eye(groups.max() + 1)[groups].T
    if len(members) == 1:
        return (("The texts fall into no clear groups.",),)
    by_group, traits = Tally(members @ habits.hits, members @ habits.bases), []
    for number in range(len(members)):
        own, others = by_group[number], by_group[np.delete(np.arange(len(members)), number)]
        overall, each = Comparison(own, rest := others.total()), Comparison(own, others)
        extreme = (each.direction == overall.direction).all(axis=0)
        columns = strongest((overall.strengths() > 0) * extreme * (1 + each.surprise.min(axis=0)), _MOST_TRAITS)
        found = tuple(wording.trait(column, own, rest, "in the others") for column in columns)
        traits.append(found or ("No single habit sets this group apart.",))
    return tuple(traits)
