"""Moves bytes to and from the core. What fits goes through one shared buffer, since showing JavaScript
another buffer costs several times as much as a small op."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import _tensorpad_bridge as bridge
import numpy as np

from .._errors import op_error
from .cells import CELL_BYTES
from .objects import dropped

_SIZE = 1 << 16

_mailbox = memoryview(bytearray(_SIZE))
bridge.share(_mailbox)
_exchange, _stage, _copy_out = bridge.exchange, bridge.stage, bridge.copy_out
hosted = bridge.hosted

# Runs a function that the core calls: takes the cells of its arguments, and gives those of its result.
Answer = Callable[[bytes], bytes]

_keys = itertools.count(1)
# The functions that the core holds, and how each is answered.
_lent: dict[int, tuple[Callable[..., Any], Answer]] = {}
# What one of them raised, until the core's error for it arrives.
raised: list[BaseException] = []


def send(function: int, request: bytes) -> bytes:
    """Releases what Python has dropped, runs the function, and gives the reply."""
    size = len(request)
    if dropped:
        count = len(dropped)
        request += b"".join(dropped)
        del dropped[:count]  # A garbage collection may have added more meanwhile.
    end = len(request)
    if end <= _SIZE:
        _mailbox[:end] = request
        length = _exchange(function, size, end)
    else:
        length = _exchange(function, size, end, memoryview(request))
    if length < CELL_BYTES:
        raise _no_room(size)
    return _mailbox[:length].tobytes() if length <= _SIZE else _long_reply(length)


def _no_room(size: int) -> Exception:
    return op_error("ResourceExhaustedError", f"There is no room for arguments of {size} bytes.")


def _long_reply(length: int) -> bytes:
    reply = bytearray(length)
    bridge.copy_reply(reply)
    return bytes(reply)


def _answer(key: int, length: int) -> int:
    """An exception stays here, since one that passed through JavaScript would come back as another."""
    try:
        result = _lent[key][1](_mailbox[:length].tobytes() if length <= _SIZE else _long_reply(length))
        if not bridge.post(len(result), memoryview(result)):
            raise _no_room(len(result))
        return len(result)
    except BaseException as error:
        raised[:] = [error]
        return -1


bridge.answer_with(_answer)


def forget_returned() -> None:
    """Drops the functions that the core has let go of."""
    while (key := bridge.returned_key()) is not None:
        del _lent[key]


def lent_function(key: int | None) -> Callable[..., Any] | None:
    """The function that the core names by this key in a reply."""
    return None if key is None else _lent[key][0]


def stage(arrays: list[np.ndarray], functions: Sequence[tuple[Callable[..., Any], Answer]]) -> None:
    """Gives the core the arrays and the functions of the next request: all of them, or none."""
    try:
        for array in arrays:
            _stage_one(array)
        for function in functions:
            key = next(_keys)
            _lent[key] = function
            bridge.lend(key)
    except BaseException:
        bridge.discard()
        raise


def _stage_one(array: np.ndarray) -> None:
    size = array.nbytes
    if size <= _SIZE:
        _mailbox[:size] = array.tobytes()
        is_staged = _stage(size)
    else:
        is_staged = _stage(size, array.ravel().view(np.uint8))
    if not is_staged:
        raise op_error("ResourceExhaustedError", f"There is no room for a tensor of {size} bytes.")


def fetch(address: int, shape: list[int], dtype: np.dtype) -> np.ndarray:
    """A copy of an array that lies in the core's memory."""
    array = np.ndarray(shape, dtype)
    size = array.nbytes
    if size > _SIZE:
        _copy_out(address, size, array.ravel().view(np.uint8))
    elif size > 0:
        _copy_out(address, size)
        array.data.cast("B")[:] = _mailbox[:size]
    return array
