"""Makes one script of cells, which in a notebook are compiled one by one and have `_` and `display`."""

import ast
from typing import Any

from .cells import hides_value
from .scripts import with_calls_around
from .syntax import parsed

_DISPLAY = """def display(*values):
    print(*map(repr, values), sep="\\n")"""
_KEEP = '''def _keep(value):
    """Makes a cell's last value `_`, as a notebook does."""
    import builtins

    if value is not None:
        globals().pop("_", None)
        builtins._ = value
    return value'''


def joined(cells: list[str]) -> dict[str, Any]:
    """The first cell holds the imports. `awaits` tells of what no script can do."""
    trees = [parsed(cell) or ast.Module([], []) for cell in cells]
    last_reader = max((at for at, tree in enumerate(trees) if _reads(tree, "_")), default=0)
    kept = [_with_value_kept(cell) if at < last_reader else cell for at, cell in enumerate(cells)]
    supplies = [_DISPLAY] if any(_reads(tree, "display") for tree in trees) else []
    supplies += [_KEEP] if kept != cells else []
    futures = [ast.unparse(it) for tree in trees for it in _futures(tree)]
    first, *rest = map(_without_futures, kept)
    start = "\n\n\n".join(["\n".join([*dict.fromkeys(futures), first]), *supplies])
    return {"cells": [start, *rest], "awaits": any(map(_awaits, trees))}


def _reads(tree: ast.Module, name: str) -> bool:
    names = (it for it in ast.walk(tree) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load))
    return any(it.id == name for it in names)


def _with_value_kept(cell: str) -> str:
    match parsed(cell):
        case ast.Module([*_, ast.Expr(value) as last]) if not hides_value(last, cell):
            return with_calls_around(cell, [value], "_keep")
    return cell


def _futures(tree: ast.Module | None) -> list[ast.ImportFrom]:
    body = tree.body if tree else []
    return [it for it in body if isinstance(it, ast.ImportFrom) and it.module == "__future__"]


def _without_futures(cell: str) -> str:
    """Python takes them only at the start of a file. Columns count bytes."""
    futures = _futures(parsed(cell))
    lines = cell.encode().split(b"\n")
    for node in reversed(futures):
        first, end = node.lineno - 1, node.end_lineno or node.lineno
        after = lines[end - 1][node.end_col_offset :].lstrip(b"; \t")
        rest = lines[first][: node.col_offset] + after
        lines[first:end] = [rest] if rest else []
    return b"\n".join(lines).decode().lstrip("\n") if futures else cell


def _awaits(node: ast.AST) -> bool:
    if isinstance(node, ast.Await | ast.AsyncFor | ast.AsyncWith) or getattr(node, "is_async", False):
        return True
    return not isinstance(node, ast.AsyncFunctionDef) and any(map(_awaits, ast.iter_child_nodes(node)))
