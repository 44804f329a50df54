"""The core's classes that have no habits of their own in Python, and so no hand-written class."""

from ._generated import members
from ._registry import define
from ._wire import Object, stands_for
from ._wire.classes import CORE_CLASSES
from ._wire.objects import CLASSES


def define_plain_classes() -> None:
    for name, described in CORE_CLASSES.items():
        if described["tag"] not in CLASSES:
            base = getattr(members, f"{described['owner']}Members", Object)
            cls = stands_for(name)(type(name, (base,), {"__module__": "tensorflow"}))
            for path in getattr(base, "_names", ()):
                define(path, cls)
