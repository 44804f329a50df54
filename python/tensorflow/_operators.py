"""What tensors and variables share: Python's operators, and being no key of a dict."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._behavior import behavior
from ._naming import printed_in
from ._wire import Object, call
from ._wire.encode import prepared

_DEFAULT_PRINT_OPTIONS = np.get_printoptions()
_NEVER_MASKS = (int, slice, type(None), type(...))


def _binary(name: str) -> Callable[[Any, Any], Any]:
    operator = prepared(name)
    return lambda self, other: call("core.operator", operator, self, other)


def _reflected(name: str) -> Callable[[Any, Any], Any]:
    operator = prepared(name)
    return lambda self, other: call("core.operator", operator, other, self)


def _unary(name: str) -> Callable[[Any], Any]:
    operator = prepared(name)
    return lambda self: call("core.unary_operator", operator, self)


@printed_in("util.object_identity")
class Reference:
    """Stands for a tensor or a variable in a set or a dict."""

    def __init__(self, wrapped: "Operand") -> None:
        self._wrapped = wrapped

    def deref(self) -> "Operand":
        return self._wrapped

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reference) and self._wrapped is other._wrapped

    def __hash__(self) -> int:
        return id(self._wrapped)

    def __repr__(self) -> str:
        return f"<Reference wrapping {self._wrapped!r}>"


class Operand(Object):
    # Above an ndarray's, so that `array * tensor` is a tensor.
    __array_priority__ = 100

    __add__, __radd__ = _binary("add"), _reflected("add")
    __sub__, __rsub__ = _binary("sub"), _reflected("sub")
    __mul__, __rmul__ = _binary("mul"), _reflected("mul")
    __truediv__, __rtruediv__ = _binary("truediv"), _reflected("truediv")
    __floordiv__, __rfloordiv__ = _binary("floordiv"), _reflected("floordiv")
    __mod__, __rmod__ = _binary("mod"), _reflected("mod")
    __pow__, __rpow__ = _binary("pow"), _reflected("pow")
    __matmul__, __rmatmul__ = _binary("matmul"), _reflected("matmul")
    __and__, __rand__ = _binary("and"), _reflected("and")
    __or__, __ror__ = _binary("or"), _reflected("or")
    __xor__, __rxor__ = _binary("xor"), _reflected("xor")
    __lt__, __le__ = _binary("lt"), _binary("le")
    __gt__, __ge__ = _binary("gt"), _binary("ge")
    __neg__, __abs__, __invert__ = _unary("neg"), _unary("abs"), _unary("invert")
    __eq__: Any = _binary("eq")
    __ne__: Any = _binary("ne")

    def __getitem__(self, index: Any) -> Any:
        if type(index) is tuple and len(index) == 1 and type(index[0]) not in _NEVER_MASKS:
            index += (...,)  # Alone it could be a mask, which TensorFlow does not take from a tuple.
        return call("core.index", self, index)

    def __bool__(self) -> bool:
        return bool(call("core.truth", self))

    def __str__(self) -> str:
        return _printed("core.str", self)

    def __repr__(self) -> str:
        return _printed("core.repr", self)

    def ref(self) -> Reference:
        """A hashable stand-in, for use in a set or as a dict's key."""
        return Reference(self)

    experimental_ref = ref


def _printed(form: str, operand: Operand) -> str:
    """The core prints as NumPy does by default. After `np.set_printoptions`, NumPy prints the values."""
    text = behavior.with_own_shapes(call(form, operand))
    if np.get_printoptions() == _DEFAULT_PRINT_OPTIONS:
        return text
    is_repr = text.startswith("<")
    if (around := call("core.around_values", operand, is_repr)) is None:
        return text
    values = (repr if is_repr else str)(call("core.read", operand))
    before, after = map(behavior.with_own_shapes, around)
    return f"{before}\n{values}{after}" if "\n" in values else f"{before}{values}{after}"


def numpy_value(operand: Operand) -> Any:
    """An array, or for rank 0 a NumPy scalar or bytes."""
    array = call("core.read", operand)
    return array if array.ndim else array[()]
