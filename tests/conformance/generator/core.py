"""Programs that make tensors, convert them and change their shapes."""

import math

from draw import ANY, COMPLEX, FLOATS, INTEGERS, NUMERIC, REAL, Code, Draw, Family, tf

recipes = Family()
CASTABLE = [*NUMERIC, "bool"]
QUANTIZED = ["qint8", "quint8", "qint16", "quint16", "qint32"]
QUANTIZE_MODES = ["MIN_COMBINED", "MIN_FIRST", "SCALED"]


def new_shape(d: Draw) -> object:
    return d.setting(d.shape() + [-1] * d.mistake())


@recipes("constant convert_to_tensor")
def constant(d: Draw) -> str:
    dtype, shape = d.dtype(), d.shape()
    wanted = d.sometimes(tf(dtype), tf(d.dtype(CASTABLE)))
    # A negative number has no value in an unsigned dtype.
    value = d.literal("uint8" if dtype in INTEGERS else dtype, shape)
    if d.name == "constant":
        return d.call(value, dtype=wanted, shape=d.sometimes(d.near(shape[::-1]), d.shape()))
    return d.call(value, dtype=wanted) if d.chance(0.6) else d.call(value, dtype_hint=wanted)


@recipes("zeros ones")
def filled(d: Draw) -> str:
    return d.call(new_shape(d), dtype=d.sometimes(tf(d.dtype())))


@recipes("zeros_like ones_like")
def filled_like(d: Draw) -> str:
    return d.call(d.value(d.dtype(), d.shape()), dtype=d.sometimes(tf(d.dtype())))


@recipes("fill")
def fill(d: Draw) -> str:
    return d.call(new_shape(d), d.value(d.dtype(), d.near([])))


@recipes("range")
def range_(d: Draw) -> str:
    scale = d.random.choice([1, 1, 0.5, 0.1])
    start, step = d.between(-4, 4), 0 if d.mistake() else d.random.choice([1, 1, 2, 3, -1, -2])
    limit = start + (-3 if d.mistake() else d.between(0, 7)) * (1 if step > 0 else -1)
    bounds = [d.setting(n) if scale == 1 else round(n * scale, 1) for n in (start, limit, step)]
    dtype = d.sometimes(*map(tf, ["int32", "int64", "float32", "float64"]))
    return d.call(*d.random.choice([bounds, bounds, bounds[:2], bounds[1:2]]), dtype=dtype)


@recipes("linspace")
def linspace(d: Draw) -> str:
    dtype, shape = d.dtype(["float32", "float32", "float64", "int32"]), d.shape(0, 1)
    ends = [d.value(dtype, each, edges=False) for each in (shape, d.broadcastable(shape))]
    return d.call(*ends, d.setting(d.between(1, 5)), axis=d.sometimes(0, -1))


@recipes("eye")
def eye(d: Draw) -> str:
    rows, dtype = d.setting(d.length()), d.sometimes(tf(d.dtype(CASTABLE)))
    return d.call(
        rows, num_columns=d.sometimes(d.length()), batch_shape=d.sometimes([2], [1, 1]), dtype=dtype
    )


@recipes("identity stop_gradient rank is_tensor")
def of_any_tensor(d: Draw) -> str:
    return d.call(d.value(d.dtype(), d.shape()))


@recipes("shape size")
def measure(d: Draw) -> str:
    return d.call(d.value(d.dtype(), d.shape()), out_type=d.sometimes(tf("int64"), tf("int32")))


@recipes("cast saturate_cast")
def cast(d: Draw) -> str:
    source, target = d.dtype(CASTABLE if d.name == "cast" else REAL), d.dtype(CASTABLE)
    if source in FLOATS + COMPLEX and target in INTEGERS:
        # Casting a float that the integer type cannot hold is undefined in TensorFlow.
        return d.call(d.holding(source, d.shape(), lambda: abs(d.real())), tf(target))
    return d.call(d.tensor(source, d.shape()), tf(target))


@recipes("compat.v1.to_float compat.v1.to_double compat.v1.to_int32 compat.v1.to_int64 compat.v1.to_bfloat16")
def cast_by_name(d: Draw) -> str:
    return d.call(d.value(d.dtype(REAL), d.shape(), edges=False))


@recipes("bitcast")
def bitcast(d: Draw) -> str:
    # Integers' bits would read as denormal floats, which TensorFlow flushes to zero.
    return d.call(d.tensor(d.dtype(NUMERIC), d.shape(), edges=False), tf(d.random.choice(INTEGERS)))


@recipes("complex")
def complex_(d: Draw) -> str:
    dtype, shape = d.dtype(["float32", "float64"]), d.shape()
    return d.call(
        d.value(dtype, shape, edges=False), d.value(d.same(dtype), d.broadcastable(shape), edges=False)
    )


@recipes("math.real math.imag math.conj")
def part(d: Draw) -> str:
    return d.call(d.value(d.dtype(COMPLEX * 6 + REAL), d.shape()))


