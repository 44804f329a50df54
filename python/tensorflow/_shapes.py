"""`tf.TensorShape` as a Python sequence. Its rules are the core's."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from ._behavior import behavior
from ._dimension import Dimension
from ._extent import shown
from ._generated.members import TensorShapeMembers
from ._missing import missing_members
from ._naming import printed_in
from ._registry import export
from ._wire import call, cells
from ._wire.decode import MAKERS
from ._wire.encode import encode

_ENOUGH_ITEMS = 1000


@export("TensorShape")
@printed_in("framework.tensor_shape")
class TensorShape(TensorShapeMembers):
    """What is known of a tensor's shape: any size, or the rank too, may be None."""

    _sizes: tuple[int | None, ...] | None

    def __init__(self, dims: Any) -> None:
        if dims is None or isinstance(dims, TensorShape):
            self._sizes = dims if dims is None else dims._sizes
        elif isinstance(dims, list | tuple):
            self._sizes = tuple(call("core.dimensions", dims))
        else:
            self._sizes = _sizes_in(dims)

    @property
    def _cell(self) -> bytes:  # type: ignore[override]
        return cells.cell(cells.SHAPE) + encode(None if self._sizes is None else list(self._sizes), [])

    @property
    def dims(self) -> list[Dimension] | None:
        return None if self._sizes is None else [Dimension(size) for size in self._sizes]

    def _items(self, error: str) -> tuple[Any, ...]:
        if self._sizes is None:
            raise ValueError(error)
        return self._sizes if behavior.v2_shapes else tuple(map(Dimension, self._sizes))

    __getattr__ = missing_members("TensorShape")

    def __len__(self) -> int:
        return len(self._items("Cannot take the length of shape with unknown rank."))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items("Cannot iterate over a shape with unknown rank."))

    def __bool__(self) -> bool:
        return self._sizes is not None

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, slice):
            size = None if self._sizes is None else self._sizes[key]
            return size if behavior.v2_shapes else Dimension(size)
        return call("core.slice_shape", self, key.start, key.stop, key.step)

    def __add__(self, other: Any) -> Any:
        return self.concatenate(TensorShape(other))

    def __radd__(self, other: Any) -> Any:
        return TensorShape(other).concatenate(self)

    def __eq__(self, other: object) -> bool:
        try:
            return self._sizes == (other if isinstance(other, TensorShape) else TensorShape(other))._sizes
        except TypeError:
            return NotImplemented

    def __hash__(self) -> int:
        return hash(self._sizes)

    def __str__(self) -> str:
        if self._sizes is None:
            return "<unknown>"
        return f"({', '.join(map(str, self))}{',' if len(self) == 1 else ''})"

    def __repr__(self) -> str:
        return f"TensorShape({None if self._sizes is None else list(self)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return shape_of, (self._sizes,)


def _sizes_in(value: Any) -> tuple[int | None, ...]:
    try:
        items = iter(value)
    except TypeError:
        return (Dimension(value).value,)
    sizes = []
    # The core refuses more than these, and an iterator may have no end.
    for item in itertools.islice(items, _ENOUGH_ITEMS):
        try:
            sizes.append(Dimension(item).value)
        except TypeError as error:
            raise TypeError(
                f"Failed to convert '{shown(value)}' to a shape: '{item!r}'could not be converted to a "
                "dimension. A shape should either be single dimension (e.g. 10), or an iterable of "
                "dimensions (e.g. [1, 10, None])."
            ) from error
    return tuple(call("core.dimensions", sizes))


def shape_of(sizes: Iterable[int | None] | None) -> TensorShape:
    """A shape from sizes that need no check."""
    shape = object.__new__(TensorShape)
    shape._sizes = None if sizes is None else tuple(sizes)
    return shape


MAKERS[cells.SHAPE] = shape_of
