"""The places that a block assigns to, whose values a branch or a loop of the graph must carry."""

import types
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from .names import RETURN_VALUE

UNSET = object()
RETURNED = "the return value"


@dataclass
class Unusable:
    """What a name holds when the graph cannot carry it. Most such names are never read again, so the
    error waits for a read."""

    error: Exception


def usable(value: Any) -> Any:
    if isinstance(value, Unusable):
        raise value.error
    return value


def is_missing(value: Any) -> bool:
    return value is UNSET or isinstance(value, Unusable)


class Place(Protocol):
    name: str

    def get(self) -> Any: ...
    def set(self, value: Any) -> None: ...


def label(place: Place) -> str:
    return RETURNED if place.name == RETURN_VALUE else repr(place.name)


class Local:
    def __init__(self, name: str, reader: Callable[[], Any]) -> None:
        self.name = name
        assert reader.__closure__ is not None
        self.cell: types.CellType = reader.__closure__[0]

    def get(self) -> Any:
        try:
            return self.cell.cell_contents
        except ValueError:
            return UNSET

    def set(self, value: Any) -> None:
        self.cell.cell_contents = value
        if value is UNSET:
            del self.cell.cell_contents


@dataclass
class Attribute:
    name: str
    owner: Any
    attribute: str

    def get(self) -> Any:
        return getattr(self.owner, self.attribute, UNSET)

    def set(self, value: Any) -> None:
        if usable(value) is not UNSET:
            setattr(self.owner, self.attribute, value)
        elif hasattr(self.owner, self.attribute):
            delattr(self.owner, self.attribute)


@dataclass
class Item:
    name: str
    owner: Any
    key: Any

    def get(self) -> Any:
        try:
            return self.owner[self.key]
        except LookupError:
            return UNSET

    def set(self, value: Any) -> None:
        if usable(value) is not UNSET:
            self.owner[self.key] = value
        elif self.get() is not UNSET:
            del self.owner[self.key]


def read(places: list[Place]) -> list[Any]:
    return [place.get() for place in places]


def write(places: list[Place], values: list[Any]) -> None:
    for place, value in zip(places, values, strict=True):
        place.set(value)
