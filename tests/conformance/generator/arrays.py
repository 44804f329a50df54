"""Programs that join, cut, index and order tensors."""

import itertools

from draw import NUMERIC, REAL, Code, Draw, Family, Shape, tf

recipes = Family()


def along(shape: Shape, axis: int) -> int:
    """The length of an axis, or some length for one that is not there."""
    return shape[axis] if -len(shape) <= axis < len(shape) else 2


@recipes("concat stack")
def join(d: Draw) -> str:
    dtype, shape = d.dtype(), d.shape(d.name == "concat", 2)
    axis = d.axis(len(shape) + (d.name == "stack"))

    def part() -> object:
        free = (axis, axis + len(shape)) if d.name == "concat" else ()
        own = [d.length() if index in free else length for index, length in enumerate(shape)]
        return d.value(d.same(dtype), d.near(own))

    parts = [part() for _ in range(d.between(1, 3))]
    return d.call(parts, d.setting(axis) if d.name == "concat" else axis)


@recipes("unstack")
def unstack(d: Draw) -> str:
    shape = d.shape(1)
    axis = d.axis(len(shape))
    return d.call(d.tensor(d.dtype(), shape), num=d.sometimes(along(shape, axis) + d.mistake()), axis=axis)


@recipes("split")
def split(d: Draw) -> str:
    shape = d.shape(1)
    axis = d.axis(len(shape))
    length = along(shape, axis)
    first = d.between(0, length)
    sizes = d.pick(1, 2, max(length, 1), [first, length - first + d.mistake()], [first, -1], [-1])
    return d.call(d.tensor(d.dtype(), shape), sizes, axis=d.setting(axis))


@recipes("tile")
def tile(d: Draw) -> str:
    shape = d.shape(0, 2)
    return d.call(
        d.value(d.dtype(), shape), d.setting(d.near([d.between(0, 2) - d.mistake() for _ in shape]))
    )


@recipes("repeat")
def repeat(d: Draw) -> str:
    shape = d.shape(0, 2)
    x, axis = d.tensor(d.dtype(), shape), d.axis(len(shape))
    if d.chance(0.3):
        return d.call(x, d.setting(d.between(0, 2)))
    counts = d.near([d.between(0, 2) for _ in range(along(shape, axis))])
    return d.call(x, d.setting(counts if d.chance(0.6) else 2), axis=axis)


@recipes("pad")
def pad(d: Draw) -> str:
    dtype, shape, mode = d.dtype(), d.shape(1, 2), d.sometimes("REFLECT", "SYMMETRIC", "constant")
    margins = [[d.between(0, 1) - d.mistake(), d.between(0, 2)] for _ in d.near(shape)]
    return d.call(d.tensor(dtype, shape), margins, mode=mode, constant_values=d.sometimes(d.element(dtype)))


@recipes("reverse")
def reverse(d: Draw) -> str:
    shape = d.shape()
    return d.call(d.value(d.dtype(), shape), d.setting(d.axes(len(shape))))


@recipes("roll")
def roll(d: Draw) -> str:
    shape = d.shape(1)
    x = d.tensor(d.dtype(), shape)
    if d.chance(0.5):
        return d.call(x, d.setting(d.between(-5, 5)), d.setting(d.axis(len(shape))))
    axes = [d.axis(len(shape)) for _ in range(d.between(1, 2))]
    return d.call(x, d.setting(d.near([d.between(-5, 5) for _ in axes])), axes)


@recipes("meshgrid")
def meshgrid(d: Draw) -> str:
    dtype = d.dtype(NUMERIC)
    vectors = [d.tensor(d.same(dtype), [min(d.length(), 3)]) for _ in range(d.random.choice([1, 2, 2, 3]))]
    return d.call(*vectors, indexing=d.sometimes("ij", "xy"))


@recipes("one_hot")
def one_hot(d: Draw) -> str:
    shape, depth, dtype = d.shape(0, 2), d.length(), d.dtype()
    indices = d.indices(shape, lambda: d.between(-1, depth))
    values = {"on_value": d.element(dtype), "off_value": d.element(d.same(dtype))} if d.chance(0.3) else {}
    axis = d.sometimes(d.between(-1, len(shape) + d.mistake()))
    return d.call(indices, d.setting(depth), **values, axis=axis, dtype=d.sometimes(tf(dtype)))


@recipes("slice")
def slice_(d: Draw) -> str:
    shape = d.shape()
    begin = [d.position(length) for length in shape]
    size = [d.between(-1, length - start) + d.mistake() for length, start in zip(shape, begin, strict=True)]
    return d.call(d.tensor(d.dtype(), shape), d.setting(begin), d.setting(d.near(size)))


@recipes("strided_slice")
def strided_slice(d: Draw) -> str:
    shape = d.shape(1)
    count = d.between(1, len(shape))
    begin, end = ([d.between(-3, 4) for _ in range(count)] for _ in "be")
    strides = [0 if d.mistake() else d.random.choice([1, 1, 2, -1, -2]) for _ in range(count)]
    masks = {
        f"{kind}_mask": d.between(0, 3)
        for kind in ("begin", "end", "new_axis", "shrink_axis")
        if d.chance(0.3)
    }
    x = d.tensor(d.dtype(), shape)
    return d.call(x, d.setting(begin), end, strides, **masks, ellipsis_mask=1 if d.chance(0.1) else None)


