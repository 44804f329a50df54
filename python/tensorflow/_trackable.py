"""The objects whose state a checkpoint holds."""

import collections
import functools
from collections.abc import Callable
from typing import Any

from ._registry import define, export
from ._wire import Object

# The attribute that holds an object's children. Keras leaves it out of its files by TensorFlow's name for it.
TRACKED = "_self_unconditional_dependency_names"

# What a restoration that still waits for objects wants to be told of. See `_checkpoints/restoration.py`.
on_change: list[Callable[[], None]] = []


@export("__internal__.tracking.Trackable")
class Trackable:
    """An object that names the objects whose state is part of its own."""

    def _track_trackable(self, trackable: Any, name: str, overwrite: bool = False) -> Any:
        vars(self).setdefault(TRACKED, {})[name] = trackable
        return trackable

    def _trackable_children(self, save_type: str = "checkpoint", **kwargs: Any) -> dict[str, Any]:
        return dict(vars(self).get(TRACKED, {}))


@export("__internal__.tracking.AutoTrackable")
class AutoTrackable(Trackable):
    """One that takes each attribute that can hold state as such an object."""

    def __setattr__(self, name: str, value: Any) -> None:
        if getattr(self, "_self_setattr_tracking", True):
            if is_trackable(value):
                self._track_trackable(value, name)
            elif name in (tracked := vars(self).get(TRACKED, ())):
                del tracked[name]
        super().__setattr__(name, value)
        for notify in on_change:
            notify()

    def __delattr__(self, name: str) -> None:
        vars(self).get(TRACKED, {}).pop(name, None)
        super().__delattr__(name)


def is_container(value: Any) -> bool:
    """TensorFlow looks inside these, but not inside their subclasses."""
    if isinstance(value, tuple):
        return any(map(is_trackable, value))
    return type(value) in (list, dict, collections.OrderedDict)


def is_trackable(value: Any) -> bool:
    return (
        isinstance(value, Trackable)
        or (isinstance(value, Object) and value._has_state)
        or is_container(value)
    )


@export("__internal__.tracking.no_automatic_dependency_tracking")
def no_automatic_dependency_tracking(method: Callable[..., Any]) -> Callable[..., Any]:
    """A decorator for a method whose assignments to attributes a checkpoint must not follow."""

    @functools.wraps(method)
    def untracked(self: Any, *arguments: Any, **keywords: Any) -> Any:
        before, vars(self)["_self_setattr_tracking"] = getattr(self, "_self_setattr_tracking", True), False
        try:
            return method(self, *arguments, **keywords)
        finally:
            vars(self)["_self_setattr_tracking"] = before

    return untracked


# Keras registers these as structures. Lists and dicts stay as they are here, so nothing is of these classes.
define("python.trackable.data_structures.ListWrapper", type("ListWrapper", (list,), {}))
define("python.trackable.data_structures._DictWrapper", type("_DictWrapper", (dict,), {}))
