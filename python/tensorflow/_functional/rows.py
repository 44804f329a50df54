"""Looping over the rows of a tensor, a ragged tensor or a sparse one."""

from collections.abc import Callable
from typing import Any

from .._control_flow import while_loop
from .._registry import DEFINITIONS
from .._shapes import TensorShape
from .._sparse import SparseTensor
from .._tensor_array import TensorArray
from .._tracing.traces import as_outputs
from .._wire import call


def is_ragged(value: Any) -> bool:
    """Whether this is a ragged tensor, or the spec of one."""
    return hasattr(value, "ragged_rank")


def static_count(values: list[Any]) -> int | None:
    """How many rows they all have, if that is known."""
    count = TensorShape([None])
    for value in values:
        shape = value.shape.with_rank_at_least(1)
        own, known = shape[:1].with_rank(1).as_list()[0], count.as_list()[0]
        if None not in (own, known) and own != known:
            raise ValueError(f"Dimensions {known} and {own} are not compatible")
        count = count.merge_with([own])
    return count.as_list()[0]  # type: ignore[no-any-return]


def row_count(value: Any) -> Any:
    known = value.shape[:1].as_list()[0] if value.shape else None
    if known is not None:
        return known
    if isinstance(value, SparseTensor):
        return call("cast", value.dense_shape[0], "int32")
    return value.nrows("int32") if is_ragged(value) else call("shape", value)[0]


def reader(value: Any, count: Any) -> Callable[[Any], Any]:
    """A function from an index to that row."""
    if isinstance(value, SparseTensor):
        return _sparse_reader(call("sparse.reorder", value), count)
    if not is_ragged(value):
        return TensorArray(value.dtype, count).unstack(value).read
    bounds, levels = value.row_splits, []
    for splits in value.nested_row_splits[1:]:
        levels.append(_pieces(_lengths(splits), bounds, count))
        bounds = call("gather", splits, bounds)
    flat = _pieces(value.flat_values, bounds, count)
    return lambda index: ragged(flat.read(index), [level.read(index) for level in levels])


def _sparse_reader(ordered: Any, count: Any) -> Callable[[Any], Any]:
    bounds = call("searchsorted", ordered.indices[:, 0], call("cast", call("range", count + 1), "int64"))
    indices, values = (_pieces(part, bounds, count) for part in (ordered.indices[:, 1:], ordered.values))
    shape = ordered.dense_shape[1:]
    return lambda index: SparseTensor(indices.read(index), values.read(index), shape)


def _lengths(bounds: Any) -> Any:
    return bounds[1:] - bounds[:-1]


def _pieces(values: Any, bounds: Any, count: Any) -> TensorArray:
    shape = TensorShape([None]).concatenate(values.shape[1:])
    array = TensorArray(values.dtype, count, infer_shape=False, element_shape=shape)
    return array if isinstance(count, int) and count == 0 else array.split(values, _lengths(bounds))


def ragged(flat_values: Any, nested_lengths: list[Any]) -> Any:
    return DEFINITIONS["RaggedTensor"].from_nested_row_lengths(flat_values, nested_lengths, validate=False)


def repeat(step: Callable[[Any, Any], Any], state: Any, start: int, stop: Any, back_prop: bool) -> Any:
    """Replaces the state with `step(index, state)`, for each index of a range."""
    if call("executing_eagerly"):
        for index in range(start, stop):
            state = step(index, state)
        return as_outputs(state)
    loop = (lambda index, _: index < stop), (lambda index, state: (index + 1, step(index, state)))
    return while_loop(*loop, (start, state), back_prop=back_prop)[1]
