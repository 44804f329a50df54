"""Draws the images in images/, and records in images.json what `tf.io.decode_image` makes of each.

Run it with a Python that has TensorFlow 2.21 and Pillow.
"""

import base64
import io
import json
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from PIL import Image

HERE = Path(__file__).parent
RANDOM = np.random.default_rng(0)
# For each pass of an interlaced PNG: the first column and row, and the steps between them.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
COLOUR_TYPES = {"grey": (0, 1), "rgb": (2, 3), "palette": (3, 1), "grey-alpha": (4, 2), "rgba": (6, 4)}

Samples = Iterator[tuple[str, bytes]]


def noise(channels: int, depth: int = 8) -> np.ndarray:
    return RANDOM.integers(0, 2**depth, (5, 7, channels))


def picture(mode: str = "RGB", shift: int = 0) -> Image.Image:
    """Slopes with a sharp square on them, in a size that fills no block evenly."""
    y, x = np.mgrid[:19, :21]
    pixels = np.stack([12 * x, 13 * y, 250 - 6 * (x + y), 3 + 6 * (x + y)], axis=-1)
    pixels[4:9, 3 + shift : 8 + shift] = (200, 100, 50, 255)
    if mode in ("RGBA", "CMYK"):
        return Image.frombytes(mode, (21, 19), pixels.astype("u1").tobytes())
    return Image.fromarray(pixels[..., :3].astype("u1")).convert(mode)


def saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png(pixels: np.ndarray, colour: str, depth: int, *, interlaced: bool = False, **chunks: bytes) -> bytes:
    """Pillow can write neither every depth nor interlacing."""

    def line(row: np.ndarray) -> bytes:
        bits = (row.reshape(-1, 1) >> np.arange(depth)[::-1]) & 1
        return b"\0" + np.packbits(bits.astype("u1")).tobytes()

    passes = [pixels[y::down, x::across] for x, y, across, down in ADAM7] if interlaced else [pixels]
    height, width, _ = pixels.shape
    parts = {
        "IHDR": struct.pack(">IIBBBBB", width, height, depth, COLOUR_TYPES[colour][0], 0, 0, interlaced),
        **chunks,
        "IDAT": zlib.compress(b"".join(line(row) for part in passes if part.size for row in part)),
        "IEND": b"",
    }
    named = [name.encode() + data for name, data in parts.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in named
    )


def rotated() -> Image.Exif:
    exif = Image.Exif()
    exif[0x0112] = 6
    return exif


def moving(kind: str, mode: str, **options: Any) -> bytes:
    first, *others = [picture(mode, shift) for shift in (0, 4, 9)]
    return saved(first, kind, save_all=True, append_images=others, duration=50, **options)


def pngs() -> Samples:
    for colour, depths in [
        ("grey", (1, 2, 4, 8, 16)),
        ("grey-alpha", (8, 16)),
        ("rgb", (8, 16)),
        ("rgba", (8, 16)),
    ]:
        for depth in depths:
            yield f"{colour}-{depth}", png(noise(COLOUR_TYPES[colour][1], depth), colour, depth)
    for depth in (1, 4, 8):
        yield f"palette-{depth}", png(noise(1, depth), "palette", depth, PLTE=RANDOM.bytes(3 << depth))
    yield "palette-trns", png(noise(1, 2), "palette", 2, PLTE=RANDOM.bytes(12), tRNS=b"\0\x03\x80")
    yield "grey-trns", png(noise(1, 2), "grey", 8, tRNS=b"\0\x01")
    yield "grey-2-trns", png(noise(1, 2), "grey", 2, tRNS=b"\0\x01")
    yield "rgb-trns", png(noise(3, 1), "rgb", 8, tRNS=b"\0\x01\0\0\0\x01")
    yield "rgb-16-trns", png(noise(3, 1), "rgb", 16, tRNS=b"\0\x01\0\0\0\x01")
    yield "interlaced", png(noise(3), "rgb", 8, interlaced=True)
    yield "interlaced-grey-2", png(noise(1, 2), "grey", 2, interlaced=True)
    yield "gamma", png(noise(3), "rgb", 8, gAMA=struct.pack(">I", 100_000))
    yield "faint", png(np.array([[[200, 100, 50, 3]]]), "rgba", 8)
    yield "opaque-alpha", png(np.array([[[200, 100, 50, 255]]]), "rgba", 8)
    yield "wide", png(np.full((1, 70_000, 3), (9, 8, 7)), "rgb", 8)
    yield "rotated", saved(picture(), "PNG", exif=rotated())
    yield "animated", moving("PNG", "RGB")


