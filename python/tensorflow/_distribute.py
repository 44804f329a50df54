"""The default strategy of `tf.distribute`, which has one replica. Keras runs every step through it."""

import contextlib
import enum
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from . import _nest
from ._missing import missing_name
from ._naming import printed_in
from ._registry import define, export
from ._wire import call


@export("distribute.ReduceOp")
class ReduceOp(enum.Enum):
    """How the values of replicas are combined."""

    SUM = "SUM"
    MEAN = "MEAN"


class _Extended:
    def colocate_vars_with(self, colocate_with_variable: Any) -> contextlib.nullcontext[None]:
        return contextlib.nullcontext()

    def update(self, var: Any, fn: Any, args: Any = (), kwargs: Any = None, group: bool = True) -> Any:
        result = fn(var, *args, **(kwargs or {}))
        return result if group else _nest.map_structure(lambda value: (value,), result)


@printed_in("distribute.distribute_lib")
class _DefaultDistributionStrategy:
    num_replicas_in_sync = 1
    extended = _Extended()

    @contextlib.contextmanager
    def scope(self) -> Iterator["_DefaultDistributionStrategy"]:
        yield self

    def run(self, fn: Any, args: Any = (), kwargs: Any = None, options: Any = None) -> Any:
        return fn(*args, **(kwargs or {}))

    def reduce(self, reduce_op: Any, value: Any, axis: Any) -> Any:
        name = reduce_op.value if isinstance(reduce_op, ReduceOp) else ReduceOp(reduce_op.upper()).value
        return value if axis is None else call(f"reduce_{name.lower()}", value, axis)

    def experimental_distribute_dataset(self, dataset: Any, options: Any = None) -> Any:
        return dataset

    def experimental_local_results(self, value: Any) -> tuple[Any]:
        return (value,)

    def __deepcopy__(self, memo: object) -> "_DefaultDistributionStrategy":
        return self


@printed_in("distribute.distribute_lib")
class _DefaultReplicaContext:
    num_replicas_in_sync = 1
    replica_id_in_sync_group = 0
    strategy = _DefaultDistributionStrategy()

    def all_reduce(self, reduce_op: Any, value: Any, options: Any = None) -> Any:
        return value

    def merge_call(self, merge_fn: Any, args: Any = (), kwargs: Any = None) -> Any:
        return merge_fn(self.strategy, *args, **(kwargs or {}))


_REPLICA = _DefaultReplicaContext()


@export("distribute.get_strategy")
def get_strategy() -> Any:
    """The default strategy, which runs everything once, on the CPU."""
    return _REPLICA.strategy


@export("distribute.get_replica_context")
def get_replica_context() -> Any:
    """The context of the only replica."""
    return _REPLICA


@export("distribute.has_strategy")
def has_strategy() -> bool:
    """False: there is only the default strategy."""
    return False


@export("distribute.in_cross_replica_context")
def in_cross_replica_context() -> bool:
    """False: there is only one replica."""
    return False


@export("__internal__.distribute.strategy_supports_no_merge_call")
def strategy_supports_no_merge_call() -> bool:
    return True


@export("__internal__.distribute.interim.maybe_merge_call")
def maybe_merge_call(fn: Any, strategy: Any, *args: Any, **kwargs: Any) -> Any:
    return fn(strategy, *args, **kwargs)


def _refusal(name: str) -> Callable[..., NoReturn]:
    def refuse(*arguments: Any, **keywords: Any) -> NoReturn:
        raise missing_name(f"tf.distribute.{name}")

    return refuse


# Keras asks whether a value is of one of these classes.
for _name in [
    "DistributedDataset",
    "DistributedIterator",
    "DistributedValues",
    "MultiWorkerMirroredStrategy",
    "TPUStrategy",
]:
    define(f"distribute.{_name}", type(_name, (), {"__init__": _refusal(_name)}))
