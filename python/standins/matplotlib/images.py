"""Stands in for `matplotlib._image`, which resamples an image to the pixels that show it."""

from typing import Any

import numpy as np

from .arrays import Array, matrix_of
from .filters import Interpolation, kernel_of

globals().update(Interpolation.__members__)
__all__ = ["resample"]
__all__ += Interpolation.__members__

#: For each of the source pixels that an output pixel draws on: their indices and weights along one axis.
Taps = list[tuple[Array, Array]]


def resample(
    input_array: Any,
    output_array: Array,
    transform: Any,
    interpolation: Interpolation = Interpolation.NEAREST,
    resample: bool = False,
    alpha: float = 1.0,
    norm: bool = False,
    radius: float = 1.0,
) -> None:
    """With `resample`, a kernel widens as the image shrinks. With `norm`, its weights add up to one."""
    source = np.asarray(input_array)
    if output_array.size == 0:
        return
    x, y, steps = _source_coordinates(transform, *output_array.shape[:2])
    is_plain_copy = steps == (1, 1) and x.shape[0] == 1
    if interpolation == Interpolation.NEAREST or is_plain_copy:
        rows, columns = _reflected(np.floor(y), len(source)), _reflected(np.floor(x), source.shape[1])
        values = source[rows[:, 0]][:, columns[0]] if x.shape[0] == y.shape[1] == 1 else source[rows, columns]
    else:
        widths = np.maximum(steps, 1) if resample and steps else (1, 1)
        normalized = norm or bool(resample and steps)
        across = _taps(x, source.shape[1], widths[0], interpolation, radius, normalized)
        down = _taps(y, len(source), widths[1], interpolation, radius, normalized)
        values = _filtered(source, across, down)
    inside = np.ones(output_array.shape[:2], bool)
    if steps:
        inside = _overlaps(x, source.shape[1], steps[0]) & _overlaps(y, len(source), steps[1])
    _put(values, output_array, inside, alpha)


def _source_coordinates(transform: Any, height: int, width: int) -> tuple[Array, Array, tuple[float, ...]]:
    """Where each output pixel's centre lies in the source, and if that is affine, how far apart they lie.

    An upright image needs only one row of x and one column of y.
    """
    x, y = np.arange(width)[None, :] + 0.5, np.arange(height)[:, None] + 0.5
    if transform is not None and not transform.is_affine:
        centres = np.stack(np.broadcast_arrays(x, y), axis=-1)
        found = np.nan_to_num(transform.inverted().transform(centres.reshape(-1, 2))).reshape(centres.shape)
        return found[..., 0], found[..., 1], ()
    (a, b, c), (d, e, f), _ = np.linalg.inv(matrix_of(transform))
    x, y = (a * x + c, e * y + f) if b == d == 0 else (a * x + b * y + c, d * x + e * y + f)
    # A centre on the border of two source pixels must not fall to either side by rounding.
    return x + 1e-9, y + 1e-9, (float(np.hypot(a, b)), float(np.hypot(d, e)))


def _overlaps(centres: Array, size: int, step: float) -> Array:
    reach = step * (0.5 - 1 / 256)
    return (centres > -reach) & (centres < size + reach)


def _reflected(indices: Array, size: int) -> Array:
    folded = indices % (2 * size)
    return np.where(folded < size, folded, 2 * size - 1 - folded).astype(np.intp)


def _taps(
    centres: Array, size: int, width: float, interpolation: Interpolation, radius: float, normalized: bool
) -> Taps:
    reach, kernel = kernel_of(interpolation, radius)
    first = np.floor(centres - 0.5 - reach * width) + 1
    indices = first + np.arange(np.ceil(2 * reach * width))[:, None, None]
    distances = np.abs(indices + 0.5 - centres) / width
    weights = np.where(distances <= reach, kernel(np.minimum(distances, reach)), 0)
    if normalized:
        weights /= weights.sum(axis=0)
    return list(zip(_reflected(indices, size), weights, strict=True))


def _filtered(source: Array, across: Taps, down: Taps) -> Array:
    pixels = np.atleast_3d(source).astype(np.result_type(source, np.float32), copy=False)

    def weight(values: Array) -> Array:
        return values[..., None].astype(pixels.dtype)

    result: Any
    if across[0][0].shape[0] == down[0][0].shape[1] == 1:
        rows: Any = sum(pixels[at[:, 0]] * weight(shares) for at, shares in down)
        result = sum(rows[:, at[0]] * weight(shares) for at, shares in across)
    else:
        result = sum(pixels[row, column] * weight(a * b) for row, a in down for column, b in across)
    if source.ndim == 3:
        # Colours are premultiplied, and a kernel's overshoot must leave them so.
        opacity = np.clip(result[..., 3:], 0, _full(source.dtype))
        result = np.clip(result, 0, opacity)
    filtered: Array = result.reshape(result.shape[:2] + source.shape[2:])
    return filtered


def _full(dtype: np.dtype[Any]) -> float:
    return 1.0 if dtype.kind == "f" else float(np.iinfo(dtype).max)


def _put(values: Array, output: Array, inside: Array, alpha: float) -> None:
    """Lays the values over what the output holds."""
    full = _full(output.dtype)
    if output.ndim == 3:
        inside = inside[..., None]
        if alpha != 1 or output.any():
            over, under = values[..., 3:] / full * alpha, output[..., 3:] / full
            opacity = over + under * (1 - over)
            colours = values[..., :3] * over + output[..., :3] * under * (1 - over)
            values = np.dstack([colours / np.where(opacity > 0, opacity, 1), opacity * full])
    if output.dtype.kind != "f" and values.dtype.kind == "f":
        values = np.clip(np.rint(values), np.iinfo(output.dtype).min, full)
    np.copyto(output, values, casting="unsafe", where=inside)
