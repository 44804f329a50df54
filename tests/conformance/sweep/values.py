"""The names that a drawn argument may use."""

import collections
import decimal
import fractions
import functools
import io
import sys

import numpy as np
import tensorflow as tf

v1 = tf.compat.v1
nan, inf = float("nan"), float("inf")
Pair = collections.namedtuple("Pair", "left right")
__all__ = ["decimal", "fractions", "functools", "io", "sys"]

# Those of the current call, whose values it must leave alone if it fails.
variables = []


class Planted(Exception):
    """What a broken argument raises. It may pass through unchanged."""


def fail(*arguments, **keywords):
    raise Planted


def tensor(dtype, shape, values=(1, 2)):
    if dtype.startswith("q") or 0 in shape:
        return tf.zeros(shape, dtype)
    if dtype == "string":
        return tf.fill(shape, str(values[0]))
    return tf.cast(tf.constant(list(np.resize(np.float64(values), int(np.prod(shape)))), shape=shape), dtype)


def variable(value):
    variables.append(tf.Variable(value))
    return variables[-1]


def unknown(dtype, shape):
    return tf.zeros([2], dtype) if tf.executing_eagerly() else v1.placeholder(dtype, shape)


def of_another_graph(make):
    with tf.Graph().as_default():
        return make()


def leaked():
    inner = []
    tf.function(lambda: inner.append(tf.constant(1.0)), autograph=False).get_concrete_function()
    return inner[0]


def closed_session():
    session = v1.Session()
    session.close()
    return session


def spent_tape():
    x = tf.constant(1.0)
    with tf.GradientTape() as tape:
        tape.watch(x)
    tape.gradient(x, x)
    return tape


def cyclic(container, key):
    container[key] = container
    return container


def deep(levels, wrap=lambda inner: [inner], value=1):
    for _ in range(levels):
        value = wrap(value)
    return value


def unprintable():
    """Stands for a list so deep that Python's `repr` of it, or freeing it, would end Pyodide."""

    def overflow(self):
        raise SystemError("a very deep list was printed")

    return deep(400, value=having(repr=overflow))


def released():
    view = memoryview(b"ab")
    view.release()
    return view


def having(base=object, **methods):
    """An object with these special methods. One that is not callable stands for its result."""
    body = {f"__{name}__": it if callable(it) else lambda *_, it=it, **__: it for name, it in methods.items()}
    return type("Odd", (base,), body)()


def sequence(**methods):
    return having(collections.abc.Sequence, **{"len": 2, "getitem": [1, 2].__getitem__, **methods})


def shrinking():
    """A list that empties while it is read."""
    items = [1, 2, 3]
    items[0] = having(array=lambda *_, **__: items.clear() or np.ones([]))
    return items
