"""Sparse tensors and their spec."""

from collections.abc import Callable
from typing import Any

from . import _nest
from ._dtypes import DType, as_dtype
from ._generated import members
from ._naming import printed_in
from ._operators import numpy_value
from ._records import named_tuple
from ._registry import define, export
from ._shapes import TensorShape
from ._tensors import checked_feeds
from ._tracing.tensor_spec import OwnSpec
from ._wire import call, stands_for

_PARTS = ("indices", "values", "dense_shape")

SparseTensorValue = named_tuple("SparseTensorValue", _PARTS)
define("compat.v1.SparseTensorValue", SparseTensorValue)


@export("SparseTensor", "sparse.SparseTensor")
@printed_in("framework.sparse_tensor")
@stands_for("SparseTensor")
class SparseTensor(members.SparseTensorMembers):
    """Some elements of a tensor whose others are zero."""

    @classmethod
    def from_value(cls, sparse_tensor_value: Any) -> "SparseTensor":
        """A sparse tensor with the parts of another, or of what a session gave for one."""
        if not isinstance(sparse_tensor_value, SparseTensor | SparseTensorValue):
            raise TypeError(
                f"Argument sparse_tensor_value={sparse_tensor_value} is neither a SparseTensor nor "
                "SparseTensorValue."
            )
        return SparseTensor(*(getattr(sparse_tensor_value, part) for part in _PARTS))

    def get_shape(self) -> Any:
        """The whole tensor's shape."""
        return self.shape

    @property
    def op(self) -> Any:
        """The operation that gives its values."""
        return self.values.op

    @property
    def graph(self) -> Any:
        """The graph of its parts."""
        return self.indices.graph

    def eval(self, feed_dict: Any = None, session: Any = None) -> Any:
        """Its parts' values, from one run of a session."""
        return SparseTensorValue(
            *map(numpy_value, call("Tensor.eval", self, checked_feeds(feed_dict), session))
        )

    @property
    def _type_spec(self) -> "SparseTensorSpec":
        return SparseTensorSpec(self.shape, self.dtype)

    def __mul__(self, other: Any) -> Any:
        return call("core.operator", "mul", self, other)

    def __truediv__(self, other: Any) -> Any:
        return call("core.operator", "truediv", self, other)

    def __reduce__(self) -> tuple[Any, ...]:
        return SparseTensor, (self.indices, self.values, self.dense_shape)

    def __repr__(self) -> str:
        parts = (f"{part}={getattr(self, part)!s}" for part in _PARTS)
        return f"SparseTensor({', '.join(parts)})"


@export("SparseTensorSpec")
@printed_in("framework.sparse_tensor")
class SparseTensorSpec(OwnSpec):
    """The dtype of a sparse tensor, and what is known of its shape."""

    value_type = SparseTensor

    def __init__(self, shape: Any = None, dtype: Any = "float32") -> None:
        super().__init__(shape)
        self.dtype: DType = as_dtype(dtype)

    @classmethod
    def from_value(cls, value: Any) -> "SparseTensorSpec":
        """The spec of a sparse tensor."""
        if isinstance(value, SparseTensorValue):
            value = SparseTensor.from_value(value)
        if not isinstance(value, SparseTensor):
            kind = type(value).__name__
            raise TypeError(f"Expected SparseTensor or SparseTensorValue. Received: {value} of type {kind}.")
        return cls(value.shape, value.dtype)

    def _serialize(self) -> tuple[Any, ...]:
        return self.shape, self.dtype

    def _read_invariant(self, invariant: Any) -> TensorShape:
        """A loop's invariant is the shape of the `dense_shape`, and so tells only the rank."""
        shape = TensorShape(invariant)
        if shape.rank not in (None, 1):
            raise ValueError(
                f"Expected a shape with 1 dimension. Obtained: {shape} which has {shape.rank} dimensions."
            )
        rank = shape.rank and shape.as_list()[0]
        return TensorShape(None if rank is None else [None] * rank)

    def _example(self) -> Any:
        return call("SparseTensor.example", self.dtype)


@export("sparse.map_values")
def map_values(op: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Calls `op` with the values of each sparse tensor in its place. All of those have the same indices."""
    leaves = _nest.flatten((args, kwargs))

    def with_values(*values: Any) -> Any:
        rest = iter(values)
        replaced = [next(rest) if isinstance(leaf, SparseTensor) else leaf for leaf in leaves]
        positional, named = _nest.pack_sequence_as((args, kwargs), replaced)
        return op(*positional, **named)

    return call("sparse.map_values", with_values, [leaf for leaf in leaves if isinstance(leaf, SparseTensor)])
