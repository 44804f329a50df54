"""An element in a pipeline: the list of its components, or a row that has not been cut out yet.

Stages that only choose or reorder elements pass rows on, so that a batch of them is one `gather`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._errors import op_error
from .._tensors import Tensor
from .._wire import call
from .specs import kind_of

INFINITE = -1
UNKNOWN = -2


class Table(NamedTuple):
    row: Callable[[int], list[Any]]
    # None where the rows have to be stacked one by one.
    rows: Callable[[np.ndarray], list[Any]] | None


Element = list[Any] | tuple[Table, int]


@dataclass
class Source:
    """A dataset that has all its arguments. Opening one opens its inputs, which draws a shuffle's seeds."""

    open: Callable[[], Iterator[Element]]
    cardinality: int = UNKNOWN
    is_shuffle: bool = False


def values(element: Element) -> list[Any]:
    return element if isinstance(element, list) else element[0].row(element[1])


def leading(elements: Iterator[Element], count: int) -> Iterator[Element]:
    """The next `count` elements. `islice` takes no count past 32 bits here."""
    return map(lambda _, element: element, range(count), elements)


def invalid(message: str) -> Exception:
    return op_error("InvalidArgumentError", message)


def _is_sparse(value: Any) -> bool:
    return type(value).__name__ == "SparseTensor"


def row_count(value: Any) -> int:
    return int(value.dense_shape[0] if _is_sparse(value) else value.shape[0])


def _row_of(value: Any, index: int) -> Any:
    if not _is_sparse(value):
        return value[index]
    rest = value.dense_shape.numpy().tolist()[1:]
    return call("sparse.reshape", call("sparse.slice", value, [index, *[0] * len(rest)], [1, *rest]), rest)


def table_of(parts: list[Any]) -> Table:
    def rows(indices: np.ndarray) -> list[Any]:
        chosen = call("convert_to_tensor", indices)
        return [call("gather", part, chosen) for part in parts]

    is_dense = all(isinstance(part, Tensor) for part in parts)
    return Table(lambda index: [_row_of(part, index) for part in parts], rows if is_dense else None)


def stacked(elements: list[Element], specs: list[Any]) -> list[Any]:
    """One batch, whose components have these specs."""
    table = elements[0][0] if type(elements[0]) is tuple else None
    are_rows = all(type(it) is tuple and it[0] is table for it in elements)
    if are_rows and table and table.rows and all(kind_of(spec) == "Tensor" for spec in specs):
        return table.rows(np.array([element[1] for element in elements], np.int64))
    columns = zip(*map(values, elements), strict=True)
    return [_stack(list(column), specs[index], index) for index, column in enumerate(columns)]


def _stack(column: list[Any], spec: Any, component: int) -> Any:
    if kind_of(spec) == "RaggedTensor":
        return _stack_ragged(column, spec)
    if kind_of(spec) == "SparseTensor":
        rows = [call("sparse.expand_dims", value, 0) for value in column]
        return call("sparse.concat", 0, rows, True)
    try:
        return call("stack", column)
    except Exception:
        _refuse_different_shapes(column, component)
        raise


def _stack_ragged(column: list[Any], spec: Any) -> Any:
    if spec.ragged_rank > 1:
        return call("ragged.stack", column).with_row_splits_dtype(spec.row_splits_dtype)
    lengths = call("constant", list(map(row_count, column)), spec.row_splits_dtype)
    return spec.value_type.from_row_lengths(call("concat", column, 0), lengths)


def _refuse_different_shapes(column: list[Any], component: int) -> None:
    shapes = [str(value.shape.as_list()).replace(" ", "") for value in column]
    for index, shape in enumerate(shapes):
        if shape != shapes[0]:
            raise invalid(
                f"Cannot batch tensors with different shapes in component {component}. First element had "
                f"shape {shapes[0]} and element {index} had shape {shape}. Cannot add tensor to the batch: "
                f"number of elements does not match. Shapes are: [tensor]: {shape}, [batch]: {shapes[0]}"
            ) from None
