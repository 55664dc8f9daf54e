"""The names of features, and finding them among those that a model knows."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from stylo_desktop.core.arrays import Ints


class PairNames(Sequence[str]):
    """Pairs of symbols, spelt out only when read: a text has nearly as many pairs as words."""

    def __init__(self, symbols: Sequence[str], firsts: Ints, seconds: Ints) -> None:
        self.symbols, self.firsts, self.seconds = symbols, firsts, seconds

    @cached_property
    def _spelt(self) -> list[str]:
        return spelt_out(self.symbols, (self.firsts, self.seconds))

    def __len__(self) -> int:
        return len(self.firsts)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice) or "_spelt" in vars(self):
            return self._spelt[place]
        return spelt_out(self.symbols, (self.firsts[[place]], self.seconds[[place]]))[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._spelt)


def spelt_out(symbols: Sequence[str], columns: Sequence[Ints]) -> list[str]:
    return list(map(" ".join, zip(*(map(symbols.__getitem__, column.tolist()) for column in columns), strict=True)))


class NameIndex:
    def __init__(self, known: Sequence[str]) -> None:
        self.known = known

    def places_of(self, names: Sequence[str]) -> Ints:
        """[names] Each one's place among the known, or -1."""
        if not isinstance(names, PairNames):
            return _looked_up(names, self._places)
        numbers, keys, places = self._pairs
        own = _looked_up(names.symbols, numbers).astype(np.int64) + 1  # 0 is no known symbol's
        wanted = own[names.firsts] * (len(numbers) + 1) + own[names.seconds]
        found = np.searchsorted(keys, wanted)
        return np.where(keys[found] == wanted, places[found], -1)

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.known, range(len(self.known)), strict=True))

    @cached_property
    def _pairs(self) -> tuple[dict[str, int], Ints, Ints]:
        """The symbols' numbers; the pairs' keys, sorted and closed by one above all; and their places."""
        halves = [half for name in self.known for half in name.partition(" ")[::2]]
        numbers = {symbol: number for number, symbol in enumerate(dict.fromkeys(halves))}
        own = _looked_up(halves, numbers).astype(np.int64) + 1
        keys = np.append(own[::2] * (len(numbers) + 1) + own[1::2], (len(numbers) + 1) ** 2)
        order = np.argsort(keys).astype(np.int32)
        return numbers, keys[order], order


def _looked_up(names: Sequence[str], numbers: dict[str, int]) -> Ints:
    return np.fromiter(map(numbers.get, names, repeat(-1)), np.int32, len(names))
