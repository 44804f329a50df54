"""Putting rows together again. Each kind of row is written to a few `TensorArray`s, which a loop carries."""

from typing import Any

from .._shapes import TensorShape
from .._sparse import SparseTensor, SparseTensorSpec
from .._tensor_array import TensorArray
from .._tracing.tensor_spec import TensorSpec, carried_spec
from .._tracing.traces import as_carried
from .._wire import call
from .rows import is_ragged, ragged, row_count


class DenseRows:
    def __init__(self, spec: Any) -> None:
        self.spec = spec

    def arrays(self, count: Any, infer_shape: bool = True) -> list[TensorArray]:
        return [TensorArray(self.spec.dtype, count, infer_shape=infer_shape, element_shape=self.spec.shape)]

    def parts(self, index: Any, row: Any) -> list[Any]:
        """What each of the arrays gets of a row."""
        return [row]

    def written(self, arrays: list[TensorArray], index: Any, row: Any) -> list[TensorArray]:
        return [array.write(index, part) for array, part in zip(arrays, self.parts(index, row), strict=True)]

    def whole(self, arrays: list[TensorArray], count: int | None) -> Any:
        whole = arrays[0].stack()
        whole.set_shape(TensorShape([count]).concatenate(whole.shape[1:]))
        return whole

    def checked(self, row: Any) -> Any:
        row = as_carried(row)
        if not self.spec.is_compatible_with(row):
            raise ValueError(
                f"Error in map_fn:\n  Expected `fn` to return a:\n    {self.spec}\n  But it returned a:\n    "
                f"{carried_spec(row)}\n    (value={row})\n  To fix, update the `fn_output_signature` (or "
                "`dtype`) argument to `map_fn`."
            )
        return row


class RaggedRows(DenseRows):
    """A row's values come after its lengths at each level."""

    def arrays(self, count: Any, infer_shape: bool = True) -> list[TensorArray]:
        levels = self.spec.ragged_rank + 1
        lengths = [_uneven(self.spec.row_splits_dtype, count, []) for _ in range(levels)]
        return [*lengths, _uneven(self.spec.dtype, count, self.spec.shape[levels:])]

    def parts(self, index: Any, row: Any) -> list[Any]:
        row = self.checked(row)
        count = call("cast", [row_count(row)], self.spec.row_splits_dtype)
        return [count, *row.nested_row_lengths(), row.flat_values] if is_ragged(row) else [count, row]

    def whole(self, arrays: list[TensorArray], count: int | None) -> Any:
        *lengths, values = (call("zeros", [0], it.dtype) if count == 0 else it.concat() for it in arrays)
        lengths[0].set_shape([count])
        return ragged(values, lengths)


class SparseRows(DenseRows):
    """The whole is as large as its largest row, along each axis."""

    def arrays(self, count: Any, infer_shape: bool = True) -> list[TensorArray]:
        return [
            _uneven("int64", count, [None]),
            _uneven(self.spec.dtype, count, []),
            TensorArray("int64", count),
        ]

    def parts(self, index: Any, row: Any) -> list[Any]:
        row = self.checked(row)
        first = call("fill", [row_count(row.values), 1], call("cast", index, "int64"))
        return [call("concat", [first, row.indices], 1), row.values, row.dense_shape]

    def whole(self, arrays: list[TensorArray], count: int | None) -> Any:
        indices, values, shapes = arrays
        length = call("cast", [shapes.size()], "int64")
        shape = call("concat", [length, call("reduce_max", shapes.stack(), 0)], 0)
        return SparseTensor(indices.concat(), values.concat(), shape)


def _uneven(dtype: Any, count: Any, inner_shape: Any) -> TensorArray:
    """For elements whose first axes differ in length."""
    return TensorArray(
        dtype, count, infer_shape=False, element_shape=TensorShape([None]).concatenate(inner_shape)
    )


def rows_of(spec: Any) -> DenseRows:
    """How rows of this spec, or dense ones of this dtype, are stacked."""
    if is_ragged(spec):
        return RaggedRows(spec)
    if isinstance(spec, SparseTensorSpec):
        return SparseRows(spec)
    return DenseRows(spec if isinstance(spec, TensorSpec) else TensorSpec(None, spec))


def rows_like(whole: Any) -> DenseRows:
    """For rows of any shape that have the kind, the dtype and the ragged rank of this value's."""
    if is_ragged(whole):
        return rows_of(
            type(whole._type_spec)(None, whole.dtype, whole.ragged_rank - 1, whole.row_splits.dtype)
        )
    return rows_of(SparseTensorSpec(None, whole.dtype) if isinstance(whole, SparseTensor) else whole.dtype)
