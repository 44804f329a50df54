"""Reads a wheel. Set-up runs this file by itself too, so it imports nothing of ours."""

import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from email.parser import BytesHeaderParser
from pathlib import Path

MOST_UNPACKED_BYTES = 500_000_000

_LIBRARY_FOLDER = re.compile(r"^[^/]+\.data/(pure|plat)lib/")
_MODULE = re.compile(r"(\w+)(?:(?:/.*)?\.py|(?:/.*|\.[\w-]+)?\.so)")


def normalized(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


class Wheel:
    """Raises ImportError for a file that is no wheel."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with zipfile.ZipFile(path) as archive:
                names = archive.namelist()
                info = next(it for it in names if re.fullmatch(r"[^/]+\.dist-info/WHEEL", it))
                self._tags = BytesHeaderParser().parsebytes(archive.read(info)).get_all("Tag", [])
                metadata = BytesHeaderParser().parsebytes(archive.read(info.replace("/WHEEL", "/METADATA")))
                self._size = sum(entry.file_size for entry in archive.infolist())
        except Exception as error:
            raise ImportError(f"{path.name} is damaged, or is not a wheel. Download it again.") from error
        self.name = normalized(metadata.get("Name", path.stem))
        self.modules = {found[1] for it in names if (found := _MODULE.fullmatch(_LIBRARY_FOLDER.sub("", it)))}
        required = [it for it in metadata.get_all("Requires-Dist", []) if "extra" not in it.partition(";")[2]]
        self.requirements = [normalized(re.split(r"[^\w.-]", it)[0]) for it in required]

    def check(self) -> None:
        """Raises ImportError if this Python cannot use it."""
        if not any(map(_is_supported, self._tags)):
            raise ImportError(
                f"{self.path.name} was built for {', '.join(self._tags[:1]) or 'an unknown platform'}, which "
                "a browser cannot run. The notebook needs a wheel whose name ends in `py3-none-any.whl`, or "
                f"in `{_PYTHON}-{_PYTHON}-{_platforms()[0]}.whl`."
            )
        if self._size > MOST_UNPACKED_BYTES:
            raise ImportError(f"{self.path.name} unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB.")

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each file by its path among the installed packages."""
        with zipfile.ZipFile(self.path) as archive:
            for name in archive.namelist():
                if not name.endswith("/") and not name.startswith("/") and ".." not in name.split("/"):
                    yield _LIBRARY_FOLDER.sub("", name), archive.read(name)


_PYTHON = f"cp3{sys.version_info.minor}"


def _platforms() -> list[str]:
    """The same platform under its present name and its former one."""
    variables = sysconfig.get_config_vars()
    version = variables.get("PYEMSCRIPTEN_PLATFORM_VERSION") or variables["PYODIDE_ABI_VERSION"]
    return [f"pyemscripten_{version}_wasm32", f"pyodide_{version}_wasm32"]


def _is_supported(tag: str) -> bool:
    found = re.fullmatch(r"(?:py2\.)?(py|cp)3(\d*)-(\w+)-([\w.]+)", tag.strip())
    if not found or not {"any", *_platforms()} & set(found[4].split(".")):
        return False
    minor, abi = int(found[2] or 0), found[3]
    return abi == _PYTHON or (abi in ("none", "abi3") and minor <= sys.version_info.minor)
