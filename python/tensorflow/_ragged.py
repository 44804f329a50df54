"""`tf.RaggedTensor`, its spec, and the value that a session gives for one."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _nest
from ._dtypes import BY_NAME, as_dtype
from ._generated import members
from ._missing import missing_members, missing_name
from ._naming import printed_in
from ._operators import Operand
from ._records import RECORDS
from ._registry import export
from ._tensors import EagerTensor, Tensor
from ._tracing.tensor_spec import OwnSpec, TensorSpec
from ._wire import call, stands_for

_OPERATORS = """add radd sub rsub mul rmul truediv rtruediv floordiv rfloordiv mod rmod pow rpow and rand
or ror xor rxor lt le gt ge eq ne"""


def _rows(values: Any, row_splits: Any) -> list[Any]:
    return [values[start:limit] for start, limit in itertools.pairwise(row_splits.tolist())]


@export("RaggedTensor")
@printed_in("ops.ragged.ragged_tensor")
@stands_for("RaggedTensor")
class RaggedTensor(members.RaggedTensorMembers):
    """A tensor whose rows may differ in length."""

    # Above an ndarray's, so that `array * rows` is ragged.
    __array_priority__ = 100

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        raise ValueError(
            "RaggedTensor constructor is private; please use one of the factory methods instead "
            "(e.g., RaggedTensor.from_row_lengths())"
        )

    def get_shape(self) -> Any:
        """The same as `shape`."""
        return self.shape

    def _is_eager(self) -> bool:
        return all(isinstance(part, EagerTensor) for part in _nest.flatten(self, expand_composites=True))

    def numpy(self) -> Any:
        """A NumPy array, whose elements are arrays where the rows differ in length."""
        if not self._is_eager():
            raise ValueError("RaggedTensor.numpy() is only supported in eager mode.")
        values = self.values.numpy()
        rows = _rows(values, self.row_splits.numpy())
        if not rows:
            return np.zeros((0, 0, *values.shape[1:]), values.dtype)
        return np.array(rows, dtype=object if len(set(map(len, rows))) > 1 else None)

    def to_list(self) -> list[Any]:
        """The rows as nested lists."""
        if not self._is_eager():
            raise ValueError("to_list can only be used in eager mode.")
        values = self.values
        listed = values.to_list() if isinstance(values, RaggedTensor) else values.numpy().tolist()
        return _rows(listed, self.row_splits.numpy())

    @property
    def _type_spec(self) -> "RaggedTensorSpec":
        return RaggedTensorSpec.from_value(self)

    __getattr__ = missing_members("RaggedTensor")

    def __getitem__(self, key: Any) -> Any:
        return call("core.index", self, key)

    def __neg__(self) -> Any:
        return call("math.negative", self)

    def __abs__(self) -> Any:
        return call("math.abs", self)

    def __invert__(self) -> Any:
        return call("math.logical_not", self)

    def __bool__(self) -> bool:
        raise TypeError("RaggedTensor may not be used as a boolean.")

    def __hash__(self) -> int:
        if call("core.executing_eagerly_outside_functions"):
            raise TypeError("RaggedTensor is unhashable.")
        return id(self)

    def __reduce__(self) -> tuple[Any, ...]:
        if (width := self.uniform_row_length) is not None:
            return RaggedTensor.from_uniform_row_length, (self.values, width, self.nrows())
        return RaggedTensor.from_row_splits, (self.values, self.row_splits)

    def __repr__(self) -> str:
        return str(call("core.repr", self))


for _name in _OPERATORS.split():
    setattr(RaggedTensor, f"__{_name}__", getattr(Operand, f"__{_name}__"))


@export("ragged.map_flat_values")
def map_flat_values(op: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Calls `op` with flat values in place of each ragged argument, and gives its result their rows."""
    ragged = [leaf for leaf in _nest.flatten((args, kwargs)) if isinstance(leaf, RaggedTensor)]
    if not ragged:
        return op(*args, **kwargs)

    def on_flat_values(*flat_values: Any) -> Any:
        remaining = iter(flat_values)
        arguments, keywords = _nest.map_structure(
            lambda leaf: next(remaining) if isinstance(leaf, RaggedTensor) else leaf, (args, kwargs)
        )
        return op(*arguments, **keywords)

    return call("ragged.map_flat_values", on_flat_values, ragged)


