"""Pixels, and paint that is laid over them."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, matrix_of
from ..paths.cleaning import cleaned
from .coverage import Mask, Window, covered, edges_of

_CLEAR = (255, 255, 255, 0)


class Clip(NamedTuple):
    window: Window
    #: The share of each pixel that a clipping path lets through.
    shares: Array | None = None


class Canvas:
    """Rows run down from the top, and colours are not premultiplied."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.flip = np.array([[1, 0, 0], [0, -1, height], [0, 0, 1]], float)
        self._last_clip_path: tuple[Any, bytes, Array] | None = None

    @functools.cached_property
    def pixels(self) -> Array:
        """A layout makes a canvas only to measure text, and never touches these."""
        return np.full((self.height, self.width, 4), _CLEAR, np.uint8)

    def clear(self) -> None:
        if "pixels" in vars(self):
            self.pixels[:] = _CLEAR

    def clip_of(self, gc: Any) -> Clip:
        window = (0, 0, self.width, self.height)
        if (box := gc.get_clip_rectangle()) is not None:
            xs = np.clip(np.floor(np.sort(box.intervalx) + 0.5), 0, self.width).astype(int)
            ys = np.clip(np.floor(self.height - np.sort(box.intervaly) + 0.5), 0, self.height).astype(int)
            window = (xs[0], ys[1], xs[1], ys[0])
        path, transform = gc.get_clip_path()
        return Clip(window, None if path is None else self._shares_within(path, matrix_of(transform)))

    def _shares_within(self, path: Any, matrix: Array) -> Array:
        last = self._last_clip_path
        if not last or last[0] is not path or last[1] != matrix.tobytes():
            edges = edges_of(cleaned(path, self.flip @ matrix, snap=None, stroke_width=0).flattened())
            mask = covered(edges, (0, 0, self.width, self.height))
            shares = np.zeros((self.height, self.width), np.float32)
            shares[mask.rows, mask.columns] = mask.shares
            last = self._last_clip_path = (path, matrix.tobytes(), shares)
        return last[2]

    def paint(self, mask: Mask, colour: Any, clip: Clip) -> None:
        """`colour` is one red, green, blue and alpha from 0 to 1, or one for each pixel of the mask."""
        (rows, columns, shares), (left, top, right, bottom) = mask, clip.window
        colour = np.asarray(colour, np.float32)
        inside = (rows >= top) & (rows < bottom) & (columns >= left) & (columns < right)
        if not inside.all():
            rows, columns, shares = rows[inside], columns[inside], shares[inside]
            colour = colour[inside] if colour.ndim == 2 else colour
        if clip.shares is not None:
            shares = shares * clip.shares[rows, columns]
        over = (shares * colour[..., 3])[:, None]
        # Moving a pixel as one word is several times faster than moving its four bytes.
        words, at = self.pixels.view(np.uint32).reshape(-1), rows * self.width + columns
        if colour.ndim == 1 and (over == 1).all():
            words[at] = (colour * 255 + 0.5).astype(np.uint8).view(np.uint32)
            return
        old = words[at].view(np.uint8).reshape(-1, 4).astype(np.float32)
        opacity = over + old[:, 3:] / 255 * (1 - over)
        new = old + (colour * 255 - old) * (over / np.maximum(opacity, 1e-6))
        new[:, 3:] = opacity * 255
        words[at] = (new + 0.5).astype(np.uint8).view(np.uint32)[:, 0]

    def paint_image(self, image: Array, left: float, top: float, alpha: float, clip: Clip) -> None:
        mask = Mask.of(image[..., 3], 0, 0)
        colours = image[mask.rows, mask.columns] / np.float32(255)
        placed = mask._replace(shares=np.full(len(colours), alpha, np.float32))
        self.paint(placed.moved(math.trunc(left), math.trunc(top)), colours, clip)
