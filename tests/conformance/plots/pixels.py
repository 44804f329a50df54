"""`matplotlib._image` and `matplotlib.backends._backend_agg`."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import _image, image, patches
from matplotlib.transforms import Affine2D
from probing import probe

DATA = np.random.default_rng(0).random((5, 6))
X = np.linspace(0.05, 0.95, 9)


def resampled(data, shape, transform, name, **options):
    output = np.zeros(shape + data.shape[2:], data.dtype)
    _image.resample(data, output, transform, image._interpd_[name], resample=True, norm=True, **options)
    return output.astype(float).round(3)


@probe(0.02)
def enlarging():
    return [resampled(DATA, (6, 14), Affine2D().scale(14 / 6, 1.2), it, radius=3) for it in image._interpd_]


@probe(0.02)
def shrinking():
    large = np.random.default_rng(1).random((30, 40, 4)) * [0.5, 0.5, 0.5, 0] + [0, 0, 0, 1]
    return [resampled(large, (4, 5), Affine2D().scale(1 / 8, 4 / 30), it) for it in ("nearest", "hanning")]


@probe(0.02)
def turning():
    turned = Affine2D().scale(3).rotate_deg(20).translate(-2, -6)
    return [resampled(DATA, (6, 7), turned, it) for it in ("nearest", "bilinear")]


def scene():
    axes = plt.figure(figsize=(0.96, 0.64)).add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
    axes.set_axis_off()
    return axes


def blocks(axes):
    """The mean red and blue, from 0 to 255, of each 4 by 4 pixels. An edge one pixel off moves it by 64."""
    axes.figure.canvas.draw()
    pixels = np.asarray(axes.figure.canvas.buffer_rgba())
    return pixels.reshape(16, 4, 24, 4, 4).mean(axis=(1, 3))[..., [0, 2]].round().astype(int).ravel()


@probe(12)
def strokes():
    axes = scene()
    for at, (cap, join) in enumerate([("butt", "miter"), ("round", "round"), ("projecting", "bevel")]):
        points = np.array([[0.05, 0.15, 0.25], [0.6, 0.85, 0.6]]) + np.array([[at / 3], [0]])
        axes.plot(*points, lw=5, solid_capstyle=cap, solid_joinstyle=join)
    axes.plot(X, 0.3 + np.sin(X * 9) / 9, "k--")
    axes.axhline(0.1, ls=":", color="r")
    return blocks(axes)


@probe(12)
def markers_and_collections():
    axes = scene()
    axes.plot(X, X * 0 + 0.8, "o", X, X * 0 + 0.6, "ks")
    axes.scatter(X, X / 4 + 0.2, c=X, alpha=0.6, edgecolors="k")
    axes.scatter(X, X * 0 + 0.1, s=X * 60, marker="^")
    return blocks(axes)


@probe(12)
def hatching_and_clipping():
    axes = scene()
    axes.bar([0.2], [0.8], 0.3, hatch="/o", color="y", edgecolor="k")
    picture = axes.imshow(DATA, extent=(0.45, 0.95, 0.1, 0.9), aspect="auto", alpha=0.8)
    picture.set_clip_path(patches.Circle((0.7, 0.5), 0.27, transform=axes.transData))
    axes.set(xlim=(0, 1), ylim=(0, 1))
    return blocks(axes)


@probe(12)
def meshes():
    axes = scene()
    axes.pcolormesh(np.linspace(0, 0.3, 7), np.linspace(0.1, 0.9, 6), DATA)
    axes.pcolormesh(np.linspace(0.35, 0.6, 4), [0, 0.4, 1], DATA[:2, :3], edgecolors="k")
    axes.pcolormesh([2 / 3, 1], [0, 1], DATA[:2, :2], shading="gouraud")
    return blocks(axes)


@probe(40)
def unhinted_text():
    axes = scene()
    axes.text(0.05, 0.6, "Loss 42", size=13)
    axes.text(0.1, 0.05, r"$\frac{a}{b^2}$", size=14, rotation=20)
    return blocks(axes)
