"""`tf.scan`, `tf.foldl` and `tf.foldr`."""

import contextlib
from typing import Any

from .. import _nest
from .._autograph.conversion import converted
from .._extent import shown
from .._registry import export
from .._tracing.tensor_spec import TensorSpec
from .._tracing.traces import as_tensor
from .._wire import call
from . import rows
from .stacking import rows_of


def checked_function(fn: Any) -> Any:
    """The function as a loop's body, which in a graph may branch on tensors."""
    if not callable(fn):
        raise TypeError(f"{shown(fn, str)} is not callable. Please provide a callable function.")
    return fn if call("executing_eagerly") else converted(fn)


def graph_scope(name: str) -> Any:
    return contextlib.nullcontext() if call("executing_eagerly") else call("name_scope", name)


class _Sequence:
    """The rows of a nest of tensors, from either end."""

    def __init__(self, elems: Any, is_reversed: bool) -> None:
        self.structure, self.is_reversed = elems, is_reversed
        self.wholes = [as_tensor(whole) for whole in _nest.flatten(elems)]
        if not self.wholes:
            raise ValueError("elems must hold at least one tensor.")
        self.count = (
            rows.row_count(self.wholes[0]) if self.wholes[0].shape.rank != 0 else self.wholes[0].shape[0]
        )
        self.readers = [rows.reader(whole, self.count) for whole in self.wholes]

    def index(self, step: Any) -> Any:
        return self.count - 1 - step if self.is_reversed else step

    def row(self, step: Any) -> Any:
        index = self.index(step)
        return _nest.pack_sequence_as(self.structure, [read(index) for read in self.readers])

    def start(self, initializer: Any) -> tuple[Any, int]:
        """The first accumulator, and how many rows that has used."""
        return (self.row(0), 1) if initializer is None else (initializer, 0)


def _fold(fn: Any, sequence: _Sequence, initializer: Any, back_prop: bool) -> Any:
    def step(index: Any, total: Any) -> Any:
        result = fn(total, sequence.row(index))
        _nest.assert_same_structure(total, result)
        return result

    return rows.repeat(step, *sequence.start(initializer), sequence.count, back_prop)


@export("foldl")
def foldl(
    fn: Any,
    elems: Any,
    initializer: Any = None,
    parallel_iterations: int = 10,
    back_prop: bool = True,
    swap_memory: bool = False,
    name: str | None = None,
) -> Any:
    """Replaces an accumulator with `fn(accumulator, row)`, for each row from the first to the last."""
    with graph_scope(name or "foldl"):
        return _fold(checked_function(fn), _Sequence(elems, False), initializer, back_prop)


@export("foldr")
def foldr(
    fn: Any,
    elems: Any,
    initializer: Any = None,
    parallel_iterations: int = 10,
    back_prop: bool = True,
    swap_memory: bool = False,
    name: str | None = None,
) -> Any:
    """Replaces an accumulator with `fn(accumulator, row)`, for each row from the last to the first."""
    with graph_scope(name or "foldr"):
        return _fold(checked_function(fn), _Sequence(elems, True), initializer, back_prop)


@export("scan")
def scan(
    fn: Any,
    elems: Any,
    initializer: Any = None,
    parallel_iterations: int = 10,
    back_prop: bool = True,
    swap_memory: bool = False,
    infer_shape: bool = True,
    reverse: bool = False,
    name: str | None = None,
) -> Any:
    """Like `tf.foldl`, but stacks the accumulator of every step."""
    fn = checked_function(fn)
    with graph_scope(name or "scan"):
        sequence = _Sequence(elems, reverse)
        known = rows.static_count(sequence.wholes)
        first, start = sequence.start(initializer)
        first = _nest.map_structure(as_tensor, first)
        kinds = [
            rows_of(TensorSpec(it.shape if infer_shape else None, it.dtype)) for it in _nest.flatten(first)
        ]

        def keep(arrays: list[Any], index: Any, total: Any) -> list[Any]:
            each = zip(kinds, arrays, _nest.flatten(total), strict=True)
            return [kind.written(own, sequence.index(index), row) for kind, own, row in each]

        def step(index: Any, state: Any) -> Any:
            total = fn(state[0], sequence.row(index))
            _nest.assert_same_structure(first, total)
            return total, keep(state[1], index, total)

        arrays = [kind.arrays(sequence.count, infer_shape) for kind in kinds]
        state = first, keep(arrays, 0, first) if start else arrays
        _, arrays = rows.repeat(step, state, start, sequence.count, back_prop)
        return _nest.pack_sequence_as(
            first, [kind.whole(own, known) for kind, own in zip(kinds, arrays, strict=True)]
        )
