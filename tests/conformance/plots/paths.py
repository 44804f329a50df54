"""`matplotlib._path`."""

import numpy as np
from matplotlib import _path
from matplotlib.path import Path, get_path_collection_extents
from matplotlib.transforms import Affine2D, Bbox
from probing import probe


def drawn(seed, count=6, closed=False):
    points = np.random.default_rng(seed).uniform(0, 10, (count, 2))
    return Path(np.vstack([points, points[0]]), closed=True) if closed else Path(points)


def cleaned(path, **options):
    result = path.cleaned(curves=True, **options)
    drawn_at = ~np.isin(result.codes, [Path.CLOSEPOLY, Path.STOP])
    return result.vertices[drawn_at], result.codes


@probe()
def gaps():
    found = []
    for path in (drawn(0), drawn(1, closed=True), Path.unit_circle_righthalf()):
        for at in range(7):
            points = path.vertices.copy()
            points[at : at + 1 + at % 2] = np.nan
            found.append(cleaned(Path(points, path.codes), remove_nans=True))
    return found


@probe()
def clipping():
    return [cleaned(drawn(seed, closed=seed % 2), clip=(3, 3, 7, 7)) for seed in range(12)]


@probe()
def snapping():
    box = Path.unit_rectangle().transformed(Affine2D().scale(7.3).translate(0.4, 0.6))
    options = [(snap, width) for snap in (None, True) for width in (0.9, 2.2)]
    return [cleaned(it, snap=snap, stroke_width=width) for it in (box, drawn(0)) for snap, width in options]


@probe()
def simplification():
    steps = np.arange(600)
    noisy = np.column_stack([steps / 200, np.random.default_rng(0).normal(size=600).cumsum()])
    smooth = np.column_stack([steps // 2, np.where(steps % 200 == 70, np.nan, 40 * np.sin(steps // 2 / 50))])
    return [cleaned(Path(points), simplify=True, remove_nans=True) for points in (noisy, smooth)]


@probe()
def text():
    path = Path([(0, 0), (1.5, 2), (3, 1 / 3), (10, -0.25), (0, 0)], [1, 3, 3, 2, 79])
    formats = [([b"M", b"L", b"Q", b"C", b"z"], False), ([b"m", b"l", b"", b"c", b"h"], True)]
    return [_path.convert_to_string(path, None, None, False, None, 6, *it).decode() for it in formats]


@probe()
def containment():
    points = drawn(9, 60).vertices
    square = Path.unit_rectangle().transformed(Affine2D().scale(5).translate(2, 2))
    paths = [drawn(0), drawn(1, closed=True), Path.circle((5, 5), 3), square]
    widened = [square.contains_points(points, radius=radius) for radius in (2, -2)]
    nested = [square.contains_path(Path.circle((4, 4), radius)) for radius in (1, 3)]
    return [path.contains_points(points) for path in paths], widened, nested


@probe()
def intersections():
    paths = [drawn(seed, 3, closed=seed % 3 == 0) for seed in range(10)] + [Path.circle((5, 5), 9)]
    boxes = [Bbox(drawn(seed, 2).vertices) for seed in range(20, 30)]
    return [
        [
            [a.intersects_path(b, filled) for b in paths] + [a.intersects_bbox(b, filled) for b in boxes]
            for a in paths
        ]
        for filled in (False, True)
    ], [box.count_overlaps(boxes) for box in boxes]


@probe()
def extents():
    scales = [Affine2D().scale(size).get_matrix() for size in (1, 2, 0.5)]
    offsets = drawn(3, 7).vertices - 8
    paths = [drawn(0), drawn(1, closed=True)]
    boxes = [
        get_path_collection_extents(Affine2D().scale(3), paths, transforms, offsets, Affine2D().scale(2))
        for transforms in (scales, np.empty((0, 3, 3)))
    ]
    return [(box.extents, box.minpos) for box in boxes]


@probe()
def polygons():
    compound = Path.make_compound_path(drawn(0), drawn(1, closed=True))
    cut = [drawn(seed, closed=True).clip_to_bbox(Bbox([[3, 3], [7, 7]])).vertices for seed in range(4)]
    return (
        compound.to_polygons(),
        compound.to_polygons(closed_only=False),
        [np.unique(it.round(6), axis=0) for it in cut],
    )


@probe()
def sortedness():
    lists = [[], [np.nan], [1, np.nan, 2], [2, np.nan, 1], [1, 1]]
    return [_path.is_sorted_and_has_non_nan(np.array(it, float)) for it in lists]
