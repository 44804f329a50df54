"""What the reader and the writer share. The names are those of the HDF5 File Format Specification."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]

SIGNATURE = b"\x89HDF\r\n\x1a\n"
NOWHERE = 2**64 - 1
DEFLATE, SHUFFLE, FLETCHER32 = 1, 2, 3


class Message(IntEnum):
    DATASPACE = 0x01
    LINK_INFO = 0x02
    DATATYPE = 0x03
    FILL_VALUE = 0x05
    EXTERNAL_FILES = 0x07
    LAYOUT = 0x08
    FILTERS = 0x0B
    ATTRIBUTE = 0x0C
    CONTINUATION = 0x10
    SYMBOL_TABLE = 0x11


class UnsupportedError(Exception):
    """The file is sound, but uses the part of HDF5 that the message names."""


@dataclass
class Node:
    """A group's members by name, or a dataset's values. Strings of any length are `bytes` objects."""

    content: "dict[str, Node] | Array"
    attributes: dict[str, Array] = field(default_factory=dict)


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 8)


def fletcher32(data: bytes) -> bytes:
    words = np.frombuffer(data + bytes(len(data) % 2), ">u2")
    low = high = 0
    for start in range(0, len(words), 1 << 16):
        sums = np.cumsum(words[start : start + (1 << 16)], dtype=np.uint64)
        high += low * len(sums) + int(sums.sum())
        low += int(sums[-1])
    # HDF5 adds the carries back in, so only a sum of nothing is zero.
    return b"".join((total and (total - 1) % 0xFFFF + 1).to_bytes(2, "little") for total in (low, high))
