"""The functions of `tf.autograph`."""

import functools
from typing import Any

from .._registry import export
from . import runtime
from .recompile import recompiled, rewritten_source


@export("autograph.experimental.do_not_convert")
def do_not_convert(func: Any = None) -> Any:
    """A decorator that keeps a function as it is written, inside a `tf.function`."""
    if func is None:
        return do_not_convert
    # Only the functions of a program's own cells are converted, which this one is not.
    return functools.wraps(func)(lambda *arguments, **keywords: func(*arguments, **keywords))


@export("autograph.set_verbosity")
def set_verbosity(level: int, alsologtostdout: bool = False) -> None:
    """Has no effect, since the conversion logs nothing."""


@export("autograph.to_graph")
def converted(entity: Any, recursive: bool = True, experimental_optional_features: Any = None) -> Any:
    """The callable with its control flow rewritten. What comes from a library stays as it is."""
    return recompiled(entity, runtime)


@export("autograph.to_code")
def to_code(entity: Any, recursive: bool = True, experimental_optional_features: Any = None) -> str:
    """The source of the function that `to_graph` makes."""
    return rewritten_source(entity)
