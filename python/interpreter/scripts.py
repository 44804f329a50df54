"""Writes a repaired cell for a file, so that plain Python does with it what the notebook does."""

import ast
import re
import textwrap

from .cells import is_meant_to_fail
from .paste import Repaired
from .syntax import parsed

_CARRY_ON = """try:
{}
except Exception as _error:  # The tutorial shows this error on purpose.
    print(f"{{type(_error).__name__}}: {{_error}}", file=sys.stderr)"""


def script(cell: Repaired) -> str:
    tree = parsed(cell.code) if cell.echo else None
    if not tree or not tree.body:
        return cell.code
    *earlier, last = tree.body
    # The last expression is the cell's value, as in any other cell.
    shown = [it for each in (earlier if isinstance(last, ast.Expr) else tree.body) for it in _echoed(each)]
    failing = [it for it in earlier if is_meant_to_fail(it, cell.failing)]
    if not shown and not failing:
        return cell.code

    lines = with_calls_around(cell.code, shown, "sys.displayhook").split("\n")
    # Statements may share a line, which is wrapped once.
    spans = {it.end_lineno or it.lineno: _first_line(it) for it in reversed(failing)}
    for end, first in spans.items():
        lines[first - 1 : end] = [_CARRY_ON.format(_indented("\n".join(lines[first - 1 : end])))]
    return "import sys\n\n" + "\n".join(lines).strip("\n")


def _first_line(statement: ast.stmt) -> int:
    return min(it.lineno for it in [statement, *getattr(statement, "decorator_list", [])])


def _echoed(node: ast.AST) -> list[ast.expr]:
    """The expressions whose values a prompt would show."""
    if isinstance(node, ast.Expr):
        is_print = isinstance(node.value, ast.Call) and ast.unparse(node.value.func) in ("print", "tf.print")
        return [] if is_print else [node.value]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.expr):
        return []
    return [each for child in ast.iter_child_nodes(node) for each in _echoed(child)]


def with_calls_around(code: str, expressions: list[ast.expr], function: str) -> str:
    # Columns count bytes.
    lines = [bytearray(line.encode()) for line in code.split("\n")]
    for node in reversed(expressions):
        brackets = 2 if isinstance(node, ast.Tuple) else 1
        lines[(node.end_lineno or 1) - 1][node.end_col_offset : node.end_col_offset] = b")" * brackets
        lines[node.lineno - 1][node.col_offset : node.col_offset] = function.encode() + b"(" * brackets
    return b"\n".join(lines).decode()


def _indented(code: str) -> str:
    """Indenting would change a string of several lines, so such code is written anew."""
    has_long_string = re.search(r"'''|\"\"\"|\\\n", code)
    if not has_long_string:
        return textwrap.indent(code, "    ")
    block = ast.unparse(ast.If(ast.Constant(True), ast.parse(code).body, []))
    return block.partition("\n")[2]
