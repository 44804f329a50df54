"""Classes print under the names that they have in TensorFlow, since tutorials show `type(x)`."""

from collections.abc import Callable
from typing import TypeVar

from ._registry import define

Class = TypeVar("Class", bound=type)


def printed_in(module: str) -> Callable[[Class], Class]:
    """Makes a class a member of this module of `tensorflow.python`."""

    def rename(cls: Class) -> Class:
        cls.__module__ = f"tensorflow.python.{module}"
        define(f"python.{module}.{cls.__name__}", cls)
        return cls

    return rename
