"""Checks that need no TensorFlow. They follow runners.py in the first cell, and give what they did."""

import numpy as np
import tensorflow as tf
from runners import in_session, is_inexact, listed, loss, taped, tensors

STEP = 1e-6


def outcome(f, operands):
    """What the program gives eagerly, or None if it is one of the invalid ones."""
    try:
        return listed(f(*tensors(operands)))
    except (tf.errors.OpError, TypeError, ValueError, IndexError, AttributeError, OverflowError):
        return None


def agreement(f, *operands):
    """A graph gives what eager mode gives, in a dtype and a shape that fit the inferred ones."""
    wanted, inferred = outcome(f, operands), []
    if wanted is None:
        return "invalid"
    try:
        computed = in_session(f, operands, inferred.extend)
    except (TypeError, ValueError):
        # As in TensorFlow, some functions need a static shape, and inference is stricter than kernels.
        return "refused"
    assert list(map(str, computed)) == list(map(str, wanted)), f"{computed} in a graph, {wanted} eagerly"
    for symbol, value in zip(inferred, wanted, strict=True):
        if tf.is_tensor(symbol):
            assert symbol.dtype == value.dtype and symbol.shape.is_compatible_with(value.shape), (
                symbol,
                value,
            )
    return "checked"


def slope(f, *operands):
    """The gradient predicts a central difference along a random direction."""
    results = outcome(f, operands)
    if results is None or not any(is_inexact(y) and y.dtype.real_dtype == tf.float64 for y in results):
        return "invalid"
    xs, random = tensors(operands), np.random.default_rng(0)
    if any(is_inexact(x) and x.dtype.real_dtype != tf.float64 for x in xs):
        return "invalid"
    directions = [direction(x, random) for x in xs if is_inexact(x)]

    def at(step):
        ahead = iter(directions)
        return float(loss(f(*(x + step * next(ahead) if is_inexact(x) else x for x in xs))))

    before, here, after = at(-STEP), at(0), at(STEP)
    measured = (after - before) / (2 * STEP)
    if not np.isfinite(measured) or abs(after - 2 * here + before) > 1e-3 * STEP * (1 + abs(measured)):
        return "kinked"
    pairs = zip(taped(f, xs), directions, strict=True)
    predicted = sum(np.vdot(g.numpy(), way).real for g, way in pairs if g is not None)
    if np.isnan(predicted) and measured == 0:
        return "kinked"  # The root of a sum of squares that is always 0.
    assert abs(predicted - measured) <= 1e-5 * (1 + abs(measured)) + 1e-8 * abs(here), (predicted, measured)
    return "checked"


def direction(x, random):
    real, imaginary = random.normal(size=[2, *x.shape])
    return np.asarray(real + 1j * imaginary if x.dtype.is_complex else real)
