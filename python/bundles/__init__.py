"""Packages and data that load when first needed. docs/python-packages.md describes them."""

import sys

from .catalog import NotLoadedYet, folder, require
from .importer import Importer, reset

__all__ = ["NotLoadedYet", "folder", "require", "reset"]

sys.meta_path.insert(0, Importer())
