"""The first cell of every drawn case: the ways to run a program `f` on its operands.

An operand is (dtype, shape, values), and for a graph also the shape that its placeholder declares.
"""

from math import inf, nan  # noqa: F401

import tensorflow as tf


def tensors(operands):
    return [tf.constant(values, dtype, shape) for dtype, shape, values, *_ in operands]


def listed(result):
    return list(result) if isinstance(result, list | tuple) else [result]


def is_inexact(x):
    return tf.is_tensor(x) and (x.dtype.is_floating or x.dtype.is_complex)


def loss(result):
    """A real number in which each element of the result has a weight of its own."""
    total = tf.constant(0.0, "float64")
    for y in filter(is_inexact, listed(result)):
        y = tf.reshape(tf.math.real(y) + 2 * tf.math.imag(y) if y.dtype.is_complex else y, [-1])
        total += tf.reduce_sum(tf.cast(y, "float64") * tf.cast(tf.range(1, tf.size(y) + 1), "float64"))
    return total


def dense(gradients):
    return [g if g is None else tf.convert_to_tensor(g) for g in gradients]


def taped(f, xs):
    sources = list(filter(is_inexact, xs))
    with tf.GradientTape() as tape:
        tape.watch(sources)
        y = loss(f(*xs))
    return dense(tape.gradient(y, sources))


def in_session(f, operands, look=lambda ys: None):
    arrays = [x.numpy() for x in tensors(operands)]
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        xs = [tf.compat.v1.placeholder(dtype, declared) for dtype, _, _, declared in operands]
        ys = listed(f(*xs))
        look(ys)
        fetches = list(filter(tf.is_tensor, ys))
        values = iter(fetches and session.run(fetches, dict(zip(xs, arrays, strict=True))))
    return [tf.constant(next(values), y.dtype) if tf.is_tensor(y) else y for y in ys]


def eager(f, *operands):
    print(*listed(f(*tensors(operands))))


def graph(f, *operands):
    print(*in_session(f, operands, lambda ys: print(*ys)))


def tape(f, *operands):
    print(*taped(f, tensors(operands)))


def gradients(f, *operands):
    print(*in_session(lambda *xs: dense(tf.gradients(loss(f(*xs)), list(filter(is_inexact, xs)))), operands))
