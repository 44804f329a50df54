"""Stands in for `ml_dtypes`, which Keras asks for the limits of dtypes."""

from typing import Any, NamedTuple

import numpy as np

from ..refusals import refuse_others

__version__ = "0.7.0"

iinfo = np.iinfo


class _Limits(NamedTuple):
    bits: int
    eps: float
    tiny: float
    max: float

    @property
    def min(self) -> float:
        return -self.max


_NOT_IN_NUMPY = {
    "bfloat16": _Limits(16, 2.0**-7, 2.0**-126, 2.0**128 - 2.0**120),
    "float8_e4m3fn": _Limits(8, 2.0**-3, 2.0**-6, 448.0),
    "float8_e5m2": _Limits(8, 2.0**-2, 2.0**-14, 57344.0),
}


def finfo(dtype: Any) -> Any:
    return _NOT_IN_NUMPY.get(getattr(dtype, "name", dtype)) or np.finfo(dtype)


__getattr__ = refuse_others("ml_dtypes")
