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


class _Aggregation(enum.Enum):
    """TensorFlow has one such enum for each version, and their members are equal."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Aggregation) and self.value == other.value

    def __hash__(self) -> int:
        return hash(self.value)


_WAYS = ["NONE", "SUM", "MEAN", "ONLY_FIRST_REPLICA"]
VariableAggregation: Any = _Aggregation("VariableAggregation", _WAYS, start=0)  # type: ignore[call-arg]
VariableAggregationV2: Any = _Aggregation("VariableAggregationV2", _WAYS, start=0)  # type: ignore[call-arg]


@export("UnconnectedGradients")
class UnconnectedGradients(enum.Enum):
    """What a gradient is when the target does not depend on the source."""

    NONE = "none"
    ZERO = "zero"


class _ReuseMode(enum.Enum):
    AUTO_REUSE = 1


AUTO_REUSE = _ReuseMode.AUTO_REUSE


@functools.cache
def named_tuple(name: str, fields: tuple[str, ...]) -> Any:
    make: Any = collections.namedtuple
    cls = make(name, fields)
    if name == "VariableDef":
        cls.__repr__ = _as_protobuf_text
    return cls


def _as_protobuf_text(message: Any) -> str:
    """Fields that hold their default are left out, as protobuf leaves them."""
    return "".join(f"{name}: {json.dumps(value)}\n" for name, value in message._asdict().items() if value)


# The records that have a class of their own.
RECORDS: dict[str, Any] = {}


def record(name: str, fields: dict[str, Any]) -> Any:
    return (RECORDS.get(name) or named_tuple(name, tuple(fields)))(**fields)


define("VariableAggregation", VariableAggregationV2)
define("compat.v1.VariableAggregation", VariableAggregation)
define("compat.v1.AUTO_REUSE", AUTO_REUSE)
MAKERS[cells.RECORD] = record
