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
from typing import Any

from wheel_file import Wheel

UNUSED = re.compile(r"/tests/|^[^/]+\.data/|\.(pyi|pyx|pxd|c|h)$|-linux-gnu\.so$|\.dist-info/RECORD$")
LICENCE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice)[^/]*$(?<!\.py)|\.dist-info/licenses/")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def pack(request: str) -> str:
    """Writes `bundle.zip`, and gives its modules, their requirements and their licences, or a refusal."""
    bundle = json.loads(request)
    try:
        wheels = [Wheel(Path(path)) for path in bundle["wheels"]]
        for wheel in wheels if bundle["ownWheels"] else []:
            wheel.check()
    except ImportError as error:
        return json.dumps({"refusal": str(error)})
    licences = []
    with zipfile.ZipFile("bundle.zip", "w") as archive:
        for package, name, content in [*wheel_files(wheels, bundle), *npm_files(bundle)]:
            # A fixed date gives the same archive, and so the same address, from every build.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
            if LICENCE.search(name) and not name.endswith(".pyc"):
                licences.append({"name": package, "text": content.decode(errors="replace")})
    modules = sorted({module for wheel in wheels for module in wheel.modules})
    requirements = sorted({name for wheel in wheels for name in wheel.requirements})
    return json.dumps({"modules": modules, "requirements": requirements, "licences": licences})


def wheel_files(wheels: list[Wheel], bundle: dict[str, Any]) -> Iterator[tuple[str, str, bytes]]:
    for wheel in wheels:
        package = " ".join(wheel.path.name.split("-")[:2])
        for name, content in wheel.files():
            if UNUSED.search(name) or re.search(bundle["omitted"], name):
                continue
            yield package, name, content
            if name.endswith(".py") and re.search(bundle["compiled"], name):
                for code in byte_code(name, content):
                    yield package, cache_from_source(name), code


def npm_files(bundle: dict[str, Any]) -> Iterator[tuple[str, str, bytes]]:
    for package in bundle["npm"]:
        with tarfile.open(package["tarball"]) as tarball:
            files = {it.name.partition("/")[2]: it for it in tarball if it.isfile()}
            licences = {name: name for name in files if LICENCE.search(name)}
            for name, source in (package["files"] | licences).items():
                content = tarball.extractfile(files[source]).read()
                yield package["pin"], f"bundles/{bundle['name']}/{name}", content


def byte_code(name: str, source: bytes) -> list[bytes]:
    """None for a file that does not compile, such as a template. pip passes those over too."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, f"{site.getsitepackages()[0]}/{name}", "exec", dont_inherit=True)
    except SyntaxError:
        return []
    return [MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)]
