"""`tf.train.Checkpoint` and its neighbours. Python knows the objects, and the core the bytes."""

from . import manager

__all__ = ["manager"]
