"""Transforms, extents and cuts of paths."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Array, matrix_of, transformed
from .outline import CLOSE, Outline
from .writing import closed


def affine_transform(points: Any, trans: Any) -> Array:
    points = np.asarray(points, float)
    if points.ndim not in (1, 2):
        raise ValueError(f"vertices must be 1D or 2D, not {points.ndim}D")
    if points.size == 0:
        return np.empty((0, 2))
    if points.shape[-1] != 2:
        raise ValueError(f"vertices must have shape (N, 2), got {points.shape}")
    return transformed(points, matrix_of(trans))


def is_sorted_and_has_non_nan(array: Any) -> bool:
    values = np.asarray(array)
    values = values[~np.isnan(values)]
    return len(values) > 0 and bool((values[1:] >= values[:-1]).all())


def get_path_collection_extents(
    master_transform: Any, paths: Sequence[Any], transforms: Array, offsets: Any, offset_transform: Any
) -> tuple[Array, Array]:
    """The two corners, and the least positive x and y. The paths, transforms and offsets repeat in turn."""
    shifts = affine_transform(offsets, offset_transform)
    matrices = np.asarray(transforms, float) if transforms.size else matrix_of(master_transform)[None]
    count = max(len(paths), len(shifts))
    placed = [np.empty((0, 2))]
    for first, path in enumerate(paths):
        points, codes = Outline.of(path)
        uses = np.arange(first, count, len(paths))
        own = matrices[uses % len(matrices)]
        origins = own[:, :2, 2] + (shifts[uses % len(shifts)] if len(shifts) else 0)
        copies = np.einsum("uij,pj->upi", own[:, :2, :2], points[codes != CLOSE]) + origins[:, None]
        placed.append(copies.reshape(-1, 2))
    points = np.concatenate(placed)
    points = points[np.isfinite(points).all(axis=1)]
    corners = np.array([points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)])
    return corners, points.min(axis=0, initial=np.inf, where=points > 0)


def clip_path_to_rect(path: Any, rect: Any, inside: bool) -> list[Array]:
    """Sutherland and Hodgman's algorithm."""
    low, high = np.sort(np.reshape(rect, (2, 2)), axis=0)[:: 1 if inside else -1]
    polygons = []
    for points, _ in Outline.of(path).flattened().pieces():
        for axis in (0, 1):
            points = _cut(points, high[axis] - points[:, axis])
            points = _cut(points, points[:, axis] - low[axis])
        if len(points) >= 3:
            polygons.append(closed(points))
    return polygons


def _cut(points: Array, depths: Array) -> Array:
    """Keeps the side of a line on which the depth is not negative."""
    kept = []
    for at, depth in enumerate(depths):
        if (depths[at - 1] >= 0) != (depth >= 0):
            share = depths[at - 1] / (depths[at - 1] - depth)
            kept.append(points[at - 1] + share * (points[at] - points[at - 1]))
        if depth >= 0:
            kept.append(points[at])
    return np.reshape(kept, (-1, 2))
