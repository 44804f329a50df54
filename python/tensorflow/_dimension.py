"""`tf.compat.v1.Dimension`: an integer that may be unknown."""

import operator
from collections.abc import Callable
from typing import Any, NoReturn

from ._naming import printed_in
from ._registry import export
from ._wire import Encoded, call
from ._wire.encode import encode


def _size_from(value: Any) -> int | None:
    if isinstance(value, Dimension):
        return value.value
    size: int | None = call("core.dimensions", [value])[0]
    return size


def _comparison(compare: Callable[[int, int], Any]) -> Callable[["Dimension", Any], Any]:
    def method(self: "Dimension", other: Any) -> Any:
        try:
            size = _size_from(other)
        except (TypeError, ValueError):
            return NotImplemented
        return None if self.value is None or size is None else compare(self.value, size)

    return method


def _arithmetic(combine: Callable[[int, int], int]) -> Callable[["Dimension", Any], Any]:
    def method(self: "Dimension", other: Any) -> Any:
        size = _comparison(combine)(self, other)
        return size if size is NotImplemented else Dimension(size)

    return method


@export("compat.v1.Dimension")
@printed_in("framework.tensor_shape")
class Dimension(Encoded):
    """The size of one axis. Arithmetic with an unknown size gives an unknown size."""

    def __init__(self, value: Any) -> None:
        self.value: int | None = _size_from(value)
        self._cell = encode(self.value, [])

    def is_compatible_with(self, other: Any) -> bool:
        return (self == Dimension(other)) is not False

    def assert_is_compatible_with(self, other: Any) -> None:
        if not self.is_compatible_with(other):
            raise ValueError(f"Dimensions {self} and {other} are not compatible")

    def merge_with(self, other: Any) -> "Dimension":
        self.assert_is_compatible_with(Dimension(other))
        return Dimension(other if self.value is None else self)

    def __index__(self) -> Any:
        return self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __str__(self) -> str:
        return "?" if self.value is None else str(self.value)

    def __repr__(self) -> str:
        return f"Dimension({self.value})"

    def __truediv__(self, other: Any) -> NoReturn:
        raise TypeError(
            f"unsupported operand type(s) for /: 'Dimension' and '{type(other).__name__}', "
            "please use // instead"
        )

    __int__ = __index__
    __eq__: Any = _comparison(operator.eq)
    __ne__: Any = _comparison(operator.ne)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)
    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda own, other: other - own)
    __floordiv__ = _arithmetic(operator.floordiv)
    __rfloordiv__ = _arithmetic(lambda own, other: other // own)
    __mod__ = _arithmetic(operator.mod)
    __rmod__ = _arithmetic(lambda own, other: other % own)


@export("compat.dimension_value")
def dimension_value(dimension: Any) -> Any:
    """A shape's item as an integer or None, under either version's behaviour."""
    return dimension.value if isinstance(dimension, Dimension) else dimension
