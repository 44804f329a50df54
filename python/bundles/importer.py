"""Makes `import` install a bundle, find its stand-ins, and run its wrappers."""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

import _tensorpad_bundles as host

from .catalog import BUNDLES, require

_OWNERS = {module: name for name, bundle in BUNDLES.items() for module in bundle["imports"]}
_STAND_INS = {real: ours for bundle in BUNDLES.values() for real, ours in bundle["standIns"].items()}
_WRAPPERS = {real: ours for bundle in BUNDLES.values() for real, ours in bundle["wrappers"].items()}

_being_wrapped: list[str] = []


class Importer(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if bundle := _OWNERS.get(fullname):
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


def reset() -> None:
    """Packages stay imported from one scope to the next, so each wrapper's `reset` clears its package."""
    for wrapper in _WRAPPERS.values():
        if reset_package := getattr(sys.modules.get(wrapper), "reset", None):
            reset_package()
