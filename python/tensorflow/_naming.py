"""Classes print under the names that they have in TensorFlow, since tutorials show `type(x)`."""

from collections.abc import Callable
from typing import TypeVar

Class = TypeVar("Class", bound=type)


def printed_in(module: str) -> Callable[[Class], Class]:
    """Makes a class print as a member of this module of `tensorflow.python`."""

    def rename(cls: Class) -> Class:
        cls.__module__ = f"tensorflow.python.{module}"
        return cls

    return rename
