"""Reading a dataset's elements, eagerly or in a graph."""

import collections.abc
from collections.abc import Callable
from typing import Any

from .._errors import op_error
from .._naming import printed_in
from .._registry import export
from .._tracing.tensor_spec import TensorSpec
from .._wire import call, stands_for
from . import specs
from .elements import Element, invalid, values
from .functions import open_passes
from .held import Held, HeldSpec, later

_FLAG = TensorSpec([], "bool")


class Cursor:
    """A pass over a source. A graph's loop asks whether there is an element before it takes one."""

    def __init__(self, elements: collections.abc.Iterator[Element]) -> None:
        self._elements = elements
        self._ahead: Element | None = None
        self._streams = call("core.fresh_streams")

    def has_next(self) -> bool:
        if self._ahead is None:
            open_passes.append(self._streams)
            try:
                self._ahead = next(self._elements, None)
            finally:
                open_passes.pop()
        return self._ahead is not None

    def take(self) -> list[Any] | None:
        self.has_next()
        element, self._ahead = self._ahead, None
        return None if element is None else values(element)


def _flag(value: bool) -> list[Any]:
    return [call("constant", value)]


def _present(parts: list[Any] | None, error: Callable[[], Exception]) -> list[Any]:
    if parts is None:
        raise error()
    return parts


@export("OptionalSpec")
@printed_in("data.ops.optional_ops")
class OptionalSpec(HeldSpec):
    """The type of an `Optional`."""


@export("experimental.Optional", "data.experimental.Optional")
@printed_in("data.ops.optional_ops")
@stands_for("Optional")
class Optional(Held):
    """An element, or none."""

    _core_class, _spec_class = "Optional", OptionalSpec

    @staticmethod
    def empty(element_spec: Any) -> "Optional":
        return Optional._of(None, element_spec)

    @staticmethod
    def from_value(value: Any) -> "Optional":
        element = specs.normalized(value)
        return Optional._made(specs.spec_of_element(element), list, specs.components(element))

    def has_value(self, name: str | None = None) -> Any:
        return later(lambda own: _flag(own._content is not None), [self], [_FLAG])[0]

    def get_value(self, name: str | None = None) -> Any:
        def content(own: Optional) -> list[Any]:
            return _present(own._content, lambda: invalid("The given optional does not have a value."))

        return specs.packed(self.element_spec, later(content, [self], specs.components(self.element_spec)))


@export("data.IteratorSpec")
@printed_in("data.ops.iterator_ops")
class IteratorSpec(HeldSpec):
    """The type of an iterator."""


@export("data.Iterator")
@printed_in("data.ops.iterator_ops")
@stands_for("Iterator")
class OwnedIterator(Held):
    """One pass over a dataset."""

    _core_class, _spec_class = "Iterator", IteratorSpec
    _has_state = True

    def __iter__(self) -> "OwnedIterator":
        return self

    def __next__(self) -> Any:
        if not call("executing_eagerly"):
            return self.get_next()
        return specs.packed(self.element_spec, _present(self._content.take(), StopIteration))

    next = __next__

    def get_next(self) -> Any:
        """The next element, or an `OutOfRangeError`."""

        def take(own: OwnedIterator) -> list[Any]:
            return _present(own._content.take(), lambda: op_error("OutOfRangeError", "End of sequence"))

        return specs.packed(self.element_spec, later(take, [self], specs.components(self.element_spec)))

    def get_next_as_optional(self) -> Optional:
        """The next element, or an `Optional` that has no value."""
        return Optional._made(self.element_spec, lambda own: own._content.take(), self)

    def _has_next(self) -> Any:
        return later(lambda own: _flag(own._content.has_next()), [self], [_FLAG])[0]


OptionalSpec.value_type, IteratorSpec.value_type = Optional, OwnedIterator


@export("data.NumpyIterator")
@printed_in("data.ops.dataset_ops")
class NumpyIterator:
    """Gives a dataset's elements as NumPy values."""

    def __init__(self, dataset: Any) -> None:
        self._iterator = iter(dataset)

    def __iter__(self) -> "NumpyIterator":
        return self

    def __next__(self) -> Any:
        return specs.map_leaves(
            lambda leaf: leaf.numpy() if hasattr(leaf, "numpy") else leaf, next(self._iterator)
        )

    next = __next__

    def __repr__(self) -> str:
        return f"NumpyIterator(iterator={self._iterator!r})"
