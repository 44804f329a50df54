"""All that rewritten code calls."""

import builtins
import functools
import sys
from collections.abc import Callable
from typing import Any

from .._tracing.traces import is_tensor
from .._wire import call
from .branches import and_, if_expression, if_statement, not_, or_
from .loops import for_statement, is_dataset, length, while_statement
from .places import Attribute, Item, Local, usable
from .recompile import recompiled

__all__ = [
    "Attribute",
    "Item",
    "Local",
    "and_",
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


# What Python's built-in functions mean when they are given a tensor.
_FOR_TENSORS: dict[int, Callable[..., Any]] = {
    id(builtins.len): length,
    id(builtins.range): functools.partial(call, "range"),
    id(builtins.sorted): functools.partial(call, "sort"),
    id(builtins.int): _as_number("int32"),
    id(builtins.float): _as_number("float32"),
}


def _enumerate(iterable: Any, start: Any = 0) -> Any:
    return (
        iterable.enumerate(start)
        if is_dataset(iterable) and hasattr(iterable, "enumerate")
        else enumerate(iterable, start)
    )


def _zip(*iterables: Any, strict: bool = False) -> Any:
    are_datasets = iterables and all(is_dataset(it) and hasattr(it, "zip") for it in iterables)
    return iterables[0].zip(iterables) if are_datasets else zip(*iterables, strict=strict)


def callee(function: Any) -> Any:
    if function is enumerate or function is zip:
        return _enumerate if function is enumerate else _zip
    for_tensors = _FOR_TENSORS.get(id(function))
    if for_tensors is None:
        return recompiled(function, sys.modules[__name__])

    def either(*arguments: Any, **keywords: Any) -> Any:
        if any(map(is_tensor, arguments)) and not keywords:
            return for_tensors(*arguments)
        return function(*arguments, **keywords)

    return either
