"""Python objects that stand for objects of the core, and the lifetime of their handles."""

from typing import Any
from weakref import ref

from .cells import EAGER_TENSOR, FOREIGN, TEXT, cell, padded

UNMADE = cell(FOREIGN) + padded(TEXT, b"object") + padded(TEXT, b"<an object whose __init__ has not run>")

# An object's cell starts with its tag and its identity.
IDENTITY_BYTES = 8

# The cells of objects that Python has dropped. The next call frees them, which saves a call each.
dropped: list[bytes] = []

CLASSES: dict[int, type["Object"]] = {}

# Eager tensors are left out: they are many, and only a call that was given one returns it again.
# A WeakValueDictionary would double the time of `assign`, which makes an object at each call.
_living: dict[bytes, ref["Object"]] = {}


class Encoded:
    """A value that keeps its own cells ready."""

    _cell: bytes


class Object(Encoded):
    """Owns one handle."""

    # Until its constructor has run, which a subclass may forget, the core sees an object that it refuses.
    _cell = UNMADE
    _is_composite = False
    # Whether `tf.is_tensor` may hold for it.
    _is_tensor = True
    # Whether a checkpoint must hold something of it.
    _has_state = False

    def __del__(self) -> None:
        handle = self._cell
        if handle is UNMADE:
            return
        dropped.append(handle)
        if handle[0] != EAGER_TENSOR and (known := _living.get(identity := handle[:IDENTITY_BYTES])):
            owner = known()
            if owner is self or owner is None:
                del _living[identity]

    def __copy__(self) -> "Object":
        """A second owner of the handle would free it under the first."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Only a class that can be made anew from its values allows `pickle` and `deepcopy`."""
        raise TypeError(f"cannot pickle {type(self).__name__!r} object")


def own(owner: Object, handle: bytes) -> None:
    owner._cell = handle
    _living[handle[:IDENTITY_BYTES]] = ref(owner)


def object_for(handle: bytes) -> Object:
    """The object that already stands for this one, or a new one."""
    tag = handle[0]
    if tag == EAGER_TENSOR:
        tensor = object.__new__(CLASSES[tag])
        tensor._cell = handle
        return tensor
    known = _living.get(handle[:IDENTITY_BYTES])
    if known is not None and (owner := known()) is not None:
        dropped.append(handle)
        return owner
    made = object.__new__(CLASSES[tag])
    own(made, handle)
    return made


def forget_objects() -> None:
    _living.clear()
