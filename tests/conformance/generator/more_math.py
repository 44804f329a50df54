"""Programs of special functions, segments, counts and partitions."""

from draw import ANY, COMPLEX, FLOATS, INTEGERS, NUMERIC, REAL, Code, Draw, Family, tf
from elementwise import INEXACT, pair
from linalg import ALIGNMENTS, batch

recipes = Family()
WIDE = ["float32", "float64"]
AMOUNTS = [*WIDE, "int32", "int64"]


@recipes("sinh cosh asinh math.angle")
def hyperbolic(d: Draw) -> str:
    return d.call(d.value(d.dtype(INEXACT), d.shape()))


@recipes("acosh atanh")
def with_a_domain(d: Draw) -> str:
    dtype = d.dtype(INEXACT)
    x = d.tensor(dtype, d.shape())
    if not d.smooth or dtype in COMPLEX:
        return d.call(x)
    return d.call(Code(f"{x} + 4.5" if d.name == "acosh" else f"{x} / 4"))


@recipes("math.erf math.erfc math.log_sigmoid")
def of_floats(d: Draw) -> str:
    return d.call(d.value(d.dtype(FLOATS), d.shape()))


@recipes("math.lgamma math.digamma math.polygamma")
def gamma(d: Draw) -> str:
    dtype = d.dtype(WIDE)
    # Near a zero or a pole, TensorFlow's own float32 has few digits.
    x = d.holding(dtype, d.shape(), lambda: d.between(10, 40) / 4 if dtype in FLOATS else d.element(dtype))
    return d.call(d.between(0, 3), x) if d.name == "math.polygamma" else d.call(x)


@recipes("math.multiply_no_nan math.xlogy math.xlog1py math.xdivy")
def guarded(d: Draw) -> str:
    x, y = pair(d, d.dtype(INEXACT))
    return d.call(x, Code(f"tf.exp({y})") if d.smooth and isinstance(y, Code) else y)


@recipes("bitwise.bitwise_and bitwise.bitwise_or bitwise.bitwise_xor bitwise.left_shift bitwise.right_shift")
def bits(d: Draw) -> str:
    return d.call(*pair(d, d.dtype(INTEGERS)))


@recipes("bitwise.invert")
def invert(d: Draw) -> str:
    return d.call(d.value(d.dtype(INTEGERS), d.shape()))


def segment_data(d: Draw, shape: list[int]) -> Code:
    is_ordered = d.name.endswith(("max", "min", "unsorted_segment_mean"))
    usual = WIDE if d.name.endswith("sqrt_n") else REAL if is_ordered else NUMERIC
    return d.tensor(d.dtype(usual), shape, edges=False)


@recipes(" ".join(f"math.segment_{kind}" for kind in ["sum", "mean", "prod", "max", "min"]))
def segment(d: Draw) -> str:
    shape = d.shape(1)
    data, ids = segment_data(d, shape), iter(sorted(d.between(0, 3) for _ in range(30))[::3])
    return d.call(data, d.indices(d.near(shape[:1]), lambda: -1 if d.mistake() else next(ids)))


@recipes(" ".join(f"math.unsorted_segment_{k}" for k in ["sum", "mean", "sqrt_n", "prod", "max", "min"]))
def unsorted_segment(d: Draw) -> str:
    shape, count = d.shape(1), d.between(1, 3)
    data = segment_data(d, shape)
    ids = d.indices(d.near(shape[: d.between(1, 2)]), lambda: -1 if d.chance(0.1) else d.position(count))
    return d.call(data, ids, d.setting(count))


@recipes("math.bincount")
def bincount(d: Draw) -> str:
    axis = d.sometimes(0, -1, -1)
    shape = d.shape(1, 2)
    values = d.indices(shape, lambda: d.position(5))
    weights = d.tensor(d.dtype(AMOUNTS), d.near(shape)) if d.chance(0.4) and not d.smooth else None
    return d.call(
        values,
        weights=weights,
        minlength=d.sometimes(3, 7),
        maxlength=d.sometimes(0, 2, 6),
        dtype=d.sometimes(*map(tf, AMOUNTS)),
        axis=axis,
        binary_output=None if weights else d.sometimes(True),
    )


@recipes("histogram_fixed_width")
def histogram(d: Draw) -> str:
    values, low = d.tensor(d.dtype(AMOUNTS), d.shape()), d.between(-3, 1)
    limits = [low, low + d.between(1, 6) * (not d.mistake())]
    return d.call(values, limits, d.setting(d.between(1, 5)), dtype=d.sometimes(tf("int64")))


