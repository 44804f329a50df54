"""What matplotlib's Agg back end asks of its compiled half."""

import math
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from matplotlib.backend_bases import RendererBase

from ..arrays import Array, matrix_of, transformed
from ..paths.cleaning import should_snap
from ..paths.outline import CLOSE, Outline
from .canvas import Canvas, Clip
from .coverage import Mask
from .meshes import paint_grid, paint_triangle
from .shapes import Layer, layers_of, outline_of, pen_of

_MOST_PIXELS = 1 << 26
#: A shape within this many pixels of its origin is computed once for each quarter pixel, and then reused.
_STAMP_REACH = 200
_STAMP_WINDOW = (-4096, -4096, 4096, 4096)
_STAMP_STEPS = 4


def _moved(matrix: Array, x: float, y: float) -> Array:
    moved = matrix.copy()
    moved[:2, 2] += x, y
    return moved


class RendererAgg(RendererBase):  # type: ignore[misc]
    def __init__(self, width: int, height: int, dpi: float) -> None:
        super().__init__()
        if dpi <= 0:
            raise ValueError("dpi must be positive")
        if width * height > _MOST_PIXELS:
            raise ValueError(
                f"Image size of {width}x{height} pixels is too large. In Tensorpad it may have at most "
                f"{_MOST_PIXELS:,} pixels."
            )
        self._canvas, self._dpi = Canvas(width, height), dpi

    def __buffer__(self, flags: int) -> memoryview:
        return self._canvas.pixels.data

    def clear(self) -> None:
        self._canvas.clear()

    def _paint(self, layers: list[Layer], gc: Any, face: Any, clip: Clip, x: int = 0, y: int = 0) -> None:
        if face is not None and (len(face) == 3 or gc.get_forced_alpha()):
            face = (*face[:3], gc.get_alpha())
        for mask, part in layers:
            colour = face if part == "face" else gc.get_rgb() if part == "edge" else gc.get_hatch_color()
            self._canvas.paint(mask.moved(x, y), gc.get_rgb() if colour is None else colour, clip)

    def draw_path(self, gc: Any, path: Any, transform: Any, face: Any = None) -> None:
        self._draw(gc, path, self._canvas.flip @ matrix_of(transform), face, self._canvas.clip_of(gc))

    def _draw(self, gc: Any, path: Any, matrix: Array, face: Any, clip: Clip) -> None:
        is_filled, pen = face is not None, pen_of(gc, self._dpi)
        bounds = None if is_filled or gc.get_hatch() else (0, 0, self._canvas.width, self._canvas.height)
        outline = outline_of(gc, path, matrix, pen, bounds)
        self._paint(layers_of(gc, outline, pen, is_filled, clip.window, self._dpi), gc, face, clip)

    def _stamp(self, gc: Any, path: Any, matrix: Array, is_filled: bool) -> list[Layer]:
        pen = pen_of(gc, self._dpi)
        return layers_of(
            gc, outline_of(gc, path, matrix, pen, None), pen, is_filled, _STAMP_WINDOW, self._dpi
        )

    def draw_markers(
        self, gc: Any, marker: Any, marker_transform: Any, path: Any, transform: Any, face: Any = None
    ) -> None:
        """Every marker is put on a whole pixel."""
        matrix = np.diag([1.0, -1.0, 1.0]) @ matrix_of(marker_transform)
        if not should_snap(Outline.of(marker, matrix), gc.get_snap()):
            matrix = _moved(matrix, 0.5, 0.5)
        layers, clip = self._stamp(gc, marker, matrix, face is not None), self._canvas.clip_of(gc)
        points, codes = Outline.of(path, self._canvas.flip @ matrix_of(transform))
        points = points[(codes != CLOSE) & (np.abs(points) < _MOST_PIXELS).all(axis=1)]
        for x, y in np.floor(points + 0.5).astype(int).tolist():
            self._paint(layers, gc, face, clip, x, y)

    def draw_path_collection(
        self,
        gc: Any,
        master_transform: Any,
        paths: Sequence[Any],
        transforms: Any,
        offsets: Any,
        *styles: Any,
        hatchcolors: Any = (),
    ) -> None:
        clip = self._canvas.clip_of(gc)
        shapes = [
            (path, self._canvas.flip @ matrix_of(transform))
            for path, transform in self._iter_collection_raw_paths(master_transform, paths, transforms)
        ]
        stamps: dict[object, list[Layer]] = {}
        is_repeated = len(offsets) > len(shapes) and not gc.get_hatch()
        is_repeated = is_repeated and all(_is_small(*shape) for shape in shapes)
        for x, y, shape, own, face in self._iter_collection(
            gc, shapes, offsets, *styles, hatchcolors=hatchcolors
        ):
            path, matrix = shape
            if not is_repeated:
                self._draw(own, path, _moved(matrix, x, -y), face, clip)
            elif abs(x) + abs(y) < _MOST_PIXELS:
                column, x_step = divmod(round((matrix[0, 2] + x) * _STAMP_STEPS), _STAMP_STEPS)
                row, y_step = divmod(round((matrix[1, 2] - y) * _STAMP_STEPS), _STAMP_STEPS)
                key = (id(shape), x_step, y_step, face is None, pen_of(own, self._dpi), own.get_antialiased())
                if key not in stamps:
                    placed = matrix.copy()
                    placed[:2, 2] = x_step / _STAMP_STEPS, y_step / _STAMP_STEPS
                    stamps[key] = self._stamp(own, path, placed, face is not None)
                self._paint(stamps[key], own, face, clip, column, row)

    def draw_quad_mesh(
        self,
        gc: Any,
        master_transform: Any,
        width: int,
        height: int,
        coordinates: Array,
        offsets: Array,
        offset_transform: Any,
        faces: Array,
        antialiased: bool,
        edges: Array,
    ) -> None:
        corners = transformed(np.asarray(coordinates), self._canvas.flip @ matrix_of(master_transform))
        is_plain = len(faces) and not len(edges) and not offset_transform.transform(offsets).any()
        if not (is_plain and paint_grid(self._canvas, corners, faces, self._canvas.clip_of(gc))):
            mesh = (width, height, coordinates, offsets, offset_transform, faces, antialiased, edges)
            super().draw_quad_mesh(gc, master_transform, *mesh)

    def draw_gouraud_triangles(self, gc: Any, triangles: Array, colours: Array, transform: Any) -> None:
        clip = self._canvas.clip_of(gc)
        placed = transformed(np.asarray(triangles), self._canvas.flip @ matrix_of(transform))
        for corners, own in zip(placed, np.asarray(colours), strict=True):
            paint_triangle(self._canvas, corners, own, clip)

    def draw_image(self, gc: Any, x: float, y: float, image: Array) -> None:
        """The image's first row is its lowest."""
        top = self._canvas.height - (math.floor(y + 0.5) + len(image))
        self._canvas.paint_image(image[::-1], math.floor(x + 0.5), top, 1.0, self._canvas.clip_of(gc))

    def draw_text_image(self, image: Array, x: int, y: int, angle: float, gc: Any) -> None:
        """matplotlib turns each glyph itself, so `angle` is zero."""
        clip = self._canvas.clip_of(gc)
        self._canvas.paint(Mask.of(image / 255, x, y - len(image)), gc.get_rgb(), clip)

    def copy_from_bbox(self, *arguments: object) -> NoReturn:
        raise NotImplementedError("Tensorpad's matplotlib cannot blit. Draw the whole figure again instead.")

    restore_region = copy_from_bbox


def _is_small(path: Any, matrix: Array) -> bool:
    return bool((np.abs(path.vertices @ matrix[:2, :2].T) < _STAMP_REACH).all())
