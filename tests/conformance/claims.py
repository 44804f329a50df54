"""Checks what a declaration's example claims. It runs under Tensorpad and under TensorFlow."""

import enum
import math

import numpy as np
import tensorflow as tf

TOLERANCE = 1e-3


def plain(value):
    if isinstance(value, tf.TensorShape):
        return None if value.rank is None else value.as_list()
    if isinstance(value, tf.DType | enum.Enum):
        return value.name
    if isinstance(value, tf.Tensor | tf.Variable | np.ndarray | np.generic):
        return plain(np.asarray(value).tolist())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value.decode() if isinstance(value, bytes) else value


def agree(actual, claimed):
    if isinstance(claimed, list):
        return isinstance(actual, list) and len(actual) == len(claimed) and all(map(agree, actual, claimed))
    if isinstance(claimed, dict):
        return actual.keys() == claimed.keys() and all(agree(actual[key], claimed[key]) for key in claimed)
    if isinstance(claimed, float):
        return math.isclose(actual, claimed, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return actual == claimed and isinstance(actual, bool) == isinstance(claimed, bool)


def check(actual, claimed):
    if not agree(plain(actual), claimed):
        raise AssertionError(f"it gives {plain(actual)!r} and claims {claimed!r}")
