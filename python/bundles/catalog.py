"""The bundles that the manifest lists, and getting one."""

import importlib
import json
from pathlib import Path
from typing import Any

import _tensorpad_bundles as host

BUNDLES: dict[str, dict[str, Any]] = json.loads(host.catalog)


class NotLoadedYet(BaseException):
    """Ends a cell so that the page can download a bundle. No `except Exception` may take it for a lack."""


def require(bundle: str) -> None:
    """Installs a bundle and those that it needs."""
    if host.is_installed(bundle):
        return
    if not host.install(bundle):
        raise NotLoadedYet(f"{BUNDLES[bundle]['title']} has not been downloaded.")
    importlib.invalidate_caches()


def folder(bundle: str) -> Path:
    """Where a bundle's plain files are, once it is installed."""
    require(bundle)
    return Path(__file__).with_name(bundle)
