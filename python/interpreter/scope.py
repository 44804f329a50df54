"""Lists the named tensors, variables, arrays and models, without running any code of the user's."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from tensorflow._gradients import IndexedSlices
from tensorflow._ragged import RaggedTensor
from tensorflow._sparse import SparseTensor
from tensorflow._tensors import EagerTensor, Tensor
from tensorflow._variables import Variable

from . import shown

_MOST_ENTRIES = 500
# A longer list is a log, such as that of the losses, and would bury the rest.
_MOST_ITEMS = 16
# The inspector's tensors are kept by cell, and this is no cell's id.
_OWNER = "the scope"

# What each kind is called, and the attribute that the inspector opens in its place.
_KINDS: dict[type, tuple[str, str | None]] = {
    Variable: ("Variable", None),
    EagerTensor: ("Tensor", None),
    Tensor: ("Tensor of a graph", None),
    RaggedTensor: ("RaggedTensor", None),
    SparseTensor: ("SparseTensor", None),
    IndexedSlices: ("IndexedSlices", "values"),
    np.ndarray: ("NumPy array", None),
}


def listing(scope: dict[str, Any]) -> dict[str, Any]:
    found = list(_named(scope))
    entries = []
    for name, value in found[:_MOST_ENTRIES]:
        # Slices need not know their shape, and a variable may have been destroyed.
        with contextlib.suppress(Exception):
            entries.append(_entry(name, value))
    return {"entries": entries, "more": max(0, len(found) - _MOST_ENTRIES)}


def subject(scope: dict[str, Any], name: str) -> dict[str, Any] | None:
    """What the inspector needs to know of an entry, if it is still there and has values."""
    value = dict(_named(scope)).get(name)
    if value is None:
        return None
    part = None if _is_layer(value) else _kind_of(value)[1]
    return shown.subject(_OWNER, f"{name}.{part}" if part else name, getattr(value, part) if part else value)


def _entry(name: str, value: Any) -> dict[str, Any]:
    if _is_layer(value):
        return {"name": name, "kind": type(value).__name__, "dtype": "", "shape": None}
    shape: list[Any] | None
    if isinstance(value, np.ndarray):
        dtype, shape = str(value.dtype), list(value.shape)
    else:
        dtype, shape = value.dtype.name, None if value.shape.rank is None else value.shape.as_list()
    return {"name": name, "kind": _kind_of(value)[0], "dtype": dtype, "shape": shape}


def _is_layer(value: Any) -> bool:
    """A model is a layer too."""
    return issubclass(type(value), getattr(sys.modules.get("keras"), "Layer", ()))


def _kind_of(value: Any) -> tuple[str, str | None]:
    return next(kind for base, kind in _KINDS.items() if issubclass(type(value), base))


def _named(scope: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name in sorted((it for it in scope if isinstance(it, str) and not it.startswith("_")), key=str.lower):
        yield from _within(name, scope[name], depth=2)


def _within(name: str, value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    kind = type(value)
    keras = sys.modules.get("keras")
    if issubclass(kind, tuple(_KINDS)) or _is_layer(value):
        yield name, value
    elif keras and issubclass(kind, getattr(keras, "Variable", ())):
        yield from _within(name, vars(value).get("_value"), 0)
    elif depth > 0 and kind in (list, tuple, dict) and len(value) <= _MOST_ITEMS:
        for key, item in value.items() if kind is dict else enumerate(value):
            if type(key) in (str, int):
                yield from _within(f"{name}[{key!r}]", item, depth - 1)
