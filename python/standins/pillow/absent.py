"""The error for what Pillow has and this stand-in lacks."""

from collections.abc import Callable
from typing import NoReturn


class NotInStandIn(NotImplementedError, AttributeError):
    """An AttributeError too, so that `hasattr` works."""


def absent(what: str, advice: str = "Use `tf.image` or NumPy.") -> NotInStandIn:
    return NotInStandIn(f"Tensorpad has only a small stand-in for Pillow, which lacks {what}. {advice}")


def absent_members(owner: str) -> Callable[[str], NoReturn]:
    """A module's `__getattr__`."""

    def refuse(name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else absent(f"`{owner}.{name}`")

    return refuse
