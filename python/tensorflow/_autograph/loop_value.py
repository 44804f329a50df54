"""One place that a loop assigns to, and the tensors that carry it from step to step."""

from collections.abc import Iterator
from typing import Any

from .. import _nest
from .._tracing.tensor_spec import CompositeSpec, Spec, carried_spec
from .._tracing.traces import as_carried, is_tensor
from .._wire import is_composite
from .branches import zeros_for
from .places import UNSET, Place, Unusable, is_missing, label, usable


class LoopValue:
    def __init__(self, place: Place, is_read_after: bool) -> None:
        self.place = place
        # The value before the loop. While there are specs, it is a structure with a leaf for each.
        self.before = place.get()
        self.specs: list[Spec] = []
        # It has no value before the loop, yet one is wanted after it.
        self.starts_inside = self.before is None or (self.before is UNSET and is_read_after)
        if self.before is not None and not is_missing(self.before):
            self.carry(self.before)

    def carry(self, value: Any) -> None:
        try:
            self.before = _nest.map_structure(as_carried, value)
            self.specs = [carried_spec(leaf) for leaf in _nest.flatten(self.before)]
        except (TypeError, ValueError) as error:
            self.before = Unusable(error)

    def first(self) -> list[Any]:
        if not self.specs:
            return []
        if not self.starts_inside:
            return _nest.flatten(self.before)
        return [zeros_for(spec.example if isinstance(spec, CompositeSpec) else spec) for spec in self.specs]

    def current(self) -> list[Any]:
        return [as_carried(leaf) for leaf in _nest.flatten(self.place.get())] if self.specs else []

    def load(self, tensors: Iterator[Any]) -> None:
        own = [next(tensors) for _ in self.specs]
        self.place.set(_nest.pack_sequence_as(self.before, own) if own else self.before)

    def revise(self) -> bool:
        """Looks at the value after one step, and says whether that changed what the loop carries."""
        after = self.place.get()
        if self.specs:
            try:
                self.check_stable(usable(after))
            except (TypeError, ValueError) as error:
                self.before, self.specs, self.starts_inside = Unusable(error), [], False
                return True
        elif self.starts_inside and all(
            is_tensor(x) or is_composite(x) or isinstance(x, int | float) for x in _nest.flatten(after)
        ):
            self.carry(after)
            return bool(self.specs)
        elif _nest.is_nested(self.before) and _nest.flatten(after):
            self.before = Unusable(self.changed_structure())
            return True
        return False

    def changed_structure(self) -> TypeError:
        return TypeError(f"{label(self.place)} does not have the same nested structure after one iteration.")

    def check_stable(self, after: Any) -> None:
        if after is UNSET or _nest.layout(self.before, False, True) != _nest.layout(after, False, True):
            raise self.changed_structure()
        name = label(self.place)
        for spec, new in zip(self.specs, self.current(), strict=True):
            if isinstance(spec, CompositeSpec):
                if spec.accepts(new):
                    continue
                raise ValueError(
                    f"{name} is {spec} before the loop, but {carried_spec(new)} after one iteration. Use "
                    "tf.autograph.experimental.set_loop_options to set shape invariants."
                )
            if spec.dtype is not new.dtype:
                raise TypeError(
                    f"{name} has dtype {spec.dtype.name} before the loop, but dtype {new.dtype.name} "
                    "after one iteration"
                )
            if not new.shape.is_subtype_of(spec.shape):
                raise ValueError(
                    f"{name} has shape {spec.shape} before the loop, but shape {new.shape} after one "
                    "iteration. Use tf.autograph.experimental.set_loop_options to set shape invariants."
                )
