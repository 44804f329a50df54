"""HDF5's datatype messages, to and from NumPy's dtypes."""

import struct
from typing import Any

import numpy as np

from .structures import UnsupportedError, padded

DType = np.dtype[Any]

#: How a string of any length lies in the file: as a reference to an object of a global heap.
REFERENCE = np.dtype([("length", "<u4"), ("heap", "<u8"), ("index", "<u4")])

_INTEGER, _FLOAT, _STRING, _COMPOUND, _ENUMERATION, _VARIABLE = 0, 1, 3, 6, 8, 9
_NUMBERS = [
    np.dtype(order + code)
    for order in "<>"
    for code in ("?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16")
]


def string_dtype(encoding: str = "utf-8", length: int | None = None) -> DType:
    if encoding not in ("utf-8", "ascii"):
        raise ValueError(f"Invalid encoding ({encoding!r}); 'utf-8' or 'ascii' allowed")
    if length is not None:
        return np.dtype(f"S{length}")
    return np.dtype(object, metadata={"vlen": str if encoding == "utf-8" else bytes})


def encoded(dtype: DType) -> bytes:
    def head(kind: int, flags: int, size: int = dtype.itemsize) -> bytes:
        return struct.pack("<II", flags << 8 | 0x10 | kind, size)

    bits, is_big = 8 * dtype.itemsize, dtype.byteorder == ">"
    match dtype.kind:
        case "i" | "u":
            return head(_INTEGER, is_big | (dtype.kind == "i") << 3) + struct.pack("<HH", 0, bits)
        case "f" if bits <= 64:
            limits = np.finfo(dtype)
            fields = 0, bits, limits.nmant, limits.nexp, 0, limits.nmant, limits.maxexp - 1
            return head(_FLOAT, is_big | 0x20 | (bits - 1) << 8) + struct.pack("<HHBBBBI", *fields)
        case "c" if bits <= 128:
            part = np.empty(0, dtype).real.dtype
            members = [struct.pack("<8sI28x", *it) for it in ((b"r", 0), (b"i", part.itemsize))]
            return head(_COMPOUND, 2) + b"".join(member + encoded(part) for member in members)
        case "b":
            names = padded(b"FALSE\0") + padded(b"TRUE\0")
            return head(_ENUMERATION, 2) + encoded(np.dtype("i1")) + names + b"\0\1"
        case "S":
            return head(_STRING, 1)
        case "O" if dtype.metadata and "vlen" in dtype.metadata:
            is_unicode = dtype.metadata["vlen"] is str
            return head(_VARIABLE, 1 | is_unicode << 8, REFERENCE.itemsize) + encoded(np.dtype("u1"))
    raise TypeError(f"No conversion path for dtype: {dtype!r}")


_BY_MESSAGE = {encoded(dtype): dtype for dtype in _NUMBERS}


def decoded(message: bytes) -> DType:
    word, size = struct.unpack_from("<II", message)
    kind, flags = word & 0x0F, word >> 8
    if kind == _STRING:
        return np.dtype(f"S{size}")
    if kind == _VARIABLE and flags & 0x0F == 1:
        return string_dtype("utf-8" if flags >> 8 else "ascii")
    for known, dtype in _BY_MESSAGE.items():
        if message.startswith(known):
            return dtype
    raise UnsupportedError("a datatype other than numbers, booleans and strings")
