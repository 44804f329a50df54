"""What a stand-in says of the names that it lacks."""

from collections.abc import Callable
from typing import NoReturn


def refuse_others(module: str) -> Callable[[str], NoReturn]:
    """The `__getattr__` of the stand-in for this module."""

    def refuse(name: str) -> NoReturn:
        raise AttributeError(f"`{module}.{name}` is not in Tensorpad, which has only a part of {module}.")

    return refuse
