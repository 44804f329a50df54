"""Replaces `break`, `continue` and `return` with flags, since a branch of a graph cannot jump."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from .names import HAS_RETURNED, PREFIX, RETURN_VALUE, SCOPES, in_scope

Block = list[ast.stmt]


@dataclass
class _Loop:
    skip_flag: str
    stop_flag: str


def _assign(name: str, value: ast.expr | bool) -> ast.stmt:
    return ast.Assign(
        [ast.Name(name, ast.Store())], ast.Constant(value) if isinstance(value, bool) else value
    )


def _unless(flag: str, block: Block) -> Block:
    if not block:
        return []
    guard = ast.If(ast.UnaryOp(ast.Not(), ast.Name(flag, ast.Load())), block, [])
    return [ast.copy_location(guard, block[0])]


def _jumps(nodes: Sequence[ast.AST], kinds: tuple[type, ...] = (ast.Break, ast.Continue, ast.Return)) -> bool:
    """Whether a jump of these kinds can leave the nodes."""
    for node in nodes:
        if isinstance(node, ast.For | ast.While):
            found = _jumps(node.body, (ast.Return,)) or _jumps(node.orelse, kinds)
        else:
            inside = [] if isinstance(node, (*SCOPES, ast.expr)) else list(ast.iter_child_nodes(node))
            found = isinstance(node, kinds) or _jumps(inside, kinds)
        if found:
            return True
    return False


def _always_jumps(block: Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_jumps(last.body) and _always_jumps(last.orelse)
    return isinstance(last, ast.Break | ast.Continue | ast.Return)


class JumpRemover:
    def __init__(self) -> None:
        # The flag that ends each loop that has a `break` or a `return`.
        self.stop_flags: dict[ast.AST, str] = {}
        self.loops: list[_Loop] = []
        self.lowers_returns = False

    def function(self, body: Block) -> Block:
        branching = [node for node in in_scope(body) if isinstance(node, ast.If | ast.For | ast.While)]
        self.lowers_returns = any(isinstance(node, ast.Return) for node in in_scope(branching))
        if not self.lowers_returns:
            return self.block(body)
        if not _always_jumps(body):
            body = [*body, ast.copy_location(ast.Return(None), body[-1])]
        result = ast.copy_location(ast.Return(ast.Name(RETURN_VALUE, ast.Load())), body[-1])
        return [_assign(HAS_RETURNED, False), *self.block(body), result]

    def block(self, block: Block) -> Block:
        lowered: Block = []
        for position, statement in enumerate(block):
            rest = block[position + 1 :]
            if not (rest and _jumps([statement]) and (self.loops or self.lowers_returns)):
                lowered += self.statement(statement)
            elif isinstance(statement, ast.If) and _always_jumps(statement.body):
                statement.orelse += rest
                return lowered + self.statement(statement)
            elif isinstance(statement, ast.If) and _always_jumps(statement.orelse):
                statement.body += rest
                return lowered + self.statement(statement)
            else:
                return lowered + self.statement(statement) + self.unless_jumped(rest)
        return lowered

    def unless_jumped(self, block: Block) -> Block:
        return _unless(self.loops[-1].skip_flag if self.loops else HAS_RETURNED, self.block(block))

    def statement(self, node: ast.stmt) -> Block:
        match node:
            case ast.Continue():
                flags = [_assign(self.loops[-1].skip_flag, True)]
            case ast.Break():
                flags = self.leave(self.loops[-1:])
            case ast.Return() if self.lowers_returns:
                value = _assign(RETURN_VALUE, node.value or ast.Constant(None))
                flags = [value, _assign(HAS_RETURNED, True), *self.leave(self.loops)]
            case ast.For() | ast.While():
                return self.loop(node)
            case _:
                self.lower_blocks_of(node)
                return [node]
        return [ast.copy_location(flag, node) for flag in flags]

    def lower_blocks_of(self, node: ast.AST) -> None:
        match node:
            case ast.If():
                node.body, node.orelse = self.block(node.body), self.block(node.orelse)
            case ast.With() | ast.ExceptHandler() | ast.match_case():
                node.body = self.block(node.body)
            case ast.Match():
                for case in node.cases:
                    self.lower_blocks_of(case)
            case ast.Try():
                guarded = _jumps(node.body) and (self.loops or self.lowers_returns)
                node.orelse = self.unless_jumped(node.orelse) if guarded else self.block(node.orelse)
                node.body, node.finalbody = self.block(node.body), self.block(node.finalbody)
                for handler in node.handlers:
                    self.lower_blocks_of(handler)

    def leave(self, loops: list[_Loop]) -> Block:
        return [_assign(flag, True) for loop in loops for flag in (loop.skip_flag, loop.stop_flag)]

    def loop(self, node: ast.For | ast.While) -> Block:
        loop = _Loop(f"{PREFIX}skip_{node.lineno}", f"{PREFIX}stop_{node.lineno}")
        skips, stops = _jumps(node.body), _jumps(node.body, (ast.Break, ast.Return))
        self.loops.append(loop)
        node.body = [_assign(loop.skip_flag, False)] * skips + self.block(node.body)
        self.loops.pop()
        afterwards, node.orelse = self.block(node.orelse), []
        if not stops:
            return [node, *afterwards]
        self.stop_flags[node] = loop.stop_flag
        start = ast.copy_location(_assign(loop.stop_flag, False), node)
        return [start, node, *_unless(loop.stop_flag, afterwards)]
