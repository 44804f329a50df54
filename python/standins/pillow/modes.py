"""How each of Pillow's modes lies in an array, and the conversions between them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .absent import absent

Array: TypeAlias = NDArray[Any]

#: Each mode's dtype, and the shape of one pixel.
MODES: dict[str, tuple[str, tuple[int, ...]]] = {
    "1": ("bool", ()),
    "L": ("uint8", ()),
    "P": ("uint8", ()),
    "LA": ("uint8", (2,)),
    "RGB": ("uint8", (3,)),
    "RGBA": ("uint8", (4,)),
    "I;16": ("uint16", ()),
    "I": ("int32", ()),
    "F": ("float32", ()),
}


def layout_of(mode: str) -> tuple[str, tuple[int, ...]]:
    if mode not in MODES:
        raise absent(f"the mode {mode!r}")
    return MODES[mode]


def mode_of(array: Array) -> str:
    name = {"float64": "float32", "int8": "int32", "int16": "int32", "uint32": "int32"}.get(array.dtype.name)
    for mode, layout in MODES.items():
        if layout == (name or array.dtype.name, array.shape[2:]):
            return mode
    raise TypeError(f"Cannot handle this data type: {(1, 1, *array.shape[2:])}, {array.dtype.str}")


def converted(pixels: Array, mode: str, target: str, palette: Array) -> Array:
    """`palette` has the RGBA of each index."""
    dtype, _ = layout_of(target)
    if mode == target or (mode, target) == ("L", "P"):
        return pixels.copy()
    if target in ("1", "P"):
        raise absent(f"the dithering that a conversion to mode {target!r} needs")
    if mode in ("I", "I;16", "F") and target in ("I", "F"):
        return pixels.astype(dtype)
    rgba = palette[pixels] if mode == "P" else _as_rgba(pixels, mode)
    if target in ("RGB", "RGBA"):
        return rgba[..., : len(target)].copy()
    if target == "F":
        return np.asarray(rgba[..., :3] @ np.array([299, 587, 114]) / 1000, dtype)
    # ITU-R 601's weights, in 65536ths.
    grey = ((rgba[..., :3] @ np.array([19595, 38470, 7471]) + 0x8000) >> 16).astype(dtype)
    return np.dstack([grey, rgba[..., 3]]) if target == "LA" else grey


def _as_rgba(pixels: Array, mode: str) -> Array:
    bands = np.atleast_3d(pixels * 255 if mode == "1" else np.clip(pixels, 0, 255))
    rgba = np.full((*pixels.shape[:2], 4), 255, np.uint8)
    rgba[..., :3] = bands[..., :3] if mode.startswith("RGB") else bands[..., :1]
    if mode.endswith("A"):
        rgba[..., 3] = bands[..., -1]
    return rgba
