"""The parts of `tf.compat.v1` that involve Python's callables or Python's habits."""

import functools
import inspect
from typing import Any

from ._behavior import behavior
from ._dtypes import BY_NAME
from ._generated import functions
from ._random import Initializer
from ._registry import export
from ._shapes import TensorShape
from ._variables import checked_constraint

_GET_VARIABLE = inspect.signature(functions.tf_compat_v1_get_variable)


@export("compat.v1.disable_v2_behavior")
@functools.wraps(functions.tf_compat_v1_disable_v2_behavior)
def disable_v2_behavior() -> None:
    functions.tf_compat_v1_disable_v2_behavior()
    behavior.v2_shapes = behavior.tensor_equality = False


@export("compat.v1.get_variable")
@functools.wraps(functions.tf_compat_v1_get_variable)
def get_variable(*arguments: Any, **keywords: Any) -> Any:
    given = _GET_VARIABLE.bind(*arguments, **keywords).arguments
    constraint = checked_constraint(given.pop("constraint", None))
    initializer = given.get("initializer")
    if isinstance(initializer, type):
        initializer = given["initializer"] = initializer()
    if callable(initializer) and not isinstance(initializer, Initializer):
        shape = TensorShape(given.pop("shape", None))
        dtype = given.get("dtype") or BY_NAME["float32"]
        given["initializer"] = initializer(shape.as_list(), dtype=dtype) if shape else initializer()
    variable = functions.tf_compat_v1_get_variable(**given)
    variable._constraint = variable._constraint or constraint
    return variable
