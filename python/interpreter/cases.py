"""Runs conformance cases, in the format that docs/conformance.md describes."""

import contextlib
import io
import itertools
import json
import warnings
from typing import Any

from .cells import run_cell
from .desktop_calls import with_desktop_calls
from .state import fresh_scope

_scope: dict[str, Any] = {}
_numbers = itertools.count()


def start_case() -> None:
    global _scope
    _scope = fresh_scope()
    warnings.simplefilter("ignore")


def run(source: str) -> str:
    """One cell's result, as JSON."""
    shown = error = None
    stdout = io.StringIO()
    with contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(io.StringIO()):
        try:
            value = run_cell(source, next(_numbers), _scope, adapt=with_desktop_calls)
            shown = None if value is None else repr(value)
        except BaseException as raised:
            error = {"type": type(raised).__name__, "message": str(raised)}
    return json.dumps({"stdout": stdout.getvalue(), "value": shown, "error": error})
