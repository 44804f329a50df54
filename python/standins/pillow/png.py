"""The chunks of a PNG file. Every figure with an image writes one, so writing needs no codec's download."""

import struct
import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from .modes import Array

SIGNATURE = b"\x89PNG\r\n\x1a\n"
Chunk = tuple[bytes, bytes]

_COLOUR_TYPES = {"1": 0, "L": 0, "I;16": 0, "RGB": 2, "P": 3, "LA": 4, "RGBA": 6}
_FILTER_UP = 2
_INCH_IN_METRES = 0.0254


class PngInfo:
    def __init__(self) -> None:
        self.chunks: list[Chunk] = []

    def add_text(self, key: str, value: str) -> None:
        name = key.encode("latin-1")
        try:
            self.chunks.append((b"tEXt", name + b"\0" + value.encode("latin-1")))
        except UnicodeEncodeError:
            self.chunks.append((b"iTXt", name + bytes(5) + value.encode()))


def chunks_of(file: bytes) -> Iterator[Chunk]:
    at = len(SIGNATURE)
    while at + 12 <= len(file):
        size, kind = struct.unpack_from(">I4s", file, at)
        yield kind, file[at + 8 : at + 8 + size]
        at += 12 + size


def file_of(chunks: Iterable[Chunk]) -> bytes:
    return SIGNATURE + b"".join(
        struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))
        for kind, data in chunks
    )


def encoded(
    pixels: Array, mode: str, palette: Array, dpi: tuple[float, float] | None, info: PngInfo | None
) -> bytes:
    if mode not in _COLOUR_TYPES:
        raise OSError(f"cannot write mode {mode} as PNG")
    height, width = pixels.shape[:2]
    depth = {"1": 1, "I;16": 16}.get(mode, 8)
    samples = np.packbits(pixels, axis=1) if depth == 1 else pixels.astype(f">u{depth // 8}", order="C")
    rows = samples.reshape(height, -1).view(np.uint8)
    filtered = np.column_stack([np.full(height, _FILTER_UP, np.uint8), rows])
    filtered[1:, 1:] -= rows[:-1]
    chunks = [(b"IHDR", struct.pack(">IIBB3x", width, height, depth, _COLOUR_TYPES[mode]))]
    if mode == "P":
        chunks.append((b"PLTE", palette[:, :3].tobytes()))
        chunks += [(b"tRNS", palette[:, 3].tobytes())] if (palette[:, 3] < 255).any() else []
    if dpi:
        chunks.append((b"pHYs", struct.pack(">IIB", *(round(each / _INCH_IN_METRES) for each in dpi), 1)))
    chunks += info.chunks if info else []
    return file_of([*chunks, (b"IDAT", zlib.compress(filtered.tobytes())), (b"IEND", b"")])
