"""A user's function of a dataset's elements, traced once."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .._autograph.conversion import converted
from .._autograph.user_errors import mention_user_code
from .._function.function import Function
from .._wire import Object, call
from . import specs

# The random streams of each pass that is computing an element. A seeded op starts anew in every pass.
open_passes: list[Any] = [None]


class ElementFunction(NamedTuple):
    """It is a nest, so that a graph around it gives it the values of what it captures."""

    trace: Object
    captures: list[Any]

    def __call__(self, arguments: list[Any]) -> list[Any]:
        return list(call("Trace.run_apart", self.trace, arguments, self.captures, open_passes[-1]))


def traced(function: Callable[..., Any], input_spec: Any, transformation: str) -> tuple[ElementFunction, Any]:
    """The function, and the spec of its result. A plain tuple is spread over its parameters."""
    if not callable(function):
        raise TypeError(
            f"The function given to `{transformation}` must be callable, but got {type(function)}."
        )
    result_specs = []

    def on_components(*given: Any) -> list[Any]:
        element = specs.packed(input_spec, given)
        try:
            result = converted(function)(*(element if type(element) is tuple else (element,)))
        except Exception as error:
            mention_user_code(error)
            raise
        try:
            result = specs.normalized(tuple(result) if isinstance(result, list) else result)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"Unsupported return value from function passed to {transformation}: {result}."
            ) from error
        result_specs.append(specs.spec_of_element(result))
        return specs.components(result)

    inputs = map(specs.traceable, specs.components(input_spec))
    trace = Function(on_components, None, False, False).get_concrete_function(*inputs)._traced.trace
    return ElementFunction(trace, list(call("Trace.symbolic_captures", trace))), result_specs[-1]


def predicate(function: Callable[..., Any], input_spec: Any, transformation: str) -> ElementFunction:
    made, spec = traced(function, input_spec, transformation)
    if specs.kind_of(spec) != "Tensor" or spec.dtype != "bool" or not spec.shape.is_compatible_with([]):
        raise ValueError(
            "Invalid `predicate`. `predicate` must return a `tf.bool` scalar tensor, but its return type "
            f"is {spec}."
        )
    return made


def giving_dataset(
    function: Callable[..., Any], input_spec: Any, transformation: str
) -> tuple[ElementFunction, Any]:
    """The function, and the spec of the elements of the dataset that it returns."""
    made, spec = traced(function, input_spec, transformation)
    if specs.kind_of(spec) != "Dataset":
        kind = getattr(spec, "value_type", type(spec))
        raise TypeError(f"The `map_func` argument must return a `Dataset` object. Got {kind!r}.")
    return made, spec.element_spec


def with_state(
    function: Callable[..., Any], state_spec: Any, element_spec: Any, transformation: str
) -> tuple[ElementFunction, Any, Any]:
    """Traces `(state, element) -> (state, output)` until the state's spec fits what comes back.

    Gives the function, and the specs of the state and of the output.
    """
    while True:
        made, result_spec = traced(function, (state_spec, element_spec), transformation)
        if not isinstance(result_spec, tuple) or len(result_spec) != 2:
            raise TypeError(
                "Invalid `scan_func`. `scan_func` should return a pair consisting of new state and the "
                f"output value but its return type is {result_spec}."
            )
        widened = specs.common(state_spec, result_spec[0])
        if widened is None:
            raise TypeError(
                "The element types for the new state must match the initial state. Expected "
                f"{state_spec} but got {result_spec[0]}."
            )
        if widened == state_spec:
            return made, state_spec, result_spec[1]
        state_spec = widened
