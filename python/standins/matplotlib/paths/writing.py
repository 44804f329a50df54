"""Paths as the vector back ends and `Path` take them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Array
from .cleaning import cleaned
from .outline import CLOSE, CUBIC, QUADRATIC, STOP


def cleanup_path(
    path: Any,
    trans: Any,
    remove_nans: bool,
    clip_rect: Any,
    snap_mode: bool | None,
    stroke_width: float,
    simplify: bool | None,
    return_curves: bool,
    sketch: Any,
) -> tuple[Array, Array]:
    outline = cleaned(
        path,
        trans,
        remove_nans=remove_nans,
        clip=clip_rect,
        snap=snap_mode,
        stroke_width=stroke_width,
        simplify=simplify,
        sketch=sketch,
    )
    points, codes = outline if return_curves else outline.flattened()
    return np.concatenate([points, [[0, 0]]]), np.append(codes, np.uint8(STOP))


def convert_to_string(
    path: Any,
    trans: Any,
    clip_rect: Any,
    simplify: bool | None,
    sketch: Any,
    precision: int,
    codes: Sequence[bytes],
    postfix: bool,
) -> bytes:
    """`codes` are the words for a move, a line, a quadratic curve (or nothing), a cubic and a close."""
    words = [word.decode() for word in codes]
    lines = []
    last = [0.0, 0.0]
    for segment in cleaned(path, trans, clip=clip_rect, simplify=simplify, sketch=sketch).segments():
        code = segment[0][2]
        if code == CLOSE:
            lines.append(f"{words[4]}\n")
            continue
        numbers = [number for vertex in segment for number in vertex[:2]]
        if code == QUADRATIC and not words[2]:
            code, numbers = CUBIC, _as_cubic(last, numbers[:2], numbers[2:])
        last = numbers[-2:]
        text = " ".join([f"{number:.{precision}f}".rstrip("0").rstrip(".") for number in numbers])
        lines.append(f"{text} {words[code - 1]}\n" if postfix else f"{words[code - 1]} {text} \n")
    return "".join(lines).encode()


def _as_cubic(start: list[float], control: list[float], end: list[float]) -> list[float]:
    controls = [a + 2 / 3 * (b - a) for a, b in zip(start + end, control * 2, strict=True)]
    return controls + end


def convert_path_to_polygons(
    path: Any, trans: Any, width: float = 0.0, height: float = 0.0, closed_only: bool = False
) -> list[Array]:
    outline = cleaned(path, trans, clip=(0, 0, width, height), simplify=None).flattened()
    polygons = []
    for points, is_closed in outline.pieces():
        if not (is_closed or closed_only):
            polygons.append(points.copy())
        elif len(points) >= 3:
            polygons.append(closed(points))
    return polygons


def closed(points: Array) -> Array:
    return points.copy() if (points[0] == points[-1]).all() else np.vstack([points, points[0]])
