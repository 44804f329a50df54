"""Windows and blocks of a batch of images."""

from collections.abc import Sequence
from typing import Any

from .._errors import op_error
from .._missing import missing_argument
from .._registry import export
from .._wire import call


@export("nn.pool")
def pool(
    input: Any,
    window_shape: Sequence[int],
    pooling_type: str,
    strides: Sequence[int] | None = None,
    padding: str = "VALID",
    data_format: str | None = None,
    dilations: Sequence[int] | None = None,
    name: str | None = None,
) -> Any:
    """The greatest ("MAX") or the mean ("AVG") value of each window."""
    if dilations is not None and set(dilations) != {1}:
        raise missing_argument("dilations", "tf.nn.pool")
    window, steps = list(window_shape), [1] * len(window_shape) if strides is None else list(strides)
    if pooling_type not in ("MAX", "AVG"):
        raise ValueError(f"{len(window)}-D {pooling_type} pooling is not supported.")
    input = call("convert_to_tensor", input)
    input.shape.with_rank(len(window) + 2)
    if any(step > size for step, size in zip(steps, window, strict=True)):
        raise ValueError(
            "`strides` > `window_shape` not supported due to inconsistency between CPU and GPU "
            f"implementations. Received: strides={strides} and window_shape={window_shape}"
        )
    return call(f"nn.{pooling_type.lower()}_pool", input, window, steps, padding, data_format, name)


def _with_lengths(images: Any) -> tuple[Any, list[Any]]:
    """The images, and their four lengths: numbers where those are known, and tensors elsewhere."""
    images = call("ensure_shape", images, [None] * 4)
    shape = call("shape", images)
    return images, [shape[axis] if known is None else known for axis, known in enumerate(images.shape)]


def _rearranged(images: Any, split: list[Any], joined: list[Any]) -> Any:
    """Splits rows and columns in two each, swaps the middle two of the four, and joins them anew."""
    return call("reshape", call("transpose", call("reshape", images, split), [0, 1, 3, 2, 4, 5]), joined)


def _check_blocks(function: str, size: int, data_format: str) -> None:
    if data_format != "NHWC":
        raise missing_argument("data_format", function)
    if size < 2:
        raise ValueError(f"`block_size` must be at least 2, but is {size}.")


def _check_multiple(length: Any, factor: int, message: str) -> None:
    if isinstance(length, int) and length % factor:
        raise op_error("InvalidArgumentError", message) if call("executing_eagerly") else ValueError(message)


@export("nn.depth_to_space")
def depth_to_space(input: Any, block_size: int, data_format: str = "NHWC", name: str | None = None) -> Any:
    """Spreads each pixel's channels over a square block of pixels."""
    _check_blocks("tf.nn.depth_to_space", block_size, data_format)
    images, (count, height, width, depth) = _with_lengths(input)
    _check_multiple(
        depth, block_size**2, f"Input depth dimension {depth} should be divisible by: {block_size**2}"
    )
    depth = depth // block_size**2
    split = [count, height, width, block_size, block_size, depth]
    return _rearranged(images, split, [count, height * block_size, width * block_size, depth])


@export("nn.space_to_depth")
def space_to_depth(input: Any, block_size: int, data_format: str = "NHWC", name: str | None = None) -> Any:
    """Gathers each square block of pixels into the channels of one."""
    _check_blocks("tf.nn.space_to_depth", block_size, data_format)
    images, (count, height, width, depth) = _with_lengths(input)
    for length in (height, width):
        message = f"Image width {width} and height {height} should be divisible by block_size: {block_size}"
        _check_multiple(length, block_size, message)
    height, width = height // block_size, width // block_size
    split = [count, height, block_size, width, block_size, depth]
    return _rearranged(images, split, [count, height, width, depth * block_size**2])


@export("image.extract_patches")
def extract_patches(
    images: Any,
    sizes: Sequence[int],
    strides: Sequence[int],
    rates: Sequence[int],
    padding: str,
    name: str | None = None,
) -> Any:
    """Each window that a convolution would see, with its rows, columns and channels along the last axis."""
    for label, given in (("sizes", sizes), ("strides", strides), ("rates", rates)):
        if len(given) != 4 or (given[0], given[3]) != (1, 1) or min(given) < 1:
            raise ValueError(f"`{label}` must be [1, rows, columns, 1], all positive, but is {given}.")
    if padding not in ("SAME", "VALID"):
        raise ValueError(f'`padding` must be "SAME" or "VALID", but is {padding!r}.')
    images, lengths = _with_lengths(images)
    paddings, places, counts = [[0, 0]] * 4, {}, {}
    for axis in (1, 2):
        length, stride, span = lengths[axis], strides[axis], (sizes[axis] - 1) * rates[axis] + 1
        counts[axis] = (length - (1 if padding == "SAME" else span) + stride) // stride
        lacking = call("maximum", (counts[axis] - 1) * stride + span - length, 0)
        paddings[axis] = [lacking // 2, lacking - lacking // 2]
        places[axis] = call("range", counts[axis])[:, None] * stride + call("range", 0, span, rates[axis])
    patches = call("pad", images, paddings)
    for axis in (2, 1):
        patches = call("gather", patches, places[axis], None, axis)
    joined = [lengths[0], counts[1], counts[2], sizes[1] * sizes[2] * lengths[3]]
    return call("reshape", call("transpose", patches, [0, 1, 3, 2, 4, 5]), joined)
