"""Runs one cell as Jupyter does: its statements, then its last expression for the value."""

import ast
import linecache
from typing import Any


def run_cell(source: str, number: int, scope: dict[str, Any], echo: bool = False) -> Any:
    """The value of the last expression, or None. With `echo`, those of the others are printed."""
    filename = f"<cell {number}>"
    # Tracebacks and `tf.function` read the source from here. With no time stamp, it never goes stale.
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(keepends=True), filename)
    statements = ast.parse(source, filename).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    if echo:
        exec(compile(ast.Interactive(statements), filename, "single"), scope)
    else:
        exec(compile(ast.Module(statements, []), filename, "exec"), scope)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), filename, "eval"), scope)
    return None
