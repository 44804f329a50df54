"""Whether points, paths and boxes meet."""

from typing import Any, NoReturn

import numpy as np

from ..arrays import Array, cross
from .cleaning import cleaned

_MOST_PAIRS_AT_ONCE = 1 << 18


def _pieces(path: Any, transform: Any = None) -> list[tuple[Array, bool]]:
    return list(cleaned(path, transform).flattened().pieces())


def _lines(path: Any) -> tuple[Array, Array]:
    """The starts and ends of all lines. As in matplotlib, a move counts as one."""
    parts = [np.vstack([points, points[0]]) if is_closed else points for points, is_closed in _pieces(path)]
    points = np.concatenate([np.empty((0, 2)), *parts])
    return points[:-1], points[1:]


def _batches(rows: Array, partners: int) -> list[Array]:
    return np.array_split(rows, 1 + len(rows) * partners // _MOST_PAIRS_AT_ONCE)


def points_in_path(points: Any, radius: float, path: Any, trans: Any) -> Array:
    points = np.asarray(points, float)
    if points.size and (points.ndim != 2 or points.shape[1] != 2):
        raise ValueError(f"points must have shape (N, 2), got {points.shape}")
    points = points.reshape(-1, 2)
    inside = np.zeros(len(points), bool)
    if len(path.vertices) >= 3:
        for polygon, _ in _pieces(path, trans):
            corners = _widened(polygon, radius / 2) if radius else polygon
            inside |= np.concatenate([_in_polygon(some, corners) for some in _batches(points, len(corners))])
    inside &= np.isfinite(points).all(axis=1)
    return inside


def _in_polygon(points: Array, corners: Array) -> Array:
    """Counts the edges that a ray to the right crosses."""
    (x0, y0), (x1, y1) = corners.T, np.roll(corners, -1, axis=0).T
    x, y = points[:, :1], points[:, 1:]
    is_above = y1 >= y
    with np.errstate(invalid="ignore"):
        is_right = ((y1 - y) * (x0 - x1) >= (x1 - x) * (y0 - y1)) == is_above
    inside: Array = (((y0 >= y) != is_above) & is_right).sum(axis=1) % 2 == 1
    return inside


def _widened(corners: Array, distance: float) -> Array:
    """Moves each edge to its right, which is outwards in a counter-clockwise polygon."""
    corners = corners[(corners != np.roll(corners, 1, axis=0)).any(axis=1)]
    steps = np.roll(corners, -1, axis=0) - corners
    after = steps[:, ::-1] * [1, -1] / np.hypot(*steps.T)[:, None]
    before = np.roll(after, 1, axis=0)
    sharpness = np.maximum(1 + (before * after).sum(axis=1, keepdims=True), 1e-3)
    moved: Array = corners + distance * (before + after) / sharpness
    return moved


def point_in_path(x: float, y: float, radius: float, path: Any, trans: Any) -> bool:
    return bool(points_in_path([[x, y]], radius, path, trans)[0])


def path_in_path(path_a: Any, trans_a: Any, path_b: Any, trans_b: Any) -> bool:
    """Whether the first holds every vertex of the second."""
    pieces = _pieces(path_b, trans_b)
    is_area = len(path_a.vertices) >= 3
    return is_area and all(points_in_path(points, 0, path_a, trans_a).all() for points, _ in pieces)


def path_intersects_path(path1: Any, path2: Any, filled: bool = False) -> bool:
    first, second = (np.stack(_lines(path), axis=1) for path in (path1, path2))
    first, second = (lines[(lines[:, 0] != lines[:, 1]).any(axis=1)] for lines in (first, second))
    if any(_lines_meet(some[:, None], second).any() for some in _batches(first, len(second))):
        return True
    return filled and (path_in_path(path1, None, path2, None) or path_in_path(path2, None, path1, None))


def _lines_meet(first: Array, second: Array) -> Array:
    def straddles(line: Array, other: Array) -> Array:
        start, step = line[..., 0, :], line[..., 1, :] - line[..., 0, :]
        sides = [cross(step, other[..., end, :] - start) for end in (0, 1)]
        margin = 1e-10 * (step**2).sum(axis=-1)
        result: Array = (np.minimum(*sides) <= margin) & (np.maximum(*sides) >= -margin)
        return result

    boxes_meet = (first.min(axis=-2) <= second.max(axis=-2)) & (second.min(axis=-2) <= first.max(axis=-2))
    meet: Array = boxes_meet.all(axis=-1) & straddles(first, second) & straddles(second, first)
    return meet


def path_intersects_rectangle(
    path: Any, rect_x1: float, rect_y1: float, rect_x2: float, rect_y2: float, filled: bool = False
) -> bool:
    centre = np.array([rect_x1 + rect_x2, rect_y1 + rect_y2]) / 2
    size = np.abs([rect_x2 - rect_x1, rect_y2 - rect_y1])
    starts, ends = _lines(path)
    if len(path.vertices) and (2 * np.abs(path.vertices[0] - centre) <= size).all():
        return True
    steps = ends - starts
    overlaps = (np.abs(starts + ends - 2 * centre) < np.abs(steps) + size).all(axis=1)
    passes_through = 2 * np.abs(cross(starts - centre, steps)) < np.abs(steps) @ size[::-1]
    return bool((overlaps & passes_through).any()) or (
        filled and point_in_path(centre[0], centre[1], 0, path, None)
    )


def count_bboxes_overlapping_bbox(bbox: Any, bboxes: Any) -> int:
    low, high = np.sort(np.asarray(bbox, float), axis=0)
    others = np.sort(np.asarray(bboxes, float).reshape(-1, 2, 2), axis=1)
    return int((~((others[:, 1] <= low) | (others[:, 0] >= high)).any(axis=1)).sum())


def point_in_path_collection(*arguments: object) -> NoReturn:
    raise NotImplementedError("Figures in Tensorpad are still pictures, so a collection cannot be picked.")