@recipes("[]")
def subscript(d: Draw) -> str:
    shape = d.shape(1)
    x = d.tensor(d.dtype(), shape)
    if d.chance(0.1):
        return f"{x}[{d.tensor('bool', d.near(shape[: d.between(1, 2)]))}]"

    def part(length: int) -> str:
        if d.chance(0.35):
            return str(d.setting(d.axis(length)))
        bounds = [d.pick("", "", d.between(-4, 4)) for _ in "be"] + [d.pick(2, -1, -2)] * d.chance(0.3)
        return ":".join(map(str, bounds))

    parts = [part(length) for length in d.near(shape)[: d.between(1, 3)]] or ["()"]
    for extra in ("None", "..."):
        if parts != ["()"] and d.chance(0.2):
            parts.insert(d.between(0, len(parts)), extra)
    return f"{x}[{', '.join(parts)}]"


@recipes("gather")
def gather(d: Draw) -> str:
    shape = d.shape(1)
    axis = d.axis(len(shape))
    batch_dims = d.between(0, axis % len(shape)) if shape and d.chance(0.3) else 0
    x = d.tensor(d.dtype(), shape)
    indices = d.indices(shape[:batch_dims] + d.shape(0, 1), lambda: d.position(along(shape, axis)))
    return d.call(x, indices, axis=d.setting(axis), batch_dims=batch_dims or None)


def coordinates(d: Draw, outer: Shape, lengths: Shape) -> Code:
    """Indices whose last axis has a position along each of `lengths`."""
    cycle = itertools.cycle(lengths)
    return d.indices([*outer, len(lengths)], lambda: d.position(next(cycle)))


@recipes("gather_nd")
def gather_nd(d: Draw) -> str:
    shape = d.shape(1)
    batch_dims = int(len(shape) > 1 and d.chance(0.3))
    lengths = shape[batch_dims : d.between(batch_dims + 1, len(shape))] + [1] * d.mistake()
    x = d.tensor(d.dtype(), shape)
    return d.call(
        x, coordinates(d, shape[:batch_dims] + d.shape(0, 1), lengths), batch_dims=batch_dims or None
    )


@recipes(
    "scatter_nd " + " ".join(f"tensor_scatter_nd_{how}" for how in ("update", "add", "sub", "min", "max"))
)
def scatter(d: Draw) -> str:
    dtype, shape = d.dtype(REAL if d.name[-3:] in ("min", "max") else NUMERIC), d.shape(1)
    depth = d.between(1, len(shape))
    # Where two updates replace one element, TensorFlow's gradient credits both.
    count = 1 if d.smooth and d.name.endswith("update") else d.between(1, 3)
    indices = coordinates(d, [count], shape[:depth])
    updates = d.tensor(d.same(dtype), d.near([count, *shape[depth:]]))
    if d.name == "scatter_nd":
        return d.call(indices, updates, d.setting(shape))
    return d.call(d.tensor(dtype, shape), indices, updates)


@recipes("boolean_mask")
def boolean_mask(d: Draw) -> str:
    shape = d.shape(1)
    axis = d.between(0, len(shape) - 1)
    x, mask = d.tensor(d.dtype(), shape), d.tensor("bool", d.near(shape[axis : axis + d.between(1, 2)]))
    return d.call(x, mask, axis=axis or None)


@recipes("where")
def where(d: Draw) -> str:
    dtype, shape = d.dtype(), d.shape()
    if d.chance(0.3):
        return d.call(d.tensor(d.dtype(["bool", "bool", "int32", "float32"]), shape))
    condition = d.tensor(d.dtype(["bool"]), d.broadcastable(shape))
    return d.call(condition, d.tensor(dtype, shape), d.value(d.same(dtype), d.broadcastable(shape)))


@recipes("sort argsort")
def sort(d: Draw) -> str:
    shape = d.shape(1)
    x = d.tensor(d.dtype(REAL), shape, edges=False)
    return d.call(x, axis=d.sometimes(d.axis(len(shape))), direction=d.sometimes("DESCENDING"))


@recipes("math.top_k")
def top_k(d: Draw) -> str:
    shape = d.shape(1)
    x, k = d.tensor(d.dtype(REAL), shape, edges=False), d.between(0, along(shape, -1)) + d.mistake()
    return d.call(x, k=d.setting(k), index_type=None if d.smooth else d.sometimes(tf("int64")))


@recipes("unique")
def unique(d: Draw) -> str:
    x = d.tensor(d.dtype([*REAL, "string", "bool"]), d.near([d.between(0, 8)]))
    return d.call(x, out_idx=d.sometimes(tf("int64")))


@recipes("strings.join")
def join_strings(d: Draw) -> str:
    shape = d.shape(0, 2)
    parts = [d.value("string", d.near(shape) if d.chance(0.8) else []) for _ in range(d.between(1, 3))]
    return d.call(parts, separator=d.sometimes(" ", ", "))


@recipes("strings.length strings.lower strings.upper")
def of_strings(d: Draw) -> str:
    option = (
        {"unit": d.sometimes("UTF8_CHAR")}
        if d.name.endswith("length")
        else {"encoding": d.sometimes("utf-8")}
    )
    return d.call(d.value(d.dtype(["string"]), d.shape(0, 2)), **option)
