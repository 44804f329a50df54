"""Which names a piece of syntax reads and writes."""

import ast
from collections.abc import Iterable, Iterator

# What the rewriting adds starts with this.
PREFIX = "_ag_"
RETURN_VALUE = f"{PREFIX}return_value"
HAS_RETURNED = f"{PREFIX}has_returned"

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and their descendants, without the insides of other scopes."""
    for node in nodes:
        yield node
        if not isinstance(node, (*SCOPES, ast.comprehension)):
            yield from in_scope(ast.iter_child_nodes(node))


def bound_names(nodes: Iterable[ast.AST]) -> list[str]:
    names: set[str | None] = set()
    for node in in_scope(nodes):
        match node:
            case ast.Name(ctx=ast.Store() | ast.Del()):
                names.add(node.id)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
            case ast.MatchMapping():
                names.add(node.rest)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names.add(node.name)
            case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
                names.add(node.name)
    return sorted(name for name in names if name)


def assigned_members(nodes: list[ast.AST]) -> list[ast.Attribute | ast.Subscript]:
    """Targets such as `self.total` and `sums["a"]` that mean one place throughout these nodes."""
    changing = bound_names(nodes)

    def is_fixed(node: ast.AST) -> bool:
        match node:
            case ast.Attribute():
                return is_fixed(node.value)
            case ast.Subscript():
                return is_fixed(node.value) and is_fixed(node.slice)
        return isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id not in changing)

    members = (node for node in in_scope(nodes) if isinstance(node, ast.Attribute | ast.Subscript))
    targets = (node for node in members if isinstance(node.ctx, ast.Store) and is_fixed(node))
    return list({ast.unparse(target): target for target in targets}.values())


def _in_running_order(node: ast.AST) -> Iterator[ast.AST]:
    """Each node after its descendants."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Assign():
            children = [node.value, *node.targets]
        case ast.AugAssign(target=ast.Name(id=name)):
            children = [ast.Name(name, ast.Load()), *children]
        case ast.For():
            children = [node.iter, node.target, *node.body]
    for child in children:
        yield from _in_running_order(child)
    yield node


def read_after_loops(function: ast.AST) -> dict[ast.AST, set[str]]:
    """For each loop, the names whose next use after it is a read."""
    next_is_read: set[str] = set()
    loops: dict[ast.AST, set[str]] = {}
    for node in reversed(list(_in_running_order(function))):
        if isinstance(node, ast.For | ast.While):
            loops[node] = set(next_is_read)
        elif isinstance(node, ast.Name):
            (next_is_read.add if isinstance(node.ctx, ast.Load) else next_is_read.discard)(node.id)
    return loops
