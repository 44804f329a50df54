"""One call of the core."""

import functools
import gc
from collections.abc import Callable
from typing import Any

import numpy as np

from .._errors import exception_from
from .cells import EAGER_TENSOR, ERROR
from .decode import MAKERS, Reader
from .encode import BOOL_CELLS, NONE_CELL, Attachments, Lent, encode
from .mailbox import forget_returned, raised, send, stage
from .objects import IDENTITY_BYTES, UNMADE, Encoded, Object, dropped, object_for, own

_is_collecting, _pause_collecting, _resume_collecting = gc.isenabled, gc.disable, gc.enable

# The core may let go of a function during any call, and a function may hold a whole dataset.
gc.callbacks.append(lambda phase, _: forget_returned() if phase == "stop" else None)

_numbers = {"core.find": 0}


def call(function: str, *arguments: Any) -> Any:
    """Runs a function of the API table."""
    number = _numbers.get(function)
    if number is None:
        number = _numbers[function] = call("core.find", function)
    attachments: Attachments = []
    request = b""
    lends = False
    for argument in arguments:
        if argument is None:
            request += NONE_CELL
        elif argument is True or argument is False:
            request += BOOL_CELLS[argument]
        elif isinstance(argument, Encoded):
            request += argument._cell
        else:
            request += encode(argument, attachments)
    # A finalizer that the collector ran now could make a call of its own, over this one's bytes.
    was_collecting = _is_collecting()
    _pause_collecting()
    try:
        if attachments:
            lends = _stage(attachments, was_collecting)
        reply = send(number, request)
        if reply[0] < EAGER_TENSOR:
            return _read(reply)
    finally:
        if was_collecting:
            _resume_collecting()
        if lends:
            forget_returned()
    identity = reply[:IDENTITY_BYTES]
    if identity in request:
        for argument in arguments:
            if isinstance(argument, Object) and argument._cell.startswith(identity):
                dropped.append(reply)
                return MAKERS[reply[0]](function, argument) if reply[0] in MAKERS else argument
    return object_for(reply)


def construct(owner: Object, function: str, *arguments: Any) -> None:
    """Makes `owner`, which may be of a user's subclass, stand for the object that a constructor returns."""
    made: Object = call(function, *arguments)
    cell, made._cell = made._cell, UNMADE
    own(owner, cell)


def _stage(attachments: Attachments, is_collecting: bool) -> bool:
    """Whether there were functions among them."""
    functions = [
        (lent.function, functools.partial(_answer, lent.function, is_collecting))
        for lent in attachments
        if type(lent) is Lent
    ]
    stage([array for array in attachments if isinstance(array, np.ndarray)], functions)
    return bool(functions)


def _answer(function: Callable[..., Any], is_collecting: bool, arguments: bytes) -> bytes:
    """The result's objects may die here, since the core reads it before the next call releases them."""
    values = Reader(arguments).value()
    attachments: Attachments = []
    if is_collecting:
        _resume_collecting()
    try:
        result = function(*values)
        request = encode(result, attachments)
    finally:
        _pause_collecting()
    _stage(attachments, is_collecting)
    return request


def _read(reply: bytes) -> Any:
    value = Reader(reply).value()
    if reply[0] != ERROR:
        return value
    if value["kind"] == {"name": "thrown"} and raised:
        raise raised.pop()
    raise exception_from(value)
