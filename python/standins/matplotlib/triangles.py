"""Stands in for `matplotlib._qhull` and `matplotlib._tri`, only to say that they are absent."""

from typing import NoReturn


def _refuse(*arguments: object) -> NoReturn:
    raise NotImplementedError(
        "Tensorpad's matplotlib cannot compute triangulations, their edges or their contours. Put the data "
        "on a grid, or give `plot_trisurf` or `tripcolor` the `triangles`."
    )


delaunay = Triangulation = TriContourGenerator = TrapezoidMapTriFinder = _refuse
