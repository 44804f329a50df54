"""Packages and data that load when first needed. docs/python-packages.md describes them."""

import os
import sys

from .catalog import BUNDLES, NotLoadedYet, folder, require
from .importer import Importer, reset

__all__ = ["NotLoadedYet", "folder", "require", "reset"]

sys.meta_path.insert(0, Importer())
for _bundle in BUNDLES.values():
    os.environ.update(_bundle["environment"])
