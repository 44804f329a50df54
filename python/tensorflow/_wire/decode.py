"""Reads a reply's cells as Python's values."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from . import cells
from .cells import CELL, CELL_BYTES, FLOAT_CELL, SIGNED_CELL, UNSIGNED_CELL
from .mailbox import fetch, hosted
from .objects import object_for

# What makes a DTYPE from its enum, a SHAPE from its dimensions, a RECORD from its class and fields, and an
# assignment's result from its VARIABLE. The modules of those classes fill it in, since they also make calls.
MAKERS: dict[int, Callable[..., Any]] = {}

_STORAGE = {**cells.SHARED_DTYPES, **cells.QUANTIZED_DTYPES, cells.BFLOAT16: np.dtype(np.uint16)}
_INTEGER_LAYOUTS = (SIGNED_CELL, UNSIGNED_CELL, FLOAT_CELL)


class Reader:
    def __init__(self, reply: bytes) -> None:
        self.reply = reply
        self.position = 0

    def value(self) -> Any:
        start = self.position
        self.position += CELL_BYTES
        tag, a, b, c = CELL.unpack_from(self.reply, start)
        if tag >= cells.EAGER_TENSOR:
            return object_for(self.reply[start : self.position])
        match tag:
            case cells.INT:
                return int(_INTEGER_LAYOUTS[a].unpack_from(self.reply, start)[2])
            case cells.NONE | cells.OMITTED:
                return None
            case cells.ARRAY:
                return self.array(a % cells.FROM_SCALAR, self.values(b), c)
            case cells.LIST:
                return self.values(a)
            case cells.ERROR:
                return self.value()
            case cells.SHAPE:
                return MAKERS[tag](self.value())
            case cells.DTYPE:
                return MAKERS[tag](a)
            case cells.BOOL:
                return a != 0
            case cells.TEXT:
                return self.data(a).decode()
            case cells.BYTES:
                return self.data(a)
            case cells.TUPLE:
                return tuple(self.values(a))
            case cells.DICT:
                return {self.value(): self.value() for _ in range(a)}
            case cells.FLOAT | cells.NUMBER:
                return FLOAT_CELL.unpack_from(self.reply, start)[2]
            case cells.HOST:
                return json.loads(hosted(a))
            case cells.COMPLEX:
                return complex(*self.values(2))
            case cells.RECORD:
                return MAKERS[tag](*self.values(2))
        raise SystemError(f"The core replied with tag {tag}, which only requests may hold.")

    def values(self, count: int) -> list[Any]:
        return [self.value() for _ in range(count)]

    def data(self, length: int) -> bytes:
        start = self.position
        self.position += length + -length % CELL_BYTES
        return self.reply[start : start + length]

    def array(self, dtype: int, shape: list[int], address: int) -> np.ndarray:
        if dtype == cells.STRING:
            strings = np.empty(shape, object)
            strings.reshape(-1)[:] = self.values(strings.size)
            return strings
        array = fetch(address, shape, _STORAGE[dtype])
        if dtype == cells.BFLOAT16:
            # NumPy has no bfloat16, which is the upper half of a float32.
            return np.asarray(array.astype(np.uint32) << 16).view(np.float32)
        return array
