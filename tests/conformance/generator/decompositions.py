"""Programs of matrix decompositions, Fourier transforms and the rarer random distributions."""

import itertools

from draw import COMPLEX, FLOATS, Code, Draw, Family, Shape, tf
from linalg import FIELDS, batch

recipes = Family()
WIDE = ["float32", "float64"]
DOUBLE = ["float64", "complex128"]


def well_posed(d: Draw, dtype: str, shape: Shape) -> Code:
    """Matrices whose heavy diagonal keeps them positive definite, and their singular values apart."""
    shape, places = d.near(shape), itertools.count()
    rows, columns = [1, 1, *shape][-2:]

    def element() -> object:
        value, row, column = d.element(dtype), *divmod(next(places), columns)
        is_heavy = isinstance(value, float | complex) and row % rows == column
        return value + 14 * (column + 1) if is_heavy else value

    return d.holding(dtype, shape, element)


def sides(d: Draw) -> Shape:
    return [d.between(1, 3), d.between(1, 3)]


@recipes("linalg.cholesky linalg.logdet linalg.slogdet linalg.eigvalsh linalg.eigh")
def of_a_square(d: Draw) -> str:
    x = well_posed(
        d, d.dtype(DOUBLE if d.name == "linalg.eigh" else FIELDS), batch(d) + [min(d.length(), 3)] * 2
    )
    if d.name == "linalg.eigh":
        # A vector's sign is free.
        return f"(lambda e, v: (e, tf.math.real(v * tf.math.conj(v))))(*{d.call(x)})"
    if d.smooth and d.name in ("linalg.cholesky", "linalg.logdet"):
        # The gradient is that of a Hermitian matrix.
        return d.call(Code(f"{x} + tf.linalg.adjoint({x})"))
    if d.smooth and d.name == "linalg.slogdet":
        return f"tf.math.real({d.call(x)}[1])"
    return d.call(x)


@recipes("linalg.qr")
def qr(d: Draw) -> str:
    x = well_posed(d, d.dtype(FIELDS), batch(d) + sides(d))
    return d.call(x, full_matrices=None if d.smooth else d.sometimes(True))


@recipes("linalg.svd")
def svd(d: Draw) -> str:
    if d.chance(0.4):
        return d.call(well_posed(d, d.dtype(FIELDS), batch(d) + sides(d)), compute_uv=False)
    call = d.call(
        well_posed(d, d.dtype(DOUBLE), batch(d) + sides(d)),
        full_matrices=None if d.smooth else d.sometimes(True),
    )
    if not d.smooth:
        return call
    return (
        f"(lambda s, u, v: (s, tf.matmul(u, v, adjoint_b=True), tf.math.real(u * tf.math.conj(u))))(*{call})"
    )


@recipes("linalg.pinv linalg.matrix_rank")
def by_singular_values(d: Draw) -> str:
    x = well_posed(d, d.dtype(WIDE), batch(d) + sides(d))
    return d.call(x, rcond=d.sometimes(0.75)) if d.name == "linalg.pinv" else d.call(x, tol=d.sometimes(21.1))


@recipes("linalg.adjoint")
def adjoint(d: Draw) -> str:
    return d.call(d.tensor(d.dtype(FIELDS), d.shape(2)))


@recipes("linalg.triangular_solve linalg.cholesky_solve")
def triangular_solve(d: Draw) -> str:
    dtype, stack, side = d.dtype(FIELDS), batch(d), min(d.length(), 3)
    matrix = well_posed(d, dtype, [*d.broadcastable(stack), side, side])
    rhs = d.tensor(d.same(dtype), d.near([*stack, side, d.length()]), edges=False)
    if d.name == "linalg.cholesky_solve":
        return d.call(matrix, rhs)
    return d.call(matrix, rhs, lower=d.sometimes(False), adjoint=d.sometimes(True))


@recipes("linalg.lstsq")
def lstsq(d: Draw) -> str:
    dtype, stack, (rows, columns) = d.dtype([*WIDE, "complex64"]), batch(d), sides(d)
    matrix = well_posed(d, dtype, [*stack, rows, columns])
    rhs = d.tensor(dtype, [*stack, rows, d.between(1, 2)], edges=False)
    return d.call(
        matrix, rhs, l2_regularizer=d.sometimes(30.0), fast=None if d.smooth else d.sometimes(False)
    )


@recipes("signal.fft signal.ifft")
def fft(d: Draw) -> str:
    dtype = "complex128" if d.smooth else d.dtype(COMPLEX)
    return d.call(d.tensor(dtype, d.near([*batch(d), d.between(1, 7)]), edges=False))


@recipes("signal.rfft signal.irfft")
def rfft(d: Draw) -> str:
    length = d.between(2, 7)
    if d.name == "signal.rfft":
        x = d.tensor(d.dtype(WIDE), [*batch(d), length], edges=False)
    else:
        x = d.tensor(
            "complex128" if d.smooth else d.dtype(COMPLEX), [*batch(d), length // 2 + 1], edges=False
        )
    return d.call(x, fft_length=d.sometimes([length if d.smooth else d.between(1, 9)]))


def seed(d: Draw) -> Code:
    return d.indices(d.near([2]), lambda: d.between(-5, 99))


@recipes("random.stateless_categorical")
def stateless_categorical(d: Draw) -> str:
    logits = d.tensor(d.dtype(FLOATS), d.shape(2, 2))
    return d.call(logits, d.setting(d.between(0, 5)), seed(d), dtype=d.sometimes(tf("int32")))


@recipes("random.stateless_gamma")
def stateless_gamma(d: Draw) -> str:
    dtype, shape = d.random.choice(WIDE), d.shape(0, 2)
    alpha = d.holding(dtype, shape, lambda: d.pick(0.25, 1.0, 2.5, 300.0))
    return d.call([2, *d.near(shape)], seed(d), alpha, beta=d.sometimes(0.5), dtype=tf(dtype))


@recipes("random.stateless_binomial")
def stateless_binomial(d: Draw) -> str:
    dtype, shape = d.random.choice(WIDE), d.shape(0, 2)
    counts = d.holding(dtype, d.broadcastable(shape), lambda: d.pick(0, 1, 5, 40, 1000))
    probs = d.holding(dtype, d.broadcastable(shape), lambda: d.between(0, 8) / 8)
    whole = f"tf.broadcast_dynamic_shape(tf.shape({counts}), tf.shape({probs}))"
    return d.call(
        Code(f"tf.concat([[2], {whole}], 0)"), seed(d), counts, probs, output_dtype=d.sometimes(tf("int64"))
    )
