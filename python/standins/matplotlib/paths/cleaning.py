"""What is done to a path before it is drawn: gaps at NaN, clipping to the canvas, snapping to pixels."""

import math
from typing import Any

import numpy as np

from .outline import CLOSE, LINE, MOVE, Outline, Vertex
from .simplifying import simplified

Box = tuple[float, float, float, float]

_MOST_SNAPPED_VERTICES = 1024


def cleaned(
    path: Any,
    transform: Any,
    *,
    remove_nans: bool = True,
    clip: Any = None,
    snap: bool | None = False,
    stroke_width: float = 1.0,
    simplify: bool | None = False,
    sketch: Any = None,
) -> Outline:
    """Where `snap` or `simplify` is None, the path decides."""
    if sketch and sketch[0]:
        raise NotImplementedError("Tensorpad's matplotlib cannot draw sketched lines, as `plt.xkcd()` asks.")
    outline = Outline.of(path, transform)
    if remove_nans:
        outline = _without_gaps(outline, has_codes=path.codes is not None)
    if clip is not None:
        left, bottom, right, top = np.ravel(clip).tolist()
        if left < right and bottom < top:
            outline = _clipped(outline, (left - 1, bottom - 1, right + 1, top + 1))
    if should_snap(outline, snap):
        outline = snapped(outline, stroke_width)
    if path.should_simplify if simplify is None else simplify:
        outline = simplified(outline, path.simplify_threshold)
    return outline


def _without_gaps(outline: Outline, has_codes: bool) -> Outline:
    is_finite: Any = np.isfinite(outline.points).all(axis=1)
    if (is_finite | (outline.codes == CLOSE)).all():
        return outline
    if not has_codes:
        codes = outline.codes.copy()
        codes[1:][~is_finite[:-1]] = MOVE
        return Outline(outline.points[is_finite], codes[is_finite])
    kept: list[Vertex] = []
    start, is_broken, is_lost = (math.nan, math.nan, MOVE), False, False
    for segment in outline.segments():
        first, last = segment[0], segment[-1]
        if first[2] == CLOSE:
            if kept and not is_broken:
                kept.append(first)
            elif kept and not is_lost and _is_finite(start):
                kept.append((*start[:2], LINE))
            continue
        if first[2] == MOVE:
            start, is_broken = first, False
        if all(map(_is_finite, segment)):
            kept += [(*first[:2], MOVE), *segment] if is_lost else segment
        else:
            is_broken = True
            if _is_finite(last):
                kept.append((*last[:2], MOVE))
        is_lost = not _is_finite(last)
    return Outline.from_vertices(kept)


def _is_finite(vertex: Vertex) -> bool:
    return math.isfinite(vertex[0]) and math.isfinite(vertex[1])


def _clipped(outline: Outline, box: Box) -> Outline:
    """Cuts lines, but not curves. A closed shape gets a line back to its start."""
    if CLOSE not in outline.codes and ((outline.points >= box[:2]) & (outline.points <= box[2:])).all():
        return outline
    kept: list[Vertex] = []
    start = last = (math.nan, math.nan)
    is_lifted, was_cut = True, False
    for x, y, code in outline.vertices():
        if code == MOVE:
            if is_lifted and _holds(box, last):
                kept.append((*last, MOVE))
            start, is_lifted, was_cut = (x, y), True, False
        elif code in (LINE, CLOSE):
            x, y = start if code == CLOSE else (x, y)
            visible = _visible_part(last, (x, y), box)
            was_cut |= visible != (last, (x, y))
            if visible:
                if is_lifted or visible[0] != last:
                    kept.append((*visible[0], MOVE))
                kept.append((*visible[1], LINE))
                if code == CLOSE and not was_cut:
                    kept.append((x, y, CLOSE))
                is_lifted = False
        else:
            kept += [(*last, MOVE), (x, y, code)] if is_lifted else [(x, y, code)]
            is_lifted = False
        last = (x, y)
    if is_lifted and _holds(box, last):
        kept.append((*last, MOVE))
    return Outline.from_vertices(kept)


Point = tuple[float, float]


def _holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def _visible_part(a: Point, b: Point, box: Box) -> tuple[Point, Point] | None:
    ends = [a, b]
    if _holds(box, a) and _holds(box, b):
        return a, b
    for side, limit in enumerate(box):
        axis, sign = side % 2, 1 if side < 2 else -1
        is_outside = [(end[axis] - limit) * sign < 0 for end in ends]
        if all(is_outside):
            return None
        if any(is_outside):
            near, far = ends[is_outside.index(False)], ends[is_outside.index(True)]
            share = (limit - near[axis]) / (far[axis] - near[axis])
            other = near[1 - axis] + share * (far[1 - axis] - near[1 - axis])
            ends[is_outside.index(True)] = (other, limit) if axis else (limit, other)
    return ends[0], ends[1]


def should_snap(outline: Outline, snap: bool | None) -> bool:
    """Left to itself, a short path snaps if all its lines are level or upright."""
    if snap is not None:
        return bool(snap)
    if len(outline.codes) > _MOST_SNAPPED_VERTICES or outline.has_curves():
        return False
    steps = np.abs(np.diff(outline.points, axis=0))[outline.codes[1:] == LINE]
    return bool((steps < 1e-4).any(axis=1).all())


def snapped(outline: Outline, stroke_width: float) -> Outline:
    """A stroke of odd width is sharp along the middle of a pixel."""
    middle = 0.5 * (math.floor(stroke_width + 0.5) % 2)
    return Outline(np.floor(outline.points + 0.5) + middle, outline.codes)
