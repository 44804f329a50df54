"""The parts of `tf.compat.v1` that involve Python's callables or Python's habits."""

from typing import Any

from ._behavior import behavior
from ._dtypes import BY_NAME
from ._random import Initializer
from ._registry import around
from ._shapes import TensorShape
from ._variables import checked_constraint


@around("compat.v1.disable_v2_behavior")
def _disable_v2_behavior(generated: Any, given: dict[str, Any]) -> None:
    generated()
    behavior.v2_shapes = behavior.tensor_equality = False


@around("compat.v1.get_variable")
def _get_variable(generated: Any, given: dict[str, Any]) -> Any:
    constraint = checked_constraint(given.pop("constraint", None))
    initializer = given.get("initializer")
    if isinstance(initializer, type):
        initializer = given["initializer"] = initializer()
    if callable(initializer) and not isinstance(initializer, Initializer):
        shape = TensorShape(given.pop("shape", None))
        dtype = given.get("dtype") or BY_NAME["float32"]
        given["initializer"] = initializer(shape.as_list(), dtype=dtype) if shape else initializer()
    variable = generated(**given)
    variable._constraint = variable._constraint or constraint
    return variable
