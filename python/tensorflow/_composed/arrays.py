"""What Keras's preprocessing layers and NumPy functions are built on."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from .._errors import op_error
from .._registry import export
from .._wire import call


@export("raw_ops.Bucketize")
def bucketize(*, input: Any, boundaries: Sequence[float], name: str | None = None) -> Any:
    """For each element, how many of the sorted boundaries are not above it."""
    if list(boundaries) != sorted(boundaries):
        raise op_error("InvalidArgumentError", "Expected sorted boundaries")
    input = call("convert_to_tensor", input)
    # The boundaries are float32, and only a float64 is compared with them as it is.
    dtype = "float64" if input.dtype.name == "float64" else "float32"
    edges = call("cast", call("constant", list(boundaries), "float32"), dtype)
    if not edges.shape[0]:
        return call("zeros_like", input, "int32")
    # The added element keeps an empty input from being a row of no length.
    values = call("pad", call("reshape", call("cast", input, dtype), [-1]), [[1, 0]])
    return call("reshape", call("searchsorted", edges, values, "right")[1:], call("shape", input))


@export("math.invert_permutation", "compat.v1.invert_permutation")
def invert_permutation(x: Any, name: str | None = None) -> Any:
    """The permutation that undoes this one: `y[x[i]]` is `i`."""
    x = call("ensure_shape", x, [None])
    order = call("argsort", x)
    is_complete = call(
        "equal", call("cast", call("gather", x, order), "int32"), call("range", call("size", x))
    )
    message = "invert_permutation needs each index from 0 to the length exactly once."
    with call("control_dependencies", [call("debugging.Assert", call("reduce_all", is_complete), [message])]):
        return call("identity", call("cast", order, x.dtype))


@export("experimental.numpy.select")
def select(condlist: Sequence[Any], choicelist: Sequence[Any], default: Any = 0) -> Any:
    """For each element, the choice whose condition is the first to hold."""
    if len(condlist) != len(choicelist):
        raise ValueError(
            f"condlist must have length equal to choicelist ({len(condlist)} vs {len(choicelist)})"
        )
    if not condlist:
        raise ValueError("condlist must be non-empty")
    choices = [call("convert_to_tensor", choice) for choice in choicelist]
    chosen = call("convert_to_tensor", default, choices[0].dtype)
    for condition, choice in zip(condlist[::-1], choices[::-1], strict=True):
        chosen = call("where", call("cast", condition, "bool"), choice, chosen)
    return chosen


@export("required_space_to_batch_paddings")
def required_space_to_batch_paddings(
    input_shape: Any, block_shape: Any, base_paddings: Any = None, name: str | None = None
) -> tuple[Any, Any]:
    """The paddings that make each length a multiple of its block's, and the crops that undo what they add."""
    lengths, blocks = (call("convert_to_tensor", shape, "int32") for shape in (input_shape, block_shape))
    nothing = call("zeros_like", blocks)
    if base_paddings is None:
        base_paddings = call("stack", [nothing, nothing], 1)
    base = call("convert_to_tensor", base_paddings, "int32")
    crops = call("stack", [nothing, -(lengths + call("reduce_sum", base, 1)) % blocks], 1)
    return base + crops, crops


@export("recompute_grad")
def recompute_grad(f: Callable[..., Any]) -> Callable[..., Any]:
    """A function with the same results and gradients. Here it keeps its intermediate values, as any does."""

    @functools.wraps(f)
    def unchanged(*arguments: Any, **keywords: Any) -> Any:
        return f(*arguments, **keywords)

    return unchanged
