"""Programs that change a variable or a generator. They only run eagerly."""

from arrays import coordinates
from core import distribution, new_shape
from draw import FLOATS, NUMERIC, REAL, Draw, Family, tf

recipes = Family()


def changing(variable: object, change: str) -> str:
    """Gives the variable's value after the change."""
    return f"(lambda v: (v{change}, v.value())[1])(tf.Variable({variable}))"


@recipes("Variable.assign Variable.assign_add Variable.assign_sub")
def assign(d: Draw) -> str:
    dtype, shape = d.dtype(NUMERIC), d.shape()
    variable, value = d.tensor(dtype, shape), d.value(d.same(dtype), d.near(shape))
    return changing(variable, f"{d.name.removeprefix('Variable')}({value!r})")


@recipes("Variable[].assign")
def assign_slice(d: Draw) -> str:
    dtype, shape = d.dtype(), [d.between(1, 4), *d.shape(0, 1)]
    rows = slice(d.sometimes(1, -2), d.sometimes(2, -1), d.sometimes(2, -1))
    index, size = f"{rows.start}:{rows.stop}:{rows.step}".replace("None", ""), [len(range(shape[0])[rows])]
    if d.chance(0.4):
        index, size = str(d.axis(shape[0])), []
    variable, value = d.tensor(dtype, shape), d.value(d.same(dtype), d.near(size + shape[1:]))
    return changing(variable, f"[{index}].assign({value!r})")


@recipes(" ".join(f"Variable.scatter_{how}" for how in ("update", "add", "sub", "mul", "min", "max")))
def scatter_rows(d: Draw) -> str:
    dtype, shape, count = d.dtype(REAL), [d.between(1, 4)] + [2] * d.chance(0.5), d.between(0, 3)
    variable, values = (
        d.tensor(dtype, shape, edges=False),
        d.tensor(d.same(dtype), [count, *shape[1:]], edges=False),
    )
    rows = d.indices([count], lambda: d.position(shape[0]))
    return changing(variable, f"{d.name.removeprefix('Variable')}(tf.IndexedSlices({values}, {rows}))")


@recipes(" ".join(f"Variable.scatter_nd_{how}" for how in ("update", "add", "sub")))
def scatter_coordinates(d: Draw) -> str:
    dtype, shape = d.dtype(NUMERIC), [d.between(1, 3) for _ in range(d.between(1, 2))]
    depth, count = d.between(1, len(shape)), d.between(1, 3)
    variable, indices = d.tensor(dtype, shape), coordinates(d, [count], shape[:depth])
    values = d.tensor(d.same(dtype), d.near([count, *shape[depth:]]))
    return changing(variable, f"{d.name.removeprefix('Variable')}({indices}, {values})")


@recipes("Generator.uniform Generator.normal Generator.truncated_normal")
def generator(d: Draw) -> str:
    call = d.call(new_shape(d), **distribution(d))
    return call.replace("Generator", f"random.Generator.from_seed({d.between(0, 99)})")


@recipes("random.categorical")
def categorical(d: Draw) -> str:
    logits = d.tensor(d.dtype(FLOATS), d.shape(2, 2))
    return twice(d, d.call(logits, d.between(0, 5), dtype=d.sometimes(tf("int32")), seed=d.sometimes(3)))


@recipes("random.gamma random.poisson")
def with_a_parameter(d: Draw) -> str:
    dtype, shape = d.random.choice(["float32", "float32", "float64", "float16"]), d.shape(0, 2)
    parameter = d.holding(dtype, shape, lambda: d.pick(0.25, 1.0, 2.5, 9.5, 10.0, 300.0))
    rate = {"beta": d.sometimes(0.5, [[[2.0]], [[3.0]]])} if d.name == "random.gamma" else {}
    return twice(d, d.call(d.shape(0, 1), parameter, **rate, dtype=tf(dtype), seed=d.sometimes(3)))


def twice(d: Draw, call: str) -> str:
    """The second draw shows where the first left its stream."""
    return f"[tf.random.set_seed({d.between(0, 99)}), {call}, {call}][1:]"
