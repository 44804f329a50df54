"""The classes that differ from their base only in their constructor, such as `tf.zeros_initializer`."""

from collections.abc import Callable

from ._registry import DEFINITIONS
from ._wire.objects import CLASSES

# For each constructor that is named unlike the class that it returns: that class, its names, its __init__.
_constructors: list[tuple[str, tuple[str, ...], Callable[..., None]]] = []

# Where TensorFlow keeps those classes, and what it calls them.
_PRINTED_NAMES = {
    "InteractiveSession": "client.session.InteractiveSession",
    "GradientDescentOptimizer": "training.gradient_descent.GradientDescentOptimizer",
    "MomentumOptimizer": "training.momentum.MomentumOptimizer",
    "AdamOptimizer": "training.adam.AdamOptimizer",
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
        subclass = type(name, (classes[returns],), body)
        DEFINITIONS.update(dict.fromkeys([*names, f"python.{module}.{name}"], subclass))
