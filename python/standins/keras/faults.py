"""Gives Keras's errors the fields from which the page draws a fault. Their class and text stay Keras's.

Keras takes its own frames out of a traceback. Until then, they hold the shapes that were at fault.
"""

import contextlib
import itertools
import re
import sys
import traceback
from collections.abc import Callable
from types import FrameType, TracebackType
from typing import Any

from interpreter import reports
from keras.src.utils import traceback_utils

Fields = dict[str, Any]
Shape = list[int | None]

#: Codes for bold type, the list of a layer's arguments, and every value of an input that had the wrong shape.
_CLUTTER = re.compile(
    r"\x1b\[[01]m|\n\nArguments received by .*|(?<=Invalid input shape for input ).*?(?=with name ')",
    re.DOTALL,
)
_GIVEN_DATA = {f"Trainer.{method}" for method in ("fit", "evaluate", "predict")}
_BATCH = "Axis 0 counts the examples of a batch, so a single example needs it too, as in `x[None]`."
_ONE_HOT = "This loss takes one-hot labels. For class numbers, use `sparse_categorical_crossentropy`."
_NUMBERS = "This loss takes class numbers. For one-hot labels, use `categorical_crossentropy`."
_ONE_EACH = (
    "This loss takes one label for each output, so the last layer needs as many units as a row has labels."
)


def _sizes(shape: Any) -> Shape:
    return [None if size is None else int(size) for size in shape]


def _clash(left: Any, right: Any, labels: list[str], hint: str | None, ignored: int | None = None) -> Fields:
    """No fields if the shapes agree, for then the error has another cause."""
    left, right = _sizes(left), _sizes(right)
    fault: Fields = {"kind": "rank", "left": left, "right": right}
    if len(left) == len(right):
        pairs = enumerate(zip(left, right, strict=True))
        axes = [axis for axis, pair in pairs if None not in pair and pair[0] != pair[1] and axis != ignored]
        if not axes:
            return {}
        fault.update(kind="dimension", left_axis=axes[0], right_axis=axes[0])
    return {"fault": fault, "labels": labels, "hint": hint}


def _input_check(spec: Any, shape: Any, layer_name: str, **_: Any) -> Fields:
    least = spec.ndim or spec.min_ndim or 0
    most = spec.ndim or spec.max_ndim
    labels = [f"{layer_name} expects", "given"]
    if spec.shape is not None:
        return _clash(spec.shape, shape, labels, _BATCH if len(shape) < least else None)
    if len(shape) < least or (most is not None and len(shape) > most):
        fault = {"kind": "required_rank", "shape": _sizes(shape), "least": least, "most": most}
        hint = "Axis 0 counts the examples of a batch, and the last axis their features or channels."
        return {"fault": fault, "labels": [f"given to {layer_name}", ""], "hint": hint}
    expected: Shape = [None] * len(shape)
    for axis, size in spec.axes.items():
        expected[axis] = size
    hint = (
        f"The weights of `{layer_name}` were made for the input that it was built with, and keep their shape."
    )
    return _clash(expected, shape, labels, hint)


def _model_input(ref_shape: Any, x: Any, **_: Any) -> Fields:
    hint = _BATCH if len(x.shape) == len(ref_shape) - 1 else None
    return _clash(ref_shape, x.shape, ["the model expects", "given"], hint)


def _sparse_loss(target: Any, output: Any, **_: Any) -> Fields:
    hint = _NUMBERS if len(target.shape) == len(output.shape) else None
    return _clash(target.shape, output.shape[:-1], ["labels", "one for each prediction"], hint)


def _loss(hint: str) -> Callable[..., Fields]:
    return lambda target, output, **_: _clash(target.shape, output.shape, ["labels", "predictions"], hint)


def _concatenation(self: Any, input_shape: Any, **_: Any) -> Fields:
    first, *others = input_shape
    hint = f"`{self.name}` joins along axis {self.axis}, so its inputs must agree on every other axis."
    clashes = (
        _clash(first, other, ["input 0", f"input {place}"], hint, self.axis % len(first))
        for place, other in enumerate(others, 1)
    )
    return next(filter(None, clashes), {})


