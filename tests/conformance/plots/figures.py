"""Whole figures, as every position in their SVG, in points."""

import io
import re

import matplotlib.pyplot as plt
import numpy as np
from probing import probe

X = np.linspace(-3, 3, 13)
Z = np.sin(X) * np.cos(X[:, None] * 0.7) + 0.013
GLYPH = re.compile(r'<path id="(?:DejaVu|STIX|Cm|LastResort)[^>]*>')
GEOMETRY = re.compile(r' (?:d|x|y|width|height|transform|viewBox)="([^"]*)"')
geometry_probe = probe(0.02)


def geometry():
    """fonts.py compares the glyphs' own outlines."""
    file = io.StringIO()
    plt.savefig(file, format="svg", bbox_inches="tight")
    svg = GLYPH.sub("", file.getvalue())
    numbers = re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", " ".join(GEOMETRY.findall(svg)))
    return re.findall(r'href="#((?:DejaVu|STIX|Cm)[^"]*)', svg), np.array(numbers, float).round(3)


@geometry_probe
def lines_and_legend():
    plt.plot(X, np.sin(X), "o--", label="office AV")
    plt.plot(X, np.where(X == 0, np.nan, X**3), label="gap")
    plt.fill_between(X, np.sin(X) - 0.1, np.sin(X))
    plt.annotate("here", (0, 0), (1, -1), arrowprops={"arrowstyle": "->"})
    plt.ylim(-2, 2)
    plt.legend()
    return geometry()


@geometry_probe
def scatter_and_colour_bar():
    plt.colorbar(plt.scatter(X, np.cos(X), s=(X + 4) * 20, c=X), label="depth")
    return geometry()


@geometry_probe
def bars_and_histogram_in_constrained_layout():
    figure, (left, right) = plt.subplots(1, 2, layout="constrained")
    left.bar(["a", "bb"], [1, 3], hatch="/", yerr=0.2)
    right.hist(Z.ravel(), 5, log=True)
    figure.suptitle("Two", weight="bold")
    return geometry()


@geometry_probe
def grid_of_images_in_tight_layout():
    for index, axes in enumerate(plt.subplots(2, 2)[1].flat):
        axes.imshow(Z[index:])
        axes.set(title=f"Image {index}", xticks=[0, 10], yticks=[])
    plt.tight_layout()
    return geometry()


@geometry_probe
def contours():
    plt.contourf(X, X, Z, [-1, 0.3, 1.1])
    plt.clabel(plt.contour(X, X, Z, [-0.5, 0.5]))
    return geometry()


@geometry_probe
def mathtext_on_log_axes():
    plt.loglog([1, 20], [0.1, 3])
    plt.title(r"$\sum_{i=0}^n \frac{\partial L}{\sqrt{w_i}} \mathbf{x} \mathcal{N}(\mu, \sigma^2)$")
    plt.xlabel(r"$\int AV\,dx$", math_fontfamily="cm")
    return geometry()


@geometry_probe
def surface():
    plt.subplot(projection="3d").plot_surface(X[::4], X[::4, None], Z[::4, ::4], cmap="viridis")
    return geometry()


@geometry_probe
def pie_and_dates():
    plt.subplot(121).pie([1, 2], labels=["a", "b"])
    plt.subplot(122).plot(np.array(["2020-01-01", "2020-01-05"], "datetime64[D]"), [1, 2])
    plt.gcf().autofmt_xdate()
    return geometry()
