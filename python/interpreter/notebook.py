"""What the notebook's worker asks of Python. Each answer is JSON."""

import builtins
import json
import sys
import warnings
from typing import Any, NoReturn

from tensorflow._wire import call

from . import assistance, paste, shown
from .cells import run_cell
from .reports import report
from .shown import handle_of
from .state import fresh_scope

__all__ = [
    "complete",
    "enter_eager",
    "forget",
    "handle_of",
    "leave_eager",
    "reset",
    "run",
    "runnable",
    "signature",
]

_LONGEST_VALUE = 100_000

_scope: dict[str, Any] = {}
_eager_blocks: list[Any] = []


def _no_input(prompt: object = "") -> NoReturn:
    raise NotImplementedError("The notebook cannot ask for input. Assign the value in the cell instead.")


def reset(tensorflow_1: bool) -> str:
    global _scope
    shown.forget()
    _scope = fresh_scope(tensorflow_1)
    _scope.update(tf=sys.modules["tensorflow"], np=sys.modules["numpy"], display=_display)
    warnings.filterwarnings("ignore", category=ResourceWarning)
    return "null"


def _display(*values: object) -> None:
    print(*map(repr, values), sep="\n")


def run(cell: str, number: int, pasted: str) -> str:
    shown.forget(cell)
    result: dict[str, Any] = {"value": None, "subjects": [], "error": None}
    try:
        source = paste.cleaned(pasted)
        value = run_cell(source, number, _scope, echo=paste.is_transcript(pasted))
        if value is not None and not source.rstrip().endswith(";"):
            _scope["_"] = value
            text = repr(value)
            result["value"] = text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
            result["subjects"] = shown.subjects(cell, source, value, _scope)
    except BaseException as error:
        result["error"] = report(error)
    sys.stdout.flush()
    sys.stderr.flush()
    return json.dumps(result)


def forget(cell: str) -> str:
    shown.forget(cell)
    return "null"


def runnable(pasted: str) -> str:
    """The code that `run` would run, for a file."""
    source = paste.cleaned(pasted)
    return json.dumps(source if source == pasted else source.strip("\n"))


def complete(owner_path: str) -> str:
    return json.dumps(assistance.completions(owner_path, _scope))


def signature(path: str) -> str:
    return json.dumps(assistance.signature(path, _scope))


def enter_eager() -> None:
    """The inspector computes with the core, which must neither add to a graph nor reach a tape."""
    _eager_blocks.append(call("core.eagerly"))
    _eager_blocks[-1].__enter__()


def leave_eager() -> None:
    _eager_blocks.pop().__exit__()


builtins.input = _no_input
