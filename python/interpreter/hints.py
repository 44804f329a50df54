"""Names the causes that the core cannot: TensorFlow 1 mode, NumPy's integers, `x[0] = 5`, files."""

import ast
import linecache
import traceback
from typing import Any

import numpy as np
from tensorflow._tensors import Tensor

from .item_assignment import assignment_hint

_NO_VALUE = (
    "TensorFlow 1 mode is on, so a tensor has a value only when a Session runs it. Use `sess.run(...)`, or "
    "switch the mode off above the cells."
)
_OPS_RAN_EAGERLY = (
    "TensorFlow 1 mode is off, so each op ran at once, and none was added to a graph for the Session to run."
)
_NO_OPS_YET = (
    "In TensorFlow 1 mode a Session runs the graph that was the default when it was made, and that graph "
    "has no ops. Make the Session after `tf.reset_default_graph()`, or give it your graph with `graph=`."
)
_NARROW_INTEGERS = (
    "In a browser, NumPy gives int32 for some results that are int64 on a desktop, such as `mask * 1`. "
    "If {} is one of them, add `.astype(np.int64)`."
)
_NO_SUCH_FILE = (
    "Python sees what is listed under Files, and nothing else on this computer. To read a file of yours, "
    "drop it on the page and use its name alone."
)


def add_hints(report: dict[str, Any], error: BaseException, tensorflow_1: bool) -> None:
    failure = report["failure"]
    fault = failure.get("fault") or {}
    if type(error) is RuntimeError and failure["message"].startswith("The Session graph is empty"):
        failure["hint"] = _NO_OPS_YET if tensorflow_1 else _OPS_RAN_EAGERLY
        report["wantsTensorFlow1"] = not tensorflow_1
    elif _lacks_a_file(error):
        failure["hint"] = _NO_SUCH_FILE
    elif hint := assignment_hint(error, failure["message"]):
        failure["hint"] = hint + (" In TensorFlow 1 mode, a Session must run the result." * tensorflow_1)
    elif tensorflow_1 and _wants_a_value(error, fault) and not _is_from_a_trace(error):
        failure["hint"] = _NO_VALUE
    elif {fault.get("expected"), fault.get("actual")} == {"int32", "int64"} and (array := _suspect(error)):
        failure["hint"] = _NARROW_INTEGERS.format(array)


def _lacks_a_file(error: BaseException) -> bool:
    is_tensorflows = type(error).__name__ == "NotFoundError" and "No such file" in str(error)
    return is_tensorflows or isinstance(error, FileNotFoundError)


def _wants_a_value(error: BaseException, fault: dict[str, Any]) -> bool:
    if isinstance(error, AttributeError) and error.name == "numpy":
        return isinstance(error.obj, Tensor)
    return fault.get("kind") == "needs_session"


def _is_from_a_trace(error: BaseException) -> bool:
    """Within a `tf.function`, a tensor has no value in either mode."""
    return "tensorpad_cause" in vars(error)


def _suspect(error: BaseException) -> str | None:
    """An array on the failing line that has NumPy's default integer, or that would give it."""
    stack = traceback.walk_tb(error.__traceback__)
    frames = [it for it in stack if it[0].f_globals.get("__name__") == "__main__"]
    if not frames:
        return None
    frame, line = frames[-1]
    scope = {**frame.f_globals, **frame.f_locals}

    def holds(node: ast.AST, dtype: type | None) -> bool:
        value = scope.get(node.id) if isinstance(node, ast.Name) else None
        return isinstance(value, np.ndarray | np.generic) and dtype in (None, value.dtype.type)

    def is_mask(node: ast.expr) -> bool:
        return holds(node, np.bool_) or (isinstance(node, ast.Compare) and holds(node.left, None))

    for node in ast.walk(ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))):
        if not isinstance(node, ast.expr) or not node.lineno <= line <= (node.end_lineno or 0):
            continue
        is_narrow = holds(node, np.int32) or holds(node, np.intp)
        if is_narrow or (isinstance(node, ast.BinOp) and (is_mask(node.left) or is_mask(node.right))):
            return f"`{ast.unparse(node)}`"
    return None
