"""Programs of linear algebra, and softmax."""

import itertools

from draw import COMPLEX, FLOATS, NUMERIC, Code, Draw, Family, Shape

recipes = Family()
FACTORS = [*FLOATS, *COMPLEX, "int32", "int32", "int64"]
FIELDS = ["float32", "float32", "float64", *COMPLEX]
ALIGNMENTS = ["LEFT_RIGHT", "RIGHT_LEFT", "LEFT_LEFT", "RIGHT_RIGHT"]
EQUATIONS = [
    *["ij,jk->ik", "ij,jk", "ij,kj->ik", "i,i", "i,j->ij", "ij,ij->ij", "ij,ij->", "ij,j->i", "ij,k->k"],
    *["bij,bjk->bik", "bij,jk->bki", "ii", "ii->i", "ij->ji", "ij->", "ij->j", "iij->ji"],
    *["...ij->...ji", "...i,...i->...", "...ij,...jk->...ik", "i...,i->...", "i...j,j...->...i"],
    *["ij,jk,kl->il", "i,ij,j", "i,i,i->i", "...i,ij,...j->..."],
]


def batch(d: Draw) -> Shape:
    return d.random.choice([[], [], [], [2], [1], [2, 1]])


@recipes("matmul @")
def matmul(d: Draw) -> str:
    dtype, stack, (rows, depth, columns) = d.dtype(FACTORS), batch(d), (d.length() for _ in range(3))
    flips = [d.sometimes("transpose", "adjoint") if d.name == "matmul" else None for _ in "ab"]
    left, right = [rows, depth][:: -1 if flips[0] else 1], [depth, columns][:: -1 if flips[1] else 1]
    a = d.tensor(dtype, d.broadcastable(stack) + left)
    b = d.value(d.same(dtype), d.near(stack + right))
    if d.name == "@":
        return f"{a} @ {b}"
    return d.call(a, b, **{f"{flip}_{side}": True for flip, side in zip(flips, "ab", strict=True) if flip})


@recipes("linalg.matvec")
def matvec(d: Draw) -> str:
    dtype, stack, size, flip = d.dtype(FACTORS), batch(d), [d.length(), d.length()], d.sometimes(True)
    a, b = (
        d.tensor(dtype, stack + size),
        d.tensor(d.same(dtype), d.near([*d.broadcastable(stack), size[not flip]])),
    )
    return d.call(a, b, **{str(d.pick("transpose_a", "adjoint_a")): flip})


@recipes("tensordot")
def tensordot(d: Draw) -> str:
    dtype, left = d.dtype(FACTORS), d.shape()
    count = d.between(0, len(left))
    is_count = d.chance(0.5)
    axes = list(range(len(left) - count, len(left))) if is_count else d.random.sample(range(len(left)), count)
    free = [d.length() for _ in range(d.between(0, 1))]
    shared = [left[axis] for axis in axes]
    a, b = (
        d.tensor(dtype, left),
        d.tensor(d.same(dtype), d.near(shared + free if is_count else free + shared)),
    )
    return d.call(a, b, count if is_count else [axes, list(range(-count, 0))])


@recipes("einsum")
def einsum(d: Draw) -> str:
    dtype, equation, stack = d.dtype(FACTORS), d.random.choice(EQUATIONS), batch(d)
    lengths = {label: [min(d.length(), 3)] for label in "bijkl"}

    def shape(subscripts: str) -> Shape:
        parts = (lengths.get(label) or d.broadcastable(stack) for label in subscripts.replace("...", "."))
        return d.near(list(itertools.chain(*parts)))

    inputs = equation.split("->")[0].split(",")
    return d.call(equation, *(d.tensor(d.same(dtype), shape(each), edges=False) for each in inputs))


@recipes("norm")
def norm(d: Draw) -> str:
    shape, keepdims = d.shape(), d.sometimes(True)
    x = d.tensor(d.dtype(FLOATS + COMPLEX), shape, edges=False)
    if len(shape) > 1 and d.chance(0.5):
        order = d.sometimes("fro", 1, 2, Code("inf"))
        return d.call(x, ord=order, axis=d.random.sample(range(-len(shape), 0), 2), keepdims=keepdims)
    order = d.sometimes(1, 2, 3, 0.5, Code("inf"))
    return d.call(x, ord=order, axis=d.sometimes(d.axis(len(shape))), keepdims=keepdims)


def band(d: Draw) -> tuple[int, int]:
    lower = d.random.choice([0, 0, 1, -1, -2])
    return lower, lower + d.random.choice([0, 0, 1, 2])


@recipes("linalg.diag")
def diag(d: Draw) -> str:
    dtype, (lower, upper), length = d.dtype(NUMERIC), band(d), d.between(1, 3)
    # The gradient fails for a band that reaches past the matrix.
    length = 3 if d.smooth else length
    shape = batch(d)[:1] + [upper - lower + 1] * (upper > lower) + [length]
    # TensorFlow infers a wrong shape for a diagonal of unknown length.
    x = Code(f"tf.ensure_shape({d.tensor(dtype, shape)}, {shape})")
    size = {str(d.pick("num_rows", "num_cols")): d.sometimes(2, 3, 4)}
    k = lower if lower == upper else (lower, upper)
    return d.call(x, k=k, **size, padding_value=d.sometimes(9), align=d.sometimes(*ALIGNMENTS))


def matrices(d: Draw, dtypes: list[str]) -> Code:
    return d.tensor(d.dtype(dtypes), d.shape(2, 3))


@recipes("linalg.diag_part")
def diag_part(d: Draw) -> str:
    x, (lower, upper) = matrices(d, NUMERIC), band(d)
    if d.smooth:
        # The gradient is a `diag`, with its wrong shape for an unknown length.
        x = Code(f"tf.ensure_shape({x}, {d.operands[0].shape})")
    k = d.setting(lower if lower == upper else [lower, upper])
    return d.call(x, k=k, padding_value=d.sometimes(9), align=d.sometimes(*ALIGNMENTS))


@recipes("linalg.trace")
def trace(d: Draw) -> str:
    return d.call(matrices(d, NUMERIC))


@recipes("linalg.band_part")
def band_part(d: Draw) -> str:
    return d.call(matrices(d, [*NUMERIC, "bool"]), d.setting(d.between(-1, 2)), d.setting(d.between(-1, 2)))


@recipes("linalg.matrix_transpose")
def matrix_transpose(d: Draw) -> str:
    return d.call(matrices(d, [*NUMERIC, "string"]), conjugate=d.sometimes(True))


@recipes("linalg.det linalg.inv linalg.solve")
def square(d: Draw) -> str:
    dtype, stack, side = d.dtype(FIELDS), batch(d), min(d.length(), 3)
    shape, places = d.near([*stack, side, side]), itertools.count()

    def element() -> object:
        # A heavy diagonal keeps rounding errors from growing past what counts as right.
        value, row, column = d.element(dtype), *divmod(next(places), max(side, 1))
        return value + 14 if isinstance(value, float | complex) and row % max(side, 1) == column else value

    x = d.holding(dtype, shape, element)
    if d.name == "linalg.det":
        return d.call(x)
    if d.name == "linalg.inv":
        return d.call(x, adjoint=d.sometimes(True))
    rhs = d.tensor(d.same(dtype), d.near([*stack, side, d.length()]), edges=False)
    return d.call(x, rhs, adjoint=d.sometimes(True))


@recipes("nn.softmax nn.log_softmax")
def softmax(d: Draw) -> str:
    shape = d.shape(1)
    return d.call(d.value(d.dtype(FLOATS), shape), axis=d.sometimes(d.axis(len(shape))))
