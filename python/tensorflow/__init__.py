"""TensorFlow's Python interface, on Tensorpad's core. Tensorpad is independent of TensorFlow and Google."""

import sys as _sys

from . import _environment, _gradients, _graphs, _members, _namespaces, _random, _v1  # noqa: F401
from ._wire.objects import CLASSES as _CLASSES

_members.define_subclasses({cls.__name__: cls for cls in _CLASSES.values()})
_namespaces.adopt(_sys.modules[__name__], "")
