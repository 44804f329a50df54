"""Runs inside Pyodide, whose byte code it writes. Makes one archive of a bundle's wheels and npm files."""

import json
import marshal
import re
import site
import tarfile
import warnings
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

UNUSED = re.compile(r"/tests/|\.data/|\.(pyi|pyx|pxd|c|h)$|-linux-gnu\.so$|\.libs/|\.dist-info/RECORD$|/$")
LICENCE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice)[^/]*$(?<!\.py)|\.dist-info/licenses/")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def pack(request: str) -> str:
    """Writes `bundle.zip`, and gives the licences of what it holds."""
    bundle = json.loads(request)
    licences = []
    with zipfile.ZipFile("bundle.zip", "w", zipfile.ZIP_DEFLATED) as archive:

        def add(name: str, content: bytes) -> None:
            # A fixed date gives the same archive, and so the same address, from every build.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

        for wheel in bundle["wheels"]:
            for name, content in wheel_files(wheel, bundle["omitted"]):
                add(name, content)
                if LICENCE.search(name):
                    licences.append(licence(" ".join(wheel.split("-")[:2]), name, content))
                if name.endswith(".py") and re.search(bundle["compiled"], name):
                    add(cache_from_source(name), byte_code(name, content))
        for package in bundle["npm"]:
            with tarfile.open(package["tarball"]) as tarball:
                files = {it.name.partition("/")[2]: it for it in tarball if it.isfile()}
                for name, source in package["files"].items():
                    add(f"bundles/{bundle['name']}/{name}", tarball.extractfile(files[source]).read())
                for name in filter(LICENCE.search, files):
                    licences.append(licence(package["pin"], name, tarball.extractfile(files[name]).read()))
    return "".join(licences)


def wheel_files(path: str, omitted: str) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as wheel:
        for name in wheel.namelist():
            if not UNUSED.search(name) and not re.search(omitted, name):
                yield name, wheel.read(name)


def byte_code(name: str, source: bytes) -> bytes:
    with warnings.catch_warnings(action="ignore"):
        code = compile(source, f"{site.getsitepackages()[0]}/{name}", "exec")
    return MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)


def licence(package: str, path: str, text: bytes) -> str:
    return f"## {package} ({Path(path).name})\n\n{text.decode(errors='replace').strip()}\n\n"
