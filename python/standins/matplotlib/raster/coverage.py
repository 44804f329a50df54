"""How much of each pixel a shape covers, by summing signed areas along each row as Agg does."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, ranges
from ..paths.outline import Outline

#: The left, top, right and bottom of some pixels.
Window = tuple[int, int, int, int]

_MOST_CROSSINGS_AT_ONCE = 1 << 18


class Mask(NamedTuple):
    """The pixels that a shape touches, and its share of each."""

    rows: Array
    columns: Array
    shares: Array

    @classmethod
    def of(cls, shares: Array, left: int, top: int) -> "Mask":
        rows, columns = np.nonzero(shares > 1 / 512)
        return cls(rows + top, columns + left, shares[rows, columns].astype(np.float32))

    def moved(self, x: int, y: int) -> "Mask":
        return Mask(self.rows + y, self.columns + x, self.shares)

    def sharp(self) -> "Mask":
        """Without antialiasing, a pixel that is touched at all is filled."""
        return self._replace(shares=np.ones_like(self.shares))


def edges_of(outline: Outline) -> Array:
    """The start and end of each edge of a filled shape, whose every piece counts as closed."""
    return np.concatenate([np.empty((0, 2, 2)), *(edges_around(points) for points, _ in outline.pieces())])


def edges_around(polygons: Array) -> Array:
    return np.stack([polygons, np.roll(polygons, -1, axis=-2)], axis=-2).reshape(-1, 2, 2)


def covered(edges: Array, window: Window) -> Mask:
    edges = edges[edges[:, 0, 1] != edges[:, 1, 1]]
    if len(edges) == 0:
        return Mask.of(np.zeros((0, 0)), 0, 0)
    left, top = np.floor(np.clip(edges.min(axis=(0, 1)), window[:2], window[2:])).astype(int).tolist()
    right, bottom = np.ceil(np.clip(edges.max(axis=(0, 1)), window[:2], window[2:])).astype(int).tolist()
    width, height = max(right - left, 0), max(bottom - top, 0)
    edges = edges - (left, top)
    crossings = np.minimum(np.abs(edges[:, 1] - edges[:, 0]), (width, height)).sum()
    changes = np.zeros((height, width + 3))
    for some in np.array_split(edges, 1 + int(crossings) // _MOST_CROSSINGS_AT_ONCE):
        changes += _changes(some, width, height)
    return Mask.of(np.minimum(np.abs(np.cumsum(changes, axis=1)[:, 1:-2]), 1), left, top)


def _changes(edges: Array, width: int, height: int) -> Array:
    """How much more of each pixel is covered than of the one before. Column 0 is all to the left."""
    (x0, y0), (x1, y1) = edges[:, 0].T, edges[:, 1].T
    slope = (x1 - x0) / (y1 - y0)
    upper, lower = np.clip(np.minimum(y0, y1), 0, height), np.clip(np.maximum(y0, y1), 0, height)
    edge, row = ranges(np.floor(upper), np.ceil(lower))
    enters, leaves = np.maximum(upper[edge], row), np.minimum(lower[edge], row + 1)
    drop = (leaves - enters) * np.sign(y1 - y0)[edge]
    xs = x0[edge] + (np.stack([enters, leaves]) - y0[edge]) * slope[edge]
    least, most = xs.min(axis=0), xs.max(axis=0)

    first, last = np.floor(np.clip(least, -1, width)), np.floor(np.clip(most, -1, width))
    part, column = ranges(first, last + 1)
    least, most = least[part], most[part]
    start = np.where(column == first[part], least, column)
    stop = np.where(column == last[part], most, column + 1)
    amount = drop[part] * np.divide(stop - start, most - least, out=np.ones_like(most), where=most > least)
    passed_on = amount * np.clip((start + stop) / 2 - column, 0, 1)
    cells, size = (row[part] * (width + 3) + column + 1).astype(np.intp), height * (width + 3)
    sums = np.bincount(cells, amount - passed_on, size) + np.bincount(cells + 1, passed_on, size)
    return sums.reshape(height, width + 3)
