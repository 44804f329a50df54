"""Makes NumPy's usual functions give int64, as on a desktop. On wasm32 its default integer has 32 bits.

Only calls from outside NumPy change, so that NumPy's own code keeps the indices that it expects.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any

import bundles
import numpy as np

# These take their dtype from their arguments, so an int32 argument gives an int32 result.
_CONSTRUCTORS = """array asarray asanyarray ascontiguousarray arange full copy reshape ravel transpose squeeze
expand_dims atleast_1d atleast_2d broadcast_to tile repeat concatenate stack vstack hstack dstack column_stack
append insert delete diag tril triu flip roll pad sort unique meshgrid where max min amax amin diff dot outer
inner clip take zeros ones empty eye identity zeros_like ones_like full_like linspace fromiter"""

# These give the default integer, whatever their arguments are.
_COUNTERS = """argmax argmin argsort argwhere nonzero flatnonzero indices searchsorted bincount digitize
count_nonzero argpartition nanargmax nanargmin lexsort unravel_index triu_indices tril_indices
histogram"""
_ACCUMULATORS = "sum prod cumsum cumprod trace"

# The methods of arrays that differ on a desktop. desktop_calls.py wraps them where a cell calls them.
METHODS = f"argmax argmin argsort argpartition nonzero searchsorted repeat choose put {_ACCUMULATORS}".split()

# These refuse int64 where they need an index: the position and the name of that parameter.
_INDEX_PARAMETERS = {
    "bincount": (0, "x"),
    "repeat": (1, "repeats"),
    "choose": (0, "a"),
    "put": (1, "ind"),
    "reduceat": (1, "indices"),
    "searchsorted": (3, "sorter"),
}

_INT32 = np.dtype(np.int32)
_ACCUMULATING = {*_ACCUMULATORS.split(), "reduce", "accumulate", "reduceat"}
_WIDER = {_INT32: np.int64, np.dtype(np.uint32): np.uint64}


def _is_dtype(value: Any) -> bool:
    return isinstance(value, type | str | np.dtype)


def _is_int32_dtype(value: Any) -> bool:
    if isinstance(value, str):
        return value in ("int32", "i4", "<i4", "i", "intc")
    return value is np.int32 or value is np.intc or (isinstance(value, np.dtype) and value == _INT32)


def _holds_sized_integers(value: Any) -> bool:
    """Whether an array or a tensor, rather than Python's integers, made the result an int32."""
    if isinstance(value, list | tuple):
        return any(_holds_sized_integers(item) for item in value if type(item) is not int)
    return getattr(getattr(value, "dtype", None), "name", "") in ("int32", "uint16", "int16", "int8", "uint8")


def _widen(result: Any) -> Any:
    if type(result) in (tuple, list):
        return type(result)(map(_widen, result))
    if isinstance(result, np.ndarray | np.generic) and result.dtype == _INT32:
        return result.astype(np.int64)
    return result


def narrow(indices: Any) -> Any:
    array = np.asarray(indices)
    fits = array.dtype == np.int64 and bool(np.all(array == array.astype(np.intp)))
    return array.astype(np.intp) if fits else indices


def as_on_a_desktop(function: Callable[..., Any], follows_arguments: bool) -> Callable[..., Any]:
    position, keyword = _INDEX_PARAMETERS.get(function.__name__, (sys.maxsize, ""))

    @functools.wraps(function)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        given = [*arguments, *keywords.values()]
        if position < len(arguments):
            arguments = (*arguments[:position], narrow(arguments[position]), *arguments[position + 1 :])
        elif keyword in keywords:
            keywords[keyword] = narrow(keywords[keyword])
        if sys._getframe(1).f_globals.get("__name__", "").partition(".")[0] in ("numpy", "tensorflow"):
            return function(*arguments, **keywords)
        # Its bounds must fit the dtype that it draws in.
        if function.__name__ == "randint" and "dtype" not in keywords and not any(map(_is_dtype, arguments)):
            drawn = function(*arguments, **keywords, dtype=np.int64)
            return drawn if isinstance(drawn, np.ndarray) else int(drawn)
        if keywords.get("dtype") is int:
            keywords["dtype"] = np.int64
        result = function(*arguments, **keywords)
        dtype = getattr(result, "dtype", _INT32)
        if function.__name__ in _ACCUMULATING:
            places = 4 if function.__name__ == "trace" else 2
            chose_dtype = keywords.get("dtype") is not None or len(arguments) > places or "out" in keywords
            if chose_dtype or not isinstance(result, np.ndarray | np.generic) or dtype not in _WIDER:
                return result
            # The result may have overflowed already.
            return function(*arguments, **{**keywords, "dtype": _WIDER[dtype]})
        if dtype != _INT32 or "out" in keywords:
            return result
        if any(map(_is_int32_dtype, given)) or (follows_arguments and _holds_sized_integers(given)):
            return result
        return _widen(result)

    return wrapper


def wrap(owner: Any, names: str, follows_arguments: bool) -> None:
    for name in names.split():
        setattr(owner, name, as_on_a_desktop(getattr(owner, name), follows_arguments))


def install() -> None:
    wrap(np, f"{_CONSTRUCTORS} choose put", follows_arguments=True)
    wrap(np, f"{_COUNTERS} {_ACCUMULATORS}", follows_arguments=False)
    bundles.after_import("numpy.random", "interpreter.desktop_random")
    vars(np)["int_"] = np.int64
    # An array's printed form leaves out the dtypes in this private list.
    unnamed = sys.modules["numpy._core.arrayprint"]._typelessdata
    unnamed[:] = [np.int64, np.float64, np.complex128, np.bool_]
