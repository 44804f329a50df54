"""Runs inside Pyodide, once. Adds byte code for the modules that every start imports, which halves the
time to start, and leaves out the parts of NumPy's wheel that only its developers need."""

import importlib
import marshal
import re
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

IMPORTED_AT_START = """numpy numpy.random ast copy dataclasses importlib.abc inspect json linecache logging
pathlib random textwrap traceback weakref"""
UNUSED = re.compile(r"/tests/|_tests\.|/f2py/src/|/_examples/|/include/|/_simd\.|\.(pyi|pxd|a|c|h)$")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def repack(source: str, target: str, installed_in: str) -> None:
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            if name.startswith("numpy/") and UNUSED.search(name):
                continue
            new.writestr(name, old.read(name))
            path = f"{installed_in}/{name}"
            if name.endswith(".py") and path in loaded:
                code = marshal.dumps(compile(old.read(name), path, "exec"))
                # An archive that Python imports from keeps byte code beside the source.
                cached = f"{name}c" if installed_in == source else cache_from_source(name)
                new.writestr(cached, MAGIC_NUMBER + UNCHECKED_HASH + code)


standard_library = next(path for path in sys.path if path.endswith(".zip"))
site_packages = next(path for path in sys.path if path.endswith("site-packages"))
with zipfile.ZipFile("numpy.whl") as wheel:
    wheel.extractall(site_packages)
    licences = [wheel.read(name) for name in wheel.namelist() if ".dist-info/licenses/" in name]
Path("numpy-licences.txt").write_bytes(b"\n\n".join(licences))
for module_name in IMPORTED_AT_START.split():
    importlib.import_module(module_name)
repack(standard_library, "python_stdlib.zip", standard_library)
repack("numpy.whl", "numpy.zip", site_packages)
