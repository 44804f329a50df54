"""Programs that fold or scan along axes."""

from draw import FLOATS, NUMERIC, REAL, Draw, Family, tf

recipes = Family()


def reduction(d: Draw, dtypes: list[str], **keywords: object) -> str:
    shape = d.shape()
    x = d.value(d.dtype(dtypes), shape)
    axis = (
        d.setting(d.axis(len(shape)) if shape and d.chance(0.6) else d.axes(len(shape)))
        if d.chance(0.7)
        else None
    )
    return d.call(x, axis=axis, keepdims=d.sometimes(True), **keywords)


@recipes("reduce_sum reduce_mean reduce_prod")
def of_numbers(d: Draw) -> str:
    return reduction(d, NUMERIC)


@recipes("reduce_max reduce_min")
def of_ordered(d: Draw) -> str:
    return reduction(d, REAL)


@recipes("reduce_all reduce_any")
def of_booleans(d: Draw) -> str:
    return reduction(d, ["bool"])


@recipes("reduce_logsumexp math.reduce_std math.reduce_variance")
def of_floats(d: Draw) -> str:
    return reduction(d, FLOATS)


@recipes("math.count_nonzero")
def count(d: Draw) -> str:
    return reduction(d, [*NUMERIC, "bool", "string"], dtype=d.sometimes(tf("int32"), tf("float32")))


@recipes("argmax argmin")
def position(d: Draw) -> str:
    shape = d.shape(1)
    x = d.value(d.dtype([*REAL, "bool"]), shape)
    axis = d.setting(d.axis(len(shape))) if d.chance(0.7) else None
    return d.call(x, axis=axis, output_type=d.sometimes(tf("int32")))


@recipes("cumsum math.cumprod")
def scan(d: Draw) -> str:
    shape = d.shape(1)
    x = d.value(d.dtype(NUMERIC), shape)
    return d.call(x, d.setting(d.axis(len(shape))), exclusive=d.sometimes(True), reverse=d.sometimes(True))