@recipes("math.confusion_matrix")
def confusion_matrix(d: Draw) -> str:
    shape = [d.between(1, 4)]
    labels = d.indices(shape + [1] * d.chance(0.2), lambda: d.between(0, 2))
    predictions = d.indices(shape, lambda: d.between(0, 2))
    dtype = d.dtype(AMOUNTS)
    weights = d.tensor(dtype, shape, edges=False) if d.smooth or d.chance(0.4) else None
    return d.call(labels, predictions, num_classes=d.sometimes(3, 4), weights=weights, dtype=tf(dtype))


@recipes("math.in_top_k")
def in_top_k(d: Draw) -> str:
    rows, classes = d.length(), d.length()
    targets = d.indices(d.near([rows]), lambda: d.position(classes))
    return d.call(targets, d.tensor(d.dtype(["float32"]), d.near([rows, classes])), d.between(0, 3))


@recipes("searchsorted")
def searchsorted(d: Draw) -> str:
    dtype, stack = d.dtype(REAL), batch(d)
    rows = d.tensor(dtype, [*stack, d.between(1, 4)])
    values = d.tensor(d.same(dtype), d.near([*stack, d.between(1, 3)]))
    return d.call(rows, values, side=d.sometimes("right"), out_type=d.sometimes(tf("int64")))


@recipes("unique_with_counts")
def unique_with_counts(d: Draw) -> str:
    return d.call(
        d.value(d.dtype([*REAL, "bool", "string"]), d.shape(1, 1)), out_idx=d.sometimes(tf("int64"))
    )


@recipes("sequence_mask")
def sequence_mask(d: Draw) -> str:
    lengths = d.holding(d.random.choice(AMOUNTS), d.shape(0, 2), lambda: d.between(0, 3))
    return d.call(lengths, maxlen=d.sometimes(0, 2, 4), dtype=d.sometimes(tf("float32"), tf("int32")))


@recipes("dynamic_partition")
def partition(d: Draw) -> str:
    shape, count = d.shape(1), d.between(1, 3)
    data = d.tensor(d.dtype(ANY), shape)
    return d.call(
        data, d.holding("int32", d.near(shape[: d.between(0, 2)]), lambda: d.position(count)), count
    )


@recipes("dynamic_stitch")
def stitch(d: Draw) -> str:
    dtype, row, lengths = d.dtype(ANY), d.shape(0, 1), [d.between(1, 3) for _ in range(d.between(1, 2))]
    order = iter(d.random.sample(range(sum(lengths)), sum(lengths)))
    indices = [d.holding("int32", [length], lambda: next(order)) for length in lengths]
    return d.call(indices, [d.tensor(dtype, d.near([length, *row])) for length in lengths])


@recipes("math.l2_normalize linalg.normalize")
def normalize(d: Draw) -> str:
    shape = d.shape(1)
    x, axis = d.tensor(d.dtype(WIDE + COMPLEX), shape, edges=False), d.sometimes(d.axis(len(shape)))
    if d.name == "linalg.normalize":
        return d.call(x, ord=d.sometimes(1, 3), axis=axis)
    return d.call(x, axis=axis, epsilon=d.sometimes(0.5))


@recipes("linalg.global_norm clip_by_global_norm")
def global_norm(d: Draw) -> str:
    dtype = d.dtype(WIDE)
    tensors = [d.tensor(dtype, d.shape()) for _ in range(d.between(1, 3))]
    if d.name == "linalg.global_norm":
        return d.call(tensors)
    return f"tf.nest.flatten({d.call(tensors, d.pick(0.5, 4.0, 100.0))})"


@recipes("linalg.set_diag")
def set_diag(d: Draw) -> str:
    dtype, stack, rows, columns = d.dtype([*NUMERIC, "bool"]), batch(d)[:1], d.between(1, 3), d.between(1, 3)
    lower = d.between(1 - rows, columns - 1)
    upper = d.between(lower, columns - 1)
    packed = [upper - lower + 1] * (upper > lower) + [min(rows + min(upper, 0), columns - max(lower, 0))]
    matrices, diagonal = (
        d.tensor(dtype, [*stack, rows, columns]),
        d.tensor(d.same(dtype), d.near(stack + packed)),
    )
    return d.call(
        matrices, diagonal, k=(lower, upper) if upper > lower else lower, align=d.sometimes(*ALIGNMENTS)
    )


@recipes("linalg.cross")
def cross(d: Draw) -> str:
    dtype, shape = d.dtype(REAL), d.near([*batch(d), 3])
    return d.call(d.tensor(dtype, shape, edges=False), d.tensor(d.same(dtype), d.near(shape), edges=False))


@recipes("random.split random.fold_in")
def new_seeds(d: Draw) -> str:
    seed = d.indices(d.near([2]), lambda: d.between(-5, 99))
    return d.call(seed, d.between(0, 3))
