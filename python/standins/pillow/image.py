"""Stands in for `PIL.Image`."""

from typing import Any

import numpy as np

from .absent import absent, absent_members
from .modes import layout_of, mode_of
from .picture import Image, Transpose
from .png_plugin import PngImageFile, read
from .resizing import Resampling

globals().update(Resampling.__members__ | Transpose.__members__)
__getattr__ = absent_members("PIL.Image")


def open(fp: Any) -> Image:
    file = read(fp)
    image = PngImageFile(file) if file.format == "PNG" else Image(file.pixels, mode_of(file.pixels))
    image.format = file.format
    return image


def new(mode: str, size: tuple[int, int], color: Any = 0) -> Image:
    dtype, bands = layout_of(mode)
    if isinstance(color, str) or (bands and np.ndim(color) == 0 and color):
        raise absent("colours by name or by one number", "Give a tuple.")
    if isinstance(color, tuple):
        color = (*color, 255)[: bands[0] if bands else 1]
    return Image(np.full((size[1], size[0], *bands), color or 0, dtype), mode)


def fromarray(obj: Any, mode: str | None = None) -> Image:
    array = np.asarray(obj)
    array = array[:, None] if array.ndim == 1 else array
    natural = mode_of(array)
    if mode and layout_of(mode) != layout_of(natural):
        raise ValueError(f"An array of {array.dtype} and shape {array.shape} has mode {natural}, not {mode}")
    return Image(array.astype(layout_of(natural)[0], order="C"), mode or natural)


def frombytes(
    mode: str, size: tuple[int, int], data: Any, decoder_name: str = "raw", *arguments: Any
) -> Image:
    if mode == "1" or decoder_name != "raw" or arguments != (mode, 0, 1)[: len(arguments)]:
        raise absent("a decoder for these bytes")
    dtype, bands = layout_of(mode)
    return Image(np.frombuffer(bytes(data), dtype).reshape(size[1], size[0], *bands).copy(), mode)


frombuffer = frombytes