def jpegs() -> Samples:
    for name, subsampling in [("444", 0), ("422", 1), ("420", 2)]:
        yield name, saved(picture(), "JPEG", subsampling=subsampling)
    yield "even", saved(picture().crop((0, 0, 8, 6)), "JPEG")
    yield "grey", saved(picture("L"), "JPEG")
    yield "cmyk", saved(picture("CMYK"), "JPEG")
    yield "cmyk-plain", saved(picture("CMYK"), "JPEG").replace(b"Adobe", b"Other")
    yield "rgb", saved(picture(), "JPEG", keep_rgb=True)
    yield "progressive", saved(picture(), "JPEG", progressive=True)
    yield "rotated", saved(picture(), "JPEG", exif=rotated())


def gifs() -> Samples:
    yield "still", saved(picture("P"), "GIF", interlace=False)
    yield "interlaced", saved(picture("P"), "GIF", interlace=True)
    corner = picture("P").getpixel((4, 5))
    yield "transparent", saved(picture("P"), "GIF", transparency=corner)
    yield "animated", moving("GIF", "P")
    small = bytearray(saved(picture("P"), "GIF"))
    struct.pack_into("<HH", small, 6, 30, 25)
    yield "smaller-than-its-screen", bytes(small)
    for disposal in (2, 3):
        yield f"disposal-{disposal}", moving("GIF", "P", disposal=disposal, transparency=corner)


def bmps() -> Samples:
    for mode in ("1", "L", "P", "RGB", "RGBA"):
        yield mode.lower(), saved(picture(mode), "BMP")
    top_down = bytearray(saved(picture(), "BMP"))
    struct.pack_into("<i", top_down, 22, -19)
    yield "top-down", bytes(top_down)


def webps() -> Samples:
    for mode in ("RGB", "RGBA"):
        yield f"lossless-{mode.lower()}", saved(picture(mode), "WEBP", lossless=True)
        yield f"lossy-{mode.lower()}", saved(picture(mode), "WEBP")
        yield f"animated-{mode.lower()}", moving("WEBP", mode, lossless=True)
    yield "rotated", saved(picture(), "WEBP", lossless=True, exif=rotated())


def others() -> Samples:
    yield "icon.ico", saved(picture(), "ICO", sizes=[(21, 19)])
    yield "still.avif", saved(picture(), "AVIF")


def answer(name: str, file: bytes) -> dict[str, Any]:
    dtype = tf.uint16 if "-16" in name else tf.uint8
    try:
        pixels = tf.io.decode_image(file, dtype=dtype).numpy()
    except tf.errors.OpError as error:
        return {"error": type(error).__name__}
    packed = base64.b64encode(zlib.compress(pixels.tobytes())).decode()
    return {"dtype": dtype.name, "shape": pixels.shape, "deflated": packed}


def main() -> None:
    kinds = {"png": pngs(), "jpg": jpegs(), "gif": gifs(), "bmp": bmps(), "webp": webps()}
    files = {f"{name}.{kind}": file for kind, samples in kinds.items() for name, file in samples}
    files.update(others())
    for name, file in files.items():
        (HERE / "images" / name).write_bytes(file)
    answers = {name: answer(name, file) for name, file in files.items()}
    (HERE / "images.json").write_text(json.dumps(answers, indent=2) + "\n")


if __name__ == "__main__":
    main()
