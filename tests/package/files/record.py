"""Writes the files beside it with NumPy and the safetensors package: `python record.py`."""

from pathlib import Path

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

HERE = Path(__file__).parent
COMMON = [
    "bool",
    "int8",
    "int16",
    "int32",
    "int64",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "float16",
    "float32",
    "float64",
    "complex64",
]

counted = np.arange(6).reshape(2, 3)
common = {dtype: counted.astype(dtype) for dtype in COMMON}
arrays = common | {
    "complex128": counted.astype("complex128"),
    "text": np.array(["é", "", "a😀"]),
    "dense/kernel:0": np.asfortranarray(np.arange(24, dtype=">f4").reshape(2, 3, 4)),
}
np.savez(HERE / "stored.npz", **arrays)
np.savez_compressed(HERE / "compressed.npz", **arrays)
save_file(common | {"bfloat16": counted.astype(ml_dtypes.bfloat16)}, HERE / "all.safetensors")
odd = {'"é"\n': np.array(np.nan, "float32"), "empty": np.zeros((0, 3), "int32")}
save_file(odd, HERE / "odd.safetensors", metadata={"format": "np"})
