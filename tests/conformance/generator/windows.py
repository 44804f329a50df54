"""Programs that slide a window: convolutions and poolings."""

from draw import FLOATS, Code, Draw, Family, Shape

recipes = Family()

# The sums of half-precision values differ on purpose.
WIDE = ["float32", "float32", "float64"]


def dimensions(d: Draw) -> int:
    return 1 if "1d" in d.name else 2 if "2d" in d.name else d.between(1, 2)


def images(d: Draw, spatial: int, channels: int) -> Shape:
    shape = [d.pick(1, 1, 2), *(d.between(3, 4) for _ in range(spatial)), channels]
    # TensorFlow's gradients of an empty convolution crash, or are not initialized.
    if not d.smooth and d.chance(0.04):
        shape[d.between(0, spatial)] = 0
    return shape[1:] if d.mistake() else shape


def steps(d: Draw, spatial: int, most: int = 2) -> tuple[list[int], object]:
    """A number for each spatial axis, and one of the ways to write them."""
    each = [d.between(1, most) for _ in range(spatial)]
    if d.mistake():
        return each, d.pick(0, [1] * 5, [1, *each, 2])
    return each, d.pick(each, [1, *each, 1], *(each[:1] if len(set(each)) == 1 else []))


def padding(d: Draw, explicit_rank: int = 0) -> object:
    if d.mistake():
        return d.pick("same", "EXPLICIT", [[0, 0], [1, 1]])
    if explicit_rank and d.chance(0.3):
        return [[0, 0], *([d.between(0, 1), d.between(0, 1)] for _ in range(explicit_rank - 2)), [0, 0]]
    return d.pick("SAME", "VALID")


def operand(d: Draw, dtype: str, shape: Shape) -> Code:
    return d.tensor(dtype, shape, edges=False)


@recipes("nn.conv1d nn.conv2d nn.convolution")
def convolution(d: Draw) -> str:
    spatial, dtype, depth = dimensions(d), d.dtype([*WIDE, "int32"]), d.between(1, 2)
    # TensorFlow has no gradient on the CPU for groups, nor for the dilations of its op.
    groups = 1 if d.smooth else d.pick(1, 1, 2)
    is_dilated = d.chance(0.3) and (d.name == "nn.convolution" or not d.smooth)
    batches = [2] * (d.chance(0.1) and d.name != "nn.convolution")
    x = operand(d, dtype, batches + images(d, spatial, depth * groups + d.mistake()))
    taps = [d.between(1, 2 if is_dilated else 3) for _ in range(spatial)]
    filters = operand(d, d.same(dtype), [*taps, depth, groups * d.between(1, 2)])
    strides = 1 if is_dilated and d.name == "nn.convolution" else steps(d, spatial)[1]
    dilations = d.pick(2, [1, 2][-spatial:]) if is_dilated else None
    return d.call(x, filters, strides, padding(d, 4 * (d.name == "nn.conv2d")), dilations=dilations)


@recipes("nn.conv1d_transpose nn.conv2d_transpose nn.conv_transpose")
def transposed(d: Draw) -> str:
    spatial, dtype, (channels, depth) = dimensions(d), d.dtype(WIDE), (d.between(1, 2), d.between(1, 2))
    (each, strides), taps = steps(d, spatial), [d.between(1, 3) for _ in range(spatial)]
    word, lengths = padding(d), [d.between(1, 2) for _ in range(spatial)]
    reaches = taps if word == "VALID" else [1] * spatial
    sizes = [(n - 1) * s + k + d.between(0, s - 1) for n, s, k in zip(lengths, each, reaches, strict=True)]
    x = operand(d, dtype, d.near([1, *lengths, channels]))
    filters = operand(d, d.same(dtype), [*taps, depth, channels])
    return d.call(x, filters, [1, sizes[0] + 2 * d.mistake(), *sizes[1:], depth], strides, word)


@recipes("nn.depthwise_conv2d nn.separable_conv2d")
def depthwise(d: Draw) -> str:
    dtype, channels, multiplier, stride = d.dtype(WIDE), d.between(1, 3), d.between(1, 2), d.between(1, 2)
    dilations = d.sometimes([1, 2]) if stride == 1 else None
    shape = [1, 3, 4, channels] if dilations else images(d, 2, channels + d.mistake())
    tensors = [
        operand(d, dtype, shape),
        operand(d, d.same(dtype), [d.between(1, 2), 2, channels, multiplier]),
    ]
    if d.name == "nn.separable_conv2d":
        tensors.append(operand(d, dtype, d.near([1, 1, channels * multiplier, 2])))
    return d.call(
        *tensors, [1, stride, stride + (not dilations and d.mistake()), 1], padding(d, 4), dilations=dilations
    )


@recipes("nn.max_pool nn.max_pool1d nn.max_pool2d nn.avg_pool nn.avg_pool1d nn.avg_pool2d")
def pooling(d: Draw) -> str:
    spatial, is_max = dimensions(d), "max" in d.name
    dtype = d.dtype([*FLOATS, "int32", "int64", "uint8", "int8"] if is_max else WIDE)
    x = d.tensor(dtype, images(d, spatial, d.between(1, 2)))
    return d.call(x, steps(d, spatial, 3)[1], steps(d, spatial)[1], padding(d, (spatial + 2) * is_max))
