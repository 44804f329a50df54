"""Pillow."""

import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image
from probing import probe

RGBA = np.random.default_rng(0).integers(0, 256, (4, 5, 4), np.uint8)
ARRAYS = [RGBA, RGBA[..., :3], RGBA[..., :2], RGBA[..., 0], RGBA[..., 0] > 99, RGBA[..., 0] * np.uint16(200)]
SAMPLES = Path(__file__).parents[2] / "page/samples/images"


def facts(image):
    return image.mode, image.size, np.asarray(image).dtype.name, np.asarray(image).ravel()


@probe()
def conversions():
    images = map(Image.fromarray, ARRAYS)
    return [facts(image.convert(mode)) for image in images for mode in ("L", "LA", "RGB", "RGBA")]


@probe()
def resizing():
    images = [Image.fromarray(it) for it in (RGBA[..., 0], RGBA[:3, :3])]
    return [facts(it.resize(size, way)) for it in images for size in ((7, 2), (2, 6)) for way in range(6)]


@probe()
def cutting_and_pasting():
    image = Image.fromarray(RGBA)
    ground = Image.new("RGB", (6, 3), (10, 200, 30))
    ground.paste(image, (2, -1), image)
    turned = [facts(image.convert("L").transpose(way)) for way in range(7)]
    return facts(ground), facts(image.crop((-1, 1, 3, 6))), turned, image.getextrema(), image.getpixel((3, 1))


@probe()
def written_and_read():
    found = []
    for array in ARRAYS:
        file = io.BytesIO()
        Image.fromarray(array).save(file, "png")
        file.seek(0)
        found.append(facts(Image.open(file)))
    return found


def corner(array):
    return array.dtype.name, array.shape, array[:2, :3].ravel()


@probe()
def png_files():
    files = [it for it in sorted(SAMPLES.glob("*.png")) if it.name != "wide.png"]
    assert len(files) > 20
    return [(it.name, Image.open(it).mode, corner(plt.imread(str(it)))) for it in files]


@probe(3)
def other_files():
    names = ["420.jpg", "444.jpg", "grey.jpg", "progressive.jpg", "rgb.bmp", "lossless-rgba.webp"]
    return [(name, corner(plt.imread(SAMPLES / name))) for name in names]


@probe()
def saved_figure():
    plt.figure(figsize=(1, 0.5), facecolor="red")
    file = io.BytesIO()
    plt.savefig(file, dpi=50)
    file.seek(0)
    return corner(plt.imread(file))
