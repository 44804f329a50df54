"""The objects whose state a checkpoint holds."""

from collections.abc import Callable
from typing import Any

from ._registry import export


@export("__internal__.tracking.Trackable")
class Trackable:
    """An object that names the objects whose state is part of its own."""

    def _track_trackable(self, trackable: Any, name: str, overwrite: bool = False) -> Any:
        vars(self).setdefault("_self_tracked", {})[name] = trackable
        return trackable


@export("__internal__.tracking.AutoTrackable")
class AutoTrackable(Trackable):
    """One that finds them among its attributes."""


@export("__internal__.tracking.no_automatic_dependency_tracking")
def no_automatic_dependency_tracking(method: Callable[..., Any]) -> Callable[..., Any]:
    return method


@export("python.trackable.data_structures.ListWrapper")
class ListWrapper(list[Any]):
    """A list among an object's attributes."""


@export("python.trackable.data_structures._DictWrapper")
class _DictWrapper(dict[Any, Any]):
    """A dict among an object's attributes."""
