"""Turns a function's control flow into calls of the `runtime` module."""

import ast
import copy
from collections.abc import Sequence
from typing import Any

from .jumps import Block, JumpRemover
from .names import PREFIX, assigned_members, bound_names, in_scope, read_after_loops

RUNTIME = f"{PREFIX}runtime"

_BODY, _ELSE, _TEST, _ITEM = (PREFIX + name for name in ("body", "else", "test", "item"))


def _name(identifier: str) -> ast.Name:
    return ast.Name(identifier, ast.Load())


def _runtime(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(_name(RUNTIME), function, ast.Load()), list(arguments), [])


def parameters(*names: str) -> ast.arguments:
    return ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])


def _deferred(value: ast.expr) -> ast.expr:
    return ast.Lambda(parameters(), value)


def _binds_a_name(node: ast.expr) -> bool:
    """`:=` would bind in the lambda, were the expression deferred."""
    return any(isinstance(part, ast.NamedExpr) for part in ast.walk(node))


def rewrite(function: ast.FunctionDef | ast.Lambda) -> None:
    if isinstance(function, ast.Lambda):
        function.body = _Rewriter(function, {}).visit(function.body)
        return
    remover = JumpRemover()
    function.body = remover.function(function.body)
    rewriter = _Rewriter(function, remover.stop_flags)
    # A name that only blocks assign must still belong to the function, for their `nonlocal`.
    targets: list[ast.expr] = [ast.Name(name, ast.Store()) for name in rewriter.changing]
    binding = ast.If(
        ast.Constant(False), [ast.Assign([ast.Tuple(targets, ast.Store())], ast.Constant(None))], []
    )
    function.body = [*rewriter.declarations, binding, *rewriter.block(function.body)]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef | ast.Lambda, stop_flags: dict[ast.AST, str]) -> None:
        nodes = list(in_scope(function.body if isinstance(function, ast.FunctionDef) else []))
        self.declarations: Block = [node for node in nodes if isinstance(node, ast.Global | ast.Nonlocal)]
        self.globals = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        self.changing = bound_names(node for node in nodes if isinstance(node, ast.If | ast.For | ast.While))
        self.positional = [*function.args.posonlyargs, *function.args.args]
        self.stop_flags = stop_flags
        self.read_after = read_after_loops(function)

    def visit(self, node: ast.AST) -> Any:
        result = super().visit(node)
        for part in result if isinstance(result, list) else [result]:
            if part is not node:
                ast.copy_location(part, node)
        return result

    def block(self, block: Block) -> Block:
        module = ast.Module(block, [])
        self.generic_visit(module)
        return module.body or [ast.Pass()]

    def block_function(self, name: str, block: Block, *parameter_names: str) -> ast.stmt:
        bound = bound_names(block)
        shared = [ast.Global([each]) if each in self.globals else ast.Nonlocal([each]) for each in bound]
        return ast.FunctionDef(name, parameters(*parameter_names), [*shared, *self.block(block)], [])

    def places(self, nodes: Sequence[ast.AST]) -> ast.expr:
        """What the nodes assign to. It is needed only for a tensor's condition, so it is deferred."""
        places: list[ast.expr] = []
        for name in bound_names(nodes):
            label = ast.Constant(name)
            if name in self.globals:
                places.append(_runtime("Item", label, ast.Call(_name("globals"), [], []), label))
            else:
                places.append(_runtime("Local", label, _deferred(_name(name))))
        for target in map(copy.deepcopy, assigned_members(list(nodes))):
            label = ast.Constant(ast.unparse(target))
            if isinstance(target, ast.Attribute):
                places.append(_runtime("Attribute", label, target.value, ast.Constant(target.attr)))
            else:
                places.append(_runtime("Item", label, target.value, target.slice))
        return _deferred(ast.List(places, ast.Load()))

    def loop_facts(self, node: ast.For | ast.While, assigning: Sequence[ast.AST]) -> list[ast.expr]:
        flag = self.stop_flags.get(node)
        stopped = _deferred(_name(flag)) if flag else ast.Constant(None)
        read_after = ast.List([ast.Constant(name) for name in self.read_after[node]], ast.Load())
        return [stopped, self.places(assigning), read_after]

    def visit_If(self, node: ast.If) -> Block:
        places = self.places([*node.body, *node.orelse])
        run = _runtime("if_statement", self.visit(node.test), _name(_BODY), _name(_ELSE), places)
        return [self.block_function(_BODY, node.body), self.block_function(_ELSE, node.orelse), ast.Expr(run)]

    def visit_While(self, node: ast.While) -> Block:
        run = _runtime("while_statement", _name(_TEST), _name(_BODY), *self.loop_facts(node, node.body))
        test = self.block_function(_TEST, [ast.copy_location(ast.Return(node.test), node)])
        return [test, self.block_function(_BODY, node.body), ast.Expr(run)]

    def visit_For(self, node: ast.For) -> Block:
        facts = self.loop_facts(node, [node.target, *node.body])
        run = _runtime("for_statement", self.visit(node.iter), _name(_BODY), *facts)
        take_item = ast.copy_location(ast.Assign([node.target], _name(_ITEM)), node)
        return [self.block_function(_BODY, [take_item, *node.body], _ITEM), ast.Expr(run)]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        """A name that is `nonlocal` cannot be annotated."""
        return ast.Assign([node.target], self.visit(node.value)) if node.value else ast.Pass()

    def visit_AugAssign(self, node: ast.AugAssign) -> Block:
        checks = [_name(node.target.id)] if isinstance(node.target, ast.Name) else []
        self.generic_visit(node)
        return [*(ast.Expr(self.visit(name)) for name in checks), node]

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_checked = isinstance(node.ctx, ast.Load) and node.id in self.changing
        return _runtime("usable", node) if is_checked else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if isinstance(node.func, ast.Name) and node.func.id == "super" and not node.args and self.positional:
            # Without arguments, it would look for the instance in a block's function.
            return ast.Call(node.func, [_name("__class__"), _name(self.positional[0].arg)], [])
        self.generic_visit(node)
        node.func = _runtime("callee", node.func)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        if _binds_a_name(node):
            return node
        result = node.values[0]
        for operand in node.values[1:]:
            result = _runtime("and_" if isinstance(node.op, ast.And) else "or_", result, _deferred(operand))
        return result

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _runtime("not_", node.operand) if isinstance(node.op, ast.Not) else node

    def visit_Compare(self, node: ast.Compare) -> Any:
        """`a < b < c` is `a < b and b < c`, which is safe to write out while `b` calls nothing."""
        middle = (part for operand in node.comparators[:-1] for part in ast.walk(operand))
        if len(node.ops) == 1 or any(isinstance(part, ast.Call | ast.NamedExpr) for part in middle):
            return self.generic_visit(node)
        pairs = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        links: list[ast.expr] = [ast.Compare(copy.deepcopy(left), [op], [right]) for left, op, right in pairs]
        return self.visit(ast.BoolOp(ast.And(), links))

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        if _binds_a_name(node):
            return node
        return _runtime("if_expression", node.test, _deferred(node.body), _deferred(node.orelse))

    def hoisted(self, node: ast.stmt) -> ast.stmt:
        return ast.Pass()

    def left_alone(self, node: ast.AST) -> Any:
        """An inner function is converted when it is called."""
        return node

    visit_Global = visit_Nonlocal = hoisted
    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = visit_Lambda = left_alone
    visit_MatchValue = visit_MatchClass = left_alone
