"""Finds the tensors in a cell's value, and keeps them for the inspector."""

import ast
import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from tensorflow._ragged import RaggedTensor
from tensorflow._sparse import SparseTensor
from tensorflow._tensors import EagerTensor
from tensorflow._variables import Variable
from tensorflow._wire import call
from tensorflow._wire.cells import CELL

from .origins import Describe as Describe
from .origins import origin

_MOST_TENSORS = 8
_MOST_ITEMS = 100
_LONGEST_NAME = 60

#: How a library's own objects open in the inspector, such as Keras's models.
by_class: dict[type, Callable[[str, Any, Describe], dict[str, Any]]] = {}

_ids = itertools.count(1)
_by_cell: dict[str, dict[int, EagerTensor]] = {}


def forget(cell: str | None = None) -> None:
    for each in list(_by_cell) if cell is None else [cell]:
        _by_cell.pop(each, None)


def handle_of(tensor_id: int) -> tuple[int, ...]:
    """The words of a kept tensor's cell."""
    return next(CELL.unpack(kept[tensor_id]._cell) for kept in _by_cell.values() if tensor_id in kept)


def is_false(value: Any) -> bool:
    """Whether it is False, or booleans of which one is."""
    return any(map(_holds_false, value if type(value) in (list, tuple) else [value]))


def _holds_false(value: Any) -> bool:
    if not isinstance(value, EagerTensor | Variable | np.ndarray | np.bool_):
        return value is False
    # A graph's variable has no value.
    with contextlib.suppress(Exception), call("core.eagerly"):
        return value.dtype.name == "bool" and not np.asarray(value).all()
    return False


def describer(cell: str) -> Describe:
    """Gives the function that keeps a tensor for as long as the cell's result is shown, and describes it."""

    def describe(name: str, tensor: EagerTensor) -> dict[str, Any]:
        _by_cell.setdefault(cell, {})[tensor_id := next(_ids)] = tensor
        return {
            "name": name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…",
            "tensor": {"id": tensor_id, "dtype": tensor.dtype.name, "shape": tensor.shape.as_list()},
        }

    return describe


def subjects(cell: str, source: str, value: Any, scope: dict[str, Any]) -> list[dict[str, Any]]:
    """What the inspector needs to know of each tensor, variable and array in the value."""
    body = ast.parse(source).body
    last = body[-1]
    assert isinstance(last, ast.Expr)
    if isinstance(last.value, ast.Tuple | ast.List) and len(last.value.elts) == len(value):
        named = [(ast.unparse(part), item) for part, item in zip(last.value.elts, value, strict=True)]
    else:
        named = [(ast.unparse(last.value), value)]
    found = (pair for name, item in named for pair in _arrays_in(name, item, depth=3))
    describe = describer(cell)
    described = []
    for name, item in itertools.islice(found, _MOST_TENSORS):
        # A graph's variable has no value, NumPy has dtypes that TensorFlow lacks, and an origin can fail.
        with contextlib.suppress(Exception), call("core.eagerly"):
            if own := next((it for owner, it in by_class.items() if isinstance(item, owner)), None):
                described.append(own(name[:_LONGEST_NAME], item, describe))
                continue
            if isinstance(item, RaggedTensor | SparseTensor):
                described += _composite(name, item, describe)
                continue
            tensor = call("convert_to_tensor", item)
            if tensor.dtype.is_numpy_compatible:
                described.append(describe(name, tensor) | _extras(item, tensor))
                if tensor is value:
                    described[-1].update(origin(body, scope, tensor, describe))
    return described


def subject(owner: str, name: str, item: Any) -> dict[str, Any] | None:
    """The same for one item, which takes the place of the owner's last."""
    with contextlib.suppress(Exception), call("core.eagerly"):
        if own := next((it for kind, it in by_class.items() if isinstance(item, kind)), None):
            forget(owner)
            return own(name, item, describer(owner))
        if isinstance(item, RaggedTensor | SparseTensor):
            forget(owner)
            return next(iter(_composite(name, item, describer(owner))), None)
        tensor = call("convert_to_tensor", item)
        if tensor.dtype.is_numpy_compatible:
            extras = _extras(item, tensor)
            _by_cell[owner] = {}
            return describer(owner)(name, tensor) | extras
    return None


def _composite(name: str, item: RaggedTensor | SparseTensor, describe: Describe) -> list[dict[str, Any]]:
    """Nothing for one in a graph, whose tensors have no values."""
    values: Any
    parts: Any
    if isinstance(item, RaggedTensor):
        kind, values, parts = "ragged", item.flat_values, item.nested_row_splits
    else:
        kind, values, parts = "sparse", item.values, [item.indices, item.dense_shape]
    if not all(isinstance(tensor, EagerTensor) for tensor in (values, *parts)):
        return []
    kept = [describe("", part)["tensor"] for part in parts]
    composite = {"kind": kind, "shape": item.shape.as_list(), "parts": kept}
    return [describe(name, values) | {"printed": repr(item), "composite": composite}]


def _arrays_in(name: str, value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, (EagerTensor, Variable, np.ndarray, RaggedTensor, SparseTensor, *by_class)):
        yield name, value
    elif depth > 0 and isinstance(value, list | tuple | dict):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        for key, item in itertools.islice(items, _MOST_ITEMS):
            yield from _arrays_in(f"{name}[{key!r}]", item, depth - 1)


def _extras(item: Any, tensor: EagerTensor) -> dict[str, Any]:
    subject: dict[str, Any] = {}
    if item is not tensor:
        subject["printed"] = repr(item)
    if isinstance(item, Variable):
        subject["facts"] = [["name", item.name], ["trainable", str(item.trainable)], ["device", item.device]]
    return subject
