"""The kinds of the API table as type hints. The core checks the arguments, so the hints are generous."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

TensorLike: TypeAlias = Any
TensorsLike: TypeAlias = Sequence[TensorLike]
ShapeLike: TypeAlias = Any
DTypeLike: TypeAlias = Any
Integers: TypeAlias = int | Sequence[int]
Index: TypeAlias = Any
Feeds: TypeAlias = Mapping[Any, TensorLike]
