"""The area that a pen covers along a path: a band for each line, a wedge at each corner, and caps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, cross, ranges
from ..paths.outline import Outline
from .coverage import edges_around

_MOST_DASHES = 1 << 20


class Pen(NamedTuple):
    """Lengths are in pixels."""

    width: float
    cap: str = "butt"
    join: str = "round"
    dashes: Sequence[float] = ()
    dash_offset: float = 0.0


def stroked(outline: Outline, pen: Pen) -> Array:
    """Edges for `covered`."""
    parts = [part for points, is_closed in outline.pieces() for part in _lines(points, is_closed, pen)]
    if not parts:
        return np.empty((0, 2, 2))
    starts, ends, next_directions = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    half = pen.width / 2
    ahead = _directions(starts, ends)
    stops = np.count_nonzero(next_directions, axis=1) == 0
    begins = np.concatenate([np.roll(~each.any(axis=1), 1) for _, _, each in parts])
    if pen.cap == "projecting":
        starts, ends = starts - half * ahead * begins[:, None], ends + half * ahead * stops[:, None]
    side = half * _turned(ahead)
    shapes = [np.stack([starts + side, ends + side, ends - side, starts - side], axis=1)]
    shapes.append(_corners(ends[~stops], ahead[~stops], next_directions[~stops], pen))
    if pen.cap == "round":
        tips, sides = (
            np.concatenate([starts[begins], ends[stops]]),
            np.concatenate([side[begins], -side[stops]]),
        )
        shapes.append(_fans(tips, sides, np.full(len(tips), np.pi), half))
    return np.concatenate([edges_around(_clockwise(polygons)) for polygons in shapes])


def _directions(starts: Array, ends: Array) -> Array:
    steps = ends - starts
    directions: Array = steps / np.hypot(*steps.T)[:, None]
    return directions


def _turned(vectors: Array) -> Array:
    return vectors[:, ::-1] * (-1.0, 1.0)


def _clockwise(polygons: Array) -> Array:
    """Shapes that overlap must add up, and not cancel."""
    relative = polygons - polygons[:, :1]
    is_reversed = cross(relative[:, :-1], relative[:, 1:]).sum(axis=1) < 0
    return np.where(is_reversed[:, None, None], polygons[:, ::-1], polygons)


def _lines(points: Array, is_closed: bool, pen: Pen) -> Iterator[tuple[Array, Array, Array]]:
    """The start and end of each line that is drawn, and the direction of the one that joins on, or zero."""
    points = np.vstack([points, points[0]]) if is_closed else points
    points = points[np.append(True, np.hypot(*np.diff(points, axis=0).T) > 1e-9)]
    if len(points) < 2:
        return
    is_drawn = np.ones(len(points) - 1, bool)
    if sum(pen.dashes) > 0:
        points, is_drawn = _dashed(points, pen)
    following = np.roll(_directions(points[:-1], points[1:]) * is_drawn[:, None], -1, axis=0)
    following[-1] *= is_closed and not pen.dashes
    yield points[:-1][is_drawn], points[1:][is_drawn], following[is_drawn]


def _dashed(points: Array, pen: Pen) -> tuple[Array, Array]:
    """The points with one more wherever a dash starts or ends, and which lines between them are dashes."""
    distances = np.append(0, np.cumsum(np.hypot(*np.diff(points, axis=0).T)))
    # A dash of no length still has its caps.
    bounds = np.cumsum(np.maximum(pen.dashes, 1e-4))
    offset = pen.dash_offset % bounds[-1]
    periods = np.ceil((distances[-1] + offset) / bounds[-1])
    if periods > _MOST_DASHES:
        raise OverflowError("The line has too many dashes to draw.")
    _, period = ranges(np.zeros(1), np.array([periods]))
    cuts = (period[:, None] * bounds[-1] + bounds - offset).ravel()
    stations = np.union1d(distances, cuts[(cuts > 0) & (cuts < distances[-1])])
    stations = stations[np.append(True, np.diff(stations) > 1e-7)]
    is_dash = np.searchsorted(cuts, (stations[:-1] + stations[1:]) / 2) % 2 == 0
    return np.column_stack([np.interp(stations, distances, axis) for axis in points.T]), is_dash


def _corners(points: Array, before: Array, after: Array, pen: Pen) -> Array:
    """What fills the gap on the outer side of each corner."""
    half = pen.width / 2
    turn = np.arctan2(cross(before, after), (before * after).sum(axis=1))
    outward = np.where(turn > 0, -half, half)[:, None]
    first, last = _turned(before) * outward, _turned(after) * outward
    if pen.join == "round":
        return _fans(points, first, turn, half)
    tip = (first + last) / 2
    if pen.join == "miter":
        # matplotlib gives Agg the pen's width as the limit of a miter.
        reach = np.cos(turn / 2)[:, None]
        tip = np.divide(tip, reach**2, out=tip, where=reach * pen.width >= 1)
    return np.stack([points, points + first, points + tip, points + last], axis=1)


def _fans(centres: Array, first: Array, turns: Array, radius: float) -> Array:
    steps = int(np.ceil(np.abs(turns).max(initial=0) * np.sqrt(radius) * 1.5)) + 1
    angles = (turns[:, None] * np.linspace(0, 1, steps + 1))[..., None]
    arcs = first[:, None] * np.cos(angles) + _turned(first)[:, None] * np.sin(angles)
    fans: Array = centres[:, None] + np.concatenate([np.zeros((len(centres), 1, 2)), arcs], axis=1)
    return fans
