"""A `while` whose condition is a tensor, and a `for` over one: the block is traced as a loop's body."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

from .._ragged import RaggedTensor
from .._registry import export
from .._shapes import TensorShape
from .._tensors import Tensor
from .._tracing.tensor_spec import Spec
from .._tracing.traces import add_while, is_tensor, trace
from .._wire import call, is_composite
from .branches import if_expression, not_, scalar_condition
from .loop_value import LoopValue
from .names import RETURN_VALUE
from .places import Attribute, Place

Flag = Callable[[], Any] | None


def while_statement(
    test: Any, body: Callable[[], None], stopped: Flag, places: Any, read_after: list[str]
) -> None:
    def continues() -> Any:
        return test() if stopped is None else if_expression(stopped(), lambda: False, test)

    # The first test is traced apart, so that its effects do not happen twice if the loop is the graph's.
    probe = trace(continues)
    condition = probe.result if isinstance(probe.result, Tensor) else probe()
    while not is_tensor(condition):
        if not condition:
            return
        body()
        condition = continues()
    _GraphLoop(lambda step: continues(), lambda step: body(), places(), read_after).add()


def for_statement(
    items: Any, body: Callable[[Any], None], stopped: Flag, places: Any, read_after: list[str]
) -> None:
    if is_dataset(items) and not call("executing_eagerly"):
        return _for_elements(iter(items), body, stopped, places(), read_after)
    is_ragged = isinstance(items, RaggedTensor)
    if not (is_tensor(items) or is_ragged):
        for item in items:
            body(item)
            if stopped is not None and _has_stopped(stopped()):
                break
        return
    count = items.nrows("int32") if is_ragged else length(items)

    def continues(step: Any) -> Any:
        return step < count if stopped is None else (step < count) & not_(stopped())

    row = _row_reader(items)
    _GraphLoop(continues, lambda step: body(row(step)), places(), read_after).add()


def _row_reader(items: Any) -> Callable[[Any], Any]:
    """A slice's gradient is as large as the whole. Those of `gather` are rows, which are made dense once."""
    if not isinstance(items, Tensor) or not (items.dtype.is_floating or items.dtype.is_complex):
        return items.__getitem__  # type: ignore[no-any-return]
    whole = call("ensure_shape", items, items.shape)
    return lambda step: call("gather", whole, step)


def is_dataset(value: Any) -> bool:
    """Whether this is a dataset, or an iterator over one."""
    return is_composite(value) and hasattr(value, "element_spec")


def _for_elements(
    iterator: Any, body: Callable[[Any], None], stopped: Flag, places: list[Place], read_after: list[str]
) -> None:
    def continues(step: Any) -> Any:
        return (
            iterator._has_next()
            if stopped is None
            else if_expression(stopped(), lambda: False, iterator._has_next)
        )

    _GraphLoop(continues, lambda step: body(iterator.get_next()), places, read_after).add()


def _has_stopped(flag: Any) -> bool:
    if is_tensor(flag):
        raise NotImplementedError(
            "break and return statements which depend on a TF condition are not supported in Python for "
            "loops. Did you intend to make it a TF loop? Loop over `tf.range` or a tensor instead."
        )
    return bool(flag)


def length(tensor: Any) -> Any:
    shape = tensor.shape
    if shape.rank == 0:
        raise ValueError(f"len requires a non-scalar tensor, got one of shape {shape}")
    known = shape.as_list()[0] if shape else None
    return call("shape", tensor)[0] if known is None else known


@export("autograph.experimental.set_loop_options")
def set_loop_options(
    parallel_iterations: Any = None,
    swap_memory: Any = None,
    maximum_iterations: Any = None,
    shape_invariants: Any = None,
) -> None:
    """As a loop's first statement: lets the named tensors change shape from one step to the next."""
    if _open_loops:
        _open_loops[-1].take_options(shape_invariants or [], maximum_iterations)


_open_loops: list["_GraphLoop"] = []


class _Retrace(BaseException):
    """The loop has learned something about what it carries, and its body must be traced anew."""


class _GraphLoop:
    def __init__(self, test: Any, body: Any, places: list[Place], read_after: list[str]) -> None:
        if any(place.name == RETURN_VALUE for place in places):
            raise NotImplementedError(
                "a return statement cannot be placed inside this TensorFlow loop. Set a variable and `break`."
            )
        self.test, self.body = test, body
        self.steps: Any = 0
        counter = Attribute("steps", self, "steps")
        self.values = [LoopValue(place, place.name in read_after) for place in (counter, *places)]
        self.inputs: tuple[Any, ...] = ()
        self.has_options = False
        self.most_steps: Any = None

    def specs(self) -> list[Spec]:
        return [spec for value in self.values for spec in value.specs]

    def load(self, tensors: Iterable[Any]) -> None:
        remaining = iter(tensors)
        for value in self.values:
            value.load(remaining)

    def take_options(self, invariants: list[tuple[Any, Any]], maximum_iterations: Any) -> None:
        if self.has_options:
            return
        self.has_options, self.most_steps = True, maximum_iterations
        shapes = {id(tensor): shape for tensor, shape in invariants}
        for spec, tensor in zip(self.specs(), self.inputs, strict=True):
            if id(tensor) in shapes:
                spec.shape = TensorShape(shapes[id(tensor)])
        raise _Retrace

    def traced_test(self, *tensors: Any) -> Any:
        self.load(tensors)
        holds = scalar_condition(self.test(self.steps), "while loop")
        return holds if self.most_steps is None else holds & (self.steps < self.most_steps)

    def traced_body(self, *tensors: Any) -> list[Any]:
        self.inputs = tensors
        self.load(tensors)
        _open_loops.append(self)
        try:
            self.body(self.steps)
        finally:
            _open_loops.pop()
        self.steps += 1
        revised = [value.revise() for value in self.values]
        if any(revised):
            raise _Retrace
        return [tensor for value in self.values for tensor in value.current()]

    def add(self) -> None:
        body = None
        while body is None:
            with contextlib.suppress(_Retrace):
                body = trace(self.traced_body, self.specs(), "while")
        test = trace(self.traced_test, self.specs(), "while")
        self.load(add_while(test, body, [tensor for value in self.values for tensor in value.first()]))
