"""Records a Python callable as a graph of the core's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .. import _nest
from .._errors import OpError
from .._gradients import IndexedSlices
from .._graphs import Operation
from .._registry import export
from .._tensors import Tensor
from .._variables import Variable
from .._wire import Object, call, cells
from .tensor_spec import TensorSpec, for_core


class Trace(Object, tag=cells.TRACE):
    """A graph with inputs and outputs."""


def is_tensor(value: Any) -> bool:
    return isinstance(value, Tensor | Variable)


def as_tensor(value: Any, dtype: Any = None) -> Any:
    return value if isinstance(value, Tensor) else call("convert_to_tensor", value, dtype)


def as_output(value: Any) -> Any:
    """An operation is run for its effect, as everything in a function is."""
    if value is None or isinstance(value, Operation):
        return None
    return value if isinstance(value, IndexedSlices) else as_tensor(value)


def as_outputs(structure: Any) -> Any:
    return _nest.map_structure(as_output, structure)


def _tensors_in(leaf: Any) -> list[Any]:
    if isinstance(leaf, IndexedSlices):
        return [part for part in (leaf.values, leaf.indices, leaf.dense_shape) if part is not None]
    return [leaf] if isinstance(leaf, Tensor) else []


@dataclass
class Traced:
    graph: Any
    inputs: list[Any]
    # What the callable returned. Its tensors are the trace's outputs.
    result: Any
    # The core makes it once the callable has returned.
    trace: Trace = field(init=False)

    def tensors(self) -> list[Any]:
        return [tensor for leaf in _nest.flatten(self.result) for tensor in _tensors_in(leaf)]

    def with_outputs(self, outputs: Sequence[Any]) -> Any:
        """The result, with these in place of its tensors."""
        remaining = iter(outputs)

        def replace(leaf: Any) -> Any:
            if isinstance(leaf, IndexedSlices):
                return call("IndexedSlices", *[next(remaining) for _ in _tensors_in(leaf)])
            return next(remaining) if isinstance(leaf, Tensor) else leaf

        return _nest.map_structure(replace, self.result)

    def __call__(self, *inputs: Any) -> Any:
        try:
            return self.with_outputs(call("Trace.call", self.trace, list(inputs)))
        except OpError as error:
            error.message = f"Graph execution error:\n\n{error.message}"
            raise


def trace(function: Callable[..., Any], specs: Sequence[TensorSpec] = (), scope: str = "") -> Traced:
    """Calls the function with a placeholder for each spec."""
    runs: list[Traced] = []

    def body(graph: Any, inputs: list[Any]) -> list[Any]:
        runs.append(Traced(graph, inputs, function(*inputs)))
        return runs[0].tensors()

    made = call("core.trace", body, list(map(for_core, specs)), scope)
    runs[0].trace = made
    return runs[0]


def add_if(condition: Any, if_true: Traced, if_false: Traced, name: str | None = None) -> Any:
    return if_true.with_outputs(call("core.cond", condition, if_true.trace, if_false.trace, name))


def add_while(test: Traced, body: Traced, initial: list[Any], name: str | None = None) -> list[Any]:
    return list(call("core.while_loop", test.trace, body.trace, initial, name))


@export("get_static_value")
def get_static_value(tensor: Any, partial: bool = False) -> Any:
    """The value of a tensor if it is known without running a graph, and else None."""
    if not is_tensor(tensor):
        return tensor
    array = call("core.static_value", tensor)
    return array if array is None or array.ndim else array[()]