def _reshaping(input_shape: Any, newshape: Any, **_: Any) -> Fields:
    wanted = [None if size == -1 else size for size in newshape]
    fault = {"kind": "element_count", "left": _sizes(input_shape), "right": _sizes(wanted)}
    return {"fault": fault, "labels": ["each example", "asked for"]} if wanted.count(None) < 2 else {}


#: By the function of Keras that raises the error. Each is given that function's local names.
_CHECKS: dict[str, Callable[..., Fields]] = {
    "_check_input_spec": _input_check,
    "Functional._adjust_input_rank": _model_input,
    "categorical_crossentropy": _loss(_ONE_HOT),
    "binary_crossentropy": _loss(_ONE_EACH),
    "sparse_categorical_crossentropy": _sparse_loss,
    "Concatenate.build": _concatenation,
    "compute_reshape_output_shape": _reshaping,
    "Merge._compute_elemwise_op_output_shape": lambda shape1, shape2, **_: _clash(
        [None, *shape1], [None, *shape2], ["one input", "another"], None
    ),
    "Variable.assign": lambda self, value, **_: _clash(self.shape, value.shape, [self.path, "given"], None),
}


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "")).partition(".")[0]


def _fault(error: BaseException) -> Fields:
    """Layers and losses raise errors of their own around the first one, which is the one that knows."""
    if vars(error).get("tensorpad_is_described"):
        return dict(vars(error).get("tensorpad_fields", {}))
    is_around = getattr(error, "_keras_call_info_injected", False)
    if first := (error.__context__ if is_around else error.__cause__):
        return {name: it for name, it in _fault(first).items() if name not in ("class", "message")}
    fields = dict(vars(error).get("tensorpad_fields", {}))
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    callers = list(map(_package_of, frames))
    below_the_user = itertools.takewhile(lambda caller: caller != "__main__", reversed(callers))
    if fields.get("fault") and "keras" in below_the_user:
        # The op's inputs are not the arguments of the user's call, so they must not get their names.
        fields["labels"] = ["one", "the other"]
    elif callers[-1] == "keras" and (check := _CHECKS.get(frames[-1].f_code.co_qualname)):
        fields |= check(**frames[-1].f_locals)
    return fields


def _given_data(frames: list[FrameType]) -> Fields:
    """After batches of two shapes, Keras traces for any, and wrong data then fails deep within the model."""
    for frame in frames:
        if frame.f_code.co_qualname not in _GIVEN_DATA:
            continue
        model, x = frame.f_locals["self"], frame.f_locals["x"]
        with contextlib.suppress(AttributeError, TypeError, ValueError):
            (only,) = model.inputs
            expected, given = tuple(only.shape), tuple(x.shape)
            # Keras adds or drops a last axis of 1.
            if expected[1:] != (*given[1:], 1) and (*expected[1:], 1) != given[1:]:
                return _model_input(expected, x)
    return {}


def _describe(error: BaseException) -> None:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not any(_package_of(frame) == "keras" for frame in frames):
        return
    # Nothing that goes wrong in describing an error may hide it.
    with contextlib.suppress(Exception):
        fields = vars(error).setdefault("tensorpad_fields", {})
        if getattr(error, "_keras_call_info_injected", False):
            message = getattr(error, "message", None) or vars(error).get("tensorpad_cause") or error.args[0]
            fields["message"] = _CLUTTER.sub("", message)
        fields.update(_given_data(frames) or _fault(error))
        vars(error)["tensorpad_is_described"] = True


def install() -> None:
    without_keras = traceback_utils._process_traceback_frames

    def describe_and_filter(entry: TracebackType) -> Any:
        if error := sys.exception():
            _describe(error)
        return without_keras(entry)

    traceback_utils._process_traceback_frames = describe_and_filter
    # A loss or a variable that the user calls directly keeps its frames.
    reports.describers.append(_describe)
