"""Drops the vertices of a long line that no eye could see, choosing the same ones as matplotlib."""

from collections.abc import Iterator

import numpy as np

from .outline import LINE, MOVE, Outline, Vertex

Point = tuple[float, float]


def simplified(outline: Outline, threshold: float) -> Outline:
    kept: list[Vertex] = []
    pieces = list(outline.pieces())
    for index, (points, is_closed) in enumerate(pieces):
        line = [(x, y) for x, y in (np.vstack([points, points[0]]) if is_closed else points).tolist()]
        is_last = index == len(pieces) - 1
        if len(line) > 1 or is_last:
            kept.append((*line[0], MOVE))
        if len(line) > 1:
            kept += [(x, y, LINE) for x, y in _merged(line, threshold**2, is_last)]
    return Outline.from_vertices(kept)


def _merged(line: list[Point], tolerance: float, is_last: bool) -> Iterator[Point]:
    """A run of points that keep close to one direction becomes its farthest points ahead and behind."""
    at = 1
    while at < len(line):
        (x0, y0), ahead = line[at - 1], line[at]
        dx, dy = ahead[0] - x0, ahead[1] - y0
        square = most_ahead = dx * dx + dy * dy
        behind, most_behind, last = None, 0.0, ahead
        at += 1
        if square == 0 and at < len(line):
            continue
        while at < len(line):
            x, y = point = line[at]
            dot = dx * (x - x0) + dy * (y - y0)
            along_x, along_y = dot * dx / square, dot * dy / square
            if (x - x0 - along_x) ** 2 + (y - y0 - along_y) ** 2 >= tolerance:
                break
            reach = along_x * along_x + along_y * along_y
            if dot > 0 and reach > most_ahead:
                ahead, most_ahead = point, reach
            elif dot <= 0 and reach > most_behind:
                behind, most_behind = point, reach
            last = point
            at += 1
        extremes = [] if square == 0 else [ahead, behind] if behind else [ahead]
        if at == len(line) and is_last:
            yield from (*extremes, last)
        else:
            yield from reversed(extremes) if last is ahead else extremes
            if last is not ahead and last is not behind:
                yield last
