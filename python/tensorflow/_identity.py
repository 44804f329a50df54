"""The functions whose answer depends on what a Python object is, before anything converts it."""

import functools
from collections.abc import Iterator, ValuesView
from typing import Any

from ._dtypes import as_dtype
from ._registry import DEFINITIONS, export
from ._variables import Variable
from ._wire import Object, call


@export("__internal__.types.Tensor")
class TensorType:
    """The base of a library's own classes that count as tensors, such as Keras's variables."""


@export("is_tensor")
@functools.wraps(DEFINITIONS["is_tensor"])
def is_tensor(x: Any) -> Any:
    return x._is_tensor and call("is_tensor", x) if isinstance(x, Object) else isinstance(x, TensorType)


@export("cast")
@functools.wraps(DEFINITIONS["cast"])
def cast(x: Any, dtype: Any, name: str | None = None) -> Any:
    if isinstance(x, Variable) and x.dtype is as_dtype(dtype):
        return x
    return call("cast", x, dtype, name)


@export("add_n")
@functools.wraps(DEFINITIONS["add_n"])
def add_n(inputs: Any, name: str | None = None) -> Any:
    is_lazy = type(inputs) is not list and isinstance(inputs, Iterator | ValuesView)
    return call("add_n", list(inputs) if is_lazy else inputs, name)
