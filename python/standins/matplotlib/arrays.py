"""The arrays that the stand-ins pass around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def matrix_of(transform: Any) -> Array:
    """An affine transform of matplotlib's, or None, as 3 by 3 numbers."""
    if transform is None:
        return np.eye(3)
    matrix = np.asarray(transform, float)
    if matrix.shape != (3, 3):
        raise ValueError("Invalid affine transformation matrix")
    return matrix


def transformed(points: Array, matrix: Array) -> Array:
    # Unlike a matrix product, this does not warn of an infinite point.
    result: Array = np.einsum("ij,...j->...i", matrix[:2, :2], points) + matrix[:2, 2]
    return result


def cross(a: Array, b: Array) -> Array:
    result: Array = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return result


def ranges(starts: Array, stops: Array) -> tuple[Array, Array]:
    """Every number of each range, after the index of its range."""
    counts = np.maximum(stops - starts, 0).astype(np.intp)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]
