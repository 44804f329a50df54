"""`Image.resize`, with Pillow's kernels and rounding."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from .modes import Array


class Resampling(IntEnum):
    NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING = range(6)


def _bicubic(x: Array) -> Array:
    x = np.abs(x)
    return np.where(x < 1, (1.5 * x - 2.5) * x * x + 1, ((2.5 - 0.5 * x) * x - 4) * x + 2)


_KERNELS: dict[int, tuple[float, Callable[[Array], Array]]] = {
    Resampling.BOX: (0.5, np.ones_like),
    Resampling.BILINEAR: (1, lambda x: 1 - np.abs(x)),
    Resampling.HAMMING: (1, lambda x: np.sinc(x) * (0.54 + 0.46 * np.cos(np.pi * x))),
    Resampling.BICUBIC: (2, _bicubic),
    Resampling.LANCZOS: (3, lambda x: np.sinc(x) * np.sinc(x / 3)),
}
_WEIGHT_UNIT = 1 << 22


def resized(pixels: Array, size: tuple[int, int], method: Resampling, box: tuple[float, ...]) -> Array:
    has_alpha = pixels.shape[2:] in ((2,), (4,)) and method != Resampling.NEAREST
    if has_alpha:
        pixels = _with_colours(pixels, np.rint(pixels[..., :-1] * (pixels[..., -1:] / 255)))
    # Each pass rounds, so their order shows.
    is_height_first = len(pixels) - size[1] > max(2 * (pixels.shape[1] - size[0]), 0)
    for axis in (0, 1) if is_height_first else (1, 0):
        start, stop = box[1 - axis :: 2]
        pixels = _resized_rows(pixels.swapaxes(0, axis), size[1 - axis], method, start, stop).swapaxes(
            0, axis
        )
    if has_alpha:
        alpha = np.where(pixels[..., -1:] > 0, pixels[..., -1:], 255)
        pixels = _with_colours(pixels, np.minimum(pixels[..., :-1].astype(int) * 255 // alpha, 255))
    return pixels


def _with_colours(pixels: Array, colours: Array) -> Array:
    return np.dstack([colours.astype(np.uint8), pixels[..., -1]])


def _resized_rows(pixels: Array, count: int, method: Resampling, start: float, stop: float) -> Array:
    if (start, stop, count) == (0, len(pixels), len(pixels)):
        return pixels.copy()
    step = (stop - start) / count
    if method == Resampling.NEAREST:
        # Pillow adds the steps up one by one, and its rounding decides a tie.
        return pixels.take(np.cumsum([start + step / 2, *[step] * (count - 1)]).astype(int), axis=0)
    reach, kernel = _KERNELS[method]
    width, centres = max(step, 1), start + (np.arange(count) + 0.5) * step
    rows = np.floor(centres - reach * width + 0.5) + np.arange(np.ceil(reach * width) * 2 + 1)[:, None]
    x = (rows - centres + 0.5) * (1 / width)
    weights = np.where((x > -reach) & (x <= reach) & (rows >= 0) & (rows < len(pixels)), kernel(x), 0)
    weights /= weights.sum(axis=0)
    if pixels.dtype == np.uint8:
        weights = np.rint(weights * _WEIGHT_UNIT) / _WEIGHT_UNIT
    total = np.zeros((count, *pixels.shape[1:]))
    for at, shares in zip(np.clip(rows, 0, len(pixels) - 1).astype(int), weights, strict=True):
        total += (pixels[at].T * shares).T
    if pixels.dtype.kind != "f":
        total = np.clip(np.floor(total + 0.5), np.iinfo(pixels.dtype).min, np.iinfo(pixels.dtype).max)
    return total.astype(pixels.dtype)
