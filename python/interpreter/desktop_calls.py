"""Gives a desktop's integers where NumPy itself cannot be changed: in its methods, its ufuncs and for `int`.

A cell's `a.argmax(1)` is compiled as `__desktop__(a.argmax, 1)()`. The cell still makes the call itself, from
the same place in its source, which tracebacks, warnings and fixes rely on. Only NumPy's calls are adjusted.
"""

import ast
import builtins
import functools
from collections.abc import Callable
from types import BuiltinMethodType
from typing import Any

import numpy as np

from .desktop_numpy import METHODS, as_on_a_desktop, narrow

_CALL, _DTYPE = "__desktop__", "__desktop_dtype__"
_UFUNCS = {name for name, value in vars(np).items() if isinstance(value, np.ufunc)}
_UFUNC_METHODS = {"reduce", "accumulate", "reduceat"}
_CONVERSIONS = {"astype", "view"}
_WATCHED = {*METHODS, *_UFUNCS, *_UFUNC_METHODS, *_CONVERSIONS}
# For these `int` is a function to apply. For the rest of NumPy it is a dtype.
_APPLYING = {"vectorize", "frompyfunc", "fromfunction", "apply_along_axis", "apply_over_axes", "piecewise"}


def with_desktop_calls(module: ast.Module) -> ast.Module:
    for node in list(ast.walk(module)):
        match node:
            case ast.Call(ast.Attribute(attr=name)) if name in _WATCHED or _may_name_int(node):
                node.func = _helper_call(_CALL, node, [node.func, *node.args], node.keywords)
                node.args, node.keywords = [], []
            case ast.Compare(
                ast.Attribute(attr="dtype"), [ast.Eq() | ast.NotEq()], [ast.Name("int") as name]
            ):
                node.comparators = [_helper_call(_DTYPE, name, [name], [])]
    return module


def _may_name_int(call: ast.Call) -> bool:
    return any(isinstance(it, ast.Name) and it.id == "int" for it in call.args) or any(
        it.arg == "dtype" for it in call.keywords
    )


def _helper_call(helper: str, place: ast.expr, args: list[ast.expr], keywords: list[ast.keyword]) -> ast.expr:
    name = ast.copy_location(ast.Name(helper, ast.Load()), place)
    return ast.copy_location(ast.Call(name, args, keywords), place)


def _dtype(value: Any) -> Any:
    return np.int64 if value is int or (isinstance(value, str) and value == "int") else value


def _prepared(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """The call, ready to be made."""
    if not callable(function):
        return function
    owner = function.__self__ if isinstance(function, BuiltinMethodType) else None
    is_numpys = isinstance(function, np.ufunc) or isinstance(owner, np.ndarray | np.generic | np.ufunc)
    if not is_numpys and str(getattr(function, "__module__", "")).partition(".")[0] != "numpy":
        return functools.partial(function, *arguments, **keywords)

    name = getattr(function, "__name__", "")
    if name in _CONVERSIONS:
        arguments = tuple(map(_dtype, arguments))
    elif name not in _APPLYING:
        arguments = tuple(np.int64 if each is int else each for each in arguments)
    if "dtype" in keywords:
        keywords["dtype"] = _dtype(keywords["dtype"])

    if isinstance(function, np.ufunc) and "dtype" not in keywords:
        arguments = (*_operands(arguments[: function.nin]), *arguments[function.nin :])
    elif isinstance(owner, np.ndarray) and name in METHODS:
        function, arguments = _wrapped(getattr(np.ndarray, name)), (owner, *arguments)
    elif (owner is np.add or owner is np.multiply) and name in _UFUNC_METHODS:
        function = _wrapped(function)
    elif name == "reduceat" and arguments[1:]:
        arguments = (arguments[0], narrow(arguments[1]), *arguments[2:])
    return functools.partial(function, *arguments, **keywords)


def _operands(given: tuple[Any, ...]) -> list[Any]:
    """Python's integers take the dtype of an array beside them. Alone or in a list, they have the default."""
    are_alone = all(type(each) is int for each in given)
    return [np.array(each) if are_alone or type(each) in (list, tuple, range) else each for each in given]


@functools.cache
def _wrapped(method: Callable[..., Any]) -> Callable[..., Any]:
    return as_on_a_desktop(method, follows_arguments=method.__name__ in ("repeat", "choose", "put"))


vars(builtins).update({_CALL: _prepared, _DTYPE: _dtype})
