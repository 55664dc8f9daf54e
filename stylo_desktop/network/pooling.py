"""Compare the passages on the two sides of every boundary, from the cosines of near paragraphs alone.

A passage is a weighted sum of paragraph vectors, so its dot products are quadratic forms in those cosines.
Boundaries are taken a tile at a time, which makes the forms a few matrix products at a cost linear in the document.
"""

import torch
from torch import Tensor
from torch.nn.functional import pad

STATISTICS = 6  # a channel and pair of passages
_TILE = 12
_SLACK = 0.1  # keeps ratios finite where a passage shows nothing in a channel


def windows(values: Tensor, reach: int, fill: float = 0) -> Tensor:
    """[paragraphs] to [boundaries, 2 * reach]: the values on both sides of the boundary after each paragraph."""
    return pad(values, (reach - 1, reach), value=fill).unfold(0, 2 * reach, 1)


class Pooling:
    """The comparisons that can be made in one run of paragraphs."""

    def __init__(self, band: Tensor, words: Tensor, document: Tensor) -> None:
        """`band` is [paragraphs, 2 * reach, channels]; `document` numbers the document that holds each paragraph."""
        self.count, width, _ = band.shape
        self.reach = reach = width // 2
        self.tiles, self.span = -(-self.count // _TILE), _TILE + width - 1
        self.words = windows(words, reach) * (windows(document, reach, -1) == document[:, None])
        band = pad(band, (0, 0, 0, 1, reach - 1, self.tiles * _TILE - self.count + reach))
        place = torch.arange(self.span)
        gap = (place[:, None] - place).abs().clamp(max=width)  # the column of zeros
        first = torch.arange(self.tiles)[:, None, None] * _TILE + torch.minimum(place[:, None], place)
        cosines = band.flatten(0, 1).index_select(0, (first * (width + 1) + gap).flatten())
        self.cosines = cosines.view(self.tiles, self.span, -1)  # [tiles, span, span * channels]
        self.own = band[:, 0].unfold(0, self.span, _TILE).transpose(1, 2)  # [tiles, span, channels]
        self.around = self._skewed(self.words[:, None].sqrt())  # the whole neighbourhood, as one more passage
        self.towards_around = self._towards(self.around, self.cosines)[:, 0]  # [boundaries, span, channels]

    def compare(self, shares: Tensor) -> tuple[Tensor, Tensor]:
        """Compare pairs of passages, given as [boundaries, pairs, 2 * reach] shares of the paragraphs around.

        Returns [boundaries, channels, pairs * STATISTICS], and the log lengths, [boundaries, 2 * pairs + 1].
        """
        words, weights = shares * self.words[:, None], shares * self.words[:, None].sqrt()
        # [boundaries, 2 * pairs + 1] the left sides, the right sides, and the whole neighbourhood
        sizes = [words[..., : self.reach].sum(2), words[..., self.reach :].sum(2), self.words.sum(1, keepdim=True)]
        # [boundaries, pairs, channels] from here
        lefts, across, rights, left_own, right_own, left_all, right_all, everything = self._products(weights)
        left_size, right_size = lefts.abs() + _SLACK, rights.abs() + _SLACK

        # Again with the mean of the neighbourhood taken off, which removes the genre and much of the subject.
        a, b = ((side / sizes[-1])[..., None] for side in sizes[:2])
        centred_left = (lefts - 2 * a * left_all + a * a * everything).abs() + 0.1 * left_size
        centred_right = (rights - 2 * b * right_all + b * b * everything).abs() + 0.1 * right_size
        # A distance, unlike a cosine, does not depend on where the corpus's mean lies.
        m, n = (side[..., None] + 1 for side in sizes[:2])
        distance = lefts / m**2 + rights / n**2 - 2 * across / (m * n)
        statistics = [
            ((distance.abs() + 1e-5) / (1 / m + 1 / n)).log(),
            (300 * (distance - left_own / m**2 - right_own / n**2)).asinh(),  # less its sampling noise
            across * (left_size * right_size).rsqrt(),
            (across - a * right_all - b * left_all + a * b * everything) * (centred_left * centred_right).rsqrt(),
            (lefts - left_own) / left_size,  # how well each side holds together
            (rights - right_own) / right_size,
        ]
        return torch.cat(statistics, dim=1).transpose(1, 2), torch.cat(sizes, dim=1).log1p()

    def _products(self, weights: Tensor) -> list[Tensor]:
        """Each [boundaries, pairs or 1, channels], in the order in which `compare` names them.

        A side's `own` is the part of its square that is each paragraph with itself.
        """
        is_left, channels = torch.arange(2 * self.reach) < self.reach, self.own.shape[-1]
        sides = self._skewed(torch.cat([weights * is_left, weights * ~is_left], dim=1))
        left, right = sides.chunk(2, dim=1)  # [boundaries, pairs, span]
        # Within a tile, no left side reaches the last paragraphs and no right side the first.
        early, late = slice(self.span - self.reach), slice(self.reach, None)
        from_left = self._towards(left[..., early], self.cosines[:, early])
        from_right = self._towards(right[..., late], self.cosines[:, late, self.reach * channels :])
        own = sides.square().reshape(self.tiles, -1, self.span) @ self.own
        with_all = torch.cat([sides, self.around], dim=1) @ self.towards_around
        found = [
            *(torch.stack([left, right], dim=2) @ from_left).unbind(2),
            (right[:, :, None, late] @ from_right)[:, :, 0],
            *own.view(len(sides), -1, channels).chunk(2, dim=1),
            *with_all.split_with_sizes([left.shape[1], left.shape[1], 1], dim=1),
        ]
        return [each[: self.count] for each in found]

    def _skewed(self, weights: Tensor) -> Tensor:
        """[boundaries, passages, 2 * reach] to [boundaries in whole tiles, passages, span]."""
        passages, rows = weights.shape[1], self.tiles * _TILE
        # Rows one longer than the span, read back at its length: each boundary's window slides one place on.
        skewed = pad(weights, (0, _TILE, 0, 0, 0, rows - self.count)).view(self.tiles, _TILE, passages, -1)
        skewed = skewed.transpose(1, 2).flatten(2)[..., : _TILE * self.span].view(self.tiles, passages, _TILE, -1)
        return skewed.transpose(1, 2).reshape(rows, passages, -1)

    def _towards(self, weights: Tensor, cosines: Tensor) -> Tensor:
        """[boundaries, passages, paragraphs, channels] Each passage's product with each paragraph of its tile."""
        products = weights.reshape(self.tiles, -1, weights.shape[-1]) @ cosines
        return products.view(*weights.shape[:2], -1, self.own.shape[-1])


def closeness(band: Tensor, document: Tensor) -> Tensor:
    """[boundaries, channels] How much more two neighbours resemble each other than they do the rest around them."""
    count, width, _ = band.shape
    total = band[:, 1:].sum(1)
    for gap in range(1, min(width, count)):
        total[gap:] += band[:-gap, gap]
    around = (windows(document, width, -1)[:, :-1] == document[:, None]).sum(1, keepdim=True) - 1
    usual = total / around.clamp(min=1)
    return (20 * (band[:, 1] - (usual + usual.roll(-1, 0)) / 2)).asinh()
