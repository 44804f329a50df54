"""What every dataset is, and the ways to read one."""

import functools
import re
from collections.abc import Callable
from typing import Any

from .. import _nest
from .._autograph.conversion import converted
from .._missing import missing_members
from .._naming import printed_in
from .._registry import define, export
from .._tracing.tensor_spec import TensorSpec
from .._wire import call
from . import functions, specs
from .elements import INFINITE, UNKNOWN, Source, invalid
from .held import Held, HeldSpec, later
from .iterator import Cursor, NumpyIterator, OwnedIterator
from .options import Options

AUTOTUNE = -1

for _name, _value in (
    ("AUTOTUNE", AUTOTUNE),
    ("INFINITE_CARDINALITY", INFINITE),
    ("UNKNOWN_CARDINALITY", UNKNOWN),
):
    define(f"data.{_name}", _value)
    define(f"data.experimental.{_name}", _value)


@export("data.DatasetSpec")
@printed_in("data.ops.dataset_ops")
class DatasetSpec(HeldSpec):
    """The type of a dataset."""

    def __init__(self, element_spec: Any, dataset_shape: Any = ()) -> None:
        super().__init__(element_spec)


class Readable(Held):
    _core_class, _spec_class = "Dataset", DatasetSpec
    _options: Options | None = None

    def __iter__(self) -> OwnedIterator:
        if not call("executing_eagerly") and not call("compat.v1.get_default_graph").building_function:
            raise RuntimeError(
                "`tf.data.Dataset` only supports Python-style iteration in eager mode or within tf.function."
            )
        return OwnedIterator._made(self.element_spec, lambda own: Cursor(own._content.open()), self)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        if not call("executing_eagerly"):
            raise TypeError(
                "`tf.data.Dataset` only supports `len` in eager mode. Use `tf.data.Dataset.cardinality()` "
                "instead."
            )
        if (count := self._content.cardinality) < 0:
            raise TypeError(
                "The dataset is infinite." if count == INFINITE else "The dataset length is unknown."
            )
        return int(count)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} element_spec={self.element_spec!r}>"

    __getattr__ = missing_members("Dataset")

    def options(self) -> Options:
        """What `with_options` last set."""
        return self._options or Options()

    def cardinality(self) -> Any:
        """The number of elements, `INFINITE_CARDINALITY` or `UNKNOWN_CARDINALITY`."""
        count = TensorSpec([], "int64")
        return later(lambda own: [call("constant", own._content.cardinality, "int64")], [self], [count])[0]

    def as_numpy_iterator(self) -> NumpyIterator:
        """An iterator that gives NumPy values."""
        if not call("executing_eagerly"):
            raise RuntimeError("`tf.data.Dataset.as_numpy_iterator()` is only supported in eager mode.")
        for spec in specs.components(self.element_spec):
            if specs.kind_of(spec) == "Dataset":
                raise TypeError(
                    "`tf.data.Dataset.as_numpy_iterator()` is not supported for datasets that produce "
                    f"values of type {spec.value_type}"
                )
        return NumpyIterator(self)

    def get_single_element(self, name: str | None = None) -> Any:
        """The element of a dataset that has exactly one."""

        def only(own: Readable) -> list[Any]:
            cursor = Cursor(own._content.open())
            if (first := cursor.take()) is None:
                raise invalid("Dataset was empty.")
            if cursor.has_next():
                raise invalid("Dataset had more than one element.")
            return first

        return specs.packed(self.element_spec, later(only, [self], specs.components(self.element_spec)))

    def reduce(self, initial_state: Any, reduce_func: Any, name: str | None = None) -> Any:
        """Replaces the state with `reduce_func(state, element)` for each element, and gives the last."""
        state = specs.normalized(initial_state)
        step = converted(reduce_func)

        def paired(*given: Any) -> tuple[Any, None]:
            result = step(*given)
            return tuple(result) if isinstance(result, list) else result, None

        function, spec, _ = functions.with_state(
            paired, specs.spec_of_element(state), self.element_spec, "reduce()"
        )
        arguments = [self, function, specs.components(state)]
        return specs.packed(spec, later(_reduced, arguments, specs.components(spec)))


def _reduced(source: Readable, function: functions.ElementFunction, state: list[Any]) -> list[Any]:
    for parts in iter(Cursor(source._content.open()).take, None):
        state = function([*state, *parts])
    return state


def require_dataset(value: Any, name: str) -> Any:
    if not isinstance(value, Readable):
        raise TypeError(f"`{name}` must be a `tf.data.Dataset`, but got {type(value)}.")
    return value


@functools.cache
def _kind(name: str) -> type[Held]:
    """The class that TensorFlow prints for a dataset that was made in this way."""
    module = re.sub(r"(?<=.)(?=[A-Z])", "_", name.removeprefix("Parallel")).lower()
    printed = f"{'' if name == 'Cache' else '_'}{name}Dataset"
    return type(printed, (DatasetSpec.value_type,), {"__module__": f"tensorflow.python.data.ops.{module}_op"})


def dataset(kind: str, element_spec: Any, stage: Callable[..., Source], *arguments: Any) -> Any:
    """The dataset whose source is `stage(*arguments)`, where a dataset stands for its source."""

    def source(*given: Any) -> Source:
        return stage(*_nest.map_structure(lambda it: it._content if isinstance(it, Readable) else it, given))

    return _kind(kind)._made(element_spec, source, *arguments)


def over(source: Source, element_spec: Any) -> Any:
    """A dataset that is itself a part of an element."""
    return _kind("Variant")._of(source, element_spec)
