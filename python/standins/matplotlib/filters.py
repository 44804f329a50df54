"""The kernels by which `imshow` interpolates."""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from .arrays import Array

Kernel = Callable[[Array], Array]


class Interpolation(IntEnum):
    NEAREST, BILINEAR, BICUBIC, SPLINE16, SPLINE36, HANNING, HAMMING, HERMITE, KAISER = range(9)
    QUADRIC, CATROM, GAUSSIAN, BESSEL, MITCHELL, SINC, LANCZOS, BLACKMAN = range(9, 17)


def _cubic(b: float, c: float) -> Kernel:
    """Mitchell and Netravali's family."""
    near = [12 - 9 * b - 6 * c, -18 + 12 * b + 6 * c, 0, 6 - 2 * b]
    far = [-b - 6 * c, 6 * b + 30 * c, -12 * b - 48 * c, 8 * b + 24 * c]
    return lambda x: np.where(x < 1, np.polyval(near, x), np.polyval(far, x)) / 6


def _spline(*pieces: list[float]) -> Kernel:
    """Each polynomial holds for one unit, from that unit's start."""
    return lambda x: np.choose(x.astype(int), [np.polyval(it, x % 1) for it in pieces], mode="clip")


def _bessel(x: Array) -> Array:
    """J1(pi x) / 2x, by Poisson's integral."""
    angles = (np.arange(32) + 0.5) * np.pi / 32
    result: Array = (np.cos(np.pi * x[..., None] * np.cos(angles)) * np.sin(angles) ** 2).mean(axis=-1)
    return result * np.pi / 2


def _blackman(x: Array) -> Array:
    window: Array = 0.42 + 0.5 * np.cos(np.pi * x) + 0.08 * np.cos(2 * np.pi * x)
    return window


def kernel_of(interpolation: Interpolation, radius: float) -> tuple[float, Kernel]:
    """How far a kernel reaches, and its weight by distance. `radius` is for the three that have a choice."""
    radius = max(radius, 2.0)
    kernels: dict[str, tuple[float, Kernel]] = {
        "BILINEAR": (1, lambda x: 1 - x),
        "BICUBIC": (2, _cubic(1, 0)),
        "SPLINE16": (2, _spline([1, -9 / 5, -1 / 5, 1], [-1 / 3, 4 / 5, -7 / 15, 0])),
        "SPLINE36": (
            3,
            _spline(
                [13 / 11, -453 / 209, -3 / 209, 1],
                [-6 / 11, 270 / 209, -156 / 209, 0],
                [1 / 11, -45 / 209, 26 / 209, 0],
            ),
        ),
        "HANNING": (1, lambda x: 0.5 + 0.5 * np.cos(np.pi * x)),
        "HAMMING": (1, lambda x: 0.54 + 0.46 * np.cos(np.pi * x)),
        "HERMITE": (1, lambda x: (2 * x - 3) * x * x + 1),
        "KAISER": (1, lambda x: np.i0(6.33 * np.sqrt(1 - x * x)) / np.i0(6.33)),
        "QUADRIC": (1.5, lambda x: np.where(x < 0.5, 0.75 - x * x, 0.5 * (x - 1.5) ** 2)),
        "CATROM": (2, _cubic(0, 0.5)),
        "GAUSSIAN": (2, lambda x: np.exp(-2 * x * x) * np.sqrt(2 / np.pi)),
        "BESSEL": (4, _bessel),
        "MITCHELL": (2, _cubic(1 / 3, 1 / 3)),
        "SINC": (np.ceil(radius), np.sinc),
        "LANCZOS": (radius, lambda x: np.sinc(x) * np.sinc(x / radius)),
        "BLACKMAN": (radius, lambda x: np.sinc(x) * _blackman(x / radius)),
    }
    return kernels[interpolation.name]
