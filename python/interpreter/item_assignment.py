"""Says what to write in place of `x[0] = 5`, which neither a tensor nor a variable allows."""

import ast
import linecache
import re
import traceback
from typing import Any

import numpy as np
from tensorflow._tensors import Tensor
from tensorflow._variables import Variable

_REFUSAL = re.compile(r"(EagerTensor|SymbolicTensor|Variable)' object does not support item assignment")
# Python makes an integer of an index that is a tensor or an array before it refuses the assignment.
_MASK_REFUSAL = "only integer scalar arrays can be converted to a scalar index"
_LONGEST_CODE = 80
_TENSOR = (
    "A tensor never changes. Keep the values in a `tf.Variable` and use `assign`, as in `v[0].assign(5)`, or "
    "make a changed copy with `tf.tensor_scatter_nd_update`, or with `tf.where` for a mask."
)
_VARIABLE = (
    "A variable changes through `assign`, which also works on an index or a slice, as in `v[0].assign(5)`. "
    "For a mask, write `v.assign(tf.where(mask, new, v))`."
)


def assignment_hint(error: BaseException, message: str) -> str | None:
    refusal = _REFUSAL.search(message)
    if not isinstance(error, TypeError) or not (refusal or _MASK_REFUSAL in message):
        return None
    general = refusal and (_VARIABLE if refusal[1] == "Variable" else _TENSOR)
    statement, scope = _failing_statement(error)
    match statement:
        case ast.Assign([ast.Subscript() as part], value):
            pass
        case ast.AugAssign(ast.Subscript() as part, operator, operand):
            value = ast.BinOp(part, operator, operand)
        case _:
            return general
    root: ast.expr = part
    while isinstance(root, ast.Subscript):
        root = root.value
    owner = scope.get(root.id) if isinstance(root, ast.Name) else None
    if not refusal:
        return _VARIABLE if isinstance(owner, Variable) else _TENSOR if isinstance(owner, Tensor) else None
    if refusal[1] != "Variable":
        # In `v[0][1] = 5` it is the tensor `v[0]` that refuses.
        is_variable = isinstance(owner, Variable)
        return f"{_VARIABLE} Put all indices in one pair of brackets." if is_variable else _TENSOR
    code = f"{ast.unparse(part)}.assign({ast.unparse(value)})"
    if not _is_basic(part.slice, scope) or len(code) > _LONGEST_CODE or "`" in code:
        return _VARIABLE
    return f"A variable changes through `assign`. Write `{code}`, with a value that fits that part."


def _failing_statement(error: BaseException) -> tuple[ast.stmt | None, dict[str, Any]]:
    stack = traceback.walk_tb(error.__traceback__)
    frames = [it for it in stack if it[0].f_globals.get("__name__") == "__main__"]
    if not frames:
        return None, {}
    frame, line = frames[-1]
    found = [
        node
        for node in ast.walk(ast.parse("".join(linecache.getlines(frame.f_code.co_filename))))
        if isinstance(node, ast.Assign | ast.AugAssign)
        and node.lineno == line
        and isinstance(node.targets[0] if isinstance(node, ast.Assign) else node.target, ast.Subscript)
    ]
    return found[0] if len(found) == 1 else None, {**frame.f_globals, **frame.f_locals}


def _is_basic(index: ast.expr, scope: dict[str, Any]) -> bool:
    """Whether it is surely made of integers and slices: a mask's part has no `assign`."""
    match index:
        case ast.Tuple(items):
            return all(_is_basic(item, scope) for item in items)
        case ast.UnaryOp(ast.USub(), operand):
            return _is_basic(operand, scope)
        case ast.Name(name):
            return type(scope.get(name)) is int or isinstance(scope.get(name), np.integer)
        case ast.Constant(value):
            return type(value) is int or value is ...
    return isinstance(index, ast.Slice)
