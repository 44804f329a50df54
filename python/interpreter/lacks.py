"""What a notebook uses that Tensorpad lacks, found by reading its cells without running them."""

import ast
import functools
import re
from collections.abc import Iterator

import bundles
from tensorflow._namespaces import V1, first_lacking

from . import paste

_WRITTEN_MODULE = re.compile(r"^%%(?:write)?file\s.*?(\w+)\.py\b", re.MULTILINE)
_CATCH_A_LACK = {"ImportError", "ModuleNotFoundError", "AttributeError", "Exception"}


def lacking(cells: list[str], tensorflow_1: bool) -> dict[str, list[str]]:
    meanings = {"tf": "tensorflow"}
    written = {name for cell in cells for name in _WRITTEN_MODULE.findall(cell)}
    modules, names = [], []
    for cell in cells:
        for node in _needed(_tree(cell)):
            for path in _paths(node, meanings):
                top, _, rest = path.partition(".")
                if top == "tensorflow":
                    names.append(first_lacking(V1 if tensorflow_1 else "", rest))
                elif isinstance(node, ast.stmt) and top not in written and not bundles.is_importable(top):
                    modules.append(top)
    return {"modules": sorted(set(modules)), "names": sorted({f"tf.{name}" for name in names if name})}


@functools.lru_cache(256)
def _tree(cell: str) -> ast.Module:
    try:
        return ast.parse(paste.cleaned(cell))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _needed(tree: ast.Module) -> Iterator[ast.AST]:
    """Every node in order, but those whose failure the cell is ready for."""
    waiting: list[ast.AST] = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if not (isinstance(node, ast.Try) and any(map(_catches_a_lack, node.handlers))):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _catches_a_lack(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or bool(_CATCH_A_LACK & set(re.findall(r"\w+", ast.unparse(handler.type))))


def _paths(node: ast.AST, meanings: dict[str, str]) -> Iterator[str]:
    """The dotted names that a node reads. An import also says what a name means from there on."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            meanings[alias.asname or top] = alias.name if alias.asname else top
            yield alias.name
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        for alias in node.names:
            meanings[alias.asname or alias.name] = f"{node.module}.{alias.name}"
            yield node.module if alias.name == "*" else f"{node.module}.{alias.name}"
    elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
        parts = []
        owner: ast.expr = node
        while isinstance(owner, ast.Attribute):
            parts.append(owner.attr)
            owner = owner.value
        if isinstance(owner, ast.Name) and owner.id in meanings:
            yield ".".join([meanings[owner.id], *reversed(parts)])
