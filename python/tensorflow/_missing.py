"""The errors for what TensorFlow has and Tensorpad lacks."""

from collections.abc import Callable
from typing import Any

from . import _catalog
from ._errors import NotInTensorpadError

_ADVICE = "To use it, save the program as .py or .ipynb and run that with TensorFlow itself."
_INSTEAD = {
    "tf.saved_model": 'Here, `model.save("model.keras")` or a `tf.train.Checkpoint` keeps a model.',
    "tf.summary": "Here, `fit` draws the loss as it goes, and matplotlib plots `history.history`.",
    "tf.distribute.": "Here, everything runs on one CPU: use `tf.distribute.get_strategy()`, or no strategy.",
}


class NameNotInTensorpadError(NotInTensorpadError, AttributeError):
    """An AttributeError too, so that `hasattr` and `getattr` with a default work."""


def missing_name(name: str) -> NameNotInTensorpadError:
    instead = next((f"{text} " for start, text in _INSTEAD.items() if name.startswith(start)), "")
    return NameNotInTensorpadError(
        f"`{name}` is part of TensorFlow, but is not in Tensorpad. {instead}{_ADVICE}"
    )


def missing_argument(name: str, function: str) -> NotInTensorpadError:
    return NotInTensorpadError(
        f"The argument `{name}` of {function} is not in Tensorpad. Leave it out here. {_ADVICE}"
    )


def missing_members(class_name: str) -> Callable[[Any, str], Any]:
    """The `__getattr__` of a class that has fewer members here than in TensorFlow."""

    def look_up(owner: Any, name: str) -> Any:
        if not hasattr(type(owner), name) and _catalog.has_member(class_name, name):
            raise missing_name(f"{class_name}.{name}")
        # Either Python's usual error, or the one that a property raised and `__getattr__` would hide.
        return object.__getattribute__(owner, name)

    return look_up
