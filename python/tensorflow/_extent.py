"""Refuses a structure that cannot be walked: one that holds itself, is too deep, or unfolds too far.

`[row] * 10**5` takes little memory however long the row is, so this counts each part once, before any walk.
"""

import functools
from collections import UserString
from collections.abc import Callable, Mapping, Sequence, ValuesView
from typing import Any

from ._errors import op_error

_MOST_LEVELS = 300
_MOST_VALUES = 1 << 24
# Most arguments are short, flat lists, which a plain loop passes soonest.
_FEW = 16

_has_parts: Callable[[type], bool] = functools.lru_cache(
    lambda cls: (
        issubclass(cls, Sequence | Mapping | ValuesView)
        and not issubclass(cls, str | bytes | UserString | memoryview)
    )
)


def check_extent(value: Any) -> None:
    kind = type(value)
    if (kind is list or kind is tuple) and len(value) < _FEW:
        for part in value:
            if _has_parts(type(part)):
                break
        else:
            return
    if _has_parts(kind):
        _count(value, 1, {})


def check_count(count: int) -> int:
    if count > _MOST_VALUES:
        raise op_error(
            "ResourceExhaustedError",
            f"An argument holds more than {_MOST_VALUES:,} of Python's values. Put numbers in a NumPy array.",
        )
    return count


def _count(value: Any, level: int, counted: dict[int, tuple[int, Any]]) -> int:
    """`counted` keeps each part too, so that no later one can take its id."""
    if level > _MOST_LEVELS:
        raise ValueError(f"This value holds itself, or is nested more than {_MOST_LEVELS} levels deep.")
    total = check_count(len(value))
    if type(value) is range:
        return total
    parts = value if type(value) is list or not isinstance(value, Mapping) else value.values()
    if any(map(_has_parts, set(map(type, parts)))):
        for part in parts:
            if _has_parts(type(part)):
                if id(part) not in counted:
                    counted[id(part)] = _count(part, level + 1, counted), part
                total = check_count(total + counted[id(part)][0])
    return total


def shown(value: Any, form: Callable[[Any], str] = repr) -> str:
    """An argument's text, for a message. Python's own `repr` of a very deep list would end Pyodide."""
    check_extent(value)
    return form(value)
