"""A path as two arrays, and its curves as straight lines."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, matrix_of, ranges, transformed

STOP, MOVE, LINE, QUADRATIC, CUBIC, CLOSE = 0, 1, 2, 3, 4, 79
POINTS_OF = {MOVE: 1, LINE: 1, QUADRATIC: 2, CUBIC: 3, CLOSE: 1}

Vertex = tuple[float, float, int]

_CURVE_TOLERANCE = 0.02
_FEWEST_STEPS, _MOST_STEPS = 4, 256


class Outline(NamedTuple):
    points: Array
    codes: Array

    @classmethod
    def of(cls, path: Any, transform: Any = None) -> "Outline":
        points = np.asarray(path.vertices, float)
        if transform is not None:
            points = transformed(points, matrix_of(transform))
        if path.codes is None:
            return cls.polyline(points)
        codes = np.asarray(path.codes, np.uint8)
        length = len(codes) if codes.all() else int(codes.argmin())
        return cls(points[:length], codes[:length])

    @classmethod
    def polyline(cls, points: Array) -> "Outline":
        codes = np.full(len(points), LINE, np.uint8)
        codes[:1] = MOVE
        return cls(points, codes)

    @classmethod
    def from_vertices(cls, vertices: list[Vertex]) -> "Outline":
        table = np.array(vertices, float).reshape(-1, 3)
        return cls(table[:, :2], table[:, 2].astype(np.uint8))

    def vertices(self) -> list[Vertex]:
        return list(zip(*self.points.T.tolist(), self.codes.tolist(), strict=True))

    def segments(self) -> Iterator[list[Vertex]]:
        """A curve's control points come together with its end."""
        vertices, at = self.vertices(), 0
        while at < len(vertices):
            count = POINTS_OF[vertices[at][2]]
            yield vertices[at : at + count]
            at += count

    def has_curves(self) -> bool:
        return bool(((self.codes == QUADRATIC) | (self.codes == CUBIC)).any())

    def pieces(self) -> Iterator[tuple[Array, bool]]:
        """The points of each connected part, and whether it is closed."""
        breaks = self.codes == MOVE
        breaks[1:] |= self.codes[:-1] == CLOSE
        bounds = [0, *(np.flatnonzero(breaks[1:]) + 1).tolist(), len(self.codes)]
        for start, stop in pairwise(bounds):
            is_closed = stop > start and bool(self.codes[stop - 1] == CLOSE)
            if stop - is_closed > start:
                yield self.points[start : stop - is_closed], is_closed

    def flattened(self) -> "Outline":
        if not self.has_curves():
            return self
        counts = np.ones(len(self.codes), np.intp)
        curves = []
        for code in (QUADRATIC, CUBIC):
            degree = POINTS_OF[code]
            at = np.flatnonzero(self.codes == code)
            ends = at[degree - 1 :: degree]
            controls = self.points[ends[:, None] + np.arange(-degree, 1)]
            counts[at], counts[ends] = 0, _steps(controls)
            curves.append((ends, controls))
        points, codes = np.repeat(self.points, counts, axis=0), np.repeat(self.codes, counts)
        firsts = np.cumsum(counts) - counts
        for ends, controls in curves:
            curve, at = ranges(firsts[ends], firsts[ends] + counts[ends])
            shares = (at - firsts[ends][curve] + 1) / counts[ends][curve]
            points[at], codes[at] = _along(controls[curve], shares), LINE
        return Outline(points, codes)


def _steps(controls: Array) -> Array:
    """How many lines keep within the tolerance of each curve, and within a thousandth of its size."""
    bend = np.abs(np.diff(controls, 2, axis=1)).max(axis=(1, 2))
    tolerance = np.clip(np.ptp(controls, axis=1).max(axis=1) / 1000, 1e-300, _CURVE_TOLERANCE)
    steps: Array = np.clip(np.ceil(np.sqrt(0.75 * bend / tolerance)), _FEWEST_STEPS, _MOST_STEPS)
    return steps


def _along(controls: Array, shares: Array) -> Array:
    """De Casteljau's construction."""
    while controls.shape[1] > 1:
        controls = controls[:, :-1] + np.diff(controls, axis=1) * shares[:, None, None]
    return controls[:, 0]
