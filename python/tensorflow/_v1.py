"""The parts of `tf.compat.v1` that involve Python's callables or Python's habits."""

from typing import Any

from ._behavior import behavior
from ._dtypes import BY_NAME
from ._errors import NotInTensorpadError
from ._missing import missing_argument
from ._naming import printed_in
from ._random import Initializer
from ._registry import DEFINITIONS, around, define, export
from ._shapes import TensorShape
from ._variables import Variable
from ._wire import call


@around("compat.v1.disable_v2_behavior")
def _disable_v2_behavior(generated: Any, given: dict[str, Any]) -> None:
    generated()
    behavior.v2_shapes = behavior.tensor_equality = False


@export("compat.v1.enable_eager_execution")
def enable_eager_execution() -> None:
    """Execution is eager from the start, and cannot become so again."""
    if not call("core.executing_eagerly_outside_functions"):
        raise NotInTensorpadError(
            "Returning to eager execution is not in Tensorpad. Leave TensorFlow 1 mode, or restart."
        )


class _AnyVariable(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Variable)


@export("compat.v1.Variable")
@printed_in("ops.variable_v1")
class VariableV1(metaclass=_AnyVariable):
    """Makes a `tf.Variable` from TensorFlow 1's arguments."""

    def __new__(
        cls,
        initial_value: Any = None,
        trainable: bool | None = None,
        collections: Any = None,
        *later: Any,
        use_resource: bool | None = None,
        **named: Any,
    ) -> Any:
        if collections is not None:
            raise missing_argument("collections", "tf.compat.v1.Variable")
        is_reference = _is_reference(use_resource)
        variable = Variable(initial_value, trainable, *later, **named)
        variable._prints_as_reference = is_reference
        return variable


def _is_reference(use_resource: bool | None) -> bool:
    return not (behavior.v2_shapes if use_resource is None else use_resource)


@around("compat.v1.get_variable")
def _get_variable(generated: Any, given: dict[str, Any]) -> Any:
    is_reference = _is_reference(given.get("use_resource"))
    initializer = given.get("initializer")
    if isinstance(initializer, type):
        initializer = given["initializer"] = initializer()
    if callable(initializer) and not isinstance(initializer, Initializer):
        shape = TensorShape(given.pop("shape", None))
        dtype = given.get("dtype") or BY_NAME["float32"]
        given["initializer"] = initializer(shape.as_list(), dtype=dtype) if shape else initializer()
    variable = generated(**given)
    variable._prints_as_reference = is_reference
    return variable


# Older names for what we have, which TensorFlow keeps as functions of their own.
for _old, _new in {
    "compat.v1.all_variables": "compat.v1.global_variables",
    "compat.v1.arg_max": "argmax",
    "compat.v1.arg_min": "argmin",
    "compat.v1.initialize_all_variables": "compat.v1.global_variables_initializer",
    "compat.v1.initialize_variables": "compat.v1.variables_initializer",
    "python.framework.ops.reset_default_graph": "compat.v1.reset_default_graph",
}.items():
    define(_old, DEFINITIONS[_new])
