"""Datasets, iterators and optionals are Python's objects. In a graph, a box of the core's stands for one."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from .. import _nest
from .._shapes import TensorShape
from .._tensors import SymbolicTensor
from .._tracing.tensor_spec import OwnSpec, carried_spec, for_core, spec_of
from .._tracing.traces import trace
from .._wire import Object, call, construct
from .._wire.mailbox import lent_function
from . import specs

# The core knows the spec of the elements by its place here.
_ELEMENT_SPECS: list[Any] = []
_NUMBERS: dict[tuple[type, str], int] = {}


def _number(spec: Any) -> int:
    number = _NUMBERS.setdefault((type(spec), repr(spec)), len(_NUMBERS))
    if number == len(_ELEMENT_SPECS):
        _ELEMENT_SPECS.append(spec)
    return number


class Held(Object):
    """Made in Python, it has its content and gets a cell when asked. Made by the core, it is the reverse."""

    _is_tensor = False
    _core_class: ClassVar[str]
    _spec_class: ClassVar[type["HeldSpec"]]

    @classmethod
    def _of(cls, content: Any, element_spec: Any) -> Self:
        held = object.__new__(cls)
        held._content, held._element_spec = content, element_spec
        return held

    @classmethod
    def _made(cls, element_spec: Any, make: Callable[..., Any], *arguments: Any) -> Self:
        """One whose content is `make(*arguments)`, at once or each time that the graph runs."""
        if call("executing_eagerly"):
            return cls._of(make(*arguments), element_spec)
        spec = cls._spec_class(element_spec)
        made = later(lambda *given: [cls._of(make(*given), element_spec)], arguments, [spec])[0]
        made.__class__ = cls
        return made  # type: ignore[no-any-return]

    @functools.cached_property
    def _cell(self) -> bytes:  # type: ignore[override]
        content = self._content
        box = call("core.boxed", lambda: content)
        construct(self, "core.held", self._core_class, box, _number(self._element_spec))
        return self._cell

    @functools.cached_property
    def _content(self) -> Any:
        opened = lent_function(call("core.unboxed", *call("Composite.tensors", self)))
        if opened is None:
            raise TypeError(
                f"This {self._core_class} is part of a graph, and has no elements until that runs."
            )
        return opened()

    @functools.cached_property
    def _element_spec(self) -> Any:
        return _ELEMENT_SPECS[call("core.element_number", self)]

    @property
    def element_spec(self) -> Any:
        """The dtype and shape of each part of an element."""
        return self._element_spec

    @property
    def _type_spec(self) -> "HeldSpec":
        return self._spec_class(self._element_spec)

    def __del__(self) -> None:
        if "_cell" in self.__dict__:
            super().__del__()


class HeldSpec(OwnSpec):
    value_type: ClassVar[type[Held]]

    def __init__(self, element_spec: Any) -> None:
        super().__init__([])
        self.element_spec = element_spec

    @classmethod
    def from_value(cls, value: Held) -> Self:
        return cls(value.element_spec)

    def _example(self) -> Held:
        return self.value_type._of(None, self.element_spec)

    def _serialize(self) -> tuple[Any, ...]:
        return self.shape, self.element_spec

    def most_specific_common_supertype(self, others: Any) -> Any:
        spec = functools.reduce(specs.common, [other.element_spec for other in others], self.element_spec)
        return None if spec is None else type(self)(spec)

    def __repr__(self) -> str:
        shape = f", {TensorShape([])!r}" if self.value_type._core_class == "Dataset" else ","
        return f"{type(self).__name__}({self.element_spec!r}{shape})"


def _is_symbolic(leaf: Any) -> bool:
    if isinstance(leaf, Held) and "_content" in vars(leaf):
        return False
    return any(isinstance(part, SymbolicTensor) for part in _nest.flatten(leaf, expand_composites=True))


def later(function: Callable[..., list[Any]], arguments: Sequence[Any], results: list[Any]) -> list[Any]:
    """`function(*arguments)`, whose results have these specs: at once, or each time that the graph runs."""
    if call("executing_eagerly"):
        return function(*arguments)
    leaves = _nest.flatten(arguments)
    symbolic = {index: leaf for index, leaf in enumerate(leaves) if _is_symbolic(leaf)}
    # The op must hold nothing of its own graph, or neither would ever be freed.
    examples = {index: getattr(carried_spec(it), "example", None) for index, it in symbolic.items()}
    template = _nest.pack_sequence_as(arguments, [examples.get(index, it) for index, it in enumerate(leaves)])

    def run(*tensors: Any) -> list[Any]:
        values = _nest.pack_sequence_as(list(examples.values()), tensors, expand_composites=True)
        given = dict(zip(examples, values, strict=True))
        filled = [given.get(index, leaf) for index, leaf in enumerate(_nest.flatten(template))]
        return _nest.flatten(function(*_nest.pack_sequence_as(template, filled)), expand_composites=True)

    stand_ins = trace(lambda *_: None, list(map(specs.traceable, results))).inputs
    wanted = [for_core(spec_of(part)) for part in _nest.flatten(stand_ins, expand_composites=True)]
    outputs = call(
        "core.deferred", run, _nest.flatten(list(symbolic.values()), expand_composites=True), wanted
    )
    return list(_nest.pack_sequence_as(stand_ins, outputs, expand_composites=True))
