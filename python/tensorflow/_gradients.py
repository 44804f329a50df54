"""Tapes and sparse gradients."""

from typing import Any

from . import _nest
from ._generated import members
from ._naming import printed_in
from ._registry import export
from ._wire import call, stands_for


@export("GradientTape")
@printed_in("eager.backprop")
@stands_for("GradientTape")
class GradientTape(members.GradientTapeMembers):
    """Records operations, to differentiate them afterwards."""

    def __enter__(self) -> "GradientTape":
        call("GradientTape.enter", self)
        return self

    def __exit__(self, *exception: object) -> None:
        call("GradientTape.exit", self)

    def gradient(
        self, target: Any, sources: Any, output_gradients: Any = None, unconnected_gradients: Any = "none"
    ) -> Any:
        """The gradient of the target with respect to each source, in the structure of the sources."""
        plain = map(_nest.plain, (target, sources, output_gradients))
        return _nest.restore(sources, call("GradientTape.gradient", self, *plain, unconnected_gradients))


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
