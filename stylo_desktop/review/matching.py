"""Finding the paragraphs of one draft in another, through edits and moves."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from operator import eq

from stylo_desktop.review.fingerprints import Marks, is_long, pairs_of, samples_of

_LEAST_LIKENESS = 0.25
_COMMON = 12  # paragraphs; what more of them share says little, and would make matching quadratic


def match_paragraphs(old: Marks, new: Marks) -> dict[int, int]:
    """Return where each old paragraph now is. One that was deleted, or replaced by other words, is absent."""
    moved: dict[int, int] = {}
    old_places, new_places = _places(old), _places(new)
    for mark, places in old_places.items():
        if len(places) == 1 == len(new_places.get(mark, ())):
            moved[places[0]] = new_places[mark][0]
    _extend_runs(old, new, moved, lambda one, other: is_long(one) and one == other)
    taken = set(moved.values())
    for mark, places in old_places.items():  # repeated paragraphs with no known neighbour, in order
        free = (place for place in new_places.get(mark, ()) if place not in taken)
        moved.update(zip([place for place in places if place not in moved], free, strict=False))
    _match_edited(old, new, moved)
    _extend_runs(old, new, moved, eq)
    _extend_runs(old, new, moved, _could_be)
    _match_short(old, new, moved)
    return moved


def shared_samples(one: str, other: str) -> int:
    return len(one.partition(":")[2]) // 3 if one == other else len(set(samples_of(one)) & set(samples_of(other)))


def _places(marks: Marks) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, mark in enumerate(marks):
        if is_long(mark):
            places[mark].append(place)
    return places


def _could_be(one: str, other: str) -> bool:
    """Enough for two paragraphs that stand in the same place."""
    return one == other or shared_samples(one, other) > min(len(samples_of(one)), len(samples_of(other))) // 6


def _extend_runs(old: Marks, new: Marks, moved: dict[int, int], alike: Callable[[str, str], bool]) -> None:
    """A paragraph goes with its neighbour: first with the next one, as a heading does."""
    taken = set(moved.values())
    for step in (-1, 1):
        for place in range(len(old))[::step]:
            if place not in moved and place - step in moved:
                to = moved[place - step] + step
                if 0 <= to < len(new) and to not in taken and alike(old[place], new[to]):
                    moved[place] = to
                    taken.add(to)


def _match_edited(old: Marks, new: Marks, moved: dict[int, int]) -> None:
    taken = set(moved.values())
    holders = defaultdict(list)
    for to, mark in enumerate(new):
        for clue in () if to in taken else (*pairs_of(mark), *samples_of(mark)):
            holders[clue].append(to)
    found = []
    for place, mark in enumerate(old):
        if place in moved:
            continue
        own = samples_of(mark)
        sharers = (holders.get(clue, ()) for clue in (*pairs_of(mark), *own))
        for to in {to for few in sharers if len(few) <= _COMMON for to in few}:
            theirs = set(samples_of(new[to]))
            shared = len(theirs.intersection(own))
            if shared >= max(3, _LEAST_LIKENESS * min(len(own), len(theirs))):
                opens_alike = not theirs.isdisjoint(own[:2])  # the first half of a split paragraph keeps its seam
                found.append((-2 * shared / (len(own) + len(theirs)) - opens_alike / 2, abs(to - place), place, to))
    for *_, place, to in sorted(found):
        if place not in moved and to not in taken:
            moved[place] = to
            taken.add(to)


def _match_short(old: Marks, new: Marks, moved: dict[int, int]) -> None:
    """A short paragraph that was changed is known by its place between the same neighbours."""
    taken = set(moved.values())
    known = [(-1, -1), *sorted(moved.items()), (len(old), len(new))]
    for (start, new_start), (stop, new_stop) in pairwise(known):
        if stop - start == new_stop - new_start and taken.isdisjoint(gap := range(new_start + 1, new_stop)):
            pairs = list(zip(range(start + 1, stop), gap, strict=True))
            if all(_could_be(old[a], new[b]) or not (is_long(old[a]) or is_long(new[b])) for a, b in pairs):
                moved.update(pairs)
