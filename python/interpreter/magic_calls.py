"""Puts the work of `%time`, `%timeit` and `name?` around the plain statements that stand for them."""

import ast
import builtins
from typing import Any

from . import timing
from .assistance import explain
from .magics import Magic

_TIMED_LOOP = """
def __timed__(__loops__, __clock__):
    __start__ = __clock__()
    for __loop__ in __loops__:
        pass
    return __clock__() - __start__
"""


def with_magics(module: ast.Module, magics: list[Magic]) -> ast.Module:
    """A magic of the whole cell comes first, and goes around the others."""
    for magic in reversed(magics):
        if magic.is_whole_cell:
            module.body = _applied(magic, module.body) if module.body else []
        else:
            _apply_to_line(magic, module)
    return module


def _apply_to_line(magic: Magic, module: ast.Module) -> None:
    for node in ast.walk(module):
        for block in (getattr(node, field, None) for field in ("body", "orelse", "finalbody")):
            if isinstance(block, list) and (own := [it for it in block if it.lineno == magic.line]):
                start = block.index(own[0])
                block[start : start + len(own)] = _applied(magic, own)
                return


def _applied(magic: Magic, statements: list[ast.stmt]) -> list[ast.stmt]:
    last = statements[-1]

    def code(source: str) -> Any:
        """A traceback and a semicolon are looked for where the last statement is."""
        statement = ast.parse(source).body[0]
        for node in ast.walk(statement):
            ast.copy_location(node, last)
        return statement

    if magic.name == "time":
        key = (magic.line, magic.is_whole_cell)
        start, stop = code(f"__timing__.start({key})"), code(f"__timing__.stop({key})")
        if not isinstance(last, ast.Expr):
            return [start, *statements, stop]
        stop.value.args.append(last.value)
        return [start, *statements[:-1], stop]
    if magic.name != "timeit":
        return [code(f"__explain__({magic.argument!r}, globals() | locals(), {magic.name == '??'})")]

    function, measure = code(_TIMED_LOOP), code(f"__timing__.timeit(__timed__, {magic.argument!r})")
    if magic.is_assigned and isinstance(last, ast.Assign):
        statements = [ast.copy_location(ast.Expr(last.value), last)]
        measure = ast.copy_location(ast.Assign(last.targets, measure.value), last)
    # What follows `%%timeit` on its own line is set-up, which is not timed.
    setup = [it for it in statements if magic.is_whole_cell and it.lineno == magic.line]
    function.body[1].body = statements[len(setup) :] or function.body[1].body
    function.body[:0] = setup
    return [function, measure]


vars(builtins).update(__timing__=timing, __explain__=explain)
