"""Writes Python's values as cells. What they mean is for the core to say."""

import enum
import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from . import cells
from .cells import CELL_BYTES, FLOAT_CELL, SIGNED_CELL, UNSIGNED_CELL, cell
from .objects import Encoded

# What a request needs beside its cells: each array's data, in order, and the objects that were made
# on the way, whose handles must outlive the call.
Attachments = list[np.ndarray | Encoded]

_NONE = cell(cells.NONE)
_BOOLS = (cell(cells.BOOL, 0), cell(cells.BOOL, 1))
_ELLIPSIS = cell(cells.ELLIPSIS)
_ENUMS = {dtype: number for number, dtype in cells.SHARED_DTYPES.items()}
_QUANTIZED_ENUMS = {dtype: number for number, dtype in cells.QUANTIZED_DTYPES.items()}
_PYTHON_TYPES: dict[type, int] = {float: 1, bool: 10, object: cells.STRING}


def encode(value: Any, attachments: Attachments) -> bytes:
    plain = _PLAIN.get(type(value))
    if plain is not None:
        return plain(value)
    if isinstance(value, Encoded):
        return value._cell
    if isinstance(value, list):
        return _sequence(cells.LIST, value, attachments)
    if isinstance(value, tuple):
        return _sequence(cells.TUPLE, value, attachments)
    if isinstance(value, slice):
        parts = (value.start, value.stop, value.step)
        return cell(cells.SLICE) + b"".join([encode(part, attachments) for part in parts])
    if isinstance(value, np.ndarray):
        return _array(value.view(np.ndarray), 0, attachments)
    if isinstance(value, np.generic):
        return _array(np.asarray(value), cells.FROM_SCALAR, attachments)
    return _unusual(value, attachments)


def _unusual(value: Any, attachments: Attachments) -> bytes:
    if isinstance(value, type | np.dtype):
        number = _dtype_enum(value)
        return _foreign(value) if number is None else cell(cells.DTYPE, number)
    if isinstance(value, enum.Enum):
        return encode(value.value, attachments)
    for base, plain in _PLAIN.items():
        if isinstance(value, base):
            return plain(value)
    if isinstance(value, Mapping):
        pairs = [encode(part, attachments) for pair in value.items() for part in pair]
        return cell(cells.DICT, len(value)) + b"".join(pairs)
    if hasattr(value, "__tf_tensor__"):
        tensor = value.__tf_tensor__()
        if isinstance(tensor, Encoded):
            attachments.append(tensor)
        return encode(tensor, attachments)
    if hasattr(value, "__array__"):
        return _array(np.asarray(value), 0, attachments)
    if isinstance(value, Sequence):
        return _sequence(cells.LIST, value, attachments)
    return _foreign(value)


def _sequence(tag: int, items: Sequence[Any], attachments: Attachments) -> bytes:
    return cell(tag, len(items)) + b"".join([encode(item, attachments) for item in items])


def _integer(value: int) -> bytes:
    if -(2**63) <= value < 2**63:
        return SIGNED_CELL.pack(cells.INT, cells.SIGNED, value)
    if 0 < value < 2**64:
        return UNSIGNED_CELL.pack(cells.INT, cells.UNSIGNED, value)
    try:
        nearest = float(value)
    except OverflowError:
        nearest = math.inf if value > 0 else -math.inf
    return FLOAT_CELL.pack(cells.INT, cells.HUGE, nearest)


def _float(value: float) -> bytes:
    return FLOAT_CELL.pack(cells.FLOAT, 0, value)


def _padded(tag: int, data: bytes) -> bytes:
    return cell(tag, len(data)) + data + bytes(-len(data) % CELL_BYTES)


def _text(value: str) -> bytes:
    return _padded(cells.TEXT, value.encode())


def _type_name(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}".removeprefix("builtins.")


def _foreign(value: object) -> bytes:
    return cell(cells.FOREIGN) + _text(_type_name(value)) + _text(repr(value))


@functools.lru_cache
def _dtype_enum(value: type | np.dtype) -> int | None:
    if isinstance(value, type):
        if not issubclass(value, np.generic):
            return _PYTHON_TYPES.get(value)
        try:
            value = np.dtype(value)
        except TypeError:  # An abstract class, such as np.floating.
            return None
    if value.kind in "OSUT":
        return cells.STRING
    if value.names is not None and len(value.names) == 1 and value.names[0].startswith("q"):
        return _QUANTIZED_ENUMS.get(value[0])
    return _ENUMS.get(value.newbyteorder("="))


def _array(array: np.ndarray, origin: int, attachments: Attachments) -> bytes:
    number = _dtype_enum(array.dtype)
    if number is None:
        name = type(array.dtype).__name__.removesuffix("DType").rstrip("0123456789").upper()
        raise _unconvertible(f"Unsupported numpy type: NPY_{name}")
    head = cell(cells.ARRAY, number + origin, array.ndim) + b"".join(map(_integer, array.shape))
    if number == cells.STRING:
        return head + b"".join(map(_string_element, array.ravel().tolist()))
    attachments.append(array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("=")))
    return head


def _string_element(element: object) -> bytes:
    if isinstance(element, str):
        element = element.encode()
    if not isinstance(element, bytes):
        raise _unconvertible(f"Unsupported object type {_type_name(element)}")
    return _padded(cells.BYTES, element)


def _unconvertible(cause: str) -> ValueError:
    return ValueError(f"Failed to convert a NumPy array to a Tensor ({cause}).")


_PLAIN: dict[type, Callable[[Any], bytes]] = {
    type(None): lambda _: _NONE,
    bool: _BOOLS.__getitem__,
    int: _integer,
    float: _float,
    complex: lambda value: cell(cells.COMPLEX) + _float(value.real) + _float(value.imag),
    str: _text,
    bytes: lambda value: _padded(cells.BYTES, value),
    type(...): lambda _: _ELLIPSIS,
}
