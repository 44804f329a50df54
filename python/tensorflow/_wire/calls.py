"""One call of the core. The request and the reply pass through a mailbox that the bridge shares."""

from typing import Any

import _tensorpad_bridge as bridge
import numpy as np

from .._errors import exception_from
from .cells import CELL_BYTES, EAGER_TENSOR, ERROR
from .decode import Reader
from .encode import Attachments, encode
from .objects import CLASSES, IDENTITY_BYTES, Encoded, Object, dropped, own

_MAILBOX_BYTES = 1 << 16
_FIND = 0

_mailbox = memoryview(bytearray(_MAILBOX_BYTES))
bridge.share(_mailbox)
_exchange = bridge.exchange
_new = object.__new__


class _FunctionNumbers(dict[str, int]):
    def __missing__(self, name: str) -> int:
        number = self[name] = _read(_send(_FIND, encode(name, [])))
        return int(number)


_numbers = _FunctionNumbers()


def call(function: str, *arguments: Any) -> Any:
    """Runs a function of the API table."""
    number = _numbers[function]
    attachments: Attachments = []
    request = b"".join([a._cell if isinstance(a, Encoded) else encode(a, attachments) for a in arguments])
    if attachments:
        _stage(attachments)
    reply = _send(number, request)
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


def _stage(attachments: Attachments) -> None:
    for data in attachments:
        if isinstance(data, np.ndarray) and not bridge.stage(data):
            raise MemoryError(f"There is no room for a tensor of {data.size} bytes.")


def _send(number: int, request: bytes) -> bytes:
    size = len(request)
    if dropped:
        count = len(dropped)
        request += b"".join(dropped)
        del dropped[:count]  # A garbage collection may have added more meanwhile.
    end = len(request)
    if end <= _MAILBOX_BYTES:
        _mailbox[:end] = request
        length = _exchange(number, size, end)
    else:
        length = _exchange(number, size, end, memoryview(request))
    if length < CELL_BYTES:
        raise MemoryError(f"There is no room for arguments of {size} bytes.")
    if length <= _MAILBOX_BYTES:
        return _mailbox[:length].tobytes()
    reply = bytearray(length)
    bridge.copy_reply(reply)
    return bytes(reply)


def _read(reply: bytes) -> Any:
    value = Reader(reply).value()
    if reply[0] == ERROR:
        raise exception_from(value)
    return value
