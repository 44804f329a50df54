"""Makes `import` install a bundle, find its stand-ins, and run its wrappers."""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

import _tensorpad_bundles as host

from .catalog import BUNDLES, require
from .wheels import WheelImporter, wheel_with

_OWNERS = {module: name for name, bundle in BUNDLES.items() for module in bundle["imports"]}
_STAND_INS = {real: ours for bundle in BUNDLES.values() for real, ours in bundle["standIns"].items()}
_WRAPPERS = {real: ours for bundle in BUNDLES.values() for real, ours in bundle["wrappers"].items()}

_being_wrapped: list[str] = []
#: The top-level modules for which a wheel of the user's has taken a bundle's place.
_replaced: set[str] = set()


class Importer(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname.partition(".")[0] in _replaced and path is not None:
            return None
        if bundle := _OWNERS.get(fullname):
            if not BUNDLES[bundle]["wrappers"] and (spec := _from_wheel(fullname)):
                _replaced.add(fullname)
                return spec
            # Keras tries to import matplotlib, for one. A package's optional imports start no download.
            if _being_wrapped and not host.is_installed(bundle):
                return None
            require(bundle)
        if fullname in _STAND_INS:
            return ModuleSpec(fullname, _StandInLoader())
        if fullname in _WRAPPERS and (spec := PathFinder.find_spec(fullname, path)) and spec.loader:
            spec.loader = _WrappingLoader(spec.loader)
            return spec
        return None


def _from_wheel(module: str) -> ModuleSpec | None:
    """A wheel that cannot be used must not take away what works without it."""
    try:
        return WheelImporter().find_spec(module, None)
    except ImportError as error:
        print(f"{error} The notebook's own `{module}` is used instead.", file=sys.stderr)
        return None


def is_importable(module: str) -> bool:
    """For a top-level module. Nothing is installed or imported to find out."""
    if module in sys.modules or module in _OWNERS:
        return True
    try:
        return bool(wheel_with(module) or importlib.util.find_spec(module))
    except ImportError:
        return False


class _StandInLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(_STAND_INS[module.__name__])


class _WrappingLoader(Loader):
    def __init__(self, usual: Loader) -> None:
        self._usual = usual

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        module.__loader__ = module.__spec__.loader = self._usual
        _being_wrapped.append(module.__name__)
        try:
            self._usual.exec_module(module)
        finally:
            _being_wrapped.pop()
        importlib.import_module(_WRAPPERS[module.__name__])


def after_import(module: str, wrapper: str) -> None:
    """Gives a wrapper to a module that belongs to no bundle."""
    _WRAPPERS[module] = wrapper


def reset() -> None:
    """Packages stay imported from one scope to the next, so each wrapper's `reset` clears its package."""
    for wrapper in _WRAPPERS.values():
        if reset_package := getattr(sys.modules.get(wrapper), "reset", None):
            reset_package()
