"""Records a Python callable as a graph of the core's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .. import _nest
from .._errors import OpError
from .._graphs import Operation
from .._registry import export
from .._tensors import Tensor
from .._variables import Variable
from .._wire import Object, call, is_composite
from .tensor_spec import Spec, for_core


def is_tensor(value: Any) -> bool:
    return isinstance(value, Tensor | Variable)


def as_tensor(value: Any, dtype: Any = None) -> Any:
    return value if isinstance(value, Tensor) else call("convert_to_tensor", value, dtype)


def as_carried(value: Any) -> Any:
    """The value as a trace, a branch or a loop passes it on: a tensor or a composite."""
    return value if is_composite(value) else as_tensor(value)


def is_carried(value: Any) -> bool:
    return isinstance(value, Tensor) or is_composite(value)


def as_output(value: Any) -> Any:
    """An operation is run for its effect, as everything in a function is."""
    if value is None or isinstance(value, Operation):
        return None
    return as_carried(value)


def as_outputs(structure: Any) -> Any:
    return _nest.map_structure(as_output, structure)


@dataclass
class Traced:
    graph: Any
    inputs: list[Any]
    # What the callable returned. Its tensors and composites are the trace's outputs.
    result: Any
    # The core makes it once the callable has returned.
    trace: Object = field(init=False)

    def outputs(self) -> list[Any]:
        return list(filter(is_carried, _nest.flatten(self.result)))

    def with_outputs(self, outputs: Sequence[Any]) -> Any:
        """The result, with these in place of its tensors and composites."""
        remaining = iter(outputs)
        return _nest.map_structure(lambda leaf: next(remaining) if is_carried(leaf) else leaf, self.result)

    def __call__(self, *inputs: Any) -> Any:
        try:
            return self.with_outputs(call("Trace.call", self.trace, list(inputs)))
        except OpError as error:
            error.message = f"Graph execution error:\n\n{error.message}"
            raise


def trace(function: Callable[..., Any], specs: Sequence[Spec] = (), scope: str = "") -> Traced:
    """Calls the function with a placeholder for each spec."""
    runs: list[Traced] = []

    def body(graph: Any, inputs: list[Any]) -> list[Any]:
        runs.append(Traced(graph, inputs, function(*inputs)))
        return runs[0].outputs()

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
