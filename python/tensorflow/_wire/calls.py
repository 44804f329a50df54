"""One call of the core."""

from typing import Any

import numpy as np

from .._errors import exception_from
from .cells import EAGER_TENSOR, ERROR
from .decode import Reader
from .encode import Attachments, encode
from .mailbox import send, stage
from .objects import CLASSES, IDENTITY_BYTES, Encoded, Object, dropped, own

_FIND = 0

_new = object.__new__


class _FunctionNumbers(dict[str, int]):
    def __missing__(self, name: str) -> int:
        number = self[name] = _read(send(_FIND, encode(name, [])))
        return int(number)


_numbers = _FunctionNumbers()


def call(function: str, *arguments: Any) -> Any:
    """Runs a function of the API table."""
    number = _numbers[function]
    attachments: Attachments = []
    request = b"".join([a._cell if isinstance(a, Encoded) else encode(a, attachments) for a in arguments])
    for attachment in attachments:
        if isinstance(attachment, np.ndarray):
            stage(attachment)
    reply = send(number, request)
    if reply[0] != EAGER_TENSOR:
        return _read(reply)
    identity = reply[:IDENTITY_BYTES]
    if identity in request:
        for argument in arguments:
            if isinstance(argument, Object) and argument._cell.startswith(identity):
                dropped.append(reply)
                return argument
    tensor = _new(CLASSES[EAGER_TENSOR])
    tensor._cell = reply
    return tensor


def construct(owner: Object, function: str, *arguments: Any) -> None:
    """Makes `owner`, which may be of a user's subclass, stand for the object that a constructor returns."""
    made: Object = call(function, *arguments)
    cell, made._cell = made._cell, b""
    own(owner, cell)


def _read(reply: bytes) -> Any:
    value = Reader(reply).value()
    if reply[0] == ERROR:
        raise exception_from(value)
    return value
