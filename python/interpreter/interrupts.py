"""Raises KeyboardInterrupt for Stop, at a place where it leaves everything sound.

The worker imports this where the browser has JSPI, and sends a signal whenever a pause is due.
"""

import asyncio
import functools
import opcode
import signal
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import _tensorpad_pauses as host
from pyodide.ffi import can_run_sync, create_once_callable, run_sync

_LIBRARIES = str(Path(__file__).parents[1])
#: These keep the core's handles, tapes and scopes in step with Python's objects.
_FRAGILE = {"tensorflow", "interpreter", "bundles", "contextlib"}
#: These are as fragile as whatever called them.
_NEUTRAL = {*sys.stdlib_module_names, "numpy", "pyodide", "_pyodide"}
#: An interrupt in one of these would be lost, or leave a block half entered.
_BRACKETS = {"__enter__", "__exit__", "__del__"}
_LONGEST_PAUSE = 3600.0

_sleep, _report_unraisable = time.sleep, sys.unraisablehook
#: The last interrupt, until it is known where it ended.
_raised: list[KeyboardInterrupt] = []


class _Pause(asyncio.Future[None]):
    """Wakes its waiter directly. An ordinary future needs the event loop, which would run other tasks too."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds = seconds

    def add_done_callback(self, callback: Callable[[Any], object], /, *, context: Any = None) -> None:
        self.set_result(None)
        host.pause(self._seconds, create_once_callable(functools.partial(callback, self)))


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def _is_library(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(_LIBRARIES)


def _must_finish(frame: FrameType | None) -> bool:
    """Half of a package's import would break it until a restart."""
    return any(it.f_code.co_name == "<module>" and _is_library(it) for it in _stack(frame))


def _is_safe(frame: FrameType | None) -> bool:
    if any(it.f_code.co_name in _BRACKETS and _is_library(it) for it in _stack(frame)):
        return False
    # A function that has not begun is as safe as its caller. In `list(dataset)` there is no other chance.
    if frame and frame.f_code.co_code[frame.f_lasti] == opcode.opmap["RESUME"]:
        frame = frame if frame.f_code.co_name in _BRACKETS else frame.f_back
    for it in _stack(frame):
        package = str(it.f_globals.get("__name__")).partition(".")[0]
        if package in _FRAGILE or package not in _NEUTRAL:
            return package not in _FRAGILE
    return False


def _interrupt() -> NoReturn:
    host.is_asked = False
    _raised[:] = [KeyboardInterrupt()]
    raise _raised[0]


def _was_swallowed() -> bool:
    """Whether a library has dropped the last interrupt, as a bare `except` of Keras's may at each batch."""
    if not _raised or _raised[0] is sys.exception():
        return False
    outermost = _raised.pop().__traceback__
    if not (outermost and host.was_asked and _is_library(outermost.tb_frame)):
        return False
    module = str(outermost.tb_frame.f_globals.get("__name__"))
    return module == __name__ or not module.startswith("interpreter.")


def _on_signal(number: int, frame: FrameType | None) -> None:
    retries = False
    try:
        if _was_swallowed():
            host.is_asked = True
        if not host.is_asked:
            run_sync(_Pause(0))
        if host.is_asked and not _must_finish(frame):
            retries = not _is_safe(frame)
            if not retries:
                _interrupt()
    finally:
        # An assignment, since a call would itself be the next tick.
        host.retries = retries


@functools.wraps(_sleep)
def _interruptible_sleep(seconds: float, /) -> None:
    if not (can_run_sync() and isinstance(seconds, int | float) and seconds > 0):
        return _sleep(seconds)
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        if (host.is_asked or _was_swallowed()) and not _must_finish(sys._getframe()):
            _interrupt()
        run_sync(_Pause(min(left, _LONGEST_PAUSE)))


def cancel_tasks() -> None:
    """Ends a cell that is waiting in `await` or `asyncio.run`."""
    for task in asyncio.all_tasks(asyncio.get_event_loop()):
        if task.cancel("Stop"):
            host.is_asked = False


def _on_unraisable(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops what a finalizer raises, so such an interrupt is raised anew."""
    if unraisable.exc_type is KeyboardInterrupt:
        host.is_asked = True
    else:
        _report_unraisable(unraisable)


sys.unraisablehook = _on_unraisable
signal.signal(signal.SIGUSR1, _on_signal)
vars(time)["sleep"] = _interruptible_sleep
