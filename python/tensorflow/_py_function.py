"""`tf.py_function` and `tf.numpy_function`: Python that runs each time that a graph does."""

import functools
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _nest
from ._errors import op_error
from ._extent import shown
from ._registry import export
from ._tracing.traces import as_tensor
from ._variables import Variable
from ._wire import call, is_composite

# The error that a graph raises for each of Python's. Any other is an UnknownError.
_ERRORS: dict[type[Exception], str] = {
    ValueError: "InvalidArgumentError",
    TypeError: "InvalidArgumentError",
    StopIteration: "OutOfRangeError",
    MemoryError: "ResourceExhaustedError",
    NotImplementedError: "UnimplementedError",
}


@export("py_function")
def py_function(func: Any = None, inp: Any = None, Tout: Any = None, name: str | None = None) -> Any:
    """Calls `func` on eager tensors, even from a graph. Gradients flow through it."""
    if _is_decorator("tf.py_function", func, inp, Tout):
        return _decorator(py_function, Tout=Tout, name=name)
    dtypes = _listed(Tout)
    inputs = [value if is_composite(value) else as_tensor(value) for value in inp]

    def run(*tensors: Any) -> list[Any]:
        results = func(*_nest.pack_sequence_as(inputs, tensors, expand_composites=True))
        pairs = zip([] if results is None else _listed(results), dtypes, strict=False)
        return [_result(value, dtype) for value, dtype in pairs]

    return _add(func, run, _nest.flatten(inputs, expand_composites=True), Tout, True, name)


@export("numpy_function", "compat.v1.py_func")
def numpy_function(
    func: Any = None,
    inp: Any = None,
    Tout: Any = None,
    stateful: bool = True,
    name: str | None = None,
) -> Any:
    """Calls `func` on NumPy arrays, even from a graph. No gradient flows through it."""
    if _is_decorator("tf.numpy_function", func, inp, Tout):
        return _decorator(numpy_function, Tout=Tout, stateful=stateful, name=name)
    if call("executing_eagerly"):
        results = _nest.flatten(func(*map(np.array, inp)))
        tensors = [None if value is None else as_tensor(value) for value in results]
        return tensors[0] if len(tensors) == 1 else tensors

    def run(*tensors: Any) -> list[Any]:
        results = func(*[tensor.numpy() for tensor in tensors])
        return [] if results is None else [as_tensor(_as_array(value)) for value in _listed(results)]

    return _add(func, run, list(inp), Tout, False, name)


def _as_array(value: Any) -> Any:
    """NumPy's own strings would lose their trailing zero bytes."""
    array = np.asarray(value)
    return np.asarray(value, object) if array.dtype.kind in "SU" else array


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _dtype(declared: Any) -> Any:
    return declared.dtype if hasattr(declared, "is_subtype_of") and hasattr(declared, "shape") else declared


def _result(value: Any, declared: Any) -> Any:
    if isinstance(value, Variable):
        raise RuntimeError(
            "Attempting to return a variable from an eagerly executed py_func. Return its `.read_value()`: "
            f"{value}"
        )
    return call("convert_to_tensor", value, _dtype(declared))


def _add(
    func: Any, run: Callable[..., Any], inputs: list[Any], declared: Any, is_differentiable: bool, name: Any
) -> Any:
    if not callable(func):
        raise ValueError(
            f"Expected func to be callable. Received func={shown(func, str)} of type {type(func)}."
        )

    def reporting(*tensors: Any) -> Any:
        try:
            return run(*tensors)
        except Exception as error:
            kind = next((kind for cls, kind in _ERRORS.items() if isinstance(error, cls)), "UnknownError")
            raise op_error(kind, f"{type(error).__name__}: {error}") from error

    dtypes = list(map(_dtype, _listed(declared)))
    outputs = call("core.py_function", reporting, inputs, dtypes, is_differentiable, name)
    return outputs if isinstance(declared, list | tuple) else outputs[0]


def _is_decorator(name: str, func: Any, inp: Any, declared: Any) -> bool:
    if declared is None:
        raise TypeError(
            f"Missing required argument: 'Tout'\n  If using {name} as a decorator, set `Tout`\n  **by name** "
            f"above the function:\n  `@{name}(Tout=tout)`"
        )
    if func is None and inp is not None:
        raise TypeError(f"Don't set the `inp` argument when using {name} as a decorator (`func=None`).")
    if func is not None and inp is None:
        raise TypeError(
            "Missing argument `inp`:\n  You must set the `inp` argument (the list of arguments to the\n  "
            f"function), unless you use `{name}` as a decorator(`func=None`)."
        )
    return func is None


def _decorator(op: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    return lambda func: functools.wraps(func)(lambda *arguments: op(func, arguments, **options))


@export("timestamp")
def timestamp(name: str | None = None) -> Any:
    """The seconds since 1970, as a float64, at the moment when the op runs."""
    [now] = call(
        "core.py_function", lambda: [np.float64(time.time())], [], ["float64"], False, name or "Timestamp"
    )
    now.set_shape([])
    return now
