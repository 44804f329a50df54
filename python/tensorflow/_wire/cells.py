"""The layout of a cell, and the tags."""

import struct

import numpy as np

CELL_BYTES = 16
CELL = struct.Struct("<4I")
SIGNED_CELL = struct.Struct("<2Iq")
UNSIGNED_CELL = struct.Struct("<2IQ")
FLOAT_CELL = struct.Struct("<2Id")

(
    OMITTED,
    NONE,
    BOOL,
    INT,
    FLOAT,
    NUMBER,
    COMPLEX,
    TEXT,
    BYTES,
    LIST,
    TUPLE,
    DICT,
    ARRAY,
    DTYPE,
    SHAPE,
    SLICE,
    ELLIPSIS,
    FOREIGN,
    SOURCE,
    KEYWORDS,
    ERROR,
    RECORD,
    SUBSCRIPT,
    CALLABLE,
    HOST,
) = range(25)

# The first of the objects' tags. `core.classes` tells the others.
EAGER_TENSOR = 32

# How an INT holds its value.
SIGNED, UNSIGNED, HUGE = range(3)

# Added to the dtype of an ARRAY that was a NumPy scalar.
FROM_SCALAR = 256

STRING = 7
BFLOAT16 = 14

# The dtypes that NumPy and TensorFlow share, by TensorFlow's enum.
SHARED_DTYPES: dict[int, np.dtype] = {
    1: np.dtype(np.float32),
    2: np.dtype(np.float64),
    3: np.dtype(np.int32),
    4: np.dtype(np.uint8),
    5: np.dtype(np.int16),
    6: np.dtype(np.int8),
    8: np.dtype(np.complex64),
    9: np.dtype(np.int64),
    10: np.dtype(np.bool_),
    17: np.dtype(np.uint16),
    18: np.dtype(np.complex128),
    19: np.dtype(np.float16),
    22: np.dtype(np.uint32),
    23: np.dtype(np.uint64),
}

# The integers that hold each quantized dtype.
QUANTIZED_DTYPES: dict[int, np.dtype] = {
    11: np.dtype(np.int8),
    12: np.dtype(np.uint8),
    13: np.dtype(np.int32),
    15: np.dtype(np.int16),
    16: np.dtype(np.uint16),
}


def cell(tag: int, a: int = 0, b: int = 0) -> bytes:
    return CELL.pack(tag, a, b, 0)


def padded(tag: int, data: bytes) -> bytes:
    return cell(tag, len(data)) + data + bytes(-len(data) % CELL_BYTES)
