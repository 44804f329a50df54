"""Runs inside Pyodide, whose byte code it writes. Packs python/ so that no visit has to compile it."""

import json
import marshal
import site
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source

UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def pack(modules: str) -> None:
    """Takes each file's text by its path, as JSON, and writes `modules.zip`."""
    files = {name: text.encode() for name, text in json.loads(modules).items()}
    for name in [name for name in files if name.endswith(".py")]:
        code = compile(files[name], f"{site.getsitepackages()[0]}/{name}", "exec", dont_inherit=True)
        files[cache_from_source(name)] = MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
    with zipfile.ZipFile("modules.zip", "w") as archive:
        for name, content in files.items():
            # A fixed date gives the same archive, and so the same address, from every build.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
