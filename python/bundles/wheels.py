"""Makes the wheels in the working folder importable."""

import functools
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .wheel_file import Wheel

_WORKING_FOLDER = Path.cwd()


@functools.cache
def _read(path: Path, size: int, changed: float) -> "Wheel":
    # Most visitors open no wheel, and its reader's imports would slow every start.
    from .wheel_file import Wheel

    return Wheel(path)


def wheel_with(module: str) -> "Wheel | None":
    """Raises ImportError if the only wheel that has this top-level module cannot be used."""
    refusal = None
    for path in sorted(_WORKING_FOLDER.glob("*.[wW][hH][lL]"), reverse=True):
        wheel = None
        try:
            wheel = _read(path, path.stat().st_size, path.stat().st_mtime)
            if module in wheel.modules:
                wheel.check()
                return wheel
        except ImportError as error:
            if wheel or path.stem.partition("-")[0].lower() == module.lower():
                refusal = error
    if refusal:
        raise ImportError(str(refusal), name=module)
    return None


@functools.cache
def _installed(wheel: "Wheel") -> str:
    folder = Path(tempfile.mkdtemp(prefix=f"{wheel.name}-"))
    try:
        for name, content in wheel.files():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise ImportError(f"{wheel.path.name} is damaged. Download it again.") from error
    sys.path.append(str(folder))
    return str(folder)


class WheelImporter(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        wheel = None if path is not None else wheel_with(fullname)
        return PathFinder.find_spec(fullname, [_installed(wheel)]) if wheel else None
