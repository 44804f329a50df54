"""Recipes for the functions that cut, join, hash and decode strings."""

from draw import ANY, Draw, Family, tf

recipes = Family()

TEXTS = ["", "a", " Bc ", "d e\t", "héé", "1234", "Tensor"]


def texts(d: Draw, least: int = 0, most: int = 2) -> tuple[object, list[int]]:
    shape = d.shape(least, most)
    return d.holding("string", shape, lambda: d.pick(*TEXTS)), shape


@recipes("strings.substr")
def substr(d: Draw) -> str:
    strings, shape = texts(d)
    shape = d.broadcastable(shape) if d.chance(0.5) else []
    pos = d.holding("int32", shape, lambda: d.pick(0, 0, 0, 1, -1, -2))
    length = d.holding("int32", d.near(shape), lambda: d.between(-1, 4))
    return d.call(strings, pos, length, unit=d.sometimes("UTF8_CHAR"))


@recipes("strings.strip")
def strip(d: Draw) -> str:
    return d.call(texts(d)[0])


@recipes("strings.format")
def format_(d: Draw) -> str:
    inputs = [d.tensor(d.dtype(ANY), d.shape()) for _ in range(d.between(1, 2))]
    return d.call(" and ".join(["{}"] * (len(inputs) + d.mistake())), inputs, summarize=d.sometimes(-1, 0, 1))


@recipes("strings.reduce_join")
def reduce_join(d: Draw) -> str:
    strings, shape = texts(d, 0, 3)
    axis = d.pick(None, d.axis(len(shape)), d.axes(len(shape)) or None)
    return d.call(strings, axis=axis, keepdims=d.sometimes(True), separator=d.sometimes("-", ", "))


@recipes("strings.to_hash_bucket_fast strings.to_hash_bucket_strong")
def to_hash_bucket(d: Draw) -> str:
    key = [d.between(0, 999), d.between(0, 999)] if d.name.endswith("strong") else None
    return d.call(texts(d)[0], 0 if d.mistake() else d.pick(1, 10, 2**40), key=key)


@recipes("io.decode_raw")
def decode_raw(d: Draw) -> str:
    strings = d.holding(
        "string", d.shape(0, 2), lambda: "abc" if d.mistake() else d.pick("01234567", "Tensorpd")
    )
    dtype = tf(str(d.pick("uint8", "int8", "int16", "uint16", "int32", "int64", "float32", "float64")))
    return d.call(strings, dtype, little_endian=d.sometimes(False), fixed_length=d.sometimes(4, 8, 16))


@recipes("io.decode_csv")
def decode_csv(d: Draw) -> str:
    defaults = [d.pick(0, 0.5, "?", [], [3]) for _ in range(d.between(1, 3))]

    def field() -> object:
        return (
            d.pick("x", '"', "1.5", '"a""', "4,") if d.mistake() else d.pick("1", "-20", '"7"', " 3", "8", "")
        )

    records = d.holding("string", d.shape(0, 1), lambda: ",".join(str(field()) for _ in defaults))
    return d.call(records, defaults, use_quote_delim=d.sometimes(True, False), na_value=d.sometimes("8"))
