"""Colours that vary over a shape."""

import numpy as np

from ..arrays import Array, cross
from .canvas import Canvas, Clip
from .coverage import Mask


def paint_grid(canvas: Canvas, corners: Array, colours: Array, clip: Clip) -> bool:
    """Paints a mesh of upright rectangles all at once, and gives False for any other mesh."""
    xs, ys = corners[0, :, 0], corners[:, 0, 1]
    is_upright = (corners[..., 0] == xs).all() and (corners[..., 1] == ys[:, None]).all()
    if not (is_upright and _is_monotonic(xs) and _is_monotonic(ys)):
        return False
    left, top, right, bottom = clip.window
    (columns, across), (rows, down) = _cells(xs, left, right), _cells(ys, top, bottom)
    cells = (down[:, None] * (len(xs) - 1) + across).ravel()
    mask = Mask(np.repeat(rows, len(columns)), np.tile(columns, len(rows)), np.ones(len(cells), np.float32))
    canvas.paint(mask, colours.astype(np.float32)[cells % len(colours)], clip)
    return True


def _is_monotonic(values: Array) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())


def _cells(borders: Array, start: int, stop: int) -> tuple[Array, Array]:
    """The pixels whose centres lie between the borders, and the cell of each."""
    pixels = np.arange(start, stop)
    cells = np.digitize(pixels + 0.5, borders, right=True) - 1
    inside = (cells >= 0) & (cells < len(borders) - 1)
    return pixels[inside], cells[inside]


def paint_triangle(canvas: Canvas, corners: Array, colours: Array, clip: Clip) -> None:
    """Blends the colours of three corners. It grows by half a pixel, so that no seam shows in a mesh."""
    area = cross(corners[1] - corners[0], corners[2] - corners[0])
    if not np.isfinite(area) or area == 0:
        return
    left, top = np.floor(np.maximum(corners.min(axis=0) - 1, clip.window[:2])).astype(int)
    right, bottom = np.ceil(np.minimum(corners.max(axis=0) + 1, clip.window[2:])).astype(int)
    if left >= right or top >= bottom:
        return
    rows, columns = np.mgrid[top:bottom, left:right].reshape(2, -1)
    arms = corners - (np.column_stack([columns, rows]) + 0.5)[:, None]
    weights = cross(np.roll(arms, -1, axis=1), np.roll(arms, -2, axis=1)) / area
    heights = abs(area) / np.hypot(*(np.roll(corners, -1, axis=0) - np.roll(corners, -2, axis=0)).T)
    shares = np.minimum((weights * heights).min(axis=1) + 1, 1).astype(np.float32)
    inside = shares > 0
    mask = Mask(rows[inside], columns[inside], shares[inside])
    canvas.paint(mask, np.clip(weights[inside] @ colours, colours.min(axis=0), colours.max(axis=0)), clip)
