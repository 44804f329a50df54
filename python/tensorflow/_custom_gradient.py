"""`tf.custom_gradient`. Python flattens its own structures, and passes the variables by keyword."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from . import _nest
from ._autograph.conversion import converted
from ._registry import export
from ._wire import call


@export("custom_gradient")
def custom_gradient(f: Any = None) -> Any:
    """A decorator for a function that returns its result and a function that computes its gradient."""
    if f is None:
        return custom_gradient

    @functools.wraps(f)
    def decorated(*arguments: Any, **keywords: Any) -> Any:
        return _apply(f, arguments, keywords)

    return decorated


def _apply(f: Callable[..., Any], arguments: Any, keywords: dict[str, Any]) -> Any:
    is_eager = call("executing_eagerly")
    if keywords and not is_eager:
        raise ValueError(
            "The custom_gradient decorator currently supports keywords arguments only when eager execution "
            "is enabled."
        )
    returned: list[Any] = []

    def forward(*flat: Any) -> tuple[list[Any], Callable[..., Any]]:
        if is_eager:
            result, gradient = f(*arguments, **keywords)
        else:
            result, gradient = converted(f)(*_nest.pack_sequence_as(arguments, flat))
        returned.extend((result, gradient))
        results = _nest.flatten(result)
        return results, functools.partial(_backward, gradient, len(results))

    flat, variables = call("core.custom_gradient", forward, _nest.flatten(arguments), _nest.flatten(keywords))
    result, gradient = returned
    if variables and not _takes_variables(gradient):
        raise TypeError(
            "@tf.custom_gradient grad_fn must accept keyword argument 'variables', since function uses "
            f"variables: {variables}"
        )
    return _nest.pack_sequence_as(result, flat)


def _backward(gradient: Callable[..., Any], results: int, *given: Any) -> Any:
    if not call("executing_eagerly"):
        gradient = converted(gradient)
    if len(given) == results:
        return _nest.flatten(gradient(*given))
    of_arguments, of_variables = gradient(*given[:results], variables=given[results])
    return _nest.flatten(of_arguments), list(of_variables)


def _takes_variables(gradient: Callable[..., Any]) -> bool:
    parameters = inspect.signature(gradient).parameters
    return "variables" in parameters or any(it.kind is it.VAR_KEYWORD for it in parameters.values())
