"""`tf.DType`, over the facts that the core gives of each dtype."""

from typing import Any

import numpy as np

from ._naming import printed_in
from ._registry import define, export
from ._wire import Encoded, call, cells
from ._wire.decode import MAKERS


@export("DType", "dtypes.DType")
@printed_in("framework.dtypes")
class DType(Encoded):
    """The type of a tensor's elements."""

    name: str
    size: int
    as_datatype_enum: int
    is_bool: bool
    is_complex: bool
    is_floating: bool
    is_integer: bool
    is_numeric: bool
    is_quantized: bool
    is_unsigned: bool
    is_numpy_compatible: bool

    def __new__(cls, type_enum: Any) -> "DType":
        number = int(type_enum)
        if number not in _BY_ENUM:
            raise TypeError(f"{number} does not correspond to a valid tensorflow::DataType")
        return _BY_ENUM[number]

    @property
    def base_dtype(self) -> "DType":
        return self

    @property
    def real_dtype(self) -> "DType":
        """The dtype of a complex number's parts."""
        return as_dtype(call("DType.real_dtype", self))

    @property
    def as_numpy_dtype(self) -> Any:
        number = self.as_datatype_enum
        if number == cells.STRING:
            return object
        if number == cells.BFLOAT16:
            return np.float32
        if self.is_quantized:
            return np.dtype([(self.name, cells.QUANTIZED_DTYPES[number])])
        if not self.is_numpy_compatible:
            raise TypeError(f"NumPy has no dtype for {self}.")
        return cells.SHARED_DTYPES[number].type

    @property
    def min(self) -> Any:
        """The lowest finite value."""
        return self._element(call("DType.min", self))

    @property
    def max(self) -> Any:
        """The highest finite value."""
        return self._element(call("DType.max", self))

    @property
    def limits(self) -> Any:
        """The range of intensities in an image of this dtype."""
        return call("DType.limits", self)

    def _element(self, number: float) -> Any:
        return self.as_numpy_dtype(number) if self.is_floating else number

    def is_compatible_with(self, other: Any) -> bool:
        return self is as_dtype(other)

    def is_subtype_of(self, other: object) -> bool:
        return self == other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, DType):
            return self is other
        try:
            return self is as_dtype(other)
        except TypeError:
            return False

    def __hash__(self) -> int:
        return self.as_datatype_enum

    def __int__(self) -> int:
        return self.as_datatype_enum

    def __str__(self) -> str:
        return f"<dtype: {self.name!r}>"

    def __repr__(self) -> str:
        return f"tf.{self.name}"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_dtype, (self.name,)


def as_dtype(value: Any) -> DType:
    dtype: DType = value if isinstance(value, DType) else call("as_dtype", value)
    return dtype


def _dtype_from(facts: dict[str, Any]) -> DType:
    dtype = object.__new__(DType)
    vars(dtype).update(facts)
    dtype._cell = cells.cell(cells.DTYPE, dtype.as_datatype_enum)
    return dtype


_BY_ENUM = {dtype.as_datatype_enum: dtype for dtype in map(_dtype_from, call("core.dtypes"))}
BY_NAME = {dtype.name: dtype for dtype in _BY_ENUM.values()}

MAKERS[cells.DTYPE] = _BY_ENUM.__getitem__
for _name, _dtype in BY_NAME.items():
    define(_name, _dtype)
