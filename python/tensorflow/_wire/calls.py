"""One call of the core."""

import gc
from typing import Any

import numpy as np

from .._errors import exception_from
from .cells import EAGER_TENSOR, ERROR
from .decode import Reader
from .encode import BOOL_CELLS, NONE_CELL, Attachments, encode
from .mailbox import send, stage
from .objects import IDENTITY_BYTES, UNMADE, Encoded, Object, dropped, object_for, own

_is_collecting, _pause_collecting, _resume_collecting = gc.isenabled, gc.disable, gc.enable

_numbers = {"core.find": 0}


def call(function: str, *arguments: Any) -> Any:
    """Runs a function of the API table."""
    number = _numbers.get(function)
    if number is None:
        number = _numbers[function] = call("core.find", function)
    attachments: Attachments = []
    request = b""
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
            stage([attachment for attachment in attachments if isinstance(attachment, np.ndarray)])
        reply = send(number, request)
        if reply[0] < EAGER_TENSOR:
            return _read(reply)
    finally:
        if was_collecting:
            _resume_collecting()
    identity = reply[:IDENTITY_BYTES]
    if identity in request:
        for argument in arguments:
            if isinstance(argument, Object) and argument._cell.startswith(identity):
                dropped.append(reply)
                return argument
    return object_for(reply)


def construct(owner: Object, function: str, *arguments: Any) -> None:
    """Makes `owner`, which may be of a user's subclass, stand for the object that a constructor returns."""
    made: Object = call(function, *arguments)
    cell, made._cell = made._cell, UNMADE
    own(owner, cell)


def _read(reply: bytes) -> Any:
    value = Reader(reply).value()
    if reply[0] == ERROR:
        raise exception_from(value)
    return value
