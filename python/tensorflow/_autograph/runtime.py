"""All that rewritten code calls."""

import builtins
import functools
from collections.abc import Callable
from typing import Any

from .._errors import NotInTensorpadError
from .._tensors import SymbolicTensor
from .._tracing.traces import is_tensor
from .._wire import call
from .branches import and_, if_expression, if_statement, not_, or_
from .conversion import converted
from .loops import for_statement, length, while_statement
from .places import Attribute, Item, Local, usable

__all__ = [
    "Attribute",
    "Item",
    "Local",
    "and_",
    "asserted",
    "callee",
    "for_statement",
    "if_expression",
    "if_statement",
    "not_",
    "or_",
    "usable",
    "while_statement",
]


def _as_number(dtype: str) -> Callable[[Any], Any]:
    return lambda tensor: call("strings.to_number" if tensor.dtype == "string" else "cast", tensor, dtype)


def _extreme(pairwise: str, reduction: str) -> Callable[..., Any]:
    def find(*values: Any) -> Any:
        return (
            call(reduction, *values)
            if len(values) == 1
            else functools.reduce(functools.partial(call, pairwise), values)
        )

    return find


# What Python's built-in functions mean when they are given a tensor.
_FOR_TENSORS: dict[int, Callable[..., Any]] = {
    id(builtins.len): length,
    id(builtins.range): functools.partial(call, "range"),
    id(builtins.int): _as_number("int32"),
    id(builtins.float): _as_number("float32"),
    id(builtins.max): _extreme("maximum", "reduce_max"),
    id(builtins.min): _extreme("minimum", "reduce_min"),
}


def callee(function: Any) -> Any:
    for_tensors = _FOR_TENSORS.get(id(function))
    if for_tensors is None:
        return converted(function)

    def either(*arguments: Any, **keywords: Any) -> Any:
        if any(map(is_tensor, arguments)) and not keywords:
            return for_tensors(*arguments)
        return function(*arguments, **keywords)

    return either


def asserted(condition: Any) -> Any:
    if isinstance(condition, SymbolicTensor):
        raise NotInTensorpadError("An `assert` on a tensor inside a `tf.function` is not in Tensorpad.")
    return condition
