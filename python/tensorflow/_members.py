"""What the generated classes build on."""

from collections.abc import Callable
from typing import Any

from . import _catalog
from ._errors import missing_name
from ._registry import DEFINITIONS
from ._wire.objects import CLASSES

# For each constructor that is named unlike the class that it returns: that class, its names, its __init__.
_constructors: list[tuple[str, tuple[str, ...], Callable[..., None]]] = []

# Where TensorFlow keeps those classes, and what it calls them.
_PRINTED_NAMES = {
    "InteractiveSession": "client.session.InteractiveSession",
    "GradientDescentOptimizer": "training.gradient_descent.GradientDescentOptimizer",
    "zeros_initializer": "ops.init_ops_v2.Zeros",
    "ones_initializer": "ops.init_ops_v2.Ones",
    "constant_initializer": "ops.init_ops_v2.Constant",
    "random_normal_initializer": "ops.init_ops_v2.RandomNormal",
    "random_uniform_initializer": "ops.init_ops_v2.RandomUniform",
    "glorot_uniform_initializer": "ops.init_ops.GlorotUniform",
}


def constructor(returns: str, *names: str) -> Callable[[Callable[..., None]], None]:
    return lambda initializer: _constructors.append((returns, names, initializer))


def define_subclasses() -> None:
    """Makes each such constructor a subclass of what it returns."""
    classes = {cls.__name__: cls for cls in CLASSES.values()}
    for returns, names, initializer in _constructors:
        short = names[0].rpartition(".")[2]
        module, _, name = _PRINTED_NAMES.get(short, f"ops.{short}").rpartition(".")
        if names[0].startswith("compat.v1."):
            module = module.removesuffix("_v2")
        initializer.__qualname__ = f"{name}.__init__"
        body = {
            "__init__": initializer,
            "__doc__": initializer.__doc__,
            "__module__": f"tensorflow.python.{module}",
        }
        DEFINITIONS.update(dict.fromkeys(names, type(name, (classes[returns],), body)))


def missing_member(owner: object, class_name: str, name: str) -> Any:
    """The `__getattr__` of a class that has fewer members here than in TensorFlow."""
    if not hasattr(type(owner), name) and _catalog.has_member(class_name, name):
        raise missing_name(f"{class_name}.{name}")
    # Either Python's usual error, or the one that a property raised and `__getattr__` would hide.
    return object.__getattribute__(owner, name)
