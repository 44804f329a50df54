"""What the notebook's worker asks of Python. Each answer is JSON."""

import ast
import builtins
import contextlib
import contextvars
import json
import os
import sys
import warnings
from typing import Any, NoReturn

from tensorflow._gradients import GradientTape
from tensorflow._wire import call

from . import assistance, joining, lacks, outputs, paste, scope, shown
from .backward import LastPass
from .cells import Cell, at_once
from .desktop_calls import with_desktop_calls
from .displays import display
from .forms import forms_of, shows_itself
from .gradients import MissingGradients
from .hints import add_hints
from .magic_calls import with_magics
from .reports import report
from .scripts import script
from .shown import handle_of
from .state import fresh_scope
from .syntax import parsed

__all__ = [
    "complete",
    "enter_eager",
    "forget",
    "handle_of",
    "joined",
    "lacking",
    "leave_eager",
    "reset",
    "run",
    "runnable",
    "scope_listing",
    "scope_subject",
    "signature",
]

_scope: dict[str, Any] = {}
# What `np.set_printoptions` and the like have set. A call from JavaScript may start in a new context.
_settings = contextvars.Context()
_tensorflow_1 = False
_eager_blocks: list[Any] = []


def _no_input(prompt: object = "") -> NoReturn:
    raise NotImplementedError("The notebook cannot ask for input. Assign the value in the cell instead.")


def reset(tensorflow_1: bool) -> str:
    global _scope, _settings, _tensorflow_1
    _tensorflow_1 = tensorflow_1
    shown.forget()
    _settings = contextvars.Context()
    _scope = fresh_scope(tensorflow_1)
    _scope.update(tf=sys.modules["tensorflow"], np=sys.modules["numpy"], display=display)
    warnings.filterwarnings("ignore", category=ResourceWarning)
    if outputs.is_connected():
        # As in Jupyter, libraries are told that colours will show.
        os.environ.update(FORCE_COLOR="1", TERM="xterm-256color")
    return "null"


def run(cell: str, number: int, pasted: str) -> Any:
    """The answer, or for a cell with a top-level `await` a task that gives it."""
    shown.forget(cell)
    repaired = paste.repaired(pasted)
    result: dict[str, Any] = {
        "value": None,
        "isFalse": False,
        "subjects": [],
        "error": None,
        "notes": repaired.notes,
    }

    def adapt(module: ast.Module) -> ast.Module:
        return with_magics(with_desktop_calls(module), repaired.magics)

    try:
        compiled = Cell(repaired.code, number, repaired.echo, repaired.failing, adapt)
    except Exception as error:
        return _answer(result, error)

    async def finish() -> str:
        GradientTape._on_none = MissingGradients(result["notes"])
        with (last_pass := LastPass()).following(repaired.code):
            value, error = await compiled.run(_scope)
        GradientTape._on_none = None
        try:
            result["isFalse"] = shown.is_false(value)
            if value is not None and not compiled.hides_value:
                _scope["_"] = value
                result["value"] = _show(value)
                result["subjects"] = shown.subjects(cell, repaired.code, value, _scope)
            with contextlib.suppress(Exception):
                result["backward"] = last_pass.described(_scope, shown.describer(cell))
        except BaseException as raised:
            error = raised
        for finish_up in outputs.after_cell:
            try:
                finish_up()
            except BaseException as raised:
                error = error or raised
        return _answer(result, error)

    if not compiled.awaits:
        return _settings.run(at_once, finish())
    import asyncio  # It takes time to import, and few cells need it.

    return asyncio.get_event_loop().create_task(finish(), context=_settings)


def _show(value: object) -> str | None:
    """Gives the value's plain text."""
    if shows_itself(value):
        return None
    data, metadata = forms_of(value)
    outputs.publish_value(data, metadata)
    return str(data["text/plain"])


def _answer(result: dict[str, Any], error: BaseException | None) -> str:
    if error is not None:
        result["error"] = report(error)
        # A hint looks into the user's objects, and nothing that they raise may hide the error itself.
        with contextlib.suppress(Exception):
            add_hints(result["error"], error, _tensorflow_1)
    return json.dumps(result)


def forget(cell: str) -> str:
    shown.forget(cell)
    return "null"


def runnable(pasted: str, for_jupyter: bool = False) -> str:
    """The code that `run` would run, for a file. Jupyter has magics of its own, so for it they stay."""
    repaired = paste.repaired(pasted)
    # A cell that no repair makes Python, such as one with a blank to fill, is not ours to change.
    is_kept = for_jupyter and (repaired.is_ipython or not parsed(repaired.code))
    source = pasted if is_kept else script(repaired)
    return json.dumps(source if source == pasted else source.strip("\n"))


def joined(cells: str) -> str:
    return json.dumps(joining.joined(json.loads(cells)))


def lacking(cells: str, tensorflow_1: bool) -> str:
    return json.dumps(lacks.lacking(json.loads(cells), tensorflow_1))


def complete(owner_path: str) -> str:
    return json.dumps(assistance.completions(owner_path, _scope))


def signature(path: str) -> str:
    return json.dumps(assistance.signature(path, _scope))


def scope_listing() -> str:
    return json.dumps(scope.listing(_scope))


def scope_subject(name: str) -> str:
    return json.dumps(scope.subject(_scope, name))


def enter_eager() -> None:
    """The inspector computes with the core, which must neither add to a graph nor reach a tape."""
    _eager_blocks.append(call("core.eagerly"))
    _eager_blocks[-1].__enter__()


def leave_eager() -> None:
    _eager_blocks.pop().__exit__()


builtins.input = _no_input
# Python's own `exit` closes the standard input first, which `help` needs.
vars(builtins).update(exit=sys.exit, quit=sys.exit)