@export("experimental.DynamicRaggedShape")
@printed_in("ops.ragged.dynamic_ragged_shape")
@stands_for("DynamicRaggedShape")
class DynamicRaggedShape(members.DynamicRaggedShapeMembers):
    """What `tf.shape` gives for a ragged tensor."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        raise missing_name("tf.experimental.DynamicRaggedShape(row_partitions, inner_shape)")

    def __getitem__(self, index: Any) -> Any:
        return call("core.index", self, index)

    def __repr__(self) -> str:
        return str(call("core.repr", self))


@export("RaggedTensorSpec")
@printed_in("ops.ragged.ragged_tensor")
class RaggedTensorSpec(OwnSpec):
    """The dtypes of a ragged tensor, its ragged rank, and what is known of its shape."""

    def __init__(
        self,
        shape: Any = None,
        dtype: Any = BY_NAME["float32"],
        ragged_rank: int | None = None,
        row_splits_dtype: Any = BY_NAME["int64"],
        flat_values_spec: TensorSpec | None = None,
    ) -> None:
        super().__init__(shape)
        if not isinstance(flat_values_spec, TensorSpec | None):
            raise TypeError(
                f"`flat_values_spec` must be a TensorSpec, but is a {type(flat_values_spec).__name__}."
            )
        if flat_values_spec is None and dtype is None:
            raise ValueError("At least one of dtype or flat_values_spec must be provided")
        if flat_values_spec is not None and dtype not in (None, flat_values_spec.dtype):
            raise ValueError("dtype must be the same as flat_values_spec.dtype")
        rank = self.shape.rank
        if ragged_rank is None and rank is None:
            raise ValueError("Must specify ragged_rank or a shape with a known rank.")
        self.ragged_rank = rank - 1 if ragged_rank is None else ragged_rank
        if not isinstance(self.ragged_rank, int):
            raise TypeError(f"Argument `ragged_rank` must be an int. Received {ragged_rank}.")
        if rank is not None and self.ragged_rank >= rank:
            raise ValueError(f"Argument `ragged_rank` ({ragged_rank}) must be less than rank ({rank}).")
        self.dtype = as_dtype(dtype) if flat_values_spec is None else flat_values_spec.dtype
        self.row_splits_dtype = as_dtype(row_splits_dtype)
        self.flat_values_spec = flat_values_spec

    @classmethod
    def from_value(cls, value: Any) -> "RaggedTensorSpec":
        if not isinstance(value, RaggedTensor | RaggedTensorValue):
            raise TypeError(f"`value` must be a RaggedTensor, but is a {type(value).__name__}.")
        return cls(value.shape, value.dtype, value.ragged_rank, value.row_splits.dtype)

    @property
    def value_type(self) -> type:
        return RaggedTensor if self.ragged_rank > 0 else Tensor

    def is_compatible_with(self, spec_or_value: Any) -> bool:
        """Whether one value could fit both."""
        if self.ragged_rank == 0 and isinstance(spec_or_value, Tensor | TensorSpec):
            return TensorSpec(self.shape, self.dtype).is_compatible_with(spec_or_value)
        return super().is_compatible_with(spec_or_value)

    def _example(self) -> Any:
        return call("RaggedTensorSpec.example", self.dtype, self.ragged_rank, self.row_splits_dtype)

    def _serialize(self) -> tuple[Any, ...]:
        own = self.shape, self.dtype, self.ragged_rank, self.row_splits_dtype
        return own if self.flat_values_spec is None else (*own, self.flat_values_spec)


@export("compat.v1.ragged.RaggedTensorValue")
@printed_in("ops.ragged.ragged_tensor_value")
class RaggedTensorValue:
    """A ragged tensor in NumPy arrays, as a session gives it."""

    def __init__(self, values: Any, row_splits: Any) -> None:
        self.values, self.row_splits = (
            part.numpy() if isinstance(part, EagerTensor) else part for part in (values, row_splits)
        )
        splits = self.row_splits
        if not isinstance(splits, np.ndarray) or splits.dtype not in (np.int32, np.int64) or splits.ndim != 1:
            raise TypeError("row_splits must be a 1D int32 or int64 numpy array")
        if not isinstance(self.values, np.ndarray | RaggedTensorValue):
            raise TypeError("values must be a numpy array or a RaggedTensorValue")
        is_nested = isinstance(values, RaggedTensorValue)
        self.flat_values: Any = values.flat_values if is_nested else self.values
        self.nested_row_splits: Any = (self.row_splits, *(values.nested_row_splits if is_nested else ()))
        self.ragged_rank = len(self.nested_row_splits)
        self.dtype: Any = self.flat_values.dtype
        self.shape: Any = (len(self.row_splits) - 1, None, *self.values.shape[1:])

    def to_list(self) -> list[Any]:
        """The rows as nested lists."""
        return _rows(self.values.to_list() if self.ragged_rank > 1 else self.values.tolist(), self.row_splits)

    def __str__(self) -> str:
        return f"<tf.RaggedTensorValue {self.to_list()}>"

    def __repr__(self) -> str:
        return f"tf.RaggedTensorValue(values={self.values!r}, row_splits={self.row_splits!r})"


RECORDS["RaggedTensorValue"] = RaggedTensorValue
