"""Python objects that stand for objects of the core, and the lifetime of their handles."""

from typing import Any, ClassVar
from weakref import WeakValueDictionary

from .cells import EAGER_TENSOR

# An object's cell starts with its tag and its identity.
IDENTITY_BYTES = 8

# The cells of objects that Python has dropped. The next call frees them, which saves a call each.
dropped: list[bytes] = []

CLASSES: dict[int, type["Object"]] = {}

# Eager tensors are left out: they are many, and only a call that was given one returns it again.
_living: WeakValueDictionary[bytes, "Object"] = WeakValueDictionary()


class Encoded:
    """A value that keeps its own cells ready."""

    _cell: bytes


class Object(Encoded):
    """Owns one handle. A subclass that names a `tag` is what replies with that tag become."""

    _cell = b""
    _dropped: ClassVar[list[bytes]] = dropped

    def __init_subclass__(cls, tag: int | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if tag is not None:
            CLASSES[tag] = cls

    def __del__(self) -> None:
        self._dropped.append(self._cell)

    def __copy__(self) -> "Object":
        """A second owner of the handle would free it under the first."""
        return self


def own(owner: Object, cell: bytes) -> None:
    owner._cell = cell
    _living[cell[:IDENTITY_BYTES]] = owner


def object_for(cell: bytes) -> Object:
    """The object that already stands for this one, or a new one."""
    tag = cell[0]
    if tag == EAGER_TENSOR:
        tensor = object.__new__(CLASSES[tag])
        tensor._cell = cell
        return tensor
    known = _living.get(cell[:IDENTITY_BYTES])
    if known is not None:
        dropped.append(cell)
        return known
    made = object.__new__(CLASSES[tag])
    own(made, cell)
    return made


def forget_objects() -> None:
    _living.clear()
