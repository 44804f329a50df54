"""Python's side of the boundary that docs/boundary.md describes."""

from .calls import call, construct
from .objects import Encoded, Object

__all__ = ["Encoded", "Object", "call", "construct"]
