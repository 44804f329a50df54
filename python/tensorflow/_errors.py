"""`tf.errors`, and the exceptions that the core's errors become."""

import builtins
from typing import Any

from ._behavior import behavior
from ._naming import printed_in
from ._registry import define

# In the order of their numbers.
_STATUS_CODES = """OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS
PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL
UNAVAILABLE DATA_LOSS UNAUTHENTICATED"""


class NotInTensorpadError(NotImplementedError):
    """TensorFlow has this, and Tensorpad does not."""


@printed_in("framework.errors_impl")
class OpError(Exception):
    """An op failed while it ran."""

    error_code = 2

    def __init__(self, node_def: object, op: object, message: str, error_code: int | None = None) -> None:
        super().__init__()
        self.node_def = node_def
        self.op = op
        self.message = message
        if error_code is not None:
            self.error_code = error_code

    def __str__(self) -> str:
        return self.message


@printed_in("framework.errors_impl")
class OperatorNotAllowedInGraphError(TypeError):
    """Python asked a symbolic tensor for a value that it has only when the graph runs."""


@printed_in("framework.errors_impl")
class InaccessibleTensorError(ValueError):
    """A trace used a tensor from inside another, which has ended."""


_CLASSES: dict[str, type[Exception]] = {
    cls.__name__: cls
    for cls in (InaccessibleTensorError, NotInTensorpadError, OperatorNotAllowedInGraphError)
}


def _define_errors() -> None:
    define("errors.OpError", OpError)
    define("errors.OperatorNotAllowedInGraphError", OperatorNotAllowedInGraphError)
    for number, code in enumerate(_STATUS_CODES.split()):
        define(f"errors.{code}", number)
        if number > 0:
            name = code.title().replace("_", "") + "Error"
            _CLASSES[name] = type(name, (OpError,), {"error_code": number, "__module__": OpError.__module__})
            define(f"errors.{name}", _CLASSES[name])


def op_error(class_name: str, message: str) -> Exception:
    return _CLASSES[class_name](None, None, message)


def exception_from(fields: dict[str, Any]) -> Exception:
    """Its text is TensorFlow's alone, since programs print it. The page reads the rest from the attribute."""
    fields["message"] = fields.pop("python_message") or fields["message"]
    before, after = fields.pop("frame") or ("", "")
    name, text = fields["class"], behavior.with_own_shapes(before + fields["message"] + after)
    cls = _CLASSES.get(name) or getattr(builtins, name)
    error = op_error(name, text) if issubclass(cls, OpError) else cls(text)
    vars(error)["tensorpad_fields"] = fields
    return error


_define_errors()
