"""How h5py turns Python's values into arrays to store, and an object's attributes."""

from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

import numpy as np

from .datatypes import REFERENCE, encoded, string_dtype
from .structures import Array
from .writer import MOST_ATTRIBUTE_BYTES


def each(change: Callable[[Any], Any], values: Array) -> Array:
    return np.array([change(item) for item in values.flat], values.dtype).reshape(values.shape)


def stored(value: Any, dtype: Any = None) -> Array:
    """A copy, in a dtype that HDF5 has. Python's strings may have any length, unlike NumPy's."""
    values = np.array(value, dtype)
    is_pythons = dtype is None and not isinstance(value, np.ndarray | np.generic)
    if values.dtype.kind == "O" or (is_pythons and values.dtype.kind in "SU"):
        items = np.array(value, object)
        if not all(isinstance(item, str | bytes) for item in items.flat):
            raise TypeError("Object dtype dtype('O') has no native HDF5 equivalent")
        is_text = any(isinstance(item, str) for item in items.flat)
        kind = values.dtype if values.dtype.metadata else string_dtype("utf-8" if is_text else "ascii")
        strings = [item.encode() if isinstance(item, str) else item for item in items.flat]
        return np.array(strings, kind).reshape(items.shape)
    encoded(values.dtype)
    return values


def as_text(name: str | bytes) -> str:
    return name.decode(errors="surrogateescape") if isinstance(name, bytes) else name


class AttributeManager(MutableMapping[str, Any]):
    def __init__(self, attributes: dict[str, Array], check_writable: Callable[[], None]) -> None:
        self._attributes, self._check_writable = attributes, check_writable

    def __getitem__(self, name: str) -> Any:
        if name not in self._attributes:
            raise KeyError(f"Unable to open attribute (can't locate attribute: '{name}')")
        values = self._attributes[name]
        return (each(as_text, values) if values.dtype.kind == "O" else values.copy())[()]

    def __setitem__(self, name: str, value: Any) -> None:
        self._check_writable()
        values = stored(value)
        width = (REFERENCE if values.dtype.kind == "O" else values.dtype).itemsize
        if values.size * width + len(name.encode()) > MOST_ATTRIBUTE_BYTES:
            raise OSError("Unable to create attribute (object header message is too large)")
        self._attributes[name] = values

    def __delitem__(self, name: str) -> None:
        self._check_writable()
        del self._attributes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._attributes))

    def __len__(self) -> int:
        return len(self._attributes)
