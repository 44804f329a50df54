"""`tf.cond` and `tf.while_loop`: Python's own `if` and `while` when eager, and an op in a graph."""

import functools
from typing import Any

from . import _nest
from ._autograph.conversion import converted
from ._registry import export
from ._tracing.tensor_spec import TensorSpec, carried_spec, keep_within
from ._tracing.traces import add_if, add_while, as_carried, as_outputs, as_tensor, trace
from ._wire import call


def _require_callable(name: str, value: Any) -> None:
    if not callable(value):
        raise TypeError(f"'{name}' must be callable.")


@export("cond")
def cond(pred: Any, true_fn: Any = None, false_fn: Any = None, name: str | None = None) -> Any:
    """The result of `true_fn()` if the condition holds, and else that of `false_fn()`."""
    for argument, branch in (("true_fn", true_fn), ("false_fn", false_fn)):
        if branch is None:
            raise TypeError(f"cond(): '{argument}' argument required")
        _require_callable(argument, branch)
    if call("executing_eagerly"):
        return true_fn() if pred else false_fn()
    if_true = trace(lambda: as_outputs(converted(true_fn)()), scope=name or "cond")
    if_false = trace(lambda: as_outputs(converted(false_fn)()), scope=name or "cond")
    try:
        _nest.assert_same_structure(if_true.result, if_false.result, check_types=False)
    except ValueError as error:
        raise TypeError(
            f"true_fn and false_fn arguments to tf.cond must return the same structure. {error}"
        ) from None
    return add_if(pred, if_true, if_false, name)


@export("while_loop")
def while_loop(
    cond: Any,
    body: Any,
    loop_vars: Any,
    shape_invariants: Any = None,
    parallel_iterations: int = 10,
    back_prop: bool = True,
    swap_memory: bool = False,
    maximum_iterations: Any = None,
    name: str | None = None,
) -> Any:
    """Replaces the loop variables with `body(*loop_vars)` for as long as `cond(*loop_vars)` holds."""
    _require_callable("cond", cond)
    _require_callable("body", body)
    if parallel_iterations < 1:
        raise TypeError("'parallel_iterations' must be a positive integer.")
    if call("executing_eagerly"):
        return _eager_loop(cond, body, loop_vars, maximum_iterations)
    final = _graph_loop(
        converted(cond), converted(body), loop_vars, shape_invariants, maximum_iterations, name
    )
    stop = functools.partial(call, "stop_gradient")
    return final if back_prop else _nest.map_structure(stop, final, expand_composites=True)


@export("compat.v1.while_loop")
def while_loop_v1(
    cond: Any, body: Any, loop_vars: Any, *options: Any, return_same_structure: bool = False, **named: Any
) -> Any:
    """Like `tf.while_loop`, but a lone variable need not be wrapped, and comes back bare."""
    if return_same_structure or len(loop_vars) != 1 or _nest.is_nested(loop_vars[0]):
        return while_loop(cond, body, loop_vars, *options, **named)
    return while_loop(cond, lambda value: _nest.flatten(body(value)), list(loop_vars), *options, **named)[0]


def _eager_loop(test: Any, body: Any, values: Any, limit: Any) -> Any:
    initial, steps = values, 0
    while (limit is None or steps < limit) and test(*values):
        values = body(*values)
        # With a limit, TensorFlow nests the variables beside a counter, so their class counts too.
        _nest.assert_same_structure(
            *((initial, values) if limit is not None else (list(initial), list(values)))
        )
        steps += 1
    return as_outputs(values)


def _graph_loop(test: Any, body: Any, variables: Any, invariants: Any, limit: Any, name: str | None) -> Any:
    initial = [as_carried(value) for value in _nest.flatten(variables)]
    specs = [carried_spec(value) for value in initial]
    if invariants is not None:
        for spec, shape in zip(specs, _nest.flatten(invariants), strict=True):
            keep_within(spec, shape)

    def continues(step: Any, *flat: Any) -> Any:
        holds = as_tensor(test(*_nest.pack_sequence_as(variables, flat)))
        return holds if limit is None else (step < limit) & holds

    def advance(step: Any, *flat: Any) -> list[Any]:
        result = body(*_nest.pack_sequence_as(variables, flat))
        result = result if isinstance(result, list | tuple) else [result]
        _nest.assert_same_structure(variables, result, check_types=False)
        return [step + 1, *map(as_carried, _nest.flatten(result))]

    inputs, scope = [TensorSpec([], "int32"), *specs], name or "while"
    traces = trace(continues, inputs, scope), trace(advance, inputs, scope)
    final = add_while(*traces, [as_tensor(0), *initial], name)
    return _nest.pack_sequence_as(variables, final[1:])
