"""Tapes and sparse gradients."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar

from . import _nest
from ._generated import members
from ._naming import printed_in
from ._registry import export
from ._variables import Variable
from ._wire import call, stands_for


@export("GradientTape")
@printed_in("eager.backprop")
@stands_for("GradientTape")
class GradientTape(members.GradientTapeMembers):
    """Records operations, to differentiate them afterwards."""

    # The notebook explains a None. It is told the tape, the target, the sources and their gradients.
    _on_none: ClassVar[Callable[..., None] | None] = None
    # The notebook draws a backward pass. It is told the tape, the target and the sources, and gives a block.
    _around_gradient: ClassVar[Callable[..., AbstractContextManager[None]] | None] = None
    _watches_tensors = False

    def __enter__(self) -> "GradientTape":
        call("GradientTape.enter", self)
        return self

    def __exit__(self, *exception: object) -> None:
        call("GradientTape.exit", self)

    def watch(self, tensor: Any) -> None:
        """Records what comes of a tensor."""
        self._watches_tensors = self._watches_tensors or not isinstance(tensor, Variable)
        super().watch(tensor)

    def gradient(
        self, target: Any, sources: Any, output_gradients: Any = None, unconnected_gradients: Any = "none"
    ) -> Any:
        """The gradient of the target with respect to each source, in the structure of the sources."""
        plain = map(_nest.plain, (target, sources, output_gradients))
        around = GradientTape._around_gradient
        with around(self, target, sources) if around else nullcontext():
            reply = call("GradientTape.gradient", self, *plain, unconnected_gradients)
        gradients = _nest.restore(sources, reply)
        if GradientTape._on_none and _holds_none(reply):
            GradientTape._on_none(self, target, sources, gradients)
        return gradients


def _holds_none(reply: Any) -> bool:
    if type(reply) is dict:
        return any(map(_holds_none, reply.values()))
    return any(map(_holds_none, reply)) if type(reply) in (list, tuple) else reply is None


@export("IndexedSlices")
@printed_in("framework.indexed_slices")
@stands_for("IndexedSlices")
class IndexedSlices(members.IndexedSlicesMembers):
    """Some rows of a larger tensor whose other rows are zero: the gradient of a `gather`."""

    def __neg__(self) -> Any:
        return call("IndexedSlices", -self.values, self.indices, self.dense_shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return IndexedSlices, (self.values, self.indices, self.dense_shape)

    def __str__(self) -> str:
        return str(call("core.str", self))
