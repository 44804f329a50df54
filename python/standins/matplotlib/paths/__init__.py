"""Stands in for `matplotlib._path`."""

from .hits import (
    count_bboxes_overlapping_bbox,
    path_in_path,
    path_intersects_path,
    path_intersects_rectangle,
    point_in_path,
    point_in_path_collection,
    points_in_path,
)
from .measures import (
    affine_transform,
    clip_path_to_rect,
    get_path_collection_extents,
    is_sorted_and_has_non_nan,
)
from .writing import cleanup_path, convert_path_to_polygons, convert_to_string

__all__ = [
    "affine_transform",
    "cleanup_path",
    "clip_path_to_rect",
    "convert_path_to_polygons",
    "convert_to_string",
    "count_bboxes_overlapping_bbox",
    "get_path_collection_extents",
    "is_sorted_and_has_non_nan",
    "path_in_path",
    "path_intersects_path",
    "path_intersects_rectangle",
    "point_in_path",
    "point_in_path_collection",
    "points_in_path",
]
