"""Says why a gradient is None, as far as the used tape and the tensors tell for certain."""

import contextlib
import sys
from typing import Any

from tensorflow import _nest
from tensorflow._gradients import GradientTape
from tensorflow._tensors import Tensor
from tensorflow._variables import ResourceVariable, Variable

_MOST_NOTES = 3
# A training loop may get None in every step, and must not be slowed by its notes.
_MOST_CALLS = 20

_NOT_TRAINABLE = (
    "it is not trainable, so the tape did not watch it. Make it trainable, or call `watch` on the tape "
    "before it is used."
)
_VARIABLE_NOT_WATCHED = (
    "the tape did not watch it. A tape watches a trainable variable once it is read inside the tape's `with` "
    "block, unless the tape has `watch_accessed_variables=False`."
)
_TENSOR_NOT_WATCHED = (
    "it is a tensor, not a variable, and the tape did not watch it. Make it a `tf.Variable`, or call `watch` "
    "on the tape before it is used."
)
_TENSOR_NOT_GIVEN = (
    "the tape has no path from it to the target that a gradient can follow. It is a tensor, and `watch` was "
    "not called on it, so the tape knows it only if it was computed from a watched variable inside the "
    "`with` block."
)
_NO_PATH = (
    "the tape has no path from it to the target that a gradient can follow. Check that {}the target is "
    "computed from it inside the tape's `with` block, and that no step between them uses NumPy, integers, "
    "`assign` or an op without a gradient."
)


class MissingGradients:
    """Collects the notes of one cell."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._room = _MOST_NOTES
        self._calls = 0

    def __call__(self, tape: GradientTape, target: Any, sources: Any, gradients: Any) -> None:
        self._calls += 1
        if self._calls > _MOST_CALLS:
            return
        # A note looks into the user's objects, and nothing that they raise may fail the call.
        with contextlib.suppress(Exception):
            pairs = list(zip(_nest.flatten(sources), _nest.flatten(gradients), strict=True))
            for place, (source, gradient) in enumerate(pairs, 1):
                if gradient is None and self._room:
                    name = _name_of(source) or (f"source {place}" if pairs[1:] else "the source")
                    self._add(f"The gradient for {name} is `None`: {_cause(tape, target, source)}")

    def _add(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)
            self._room -= 1


def _name_of(source: Any) -> str | None:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__") != "__main__":
        frame = frame.f_back
    names = [*frame.f_locals.items(), *frame.f_globals.items()]
    return next((f"`{name}`" for name, value in names if value is source and name != "_"), None)


def _has_no_gradient(value: Any) -> bool:
    if not isinstance(value, Tensor | Variable):
        return False
    dtype = value.dtype
    return bool(dtype.is_integer or dtype.is_bool or dtype.name == "string")


def _cause(tape: GradientTape, target: Any, source: Any) -> str:
    if _has_no_gradient(source):
        return f"it is {source.dtype.name}, and only floats and complex numbers have gradients."
    targets = _nest.flatten(target)
    if targets and all(map(_has_no_gradient, targets)):
        return f"the target is {targets[0].dtype.name}, and only floats and complex numbers have gradients."
    variables = tape.watched_variables()
    is_watched = any(source is each for each in variables)
    if not is_watched and not tape._watches_tensors:
        if type(source) is ResourceVariable:
            return _VARIABLE_NOT_WATCHED if source.trainable else _NOT_TRAINABLE
        if isinstance(source, Tensor):
            return _TENSOR_NOT_GIVEN if variables else _TENSOR_NOT_WATCHED
    return _NO_PATH.format("" if is_watched else "the tape watches it, that ")
