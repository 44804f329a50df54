"""`tf.data`. A dataset is a lazy recipe in Python, whose elements the core computes."""

from . import experimental, text_lines

__all__ = ["experimental", "text_lines"]
