"""Python's side of the boundary that docs/boundary.md describes."""

from .calls import call, construct
from .classes import is_composite, stands_for
from .objects import Encoded, Object

__all__ = ["Encoded", "Object", "call", "construct", "is_composite", "stands_for"]
