"""The back end that shows figures under their cell, as Jupyter's inline one does."""

import contextlib
import io
import weakref
from collections.abc import Iterator
from typing import Any

from interpreter import forms, outputs
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import Collection, QuadMesh
from matplotlib.figure import Figure

#: A collection with more shapes is slow to write and to show as SVG, so it goes in as pixels.
_MOST_SHAPES = 3000

_shown: weakref.WeakSet[Any] = weakref.WeakSet()


def forms_of(figure: Any) -> dict[str, Any]:
    data = {"text/plain": repr(figure)}
    if figure.axes or figure.artists or figure.lines or figure.images or figure.texts or figure.patches:
        file = io.StringIO()
        with _large_collections_as_pixels(figure):
            figure.savefig(file, format="svg", dpi="figure", bbox_inches="tight", metadata={"Date": None})
        data["image/svg+xml"] = file.getvalue()
    _shown.add(figure)
    figure.stale = False
    return data


@contextlib.contextmanager
def _large_collections_as_pixels(figure: Any) -> Iterator[None]:
    large = [it for it in figure.findobj(Collection) if not it.get_rasterized() and _count(it) > _MOST_SHAPES]
    for collection in large:
        collection.set_rasterized(True)
    try:
        yield
    finally:
        for collection in large:
            collection.set_rasterized(False)


def _count(collection: Any) -> int:
    if isinstance(collection, QuadMesh):
        return int(collection.get_coordinates().size) // 2
    return max(len(collection.get_paths()), len(collection.get_offsets()))


def _description(figure: Any) -> str:
    """For those who cannot see it."""
    texts = [figure.get_suptitle()]
    for axes in figure.axes:
        texts += [axes.get_title(), " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))]
    return ". ".join(filter(None, ["A figure", *dict.fromkeys(texts)]))[:300]


def show_and_close() -> None:
    """A figure that the cell has displayed itself, and not changed since, is not shown twice."""
    try:
        for manager in Gcf.get_all_fig_managers():
            figure = manager.canvas.figure
            if figure.stale or figure not in _shown:
                outputs.publish(forms_of(figure), {"image/svg+xml": {"alt": _description(figure)}})
    finally:
        Gcf.destroy_all()


class FigureManager(FigureManagerBase):  # type: ignore[misc]
    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        show_and_close()

    def show(self) -> None:
        """`figure.show()` leaves it to the cell's end."""


class FigureCanvas(FigureCanvasAgg):  # type: ignore[misc]
    manager_class = FigureManager

    def draw_idle(self) -> None:
        """No window shows the canvas, so `plt.draw()` and `plt.ion()` need not fill it."""


forms.by_class[Figure] = forms_of
