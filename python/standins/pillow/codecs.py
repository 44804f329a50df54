"""Image files as Pillow's modes. TensorFlow's decoders do the work."""

import contextlib
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from tensorflow._namespaces import namespace
from tensorflow._wire import call

from . import png
from .absent import absent
from .modes import Array
from .package import UnidentifiedImageError

#: The RGBA of each index in an image without a palette of its own.
GREYS = np.column_stack([*[np.arange(256)] * 3, np.full(256, 255)]).astype(np.uint8)

_CHANNELS = {0: 1, 2: 3, 3: 3, 4: 4, 6: 4}


class Decoded(NamedTuple):
    format: str
    pixels: Array
    palette: Array | None = None
    #: Pillow's name for how a PNG file holds its samples.
    raw_mode: str = ""


@contextlib.contextmanager
def _codecs() -> Iterator[Any]:
    """They compute at once in TensorFlow 1 mode too, and fail as Pillow does."""
    tf = namespace("")
    try:
        with call("core.eagerly"):
            yield tf.io
    except tf.errors.OpError as error:
        raise OSError("the image file is damaged or too large") from error


def decoded(file: bytes, name: object) -> Decoded:
    with _codecs() as io:
        if file.startswith(png.SIGNATURE + b"\0\0\0\rIHDR") and len(file) > 33:
            return _png(file, io)
        if file.startswith(b"\xff\xd8\xff"):
            return Decoded("JPEG", _squeezed(io.decode_jpeg(file, dct_method="INTEGER_ACCURATE")))
        if file.startswith(b"BM"):
            return Decoded("BMP", _squeezed(io.decode_image(file)))
        if file[8:12] == b"WEBP":
            return Decoded("WEBP", _squeezed(io.decode_image(file, expand_animations=False)))
    if file.startswith((b"GIF8", b"II*\0", b"MM\0*")):
        raise absent("a reader of GIF and TIFF files")
    raise UnidentifiedImageError(f"cannot identify image file {name!r}")


def _squeezed(image: Any) -> Array:
    pixels: Array = image.numpy()
    return pixels[..., 0] if pixels.shape[-1] == 1 else pixels


def _png(file: bytes, io: Any) -> Decoded:
    depth, colour_type = struct.unpack_from("BB", file, 24)
    if colour_type == 3:
        return _indexed_png(file, io)
    if (colour_type, depth) == (0, 16):
        return Decoded("PNG", _squeezed(io.decode_png(file, 1, "uint16")), raw_mode="I;16B")
    pixels = _squeezed(io.decode_png(file, _CHANNELS.get(colour_type, 0)))
    if (colour_type, depth) == (4, 8):
        return Decoded("PNG", pixels[..., 2:])
    if colour_type != 0:
        return Decoded("PNG", pixels)
    return Decoded(
        "PNG", pixels > 0 if depth == 1 else pixels, None, {1: "1", 8: "L"}.get(depth, f"L;{depth}")
    )


def _indexed_png(file: bytes, io: Any) -> Decoded:
    """A decoder gives colours, so it is handed a palette in which each colour is its index."""
    chunks = list(png.chunks_of(file))
    colours, alphas = (np.frombuffer(dict(chunks).get(kind, b""), np.uint8) for kind in (b"PLTE", b"tRNS"))
    palette, count = np.tile(GREYS[0], (256, 1)), min(len(colours) // 3, 256)
    palette[:count, :3], palette[: len(alphas), 3] = colours[: count * 3].reshape(-1, 3), alphas[:256]
    plain = [(kind, GREYS[:count, :3].tobytes() if kind == b"PLTE" else data) for kind, data in chunks]
    return Decoded("PNG", io.decode_png(png.file_of(plain), 3).numpy()[..., 0], palette)
