"""Recipes for sparse tensors. The values are an operand, and a sparse result is shown as its three parts."""

import itertools
import math

from draw import ANY, COMPLEX, FLOATS, NUMERIC, REAL, Code, Draw, Family, Shape

recipes = Family()

ADDABLE = ["float32", "float64", "int8", "int16", "int32", "int64", *COMPLEX]


def sparse(d: Draw, dtype: str, shape: Shape, count: list[int] | None = None) -> Code:
    """By mistake, its indices are out of order or of range. `count` is told how many there are."""
    indices = [list(index) for index in itertools.product(*map(range, shape)) if d.chance(0.5)]
    if d.mistake():
        indices.reverse()
    if indices and shape and d.mistake():
        indices[-1][-1] = shape[-1]
    if count is not None:
        count.append(len(indices))
    matrix = f"tf.constant({indices}, 'int64', {[len(indices), len(shape)]})"
    return Code(f"tf.SparseTensor({matrix}, {d.tensor(dtype, [len(indices)], edges=False)}, {shape})")


def shape_of(d: Draw, least: int = 1, most: int = 3) -> Shape:
    return d.shape(least, most) or [2]


def parts(program: str) -> str:
    return f"(lambda y: [y.indices, y.values, y.dense_shape])({program})"


@recipes("sparse.from_dense")
def from_dense(d: Draw) -> str:
    return parts(d.call(d.tensor(d.dtype(), shape_of(d))))


@recipes("sparse.to_dense")
def to_dense(d: Draw) -> str:
    dtype = d.dtype()
    x = sparse(d, dtype, shape_of(d))
    default = d.tensor(d.same(dtype), d.near([])) if d.chance(0.4) else None
    return d.call(x, default_value=default, validate_indices=d.sometimes(False))


@recipes("sparse.reorder")
def reorder(d: Draw) -> str:
    return parts(d.call(sparse(d, d.dtype(), shape_of(d))))


@recipes("sparse.transpose")
def transpose(d: Draw) -> str:
    shape = shape_of(d)
    perm = d.random.sample(range(len(shape)), len(shape))
    return parts(d.call(sparse(d, d.dtype(), shape), perm=d.sometimes(perm)))


@recipes("sparse.reshape")
def reshape(d: Draw) -> str:
    shape = shape_of(d)
    new = d.near(d.pick([math.prod(shape)], shape[::-1], [1, *shape]))  # type: ignore[arg-type]
    if new and d.chance(0.4):
        new[d.between(0, len(new) - 1)] = -1
    return parts(d.call(sparse(d, d.dtype(), shape), new))


@recipes("sparse.expand_dims")
def expand_dims(d: Draw) -> str:
    shape = shape_of(d)
    return parts(d.call(sparse(d, d.dtype(), shape), axis=d.sometimes(d.axis(len(shape) + 1))))


@recipes("sparse.slice")
def slice_(d: Draw) -> str:
    shape = shape_of(d)
    start, size = ([d.position(length + 1) for length in d.near(shape)] for _ in range(2))
    return parts(d.call(sparse(d, d.dtype(), shape), start, size))


@recipes("sparse.retain")
def retain(d: Draw) -> str:
    count: list[int] = []
    x = sparse(d, d.dtype(), shape_of(d), count)
    return parts(d.call(x, d.tensor("bool", d.near(count))))


@recipes("sparse.concat")
def concat(d: Draw) -> str:
    shape, dtype, expands = shape_of(d), d.dtype(ANY), d.sometimes(True)
    axis = d.axis(len(shape))
    other = [d.length() if expands or at == axis % len(shape) else length for at, length in enumerate(shape)]
    inputs = [sparse(d, dtype, shape), sparse(d, d.same(dtype), other if expands else d.near(other) or [1])]
    return parts(d.call(axis, inputs, expand_nonconcat_dims=expands))


@recipes("sparse.add")
def add(d: Draw) -> str:
    shape, dtype = shape_of(d), d.dtype(ADDABLE)
    x = sparse(d, dtype, shape)
    if d.chance(0.4):
        return d.call(*d.random.sample([x, d.tensor(d.same(dtype), d.near(shape))], 2))
    return parts(d.call(x, sparse(d, d.same(dtype), d.near(shape) or [1]), threshold=d.sometimes(2)))


@recipes("sparse.reduce_sum sparse.reduce_max")
def reduce(d: Draw) -> str:
    shape, is_sparse = shape_of(d), d.sometimes(True) if not d.smooth else None
    x = sparse(d, d.dtype(NUMERIC if d.name.endswith("sum") else REAL), shape)
    axes = d.random.sample(range(len(shape)), d.between(1, len(shape)))
    program = d.call(x, d.pick(None, d.axis(len(shape)), axes), d.sometimes(True), output_is_sparse=is_sparse)
    return parts(program) if is_sparse else program


@recipes("sparse.sparse_dense_matmul")
def matmul(d: Draw) -> str:
    dtype, (rows, inner, columns) = d.dtype([*FLOATS, *COMPLEX, "int32"]), (d.length() for _ in range(3))
    adjoint_a, adjoint_b = d.sometimes(True), d.sometimes(True)
    left, right = (
        [rows, inner][:: -1 if adjoint_a else 1],
        d.near([inner, columns])[:: -1 if adjoint_b else 1],
    )
    if d.chance(0.7):
        operands = sparse(d, dtype, left), d.tensor(d.same(dtype), right, edges=False)
    else:
        operands = d.tensor(dtype, left, edges=False), sparse(d, d.same(dtype), right)
    return d.call(*operands, adjoint_a=adjoint_a, adjoint_b=adjoint_b)


@recipes("sparse.map_values")
def map_values(d: Draw) -> str:
    return parts(d.call(Code("tf.square"), sparse(d, d.dtype(FLOATS), shape_of(d))))


@recipes("sparse* sparse/")
def scale(d: Draw) -> str:
    shape, dtype = shape_of(d), d.dtype(REAL)
    x = sparse(d, dtype, shape)
    return parts(f"{x} {d.name[-1]} {d.tensor(d.same(dtype), d.broadcastable(shape))}")


@recipes("sparse.maximum sparse.minimum")
def extreme(d: Draw) -> str:
    shape, dtype = shape_of(d), d.dtype(REAL)
    return parts(d.call(sparse(d, dtype, shape), sparse(d, d.same(dtype), d.near(shape) or [1])))


@recipes("sparse.fill_empty_rows")
def fill_empty_rows(d: Draw) -> str:
    dtype = d.dtype()
    program = d.call(sparse(d, dtype, shape_of(d, 2, 2)), d.tensor(d.same(dtype), d.near([])))
    return f"(lambda y, empty: [y.indices, y.values, y.dense_shape, empty])(*{program})"


@recipes("sparse.bincount")
def bincount(d: Draw) -> str:
    shape = shape_of(d, 1, 2)
    values = d.indices(shape, lambda: d.position(6))
    weights = d.tensor("float32", d.near(shape), edges=False) if d.chance(0.4) else None
    lengths = {"minlength": d.sometimes(2, 9), "maxlength": d.sometimes(3, 8)}
    binary = None if weights else d.sometimes(True)
    return parts(d.call(values, weights=weights, axis=d.sometimes(-1), **lengths, binary_output=binary))
