"""Programs of element-wise arithmetic, comparisons and logic."""

from draw import ANY, COMPLEX, FLOATS, INTEGERS, NUMERIC, REAL, Draw, Family

recipes = Family()
INEXACT = FLOATS + COMPLEX


def pair(d: Draw, dtype: str) -> list[object]:
    """Two operands that broadcast, of which one may be plain numbers."""
    shape = d.shape()
    operands = [d.tensor(dtype, shape), d.value(d.same(dtype), d.broadcastable(shape))]
    return operands if d.chance(0.7) else operands[::-1]


@recipes("add subtract multiply divide truediv math.squared_difference")
def arithmetic(d: Draw) -> str:
    return d.call(*pair(d, d.dtype(NUMERIC)))


@recipes("math.floordiv math.floormod truncatemod maximum minimum less less_equal greater greater_equal")
def ordered(d: Draw) -> str:
    return d.call(*pair(d, d.dtype(REAL)))


@recipes("atan2 math.divide_no_nan")
def of_two_floats(d: Draw) -> str:
    return d.call(*pair(d, d.dtype(FLOATS if d.name == "atan2" else INEXACT)))


@recipes("pow")
def power(d: Draw) -> str:
    dtype, shape = d.dtype(NUMERIC), d.shape()
    exponents = d.holding(
        dtype, d.broadcastable(shape), lambda: d.element("uint8" if dtype in INTEGERS else dtype)
    )
    return d.call(d.tensor(dtype, shape), exponents if d.chance(0.7) else d.pick(2, 3, 0.5, -1))


@recipes("equal not_equal")
def equality(d: Draw) -> str:
    return d.call(*pair(d, d.dtype(ANY)))


@recipes("logical_and logical_or math.logical_xor")
def logic(d: Draw) -> str:
    return d.call(*pair(d, d.dtype(["bool"])))


@recipes("logical_not")
def negation(d: Draw) -> str:
    return d.call(d.value(d.dtype(["bool"]), d.shape()))


@recipes("+ - * / // % < <= > >= == != & | ^")
def operator(d: Draw) -> str:
    left, right = pair(d, d.dtype(["bool", "bool", "int32"] if d.name in "&|^" else REAL))
    return f"({left!r}) {d.name} ({right!r})"


@recipes("-x ~x abs(x) x**2 2**x")
def unary_operator(d: Draw) -> str:
    dtype = d.dtype(["bool", *INTEGERS] if d.name == "~x" else REAL)
    return d.name.replace("x", d.tensor(dtype, d.shape(), edges=d.name != "2**x"))


@recipes("negative abs sign square round")
def of_a_number(d: Draw) -> str:
    return d.call(d.value(d.dtype(NUMERIC), d.shape()))


@recipes("sqrt math.rsqrt math.reciprocal exp math.expm1 math.log math.log1p sin cos tan tanh sigmoid")
def analytic(d: Draw) -> str:
    return d.call(d.value(d.dtype(INEXACT), d.shape()))


@recipes("asin acos")
def of_a_ratio(d: Draw) -> str:
    return d.call(
        d.holding(d.dtype(FLOATS) if d.smooth else d.random.choice(FLOATS), d.shape(), lambda: d.real() / 4)
    )


@recipes("atan floor math.ceil math.is_nan math.is_inf math.is_finite nn.softplus")
def of_a_float(d: Draw) -> str:
    return d.call(d.value(d.dtype(FLOATS), d.shape()))


@recipes("nn.relu")
def relu(d: Draw) -> str:
    return d.call(d.value(d.dtype(REAL), d.shape()))


@recipes("add_n")
def add_n(d: Draw) -> str:
    dtype, shape = d.dtype(NUMERIC), d.shape()
    return d.call([d.tensor(d.same(dtype), d.near(shape)) for _ in range(d.between(1, 3))])


@recipes("clip_by_value")
def clip_by_value(d: Draw) -> str:
    dtype, shape = d.dtype(REAL), d.shape()
    x = d.tensor(dtype, shape)
    return (
        d.call(x, 1, 3)
        if d.chance(0.5)
        else d.call(x, *(d.value(dtype, d.broadcastable(shape)) for _ in "lh"))
    )


@recipes("clip_by_norm")
def clip_by_norm(d: Draw) -> str:
    shape = d.shape()
    x = d.tensor(d.dtype(FLOATS), shape, edges=False)
    return d.call(x, d.pick(1.0, 2.5, 20), axes=d.sometimes(d.axes(len(shape))))
