"""Moves bytes to and from the core. What fits goes through one shared buffer, since showing JavaScript
another buffer costs several times as much as a small op."""

import _tensorpad_bridge as bridge
import numpy as np

from .._errors import op_error
from .cells import CELL_BYTES
from .objects import dropped

_SIZE = 1 << 16

_mailbox = memoryview(bytearray(_SIZE))
bridge.share(_mailbox)
_exchange, _stage, _copy_out = bridge.exchange, bridge.stage, bridge.copy_out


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
        raise op_error("ResourceExhaustedError", f"There is no room for arguments of {size} bytes.")
    if length <= _SIZE:
        return _mailbox[:length].tobytes()
    reply = bytearray(length)
    bridge.copy_reply(reply)
    return bytes(reply)


def stage(arrays: list[np.ndarray]) -> None:
    """Gives the core the data of the next request's arrays: all of them, or none."""
    try:
        for array in arrays:
            _stage_one(array)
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
