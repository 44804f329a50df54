"""Writes Python's values as cells. What they mean is for the core to say."""

import enum
import functools
import math
import operator
from collections import UserString
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._extent import check_count, check_extent
from . import cells
from .cells import FLOAT_CELL, SIGNED_CELL, UNSIGNED_CELL, cell, padded
from .objects import Encoded, Object


class Lent(NamedTuple):
    """A function that the core may call."""

    function: Callable[..., Any]


# What a request needs beside its cells: each array's data and each function, in order, and the objects
# that were made on the way, whose handles must outlive the call.
Attachments = list[np.ndarray | Lent | Encoded]

NONE_CELL = cell(cells.NONE)
BOOL_CELLS = (cell(cells.BOOL, 0), cell(cells.BOOL, 1))
_ELLIPSIS = cell(cells.ELLIPSIS)
_ENUMS = {dtype: number for number, dtype in cells.SHARED_DTYPES.items()}
_QUANTIZED_ENUMS = {dtype: number for number, dtype in cells.QUANTIZED_DTYPES.items()}
_PYTHON_TYPES: dict[type, int] = {float: 1, bool: 10, object: cells.STRING}


def encode(value: Any, attachments: Attachments) -> bytes:
    plain = _PLAIN.get(type(value))
    if plain is not None:
        return plain(value)
    check_extent(value)
    return _checked(value, attachments)


def prepared(text: str) -> Encoded:
    """Text that many calls send, encoded once."""
    value = Encoded()
    value._cell = _text(text)
    return value


def _checked(value: Any, attachments: Attachments) -> bytes:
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
        return _foreign(value, attachments) if number is None else cell(cells.DTYPE, number)
    if isinstance(value, enum.Enum):
        return encode(value.value, attachments)
    for base, plain in _PLAIN.items():
        if isinstance(value, base):
            return plain(value)
    if isinstance(value, Mapping):
        pairs = [encode(key, attachments) + _checked(item, attachments) for key, item in value.items()]
        return cell(cells.DICT, len(pairs)) + b"".join(pairs)
    if hasattr(value, "__tf_tensor__"):
        # A tape must see the variable inside one of Keras's, and not a value that was read from it.
        inner = value.value if hasattr(value, "_should_act_as_resource_variable") else None
        tensor = inner if isinstance(inner, Object) else value.__tf_tensor__()
        if not isinstance(tensor, Object):
            raise TypeError(
                f"`__tf_tensor__` of {_type_name(value)} returned {_type_name(tensor)}, not a tensor."
            )
        attachments.append(tensor)
        return tensor._cell
    if hasattr(value, "__array__"):
        return _array(np.asarray(value), 0, attachments)
    if isinstance(value, Sequence) and not isinstance(value, UserString):
        return _sequence(cells.LIST, value, attachments)
    return _integer(operator.index(value)) if hasattr(value, "__index__") else _foreign(value, attachments)


def _sequence(tag: int, items: Sequence[Any], attachments: Attachments) -> bytes:
    """The items are counted as they come, since a sequence's own length may be untrue."""
    parts = [_checked(item, attachments) for item in items]
    return cell(tag, len(parts)) + b"".join(parts)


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


def _text(value: str) -> bytes:
    return padded(cells.TEXT, value.encode())


def _type_name(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}".removeprefix("builtins.")


def _foreign(value: object, attachments: Attachments) -> bytes:
    printed = repr(value).encode(errors="backslashreplace")
    if callable(value):
        attachments.append(Lent(value))
    tag = cells.CALLABLE if callable(value) else cells.FOREIGN
    return cell(tag) + _text(_type_name(value)) + padded(cells.TEXT, printed)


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
        check_count(array.size)
        return head + b"".join(map(_string_element, array.ravel().tolist()))
    attachments.append(array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("=")))
    return head


def _string_element(element: object) -> bytes:
    if isinstance(element, str):
        element = element.encode()
    if not isinstance(element, bytes):
        raise _unconvertible(f"Unsupported object type {_type_name(element)}")
    return padded(cells.BYTES, element)


def _unconvertible(cause: str) -> ValueError:
    return ValueError(f"Failed to convert a NumPy array to a Tensor ({cause}).")


_PLAIN: dict[type, Callable[[Any], bytes]] = {
    type(None): lambda _: NONE_CELL,
    bool: BOOL_CELLS.__getitem__,
    int: _integer,
    float: _float,
    complex: lambda value: cell(cells.COMPLEX) + _float(value.real) + _float(value.imag),
    str: _text,
    bytes: lambda value: padded(cells.BYTES, value),
    type(...): lambda _: _ELLIPSIS,
}
