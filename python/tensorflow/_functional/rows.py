"""Taking a tensor or a ragged tensor apart into rows, and putting rows together again."""

from collections.abc import Callable
from typing import Any

from .._control_flow import while_loop
from .._registry import DEFINITIONS
from .._shapes import TensorShape
from .._tensor_array import TensorArray
from .._tracing.tensor_spec import TensorSpec, carried_spec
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
    return value.nrows("int32") if is_ragged(value) else call("shape", value)[0]


def reader(value: Any, count: Any) -> Callable[[Any], Any]:
    """A function from an index to that row."""
    if not is_ragged(value):
        return TensorArray(value.dtype, count).unstack(value).read
    bounds, levels = value.row_splits, []
    for splits in value.nested_row_splits[1:]:
        levels.append(_pieces(_lengths(splits), bounds, count))
        bounds = call("gather", splits, bounds)
    flat = _pieces(value.flat_values, bounds, count)
    return lambda index: _ragged(flat.read(index), [level.read(index) for level in levels])


def _lengths(bounds: Any) -> Any:
    return bounds[1:] - bounds[:-1]


def _pieces(values: Any, bounds: Any, count: Any) -> TensorArray:
    shape = TensorShape([None]).concatenate(values.shape[1:])
    array = TensorArray(values.dtype, count, infer_shape=False, element_shape=shape)
    return array if isinstance(count, int) and count == 0 else array.split(values, _lengths(bounds))  # type: ignore[no-any-return]


def _ragged(flat_values: Any, nested_lengths: list[Any]) -> Any:
    return DEFINITIONS["RaggedTensor"].from_nested_row_lengths(flat_values, nested_lengths, validate=False)


def row_spec(value: Any) -> Any:
    """The spec of any row that has the dtype and the ragged rank of this value's."""
    if not is_ragged(value):
        return TensorSpec(None, value.dtype)
    return type(carried_spec(value))(None, value.dtype, value.ragged_rank - 1, value.row_splits.dtype)


def new_arrays(spec: Any, count: Any, infer_shape: bool = True) -> list[TensorArray]:
    """The arrays that collect rows of this spec. A ragged row's values come after its lengths at each level."""
    if not is_ragged(spec):
        return [TensorArray(spec.dtype, count, infer_shape=infer_shape, element_shape=spec.shape)]
    lengths = [
        TensorArray(spec.row_splits_dtype, count, infer_shape=False, element_shape=[None])
        for _ in range(spec.ragged_rank + 1)
    ]
    inner = TensorShape([None]).concatenate(spec.shape[spec.ragged_rank + 1 :])
    return [*lengths, TensorArray(spec.dtype, count, infer_shape=False, element_shape=inner)]


def written(arrays: list[TensorArray], spec: Any, index: Any, row: Any) -> list[TensorArray]:
    parts = [row]
    if is_ragged(spec):
        row = row if is_ragged(row) else call("convert_to_tensor", row)
        if not spec.is_compatible_with(row):
            raise ValueError(
                f"Error in map_fn:\n  Expected `fn` to return a:\n    {spec}\n  But it returned a:\n    "
                f"{carried_spec(row)}\n    (value={row})\n  To fix, update the `fn_output_signature` (or "
                "`dtype`) argument to `map_fn`."
            )
        count = call("cast", [row_count(row)], spec.row_splits_dtype)
        parts = [count, *row.nested_row_lengths(), row.flat_values] if is_ragged(row) else [count, row]
    return [array.write(index, part) for array, part in zip(arrays, parts, strict=True)]


def collected(arrays: list[TensorArray], count: int | None) -> Any:
    if len(arrays) == 1:
        whole = arrays[0].stack()
        whole.set_shape(TensorShape([count]).concatenate(whole.shape[1:]))
        return whole
    *lengths, values = (call("zeros", [0], it.dtype) if count == 0 else it.concat() for it in arrays)
    lengths[0].set_shape([count])
    return _ragged(values, lengths)


def repeat(step: Callable[[Any, Any], Any], state: Any, start: int, stop: Any, back_prop: bool) -> Any:
    """Replaces the state with `step(index, state)`, for each index of a range."""
    if call("executing_eagerly"):
        for index in range(start, stop):
            state = step(index, state)
        return as_outputs(state)
    loop = (lambda index, _: index < stop), (lambda index, state: (index + 1, step(index, state)))
    return while_loop(*loop, (start, state), back_prop=back_prop)[1]
