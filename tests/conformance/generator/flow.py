"""Programs that loop over rows, keep a `TensorArray`, or assert."""

from draw import FLOATS, NUMERIC, REAL, Code, Draw, Family

recipes = Family()


def renamed(d: Draw, call: str) -> str:
    """The last nodes of these have other names than TensorFlow's."""
    return call if d.name in ("map_fn", "scan") else f"tf.identity({call}, 'result')"


@recipes("TensorArray")
def tensor_array(d: Draw) -> str:
    dtype, row, size = d.dtype(), d.shape(0, 2), d.between(2, 3)
    rows = d.tensor(dtype, [size, *row])
    order = d.random.sample(range(size), size)
    filled = d.pick(f"unstack({rows})", f"scatter({order}, {rows})")
    written = f"write({d.between(0, size - 1)}, {d.tensor(dtype, row)})"
    read = d.pick("stack()", f"read({order[0]})", f"gather({order[1:]})", "concat()" if row else "size()")
    return f"{d.call(dtype, size, dynamic_size=d.sometimes(True))}.{filled}.{written}.{read}"


@recipes("map_fn vectorized_map")
def mapping(d: Draw) -> str:
    function = Code(d.pick("lambda r: r * r", "lambda r: tf.stack([r, r + r])", "tf.reduce_sum"))
    return renamed(d, d.call(function, d.tensor(d.dtype(NUMERIC), [d.between(1, 3), *d.shape(0, 2)])))


@recipes("scan foldl foldr")
def folding(d: Draw) -> str:
    dtype, row = d.dtype(NUMERIC), d.shape(0, 2)
    rows = d.tensor(dtype, [d.between(1, 3), *row])
    start = d.tensor(dtype, row) if d.chance(0.5) else None
    reverse = d.sometimes(True) if d.name == "scan" else None
    return renamed(d, d.call(Code("lambda s, r: s * r + r"), rows, initializer=start, reverse=reverse))


@recipes(
    "debugging.assert_equal debugging.assert_none_equal debugging.assert_less debugging.assert_less_equal "
    "debugging.assert_greater debugging.assert_greater_equal"
)
def comparing(d: Draw) -> str:
    dtype, shape = d.dtype(REAL), d.shape(0, 2)
    x, y = d.tensor(dtype, shape), d.tensor(d.same(dtype), d.broadcastable(shape))
    return f"({d.call(x, y, summarize=d.sometimes(1, -1))}, {x})[1]"


@recipes("debugging.check_numerics debugging.assert_all_finite")
def finite(d: Draw) -> str:
    return d.call(d.tensor(d.dtype(FLOATS), d.shape()), "checked")


# A session runs only what it fetches, so these fail only eagerly.
ASSERTING = [name for name in recipes if name.startswith("debugging.assert")]
