"""`tf.Variable`."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NoReturn

import numpy as np

from ._behavior import behavior
from ._generated.members import VariableMembers
from ._missing import missing_members
from ._naming import printed_in
from ._operators import Operand, numpy_value
from ._records import VariableAggregation, VariableAggregationV2, VariableSynchronization
from ._registry import export
from ._tensors import rows_of
from ._wire import call, construct, stands_for
from ._wire.classes import CORE_CLASSES
from ._wire.decode import MAKERS
from ._wire.mailbox import lent_function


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

    # TensorFlow 1's older kind of variable, which differs here only in how it prints.
    _prints_as_reference = False
    _has_state = True
    # Set while a checkpoint has values for variables that do not exist yet.
    _on_creation: ClassVar[Callable[["Variable"], None] | None] = None

    def __new__(cls, *arguments: Any, **keywords: Any) -> "Variable":
        return object.__new__(ResourceVariable if cls is Variable else cls)

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        if Variable._on_creation:
            Variable._on_creation(self)

    functools.update_wrapper(__init__, VariableMembers.__init__)

    @property
    def constraint(self) -> Callable[[Any], Any] | None:
        """The function that an optimizer applies after each update."""
        return lent_function(call("core.constraint", self))

    @property
    def synchronization(self) -> Any:
        """When copies on several devices would meet."""
        return VariableSynchronization[super().synchronization]

    @property
    def aggregation(self) -> Any:
        """How copies on several devices would be combined."""
        name = super().aggregation
        # A variable's default is from version 1.
        return VariableAggregation.NONE if name == "NONE" else VariableAggregationV2[name]

    def numpy(self) -> Any:
        """A copy of the current values as a NumPy array, or a scalar for rank 0."""
        return numpy_value(self)

    numpy.__qualname__ = "BaseResourceVariable.numpy"

    def eval(self, session: Any = None) -> Any:
        """Reads the variable in the given session, or in the default one."""
        return numpy_value(call("Variable.eval", self, session))

    @property
    def _unique_id(self) -> int:
        """Keras's optimizers tell variables apart by this."""
        return id(self)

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
@stands_for("Variable")
class ResourceVariable(Variable):
    """The class of every variable."""


@printed_in("ops.resource_variable_ops")
class _UnreadVariable(ResourceVariable):
    """What an eager assignment gives. It is rarely used, so the core makes its object only when asked."""

    _assigned: Variable

    @functools.cached_property
    def _cell(self) -> bytes:  # type: ignore[override]
        construct(self, "core.unread", self._assigned)
        return self._cell

    def __del__(self) -> None:
        if "_cell" in self.__dict__:
            super().__del__()


def _returned(function: str, variable: Variable) -> Variable:
    """What Python gets where a function of the core returns the variable that it was given."""
    if type(variable) is _UnreadVariable or not ("assign" in function or "scatter" in function):
        return variable
    unread = object.__new__(_UnreadVariable)
    unread._assigned = variable
    return unread


MAKERS[CORE_CLASSES["Variable"]["tag"]] = _returned


def _copy_of(value: Any, trainable: bool, name: str, dtype: Any) -> Variable:
    return Variable(value, trainable, name=name, dtype=dtype)
