"""Programs that apply the layers and losses of neural networks."""

from draw import FLOATS, NUMERIC, REAL, Code, Draw, Family

recipes = Family()


@recipes("nn.elu nn.selu nn.silu nn.softsign nn.l2_loss")
def of_floats(d: Draw) -> str:
    return d.call(d.value(d.dtype(FLOATS), d.shape()))


@recipes("nn.relu6")
def relu6(d: Draw) -> str:
    return d.call(d.value(d.dtype(REAL), d.shape()))


@recipes("nn.gelu")
def gelu(d: Draw) -> str:
    return d.call(d.value(d.dtype(FLOATS), d.shape()), approximate=d.sometimes(True))


@recipes("nn.bias_add")
def bias_add(d: Draw) -> str:
    dtype, shape, data_format = d.dtype(NUMERIC), d.shape(2, 4), d.sometimes("NCHW", "NWC")
    channels = shape[1:2] if data_format == "NCHW" else shape[-1:]
    return d.call(d.tensor(dtype, shape), d.value(d.same(dtype), d.near(channels)), data_format=data_format)


@recipes("nn.experimental.stateless_dropout")
def dropout(d: Draw) -> str:
    shape = d.shape()
    rate = d.pick(1, -0.5, [0.5]) if d.mistake() else d.pick(0, 0.25, 0.5, 0.9)
    noise_shape = d.sometimes([d.pick(1, length) for length in shape])
    return d.call(d.tensor(d.dtype(FLOATS), shape), rate, [d.between(0, 9), 2], noise_shape=noise_shape)


@recipes("nn.moments")
def moments(d: Draw) -> str:
    shape = d.shape(1)
    return d.call(d.tensor(d.dtype(FLOATS), shape), d.axes(len(shape)), keepdims=d.sometimes(True))


@recipes("nn.batch_normalization")
def batch_normalization(d: Draw) -> str:
    dtype, shape = d.dtype(FLOATS), d.shape(1)
    x, mean = d.tensor(dtype, shape), d.tensor(d.same(dtype), d.broadcastable(shape))
    variance = d.holding(dtype, d.broadcastable(shape), lambda: abs(d.real()) + 1) if dtype in FLOATS else x
    offset, scale = (d.tensor(dtype, d.broadcastable(shape)) if d.chance(0.7) else None for _ in "os")
    return d.call(x, mean, variance, offset, scale, 0.25)


@recipes("nn.embedding_lookup")
def embedding_lookup(d: Draw) -> str:
    dtype, shape = d.dtype(FLOATS), [d.between(1, 4), *d.shape(0, 2)]
    table, ids = d.tensor(dtype, shape), d.indices(d.shape(0, 2), lambda: d.position(shape[0]))
    return d.call(table, ids, max_norm=d.sometimes(2.0))


@recipes("nn.softmax_cross_entropy_with_logits")
def cross_entropy(d: Draw) -> str:
    dtype, shape = d.dtype(FLOATS), d.shape(1)
    # The gradient that TensorFlow has is the slope only where the labels of a row add up to 1.
    axis = d.between(0, len(shape) - 1) if shape and d.chance(0.3) else None
    labels = d.tensor(dtype, d.near(shape))
    if d.smooth:
        labels = Code(f"tf.nn.softmax({labels}, {axis})")
    return d.call(labels, d.tensor(dtype, shape), axis=axis)


@recipes("nn.sparse_softmax_cross_entropy_with_logits")
def sparse_cross_entropy(d: Draw) -> str:
    rows, classes = d.shape(0, 2), d.between(1, 4)
    labels = d.indices(d.near(rows), lambda: d.position(classes))
    return d.call(labels, d.tensor(d.dtype(FLOATS), [*rows, classes]))


@recipes("nn.sigmoid_cross_entropy_with_logits")
def sigmoid_cross_entropy(d: Draw) -> str:
    dtype, shape = d.dtype(FLOATS), d.shape()
    return d.call(d.tensor(d.same(dtype), d.near(shape)), d.tensor(dtype, shape))
