"""`tf.case` and `tf.switch_case`, which choose among several branches by nesting `tf.cond`."""

import collections
import functools
from collections.abc import Callable
from typing import Any

from ._autograph.conversion import converted
from ._control_flow import cond
from ._extent import shown
from ._registry import export
from ._tensors import Tensor
from ._wire import call


@export("case")
def case(
    pred_fn_pairs: Any, default: Any = None, exclusive: bool = False, strict: bool = False, name: str = "case"
) -> Any:
    """The result of the first function whose predicate holds, or else that of `default`."""
    pairs = _checked_pairs(pred_fn_pairs, exclusive)
    if default is None and not pairs:
        raise ValueError("Must provide a default or at least one pair in 'pred_fn_pairs'.")
    if default is None:
        default = _last_resort([predicate for predicate, _ in pairs], pairs[-1][1])
        pairs = pairs[:-1]

    unwraps = not strict and call("executing_eagerly")

    def choose(predicate: Any, then: Any, otherwise: Any) -> Any:
        result = cond(predicate, then, otherwise)
        return result[0] if unwraps and isinstance(result, list | tuple) and len(result) == 1 else result

    for predicate, action in reversed(pairs):
        default = functools.partial(choose, predicate, action, default)
    with call("name_scope", name or "case"):
        checks = [_at_most_one([predicate for predicate, _ in pairs])] if exclusive and pairs else []
        with call("control_dependencies", checks):
            return default()


def _at_most_one(predicates: list[Any]) -> Any:
    names = ", ".join(getattr(predicate, "name", "?") for predicate in predicates)
    holds = call("stack", predicates)
    data = [f"Input error: exclusive=True: more than 1 conditions ({names}) evaluated as True:", holds]
    return call("Assert", call("reduce_sum", call("cast", holds, "int32")) <= 1, data, len(predicates))


def _last_resort(predicates: list[Any], action: Any) -> Callable[[], Any]:
    def run() -> Any:
        data = ["Input error: None of conditions evaluated as True:", call("stack", predicates)]
        with call("control_dependencies", [call("Assert", predicates[-1], data)]):
            return (action if call("executing_eagerly") else converted(action))()

    return run


def _checked_pairs(pairs: Any, exclusive: bool) -> list[Any]:
    if not isinstance(pairs, list | tuple | dict):
        raise TypeError(f"'pred_fn_pairs' must be a list, tuple, or dict. Received: {type(pairs)}")
    if isinstance(pairs, collections.OrderedDict):
        pairs = pairs.items()
    elif isinstance(pairs, dict) and not call("executing_eagerly"):
        pairs = sorted(pairs.items(), key=lambda pair: getattr(pair[0], "name", ""))
    elif isinstance(pairs, dict):
        if not exclusive:
            raise ValueError(
                "Unordered dictionaries are not supported for the 'pred_fn_pairs' argument when "
                "`exclusive=False` and eager mode is enabled."
            )
        pairs = pairs.items()
    for pair in pairs:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(f"Each entry in 'pred_fn_pairs' must be a 2-tuple. Received {shown(pair, str)}.")
        if not isinstance(pair[0], Tensor):
            raise TypeError(f"pred must be a Tensor, got: {shown(pair[0], str)}")
        if not pair[0].dtype.is_bool:
            raise TypeError(f"pred must be Tensor of type bool: {getattr(pair[0], 'name', pair[0])}")
        if not callable(pair[1]):
            raise TypeError(f"fn for pred {getattr(pair[0], 'name', pair[0])} must be callable.")
    if not pairs:
        raise ValueError("'pred_fn_pairs' must hold at least one pair.")
    return list(pairs)


@export("switch_case")
def switch_case(branch_index: Any, branch_fns: Any, default: Any = None, name: str = "switch_case") -> Any:
    """The result of the function at an index. Any other index chooses `default`, or else the last."""
    if not isinstance(branch_index, Tensor):
        raise TypeError(f"'branch_index' must be a Tensor, got {type(branch_index)}")
    if not branch_index.dtype.is_integer:
        raise TypeError(f"'branch_index' must be an integer Tensor, got {branch_index.dtype}")
    actions = _in_order(branch_fns) + ([] if default is None else [default])
    if call("executing_eagerly"):
        index = int(branch_index)
        return actions[index if 0 <= index < len(actions) else -1]()

    def among(first: int, end: int) -> Any:
        """Halving keeps the nest shallow, however many branches there are."""
        if end - first == 1:
            return converted(actions[first])()
        middle = (first + end) // 2
        is_lower = (branch_index >= 0) & (branch_index < middle)
        return cond(is_lower, lambda: among(first, middle), lambda: among(middle, end))

    with call("name_scope", name or "case"):
        return among(0, len(actions))


def _in_order(branches: Any) -> list[Any]:
    if not branches:
        raise ValueError("Must provide at least one item in 'branch_fns'")
    if not isinstance(branches, list | tuple | dict):
        raise TypeError("'branch_fns' must be a list, tuple, or dict")
    pairs = list(branches.items() if isinstance(branches, dict) else branches)
    if all(map(callable, pairs)):
        return pairs
    for pair in pairs:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(f"Each entry in 'branch_fns' must be a 2-tuple. Received {shown(pair, str)}.")
        if not isinstance(pair[0], int):
            raise TypeError(f"key must be a Python `int`, got {type(pair[0])}")
        if not callable(pair[1]):
            raise TypeError(f"fn for key {pair[0]} must be callable.")
    keys = sorted(key for key, _ in pairs)
    if keys != list(range(len(keys))):
        raise ValueError(
            f"branch indices (keys) must form contiguous range of [0 to {len(keys)}) but found "
            f"{{{','.join(map(str, keys))}}}"
        )
    return [dict(pairs)[key] for key in keys]
