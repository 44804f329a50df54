"""Runs one cell as Jupyter does: its statements, then its last expression for the value."""

import ast
import itertools
import linecache
from typing import Any

FILE_PREFIX = "<cell "

_runs = itertools.count(1)


def run_cell(source: str, scope: dict[str, Any]) -> Any:
    """The value of the cell's last expression, or None."""
    filename = f"{FILE_PREFIX}{next(_runs)}>"
    # Tracebacks and `tf.function` read the source from here. With no time stamp, it never goes stale.
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(keepends=True), filename)
    tree = ast.parse(source, filename)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, filename, "exec"), scope)
        return None
    tree.body.pop()
    exec(compile(tree, filename, "exec"), scope)
    return eval(compile(ast.Expression(last.value), filename, "eval"), scope)
