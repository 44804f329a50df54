"""The core's classes, and the Python classes that stand for them."""

from collections.abc import Callable
from typing import Any, TypeVar

from .calls import call
from .objects import CLASSES, Object

Class = TypeVar("Class", bound=type[Object])

CORE_CLASSES: dict[str, dict[str, Any]] = {described["name"]: described for described in call("core.classes")}


def stands_for(name: str) -> Callable[[Class], Class]:
    """Has the core's objects of this class become instances of the decorated one."""

    def register(cls: Class) -> Class:
        CLASSES[CORE_CLASSES[name]["tag"]] = cls
        cls._is_composite = CORE_CLASSES[name]["role"] == "composite"
        return cls

    return register


def is_composite(value: Any) -> bool:
    """Whether this is made of tensors, which the core can take out and put back."""
    return isinstance(value, Object) and value._is_composite
