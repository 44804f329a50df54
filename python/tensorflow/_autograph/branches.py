"""An `if` whose condition is a tensor: both blocks are traced, and the graph chooses."""

from collections.abc import Callable
from typing import Any

from .. import _nest
from .._tracing.traces import Traced, add_if, as_carried, as_tensor, is_tensor, trace
from .._wire import call, is_composite
from .places import RETURNED, UNSET, Place, Unusable, is_missing, label, read, usable, write


def scalar_condition(condition: Any, statement: str) -> Any:
    """The condition as a boolean scalar."""
    condition = as_tensor(condition)
    requirement = f"condition of {statement} expected to be `tf.bool` scalar, got {condition}"
    if not condition.dtype.is_bool:
        raise ValueError(
            f"{requirement}; to use as boolean Tensor, use `tf.cast`; to check for None, use `is not None`"
        )
    if condition.shape.rank:
        raise ValueError(f"{requirement}; to check for None, use `is not None`")
    return condition if condition.shape.rank == 0 else call("reshape", condition, [])


def if_statement(condition: Any, body: Callable[[], None], orelse: Callable[[], None], places: Any) -> None:
    if not is_tensor(condition):
        return body() if condition else orelse()
    assigned: list[Place] = places()
    before = read(assigned)

    def run(block: Callable[[], None]) -> list[Any]:
        write(assigned, before)
        block()
        # What the block left alone need not pass through the graph, and may be any object.
        return [_Kept(new) if new is old else new for new, old in zip(read(assigned), before, strict=True)]

    names = [label(place) for place in assigned]
    merged = _choose(
        scalar_condition(condition, "if statement"), lambda: run(body), lambda: run(orelse), names
    )
    write(assigned, merged)


def if_expression(condition: Any, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
    if not is_tensor(condition):
        return if_true() if condition else if_false()
    condition = scalar_condition(condition, "if expression")
    [value] = _choose(condition, lambda: [if_true()], lambda: [if_false()], ["the expression"])
    return usable(value)


def and_(left: Any, right: Callable[[], Any]) -> Any:
    return if_expression(left, right, lambda: left)


def or_(left: Any, right: Callable[[], Any]) -> Any:
    return if_expression(left, lambda: left, right)


def not_(operand: Any) -> Any:
    return call("logical_not", operand) if is_tensor(operand) else not operand


class _Kept:
    def __init__(self, value: Any) -> None:
        self.value = value


def _unwrapped(values: list[Any]) -> list[Any]:
    return [value.value if isinstance(value, _Kept) else value for value in values]


def _choose(condition: Any, if_true: Any, if_false: Any, names: list[str]) -> list[Any]:
    """Which values the op must carry is known only once both branches have run. So each is traced as it
    is, and then again as a call of that trace, which gives just those values."""
    first, second = trace(if_true, scope="cond"), trace(if_false, scope="cond")
    pairs = list(zip(_unwrapped(first.result), _unwrapped(second.result), strict=True))
    settled = [_settle(name, *pair) for name, pair in zip(names, pairs, strict=True)]
    carried = [index for index, value in enumerate(settled) if value is _CARRIED]

    def outputs(branch: Traced, other: int) -> list[Any]:
        values = _unwrapped(branch())
        return [_as_tensors(values[index], pairs[index][other]) for index in carried]

    chosen = add_if(condition, trace(lambda: outputs(first, 1)), trace(lambda: outputs(second, 0)))
    for index, value in zip(carried, chosen, strict=True):
        settled[index] = value
    return settled


_CARRIED = object()


def _settle(name: str, first: Any, second: Any) -> Any:
    """The value after the statement where no op is needed for it, and else `_CARRIED`."""
    if first is second:
        return first
    if name == RETURNED and (first is UNSET or second is UNSET):
        return _CARRIED if first is not None and second is not None else None
    for value, branch in ((first, "main"), (second, "else")):
        if is_missing(value):
            error = ValueError(f"{name} must also be initialized in the {branch} branch")
            return Unusable(error) if value is UNSET else value
    try:
        _check_alike(name, first, second)
    except (TypeError, ValueError) as error:
        return Unusable(error)
    return _CARRIED


def _check_alike(name: str, first: Any, second: Any) -> None:
    if first is None or second is None:
        raise ValueError(f"{name} is None at the end of the {'main' if first is None else 'else'} branch.")
    if _nest.layout(first, False, True) != _nest.layout(second, False, True):
        raise TypeError(f"{name} must have the same nested structure in the main and else branches")
    for pair in zip(_nest.flatten(first, True), _nest.flatten(second, True), strict=True):
        if pair[0] is not None or pair[1] is not None:
            main, other = (_dtype_of(value).name for value in pair)
            if main != other:
                raise TypeError(
                    f"{name} has dtype {main} in the main branch, but dtype {other} in the else branch"
                )


def _dtype_of(value: Any) -> Any:
    return (value if is_tensor(value) else as_tensor(value)).dtype


def zeros_for(example: Any) -> Any:
    """A tensor of the example's dtype and shape, for a path on which the value is never read."""
    if is_composite(example):
        return _nest.map_structure(zeros_for, example, expand_composites=True)
    sizes = [size or 0 for size in example.shape.as_list()] if example.shape else []
    return call("zeros", sizes, example.dtype)


def _as_tensors(value: Any, counterpart: Any) -> Any:
    def convert(leaf: Any) -> Any:
        if leaf is None:
            return None
        is_unread = value is UNSET and (is_tensor(leaf) or is_composite(leaf))
        return zeros_for(leaf) if is_unread else as_carried(leaf)

    return _nest.map_structure(convert, counterpart if value is UNSET else value)
