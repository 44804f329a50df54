"""`tf.Tensor`, eager and symbolic."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

import numpy as np

from ._behavior import behavior
from ._generated.members import TensorMembers
from ._missing import missing_members
from ._naming import printed_in
from ._operators import Operand, numpy_value
from ._registry import export
from ._wire import call, stands_for

_NUMPY_METHODS = {"T", "astype", "ravel", "transpose", "reshape", "clip", "size", "tolist", "data"}


@export("Tensor")
@printed_in("framework.tensor")
class Tensor(Operand, TensorMembers):
    """An immutable array of one dtype, or in a graph the promise of one."""

    @property
    def ndim(self) -> int:
        """The rank, or -1 when it is not known."""
        return len(self.shape) if self.shape else -1

    def __getattr__(self, name: str) -> Any:
        if name in _NUMPY_METHODS:
            raise AttributeError(
                f"{type(self).__name__} object has no attribute '{name}'. \n"
                "That is a member of NumPy's arrays: use the function in `tf`, or call `.numpy()` first."
            )
        return missing_members("Tensor")(self, name)

    def __len__(self) -> int:
        return int(call("core.length", self))

    def __iter__(self) -> Iterator[Any]:
        return rows_of(self)

    def __hash__(self) -> int:
        if behavior.tensor_equality:
            raise TypeError("Tensor is unhashable. Instead, use tensor.ref() as the key.")
        return id(self)

    def __round__(self, digits: int | None = None) -> Any:
        return self.astype

    def __deepcopy__(self, memo: object) -> "Tensor":
        return self

    def eval(self, feed_dict: Any = None, session: Any = None) -> Any:
        """Computes the tensor in the given session, or in the default one."""
        return numpy_value(call("Tensor.eval", self, checked_feeds(feed_dict), session))


def checked_feeds(feeds: Any) -> Any:
    """The core takes an eager tensor as a feed, and TensorFlow's Python does not."""
    for key, value in feeds.items() if isinstance(feeds, Mapping) else ():
        if isinstance(value, EagerTensor):
            call("core.refuse_feed", key, value)
    return feeds


def rows_of(operand: Any) -> Iterator[Any]:
    shape = operand.shape
    if not shape:
        raise TypeError("Cannot iterate over a tensor with unknown shape.")
    if len(shape) == 0:
        raise TypeError("Cannot iterate over a scalar tensor.")
    rows = shape.as_list()[0]
    if rows is None:
        raise TypeError("Cannot iterate over a tensor with unknown first dimension.")
    return (operand[row] for row in range(rows))


class _NamedWithItsModule(type):
    """TensorFlow defines EagerTensor in C, where Python's own messages name a class with its module."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any) -> type:
        return super().__new__(cls, f"tensorflow.python.framework.ops.{name}", bases, body, **options)

    @property
    def __name__(cls) -> str:  # type: ignore[override]
        return cls.__qualname__


@printed_in("framework.ops")
@stands_for("EagerTensor")
class EagerTensor(Tensor, metaclass=_NamedWithItsModule):
    """A tensor that has its values."""

    def numpy(self) -> Any:
        """A copy of the values as a NumPy array, or a scalar for rank 0."""
        return numpy_value(self)

    def cpu(self) -> "EagerTensor":
        return self

    @property
    def backing_device(self) -> Any:
        return self.device

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(call("core.read", self), dtype)

    def __buffer__(self, flags: int) -> memoryview:
        """NumPy asks for this before `__array__`, to which it turns for strings."""
        array: np.ndarray = call("core.read", self)
        if array.dtype == object:
            raise BufferError("A tensor of strings has no buffer.")
        return array.data.toreadonly()

    def __int__(self) -> int:
        return int(numpy_value(self))

    def __float__(self) -> float:
        return float(numpy_value(self))

    def __complex__(self) -> complex:
        return complex(numpy_value(self))

    def __index__(self) -> Any:
        return numpy_value(self).__index__()

    def __format__(self, specification: str) -> str:
        if self.dtype.is_numpy_compatible:
            return format(numpy_value(self), specification)
        return format(str(self), specification)

    def __reduce__(self) -> tuple[Any, ...]:
        return call, ("convert_to_tensor", self.numpy(), self.dtype)


@printed_in("framework.ops")
@stands_for("SymbolicTensor")
class SymbolicTensor(Tensor):
    """An output of an operation in a graph."""

    def __iter__(self) -> Iterator[Any]:
        if not call("executing_eagerly"):
            call("core.refuse_iteration")
        return rows_of(self)

    def __hash__(self) -> int:
        return super().__hash__() if self.graph.building_function else id(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NoReturn:
        raise NotImplementedError(
            f"Cannot convert a symbolic tf.Tensor ({self.name}) to a numpy array. This error may indicate "
            "that you're trying to pass a Tensor to a NumPy call, which is not supported."
        )
