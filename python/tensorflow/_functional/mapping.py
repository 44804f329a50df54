"""`tf.map_fn` and `tf.vectorized_map`."""

from typing import Any

from .. import _nest
from .._autograph.conversion import converted
from .._registry import export
from .._tracing.tensor_spec import TensorSpec, carried_spec
from .._tracing.traces import as_carried, as_outputs, as_tensor, trace
from .._wire import call
from . import rows
from .folding import checked_function, graph_scope
from .stacking import rows_like, rows_of


@export("map_fn")
def map_fn(
    fn: Any,
    elems: Any,
    dtype: Any = None,
    parallel_iterations: int | None = None,
    back_prop: bool = True,
    swap_memory: bool = False,
    infer_shape: bool = True,
    name: str | None = None,
    fn_output_signature: Any = None,
) -> Any:
    """Stacks the results of `fn` on each row of `elems`."""
    fn = checked_function(fn)
    signature = dtype if fn_output_signature is None else fn_output_signature
    if not _nest.flatten(elems):
        raise ValueError(
            f"elems must be a Tensor or (possibly nested) sequence of Tensors. Got {elems}, which does not "
            "contain any Tensors."
        )
    with graph_scope(name or "map"):
        wholes = [as_carried(whole) for whole in _nest.flatten(elems)]
        if wholes[0].shape.rank == 0:
            raise ValueError("Elements in elems must be 1+ dimensional Tensors, not scalars")
        known, count = rows.static_count(wholes), rows.row_count(wholes[0])
        readers = [rows.reader(whole, count) for whole in wholes]
        structure = elems if signature is None else signature
        kinds = [*map(rows_like, wholes)] if signature is None else [*map(rows_of, _nest.flatten(signature))]

        def step(index: Any, arrays: list[Any]) -> list[Any]:
            result = fn(_nest.pack_sequence_as(elems, [read(index) for read in readers]))
            _nest.assert_same_structure(structure, result)
            each = zip(kinds, arrays, _nest.flatten(result), strict=True)
            return [kind.written(own, index, row) for kind, own, row in each]

        empty = [kind.arrays(count, infer_shape) for kind in kinds]
        filled = rows.repeat(step, empty, 0, count, back_prop)
        return _nest.pack_sequence_as(
            structure, [kind.whole(own, known) for kind, own in zip(kinds, filled, strict=True)]
        )


@export("vectorized_map")
def vectorized_map(fn: Any, elems: Any, fallback_to_while_loop: bool = True, warn: bool = True) -> Any:
    """Like `tf.map_fn`, but `fn` is traced once, and a tensor with one row gives that row to every call."""
    wholes = [as_tensor(whole) for whole in _nest.flatten(elems)]
    if not wholes or any(whole.shape.rank == 0 for whole in wholes):
        raise ValueError("Elements in elems must be 1+ dimensional Tensors, not scalars")
    body = trace(
        lambda *row: as_outputs(converted(fn)(_nest.pack_sequence_as(elems, row))),
        [TensorSpec(whole.shape[1:], whole.dtype) for whole in wholes],
    )

    def loop() -> Any:
        counts = [rows.row_count(whole) for whole in wholes]
        is_known = all(isinstance(count, int) for count in counts)
        count = max(counts) if is_known else call("reduce_max", counts)
        readers = [rows.reader(whole, own) for whole, own in zip(wholes, counts, strict=True)]
        strides = [call("cast", call("not_equal", own, 1), "int32") for own in counts]
        kinds = [rows_of(carried_spec(output)) for output in body.outputs()]

        def step(index: Any, arrays: list[Any]) -> list[Any]:
            result = body(*[read(index * stride) for read, stride in zip(readers, strides, strict=True)])
            each = zip(
                kinds, arrays, [leaf for leaf in _nest.flatten(result) if leaf is not None], strict=True
            )
            return [kind.written(own, index, row) for kind, own, row in each]

        filled = rows.repeat(step, [kind.arrays(count) for kind in kinds], 0, count, True)
        known = count if is_known else None
        return body.with_outputs([kind.whole(own, known) for kind, own in zip(kinds, filled, strict=True)])

    return trace(loop, scope="pfor")()
