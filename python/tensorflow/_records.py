"""TensorFlow's enums, and the named tuples that some functions return."""

import collections
import enum
import functools
import json
from typing import Any

from ._registry import define, export
from ._wire import cells
from ._wire.decode import MAKERS


@export("VariableSynchronization")
class VariableSynchronization(enum.Enum):
    """When the copies of a distributed variable are brought into step."""

    AUTO = 0
    NONE = 1
    ON_WRITE = 2
    ON_READ = 3


@export("VariableAggregation")
class VariableAggregationV2(enum.Enum):
    """How the copies of a distributed variable are combined."""

    NONE = 0
    SUM = 1
    MEAN = 2
    ONLY_FIRST_REPLICA = 3


@export("UnconnectedGradients")
class UnconnectedGradients(enum.Enum):
    """What a gradient is when the target does not depend on the source."""

    NONE = "none"
    ZERO = "zero"


class _ReuseMode(enum.Enum):
    AUTO_REUSE = 1


VariableAggregation = VariableAggregationV2

_ENUMS: dict[str, type[enum.Enum]] = {
    "VariableSynchronization": VariableSynchronization,
    "VariableAggregation": VariableAggregation,
    "UnconnectedGradients": UnconnectedGradients,
}


@functools.cache
def _named_tuple(name: str, fields: tuple[str, ...]) -> Any:
    cls: Any = collections.namedtuple(name, fields)
    if name == "VariableDef":
        cls.__repr__ = _as_protobuf_text
    return cls


def _as_protobuf_text(message: Any) -> str:
    """Fields that hold their default are left out, as protobuf leaves them."""
    return "".join(f"{name}: {json.dumps(value)}\n" for name, value in message._asdict().items() if value)


def record(name: str, fields: dict[str, Any]) -> Any:
    if name in _ENUMS:
        return _ENUMS[name](fields["value"])
    return _named_tuple(name, tuple(fields))(**fields)


define("compat.v1.AUTO_REUSE", _ReuseMode.AUTO_REUSE)
MAKERS[cells.RECORD] = record
