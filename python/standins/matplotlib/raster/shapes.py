"""The pixels of a path's face, hatching and edge, as a graphics context asks for them."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..paths.cleaning import cleaned
from ..paths.outline import Outline
from .coverage import Mask, Window, covered, edges_of
from .strokes import Pen, stroked

#: A mask, and whether it takes the colour of the face, the hatching or the edge.
Layer = tuple[Mask, str]


def pen_of(gc: Any, dpi: float) -> Pen:
    scale = dpi / 72
    width = gc.get_linewidth() * scale if gc.get_rgb()[3] else 0.0
    offset, dashes = gc.get_dashes()
    lengths = () if dashes is None else tuple(length * scale for length in dashes) * (1 + len(dashes) % 2)
    return Pen(width, gc.get_capstyle(), gc.get_joinstyle(), lengths, (offset or 0) * scale)


def outline_of(gc: Any, path: Any, matrix: Array, pen: Pen, bounds: Window | None) -> Outline:
    """Only a line that encloses nothing may be cut to `bounds`, and then simplified."""
    simplify = None if bounds else False
    options = {"snap": gc.get_snap(), "stroke_width": pen.width, "sketch": gc.get_sketch_params()}
    return cleaned(path, matrix, clip=bounds, simplify=simplify, **options).flattened()


def layers_of(
    gc: Any, outline: Outline, pen: Pen, is_filled: bool, window: Window, dpi: float
) -> list[Layer]:
    layers = []
    if is_filled or gc.get_hatch():
        face = covered(edges_of(outline), window)
        layers += [(face, "face")] if is_filled else []
        layers += [(_hatched(face, gc, dpi), "hatch")] if gc.get_hatch() else []
    if pen.width:
        layers.append((covered(stroked(outline, pen), window), "edge"))
    return layers if gc.get_antialiased() else [(mask.sharp(), part) for mask, part in layers]


def _hatched(face: Mask, gc: Any, dpi: float) -> Mask:
    """The pattern repeats with every inch of the canvas."""
    size = int(dpi)
    outline = Outline.of(gc.get_hatch_path(), [[size, 0, 0], [0, -size, size], [0, 0, 1]]).flattened()
    pen = Pen(gc.get_hatch_linewidth() * dpi / 72, "projecting", "miter")
    bare = np.ones((size, size), np.float32)
    for edges in (edges_of(outline), stroked(outline, pen)):
        rows, columns, shares = covered(edges, (0, 0, size, size))
        bare[rows, columns] *= 1 - shares
    return face._replace(shares=face.shares * (1 - bare[face.rows % size, face.columns % size]))
