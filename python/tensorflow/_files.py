"""Reading and writing files: `tf.io.read_file`, `tf.io.write_file` and `tf.io.gfile`."""

import contextlib
import errno
import functools
import glob
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ._errors import op_error
from ._registry import define, export
from ._tracing.tensor_spec import TensorSpec, for_core
from ._wire import call

_ERROR_CLASSES = {
    errno.ENOENT: "NotFoundError",
    errno.EEXIST: "AlreadyExistsError",
    errno.EACCES: "PermissionDeniedError",
    errno.ENOSPC: "ResourceExhaustedError",
}


@contextlib.contextmanager
def as_op_errors() -> Iterator[None]:
    """Raises TensorFlow's error in place of the system's."""
    try:
        yield
    except OSError as error:
        name = _ERROR_CLASSES.get(error.errno or 0, "FailedPreconditionError")
        raise op_error(name, f"{os.fsdecode(error.filename or '')}; {error.strerror}") from None


def read_bytes(path: Any) -> bytes:
    with as_op_errors():
        return Path(os.fsdecode(path)).read_bytes()


def _scalar_text(value: Any, name: str) -> Any:
    tensor = call(
        "convert_to_tensor", os.fspath(value) if isinstance(value, os.PathLike) else value, "string"
    )
    if tensor.shape.rank:
        raise op_error(
            "InvalidArgumentError", f"Input {name} tensor must be scalar, but had shape: {tensor.shape}"
        )
    return tensor


@export("io.read_file", "compat.v1.read_file")
def read_file(filename: Any, name: str | None = None) -> Any:
    """The bytes of a file, as a string scalar."""

    def read(path: Any) -> list[Any]:
        return [call("constant", read_bytes(path.numpy()))]

    result = [for_core(TensorSpec([], "string"))]
    return call("core.deferred", read, [_scalar_text(filename, "filename")], result, name or "ReadFile")[0]


@export("io.write_file", "compat.v1.write_file")
def write_file(filename: Any, contents: Any, name: str | None = None) -> None:
    """Writes a string scalar to a file, and makes its folders."""

    def write(path: Any, data: Any) -> list[Any]:
        target = Path(os.fsdecode(path.numpy()))
        with as_op_errors():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data.numpy())
        return []

    inputs = [_scalar_text(filename, "filename"), _scalar_text(contents, "contents")]
    call("core.deferred", write, inputs, [], name or "WriteFile")


def _open(name: Any, mode: str = "r") -> Any:
    return open(name, mode) if "b" in mode else open(name, mode, encoding="utf-8", newline="")


def _onto_free_name(move: Callable[[Any, Any], Any]) -> Callable[..., None]:
    def checked(src: Any, dst: Any, overwrite: bool = False) -> None:
        if not overwrite and os.path.exists(dst):
            raise op_error("AlreadyExistsError", "file already exists")
        move(src, dst)

    return checked


_GFILE: dict[str, Callable[..., Any]] = {
    "GFile": _open,
    "copy": _onto_free_name(shutil.copyfile),
    "rename": _onto_free_name(os.replace),
    "exists": os.path.exists,
    "isdir": os.path.isdir,
    "join": os.path.join,
    "glob": glob.glob,
    "listdir": os.listdir,
    "mkdir": os.mkdir,
    "makedirs": functools.partial(os.makedirs, exist_ok=True),
    "remove": os.remove,
    "rmtree": shutil.rmtree,
    "walk": os.walk,
}
for _name, _function in _GFILE.items():
    define(f"io.gfile.{_name}", as_op_errors()(_function))
