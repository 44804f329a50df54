"""Packages and data that load when first needed. docs/python-packages.md describes them."""

import os
import sys

from .catalog import BUNDLES, NotLoadedYet, folder, require
from .importer import Importer, after_import, is_importable, reset
from .wheels import WheelImporter

__all__ = ["NotLoadedYet", "after_import", "folder", "is_importable", "require", "reset"]

sys.meta_path.insert(0, Importer())
sys.meta_path.append(WheelImporter())
for _bundle in BUNDLES.values():
    os.environ.update(_bundle["environment"])