@recipes("strings.to_number")
def to_number(d: Draw) -> str:
    texts = ["0", "7", "-12", " 3", "+4"] + ["1.5", "1e3", "x", "", "inf", "3000000000"] * d.chance(0.4)
    dtype = d.sometimes(tf(d.dtype(["float64", "int32", "int64", "uint32", "uint64"])))
    return d.call(d.holding("string", d.shape(0, 2), lambda: d.pick(*texts)), out_type=dtype)


@recipes("strings.as_string")
def as_string(d: Draw) -> str:
    dtype = d.dtype(CASTABLE)
    style = {"precision": d.sometimes(0, 2), str(d.pick("scientific", "shortest")): d.sometimes(True)}
    style = style if dtype in FLOATS + COMPLEX or d.mistake() else {}
    return d.call(d.tensor(dtype, d.shape(0, 2)), **style, width=d.sometimes(6), fill=d.sometimes("0", " "))


@recipes("quantization.quantize quantization.dequantize")
def quantize(d: Draw) -> str:
    low, high, mode = d.pick(-4.0, -1.0, 0.0), d.pick(1.0, 2.5, 6.0), d.sometimes(*QUANTIZE_MODES)
    x, dtype = (
        d.holding("float32", d.shape(1, 2), lambda: d.real() + 0.01),
        tf(d.random.choice(QUANTIZED[:4])),
    )
    if d.name.endswith(".quantize"):
        return d.call(x, low, high, dtype, mode=mode, narrow_range=d.sometimes(True))
    return d.call(Code(f"*tf.quantization.quantize({x}, {low}, {high}, {dtype})"), mode=mode)


@recipes("reshape")
def reshape(d: Draw) -> str:
    shape = d.shape()
    target = d.near(
        d.random.choice([shape[::-1], [math.prod(shape)], [1, *shape], [math.prod(shape[:2]), *shape[2:]]])
    )
    for _ in range(d.chance(0.5) + d.mistake() if target else 0):
        target[d.between(0, len(target) - 1)] = -1
    return d.call(d.tensor(d.dtype(), shape), d.setting(target))


@recipes("ensure_shape")
def ensure_shape(d: Draw) -> str:
    shape = d.shape()
    return d.call(d.tensor(d.dtype(), shape), [d.pick(length, length, None) for length in d.near(shape)])


@recipes("expand_dims")
def expand_dims(d: Draw) -> str:
    shape = d.shape()
    return d.call(d.value(d.dtype(), shape), d.setting(d.axis(len(shape) + 1)))


@recipes("squeeze")
def squeeze(d: Draw) -> str:
    shape = [d.random.choice([1, 1, 2, 3]) for _ in range(d.between(0, 3))]
    ones = [axis for axis, length in enumerate(shape) if length == 1]
    return d.call(d.tensor(d.dtype(), shape), axis=d.sometimes(ones, ones[:1], d.axis(len(shape))))


@recipes("transpose")
def transpose(d: Draw) -> str:
    shape = d.shape(0, 4)
    order = d.near(d.random.sample(range(len(shape)), len(shape)))
    x = d.tensor(d.dtype(), shape)
    return d.call(x, perm=d.setting(order) if d.chance(0.6) else None, conjugate=d.sometimes(True))


@recipes("broadcast_to")
def broadcast_to(d: Draw) -> str:
    shape = d.shape()
    return d.call(d.value(d.dtype(), d.broadcastable(shape)), d.setting(shape))


@recipes("broadcast_static_shape broadcast_dynamic_shape")
def broadcast_shapes(d: Draw) -> str:
    shape = d.shape()
    shapes = [d.broadcastable(shape), d.broadcastable(shape)]
    if "dynamic" in d.name:
        return d.call(*map(d.setting, shapes))
    return d.call(*(Code(f"tf.TensorShape({[d.pick(n, n, None) for n in each]})") for each in shapes))


def distribution(d: Draw) -> dict[str, object]:
    if "uniform" not in d.name:
        dtype = d.sometimes(tf(d.dtype(FLOATS)))
        return {"mean": d.sometimes(1.0, -2.5), "stddev": d.sometimes(0.5, 2.0), "dtype": dtype}
    dtype = d.dtype([*FLOATS, "int32", "int32", "int64"])
    maxval = d.between(2, 9) if dtype in INTEGERS else d.sometimes(2, 7.5)
    return {"minval": d.sometimes(-3, 1), "maxval": maxval, "dtype": tf(dtype)}


@recipes("random.stateless_uniform random.stateless_normal random.stateless_truncated_normal")
def stateless(d: Draw) -> str:
    return d.call(
        new_shape(d), d.setting([d.between(0, 99) for _ in range(2 + d.mistake())]), **distribution(d)
    )


def seeded(d: Draw, call: str) -> str:
    return f"tf.random.set_seed({d.between(0, 99)}) or {call}"


@recipes("random.uniform random.normal random.truncated_normal")
def stateful(d: Draw) -> str:
    return seeded(d, d.call(new_shape(d), **distribution(d), seed=d.between(0, 99)))


@recipes("random.shuffle")
def shuffle(d: Draw) -> str:
    return seeded(d, d.call(d.tensor(d.dtype(ANY), d.shape()), seed=d.between(0, 99)))
