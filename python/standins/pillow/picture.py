"""Pillow's `Image` class, over an array."""

from __future__ import annotations

import io
import math
import os
from enum import IntEnum
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np

from . import codecs, png
from .absent import absent
from .modes import Array, converted
from .resizing import Resampling, resized


class Transpose(IntEnum):
    FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_90, ROTATE_180, ROTATE_270, TRANSPOSE, TRANSVERSE = range(7)


class Image:
    __module__ = "PIL.Image"
    format: str | None = None

    def __init__(self, pixels: Array, mode: str, palette: Array = codecs.GREYS) -> None:
        self._pixels, self.mode, self._palette = pixels, mode, palette

    def _with(self, pixels: Array) -> Image:
        return Image(pixels, self.mode, self._palette)

    @property
    def size(self) -> tuple[int, int]:
        return self._pixels.shape[1], self._pixels.shape[0]

    width = property(lambda self: self.size[0])
    height = property(lambda self: self.size[1])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self._pixels, dtype)

    def __repr__(self) -> str:
        kind = f"{type(self).__module__}.{type(self).__name__}"
        return f"<{kind} image mode={self.mode} size={self.width}x{self.height} at 0x{id(self):X}>"

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else absent(f"`Image.{name}`")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """The file was read whole and closed when it was opened."""

    load = close

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        (self.convert("L") if self.mode in ("I", "F") else self).save(file, "png")
        return file.getvalue()

    def copy(self) -> Image:
        return self._with(self._pixels.copy())

    def tobytes(self, encoder_name: str = "raw", *arguments: object) -> bytes:
        return (np.packbits(self._pixels, axis=1) if self.mode == "1" else self._pixels).tobytes()

    def convert(self, mode: str) -> Image:
        palette = self._palette if self.mode == "P" else codecs.GREYS
        return Image(converted(self._pixels, self.mode, mode, palette), mode, palette)

    def putpalette(self, data: Any) -> None:
        colours = np.array(list(data), np.uint8).reshape(-1, 3)
        self.mode, self._palette = "P", codecs.GREYS.copy()
        self._palette[: len(colours), :3] = colours

    def getpixel(self, xy: tuple[int, int]) -> Any:
        return _plain(self._pixels[xy[1], xy[0]])

    def getextrema(self) -> Any:
        pairs = np.stack([self._pixels.min(axis=(0, 1)), self._pixels.max(axis=(0, 1))], axis=-1)
        return _plain(pairs) if pairs.ndim == 1 else tuple(map(_plain, pairs))

    def getcolors(self, maxcolors: int = 256) -> list[tuple[int, Any]] | None:
        pixels = np.ascontiguousarray(self._pixels).reshape(-1, *self._pixels.shape[2:])
        _, firsts, counts = np.unique(pixels.view(f"V{pixels.strides[0]}"), True, return_counts=True)
        if len(firsts) > maxcolors:
            return None
        return [(int(count), _plain(pixels[at])) for at, count in zip(firsts, counts, strict=True)]

    def split(self) -> tuple[Image, ...]:
        bands = np.moveaxis(self._pixels, -1, 0)
        return (self.copy(),) if self._pixels.ndim == 2 else tuple(Image(it.copy(), "L") for it in bands)

    def crop(self, box: tuple[float, ...]) -> Image:
        left, top, right, bottom = map(round, box)
        if right < left or bottom < top:
            raise ValueError("Coordinate 'right' is less than 'left', or 'lower' is less than 'upper'")
        part = self._with(np.zeros((bottom - top, right - left, *self._pixels.shape[2:]), self._pixels.dtype))
        part.paste(self, (-left, -top))
        return part

    def paste(self, im: Image, box: Any = None, mask: Image | None = None) -> None:
        if not isinstance(im, Image):
            raise absent("`Image.paste` with a colour")
        box, mask = (None, box) if isinstance(box, Image) else (box, mask)
        x, y = (box or (0, 0))[:2]
        part = np.s_[max(-y, 0) : max(self.height - y, 0), max(-x, 0) : max(self.width - x, 0)]
        new = im.convert(self.mode)._pixels[part]
        old = self._pixels[max(y, 0) :, max(x, 0) :][: new.shape[0], : new.shape[1]]
        if mask is not None:
            share = np.atleast_3d(mask.convert("L" if mask.mode == "1" else mask.mode)._pixels)[part][..., -1]
            new = np.rint(old + ((new.astype(float) - old).T * (share.T / 255)).T)
        old[:] = new

    def transpose(self, method: int) -> Image:
        name = Transpose(method).name
        pixels = self._pixels.swapaxes(0, 1) if name.endswith(("90", "270", "SE")) else self._pixels
        down = -1 if name in ("FLIP_TOP_BOTTOM", "ROTATE_90", "ROTATE_180", "TRANSVERSE") else 1
        across = -1 if name in ("FLIP_LEFT_RIGHT", "ROTATE_270", "ROTATE_180", "TRANSVERSE") else 1
        return self._with(pixels[::down, ::across].copy())

    def resize(self, size: tuple[int, int], resample: int | None = None, box: Any = None) -> Image:
        if min(size) < 1:
            raise ValueError("height and width must be > 0")
        method = Resampling.BICUBIC if resample is None else Resampling(resample)
        method = Resampling.NEAREST if self.mode in ("1", "P") else method
        return self._with(resized(self._pixels, size, method, box or (0, 0, *self.size)))

    def thumbnail(self, size: tuple[float, float], resample: int = Resampling.BICUBIC) -> None:
        scale = min(math.floor(size[0]) / self.width, math.floor(size[1]) / self.height, 1)
        width, height = (max(math.floor(side * scale + 0.5), 1) for side in self.size)
        self._pixels = self.resize((width, height), resample)._pixels

    def save(self, fp: Any, format: str | None = None, **options: Any) -> None:
        is_path = isinstance(fp, str | os.PathLike)
        kind = (format or Path(fp if is_path else getattr(fp, "name", "")).suffix[1:]).upper()
        if not kind:
            raise ValueError("unknown file extension: ")
        if kind != "PNG" or options.get("save_all"):
            raise absent(
                f"a writer of {'animated' if options.get('save_all') else kind} files", "Save as PNG."
            )
        file = png.encoded(self._pixels, self.mode, self._palette, options.get("dpi"), options.get("pnginfo"))
        (Path(fp).write_bytes if is_path else fp.write)(file)

    def show(self, title: str | None = None) -> None:
        from interpreter import outputs

        outputs.publish({"image/png": self._repr_png_(), "text/plain": title or repr(self)})


def _plain(pixel: Array) -> Any:
    values = (pixel * 255 if pixel.dtype == bool else pixel).tolist()
    return tuple(values) if pixel.ndim else values
