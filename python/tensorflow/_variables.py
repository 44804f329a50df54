"""`tf.Variable`. The core never calls back, so Python's callables are called and kept here."""

import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np

from ._behavior import behavior
from ._extent import shown
from ._generated.members import VariableMembers
from ._missing import missing_members
from ._naming import printed_in
from ._operators import Operand, numpy_value
from ._printing import call_and_print
from ._registry import export
from ._tensors import rows_of
from ._wire import call, cells

_CONSTRUCTOR = inspect.signature(VariableMembers.__init__)


def _refuse_in_place(symbol: str, way_out: str = "") -> Callable[[Any, Any], NoReturn]:
    name = "variable" if way_out else "var"
    way_out = way_out or f"assign(var {symbol} value)"

    def method(self: Any, other: Any) -> NoReturn:
        raise RuntimeError(
            f"`{name} {symbol}= value` with `tf.Variable`s is not supported. Use `{name}.{way_out}` to "
            f"modify the variable, or `out = {name} {symbol} value` if you need to get a new output Tensor."
        )

    return method


@export("Variable")
@printed_in("ops.variables")
class Variable(Operand, VariableMembers):
    """A tensor whose values can be replaced, and that a gradient tape watches."""

    _constraint: Callable[[Any], Any] | None = None
    # TensorFlow 1's older kind of variable, which differs here only in how it prints.
    _prints_as_reference = False

    def __new__(cls, *arguments: Any, **keywords: Any) -> "Variable":
        return object.__new__(ResourceVariable if cls is Variable else cls)

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if not behavior.may_create_variables:
            raise ValueError(
                "tf.function only supports singleton tf.Variables created on the first call. Make sure the "
                "tf.Variable is only created once or created outside tf.function."
            )
        given = _CONSTRUCTOR.bind(self, *arguments, **keywords).arguments
        self._constraint = checked_constraint(given.pop("constraint", None))
        if callable(given.get("initial_value")):
            given["initial_value"] = given["initial_value"]()
        VariableMembers.__init__(**given)
        if behavior.created_variables is not None:
            behavior.created_variables.append(self)

    functools.update_wrapper(__init__, VariableMembers.__init__)

    @property
    def constraint(self) -> Callable[[Any], Any] | None:
        """The function that an optimizer applies after each update."""
        return self._constraint

    def numpy(self) -> Any:
        """A copy of the current values as a NumPy array, or a scalar for rank 0."""
        return numpy_value(self)

    numpy.__qualname__ = "BaseResourceVariable.numpy"

    def eval(self, session: Any = None) -> Any:
        """Reads the variable in the given session, or in the default one."""
        return numpy_value(call_and_print("Variable.eval", self, session))

    __getattr__ = missing_members("Variable")

    def __repr__(self) -> str:
        text = super().__repr__()
        return f"{text[:-1]}_ref>" if self._prints_as_reference and "numpy=" not in text else text

    __str__ = __repr__

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        node = None if call("executing_eagerly") else f"{part.op.name}/_assign"
        part.assign = lambda value, name=None: call("core.assign_index", self, index, value, name or node)
        return part

    def __iter__(self) -> Iterator[Any]:
        return rows_of(self)

    def __hash__(self) -> int:
        if behavior.tensor_equality and call("core.executing_eagerly_outside_functions"):
            raise TypeError(
                f"Variable is unhashable. Instead, use variable.ref() as the key. (Variable: {self})"
            )
        return id(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.numpy(), dtype)

    def __int__(self) -> int:
        return int(self.numpy())

    def __float__(self) -> float:
        return float(self.numpy())

    def __complex__(self) -> complex:
        return complex(self.numpy())

    def __reduce__(self) -> tuple[Any, ...]:
        return _copy_of, (self.numpy(), self.trainable, self.name.rpartition(":")[0], self.dtype)

    __iadd__ = _refuse_in_place("+", "assign_add(value)")
    __isub__ = _refuse_in_place("-", "assign_sub(value)")
    __imul__ = _refuse_in_place("*")
    __itruediv__ = _refuse_in_place("/")
    __ipow__ = _refuse_in_place("**")


@printed_in("ops.resource_variable_ops")
class ResourceVariable(Variable, tag=cells.VARIABLE):
    """The class of every variable."""


def _copy_of(value: Any, trainable: bool, name: str, dtype: Any) -> Variable:
    return Variable(value, trainable, name=name, dtype=dtype)


def checked_constraint(constraint: Any) -> Any:
    if constraint is not None and not callable(constraint):
        raise ValueError(
            "Argument `constraint` must be None or a callable. a callable. "
            f"Got a {type(constraint)}:  {shown(constraint, str)}"
        )
    return constraint
