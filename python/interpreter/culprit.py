"""Takes apart the call or operator that raised an error, so that the page can offer a fix."""

import ast
import inspect
import itertools
import linecache
from collections.abc import Iterator
from types import FrameType
from typing import Any

import numpy as np
from tensorflow._dtypes import DType
from tensorflow._tensors import Tensor
from tensorflow._variables import Variable

from .assistance import resolve

_Placed = ast.expr | ast.stmt
_LONGEST_VALUE = 1000
_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "floormod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.BitAnd: "logical_and",
    ast.BitOr: "logical_or",
    ast.BitXor: "logical_xor",
    ast.Eq: "equal",
    ast.NotEq: "not_equal",
    ast.Lt: "less",
    ast.LtE: "less_equal",
    ast.Gt: "greater",
    ast.GtE: "greater_equal",
}


def culprit(error: BaseException) -> dict[str, Any] | None:
    found = _failing_node(error)
    if found is None:
        return None
    frame, lines, statement, node = found
    scope = {**frame.f_globals, **frame.f_locals}
    action, arguments = _parts(node, scope)

    def cut(part: _Placed) -> list[str]:
        """The statement's lines in three pieces: before the part, the part, and after it."""
        whole = [line.encode() for line in lines[statement.lineno - 1 : statement.end_lineno]]
        starts = dict(enumerate(itertools.accumulate(map(len, whole), initial=0), statement.lineno))
        start = starts[part.lineno] + part.col_offset
        end = starts[part.end_lineno or part.lineno] + (part.end_col_offset or 0)
        text = b"".join(whole).removesuffix(b"\n")
        return [piece.decode() for piece in (text[:start], text[start:end], text[end:])]

    return {
        "action": action,
        "line": statement.lineno,
        "call": cut(node),
        "canRebind": _can_rebind(statement, node, arguments, frame),
        "arguments": [
            {"parameter": name, "place": cut(value), "tensor": _tensor(value, scope, operand)}
            for (name, value), operand in zip(arguments, _operands(error), strict=False)
        ]
        # For the trial of a fix, `axis=` follows `axis` with the value of a name that is no tensor.
        + [
            {"parameter": f"{name}=", "place": ["", text, ""], "tensor": None}
            for name, value in arguments
            if (text := _plain_value(value, scope))
        ],
    }


def _failing_node(error: BaseException) -> tuple[FrameType, list[str], ast.stmt, _Placed] | None:
    last, entry = None, error.__traceback__
    while entry:
        last = entry if entry.tb_frame.f_globals.get("__name__") == "__main__" else last
        entry = entry.tb_next
    if last is None:
        return None
    code = last.tb_frame.f_code
    # There is a position for each instruction of two bytes.
    position = next(itertools.islice(code.co_positions(), last.tb_lasti // 2, None))
    lines = linecache.getlines(code.co_filename)
    for statement in ast.walk(ast.parse("".join(lines))):
        if not isinstance(statement, ast.Expr | ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Return):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Call | ast.BinOp | ast.Compare | ast.AugAssign) and position == (
                node.lineno,
                node.end_lineno,
                node.col_offset,
                node.end_col_offset,
            ):
                return last.tb_frame, lines, statement, node
    return None


def _parts(node: _Placed, scope: dict[str, Any]) -> tuple[str, list[tuple[str, ast.expr]]]:
    """The function's name and its arguments by parameter. `self` marks what no expression can replace."""
    match node:
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return f"operator.{_OPERATORS.get(type(sign), '')}", [("x", left), ("y", right)]
        case ast.AugAssign(target, operator, value):
            return f"operator.{_OPERATORS.get(type(operator), '')}", [("self", target), ("y", value)]
        case ast.Call(function, args, keywords) if not any(isinstance(arg, ast.Starred) for arg in args):
            path = ast.unparse(function)
            callee = resolve(path, scope)
            try:
                named = {it.arg: it.value for it in keywords if it.arg}
                bound = inspect.signature(callee).bind(*args, **named).arguments
            except (TypeError, ValueError):
                return "", []
            arguments = [each for name, value in bound.items() for each in _spread(name, value)]
            if isinstance(function, ast.Attribute) and inspect.ismethod(callee):
                arguments.insert(0, ("self", function.value))
            return path.rpartition(".")[2], arguments
    return "", []


def _spread(parameter: str, value: object) -> list[tuple[str, ast.expr]]:
    """Each tensor in the list that `concat` or `add_n` takes is an input of its own."""
    if parameter in ("values", "inputs") and isinstance(value, ast.List | ast.Tuple):
        return [(f"{parameter}[{index}]", item) for index, item in enumerate(value.elts)]
    return [(parameter, value)] if isinstance(value, ast.expr) else []


def _operands(error: BaseException) -> Iterator[Any]:
    return itertools.chain(vars(error)["tensorpad_fields"].get("operands") or [], itertools.repeat(None))


def _tensor(node: ast.expr, scope: dict[str, Any], operand: Any) -> Any:
    """Nothing is evaluated twice: a name is looked up, and what was computed is known from the op's input."""
    if not isinstance(node, ast.Name):
        return operand if isinstance(node, ast.Call | ast.BinOp | ast.Subscript | ast.Attribute) else None
    value = scope.get(node.id)
    if isinstance(value, np.ndarray):
        return operand
    if not isinstance(value, Tensor | Variable):
        return None
    shape = None if value.shape.rank is None else value.shape.as_list()
    return {"dtype": value.dtype.base_dtype.name, "shape": shape}


def _plain_value(node: ast.expr, scope: dict[str, Any]) -> str | None:
    """What a name such as `axis` or `x.dtype` stands for, as a field of the Workbench would hold it."""
    match node:
        case ast.Name(name):
            value = scope.get(name)
        case ast.Attribute(ast.Name(name), "dtype") if isinstance(scope.get(name), Tensor | Variable):
            value = scope[name].dtype
        case _:
            return None
    if isinstance(value, DType):
        return str(value.name)
    is_short = not isinstance(value, list | tuple) or len(value) <= _LONGEST_VALUE
    text = repr(value) if is_short and isinstance(value, int | float | complex | list | tuple) else ""
    return text if len(text) <= _LONGEST_VALUE else None


def _can_rebind(
    statement: ast.stmt, node: _Placed, arguments: list[tuple[str, ast.expr]], frame: FrameType
) -> bool:
    """Whether `x = ...` can replace a bare call on `x`, and hide no outer name and lose no variable."""
    match statement, arguments:
        case ast.Expr(call), [(_, ast.Name(name)), *_] if call is node:
            is_own = name in frame.f_locals and name not in frame.f_code.co_freevars
            return is_own and not isinstance(frame.f_locals[name], Variable)
    return False
