"""Finds a function's source, and makes the rewritten function that takes its place."""

import ast
import functools
import inspect
import itertools
import linecache
import types
from collections.abc import Callable
from typing import Any

from .._extent import shown
from .rewrite import RUNTIME, parameters, rewrite

_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def recompiled(entity: Any, runtime: types.ModuleType) -> Any:
    """The callable, rewritten to call `runtime`. What comes from a library stays as it is."""
    if isinstance(entity, types.MethodType):
        return types.MethodType(recompiled(entity.__func__, runtime), entity.__self__)
    if isinstance(entity, functools.partial):
        return functools.partial(recompiled(entity.func, runtime), *entity.args, **entity.keywords)
    if isinstance(entity, types.FunctionType):
        return _converted_function(entity, runtime) if _is_convertible(entity) else entity
    method = type(entity).__call__ if callable(entity) else None
    if isinstance(method, types.FunctionType) and _is_convertible(method):
        return types.MethodType(_converted_function(method, runtime), entity)
    return entity


def rewritten_source(entity: Any) -> str:
    """As in TensorFlow, the function's name gains `tf__`."""
    code = getattr(entity, "__code__", None)
    definition = code and _definition_of(code, ast.parse("".join(linecache.getlines(code.co_filename))))
    if not definition:
        raise ValueError(
            f"Cannot apply autograph to {shown(entity)}, since it is not a function whose source is known."
        )
    rewrite(definition)
    if isinstance(definition, ast.FunctionDef):
        definition.name, definition.decorator_list = f"tf__{definition.name}", []
    return ast.unparse(ast.fix_missing_locations(definition)) + "\n"


def _is_convertible(function: types.FunctionType) -> bool:
    code = function.__code__
    is_users = function.__globals__.get("__name__") == "__main__"
    return is_users and not code.co_flags & _SUSPENDS and RUNTIME not in code.co_freevars


def _converted_function(function: types.FunctionType, runtime: types.ModuleType) -> Callable[..., Any]:
    original = function.__code__
    code = _converted_code(original, original.co_filename)
    if code is None:
        return function
    closure = dict(zip(original.co_freevars, function.__closure__ or (), strict=True))
    closure[RUNTIME] = types.CellType(runtime)
    cells = tuple(closure[name] for name in code.co_freevars)
    result = types.FunctionType(code, function.__globals__, function.__name__, function.__defaults__, cells)
    result.__kwdefaults__ = function.__kwdefaults__
    return result


@functools.lru_cache(maxsize=256)
def _converted_code(code: types.CodeType, filename: str) -> types.CodeType | None:
    """Code objects of different files can be equal, which is why the file is part of the key."""
    definition = _definition_of(code, ast.parse("".join(linecache.getlines(filename))))
    if definition is None:
        return None
    rewrite(definition)
    definition.args.defaults = []
    definition.args.kw_defaults = [None] * len(definition.args.kwonlyargs)
    if isinstance(definition, ast.FunctionDef):
        definition.decorator_list = []
    statement: ast.stmt = ast.Expr(definition) if isinstance(definition, ast.Lambda) else definition
    # A class around it mangles private names as its own did, and keeps its name out of the closure.
    in_class = ast.ClassDef(_class_around(code), [], [], [statement], [])
    outer = ast.FunctionDef("outer", parameters(RUNTIME, *code.co_freevars), [in_class], [])
    if in_class.name not in code.co_freevars:
        outer.body.insert(0, ast.Global([in_class.name]))
    compiled = compile(ast.fix_missing_locations(ast.Module([outer], [])), filename, "exec")
    for name in (outer.name, in_class.name, code.co_name):
        compiled = next(inner for inner in compiled.co_consts if getattr(inner, "co_name", None) == name)
    return compiled.replace(co_qualname=code.co_qualname)


def _class_around(code: types.CodeType) -> str:
    """A name of underscores alone, which stands for no class, mangles nothing."""
    path = code.co_qualname.split(".")
    classes = [name for name, inner in itertools.pairwise(path) if "<locals>" not in (name, inner)]
    return classes[-1] if classes else "___"


def _definition_of(code: types.CodeType, module: ast.Module) -> ast.FunctionDef | ast.Lambda | None:
    if code.co_name != "<lambda>":
        definitions = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
        by_line = {
            min([node.lineno, *(line.lineno for line in node.decorator_list)]): node for node in definitions
        }
        return by_line.get(code.co_firstlineno)
    # A line can hold several lambdas. Ours is the innermost one whose body holds all of our instructions.
    spans = [((line, start), (last, end)) for line, last, start, end in code.co_positions() if end]

    def holds_all(body: ast.expr) -> bool:
        first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        return all(first <= start and end <= last for start, end in spans)

    lambdas = [node for node in ast.walk(module) if isinstance(node, ast.Lambda) and holds_all(node.body)]
    return lambdas[-1] if lambdas and spans else None
