"""The parts of TensorFlow that are there for libraries, as far as Keras uses them."""

import abc
from typing import Any, NoReturn

from ._control_flow import cond
from ._data.specs import NoneTensorSpec, normalized, spec_of_element
from ._missing import missing_name
from ._registry import DEFINITIONS, define, export
from ._tensors import EagerTensor, Tensor
from ._tracing.tensor_spec import CompositeSpec, TensorSpec
from ._tracing.traces import get_static_value, is_tensor
from ._wire import call, is_composite

define("__internal__.EagerTensor", EagerTensor)
define("python.ops.math_ops.is_nan", DEFINITIONS["math.is_nan"])
define("experimental.dtensor.UNSHARDED", "unsharded")


@export("TypeSpec")
class TypeSpec(abc.ABC):  # noqa: B024
    """The class of every spec."""


for _spec in (TensorSpec, CompositeSpec, NoneTensorSpec):
    TypeSpec.register(_spec)


@export("type_spec_from_value")
def type_spec_from_value(value: Any) -> Any:
    """The spec of a tensor or a composite, or of the tensor that the value converts to."""
    return spec_of_element(normalized(list(value) if isinstance(value, tuple) else value))


@export("inside_function")
def inside_function() -> bool:
    """Whether a function is being traced."""
    return bool(call("compat.v1.get_default_graph").building_function)


class _OfComposites(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return is_composite(value)


@export("__internal__.CompositeTensor")
class CompositeTensor(metaclass=_OfComposites):
    """The class of every value that is made of tensors."""


@export("__internal__.FuncGraph")
class FuncGraph:
    """A graph that is built only to learn dtypes and shapes."""

    def __init__(self, name: str) -> None:
        self.name = name

    def as_default(self) -> Any:
        return call("core.scratch_graph")


@export("__internal__.smart_cond.smart_cond")
def smart_cond(pred: Any, true_fn: Any = None, false_fn: Any = None, name: str | None = None) -> Any:
    """`tf.cond`, which takes its branch at once where the condition is known."""
    known = get_static_value(pred) if isinstance(pred, Tensor) or not is_tensor(pred) else None
    if known is None:
        return cond(pred, true_fn, false_fn, name)
    return true_fn() if known else false_fn()


class _Context:
    def clear_kernel_cache(self) -> None:
        """A kernel holds the place that its random stream has reached."""
        call("core.rewind_streams")


@export("python.eager.context.context")
def context() -> _Context:
    return _Context()


@export("python.eager.context.async_wait")
def async_wait() -> None:
    """Nothing runs in the background."""


@export("python.framework.config.is_op_determinism_enabled")
def is_op_determinism_enabled() -> bool:
    return False


@export("config.experimental.enable_op_determinism")
def enable_op_determinism() -> None:
    """Has no effect, since every op here already gives the same result for the same inputs."""


@export("python.ops.linalg.sparse.sparse_csr_matrix_ops.sparse_tensor_to_csr_sparse_matrix")
def sparse_tensor_to_csr_sparse_matrix(*arguments: Any, **keywords: Any) -> NoReturn:
    raise missing_name("the product of two sparse matrices")


@export("compiler.tf2xla.python.xla.dynamic_update_slice")
def dynamic_update_slice(input: Any, update: Any, indices: Any, name: str | None = None) -> Any:
    """The input with a block replaced. The block's corner is moved as far as it must be for it to fit."""
    input, update = call("convert_to_tensor", input), call("convert_to_tensor", update)
    room = call("shape", input) - call("shape", update)
    before = call("clip_by_value", call("cast", indices, "int32"), 0, room)
    paddings = call("stack", [before, room - before], 1)
    inside = call("pad", call("ones_like", update, "bool"), paddings)
    return call("ensure_shape", call("where", inside, call("pad", update, paddings), input), input.shape)


@export("compat.as_bytes")
def as_bytes(bytes_or_text: Any, encoding: str = "utf-8") -> bytes:
    """Text or bytes as bytes."""
    return (
        bytes(bytes_or_text)
        if isinstance(bytes_or_text, bytes | bytearray)
        else as_text(bytes_or_text).encode(encoding)
    )


@export("compat.as_text", "compat.as_str")
def as_text(bytes_or_text: Any, encoding: str = "utf-8") -> str:
    """Text or bytes as text."""
    if not isinstance(bytes_or_text, str | bytes):
        raise TypeError(f"Expected binary or unicode string, got {bytes_or_text!r}")
    return bytes_or_text if isinstance(bytes_or_text, str) else bytes_or_text.decode(encoding)
