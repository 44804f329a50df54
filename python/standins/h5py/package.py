"""Stands in for `h5py`. A file is read whole when it opens, and written whole when it closes."""

import os
from collections.abc import Callable, Iterator, MutableMapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

import numpy as np

from ..refusals import refuse_others
from .datatypes import string_dtype
from .reader import read
from .structures import SIGNATURE, Array, Node
from .values import AttributeManager, as_text, stored
from .writer import written

__all__ = ["Dataset", "ExternalLink", "File", "Group", "HardLink", "SoftLink", "is_hdf5", "string_dtype"]
__version__ = "3.14.0"

# Keras asks each member for its kind of link. The reader refuses all but the first.
HardLink, SoftLink, ExternalLink = (type(name, (), {}) for name in ("HardLink", "SoftLink", "ExternalLink"))

#: These say how values lie in the file, and change none of them.
_STORAGE_OPTIONS = {"chunks", "compression", "compression_opts", "fletcher32", "shuffle", "track_times"}


class _Object:
    def __init__(self, file: "File", node: Node, name: str) -> None:
        self.file, self._node, self.name = file, node, name

    @property
    def attrs(self) -> AttributeManager:
        return AttributeManager(self._node.attributes, self.file._check_writable)

    def __bool__(self) -> bool:
        return self.file._is_open


class Dataset(_Object):
    external, is_virtual = None, False

    def __init__(self, file: "File", node: Node, name: str, values: Array) -> None:
        super().__init__(file, node, name)
        self._values = values
        self.shape, self.dtype, self.ndim, self.size = values.shape, values.dtype, values.ndim, values.size
        self.id = SimpleNamespace(get_storage_size=lambda: values.nbytes)

    def __getitem__(self, key: Any) -> Any:
        part = self._values[key]
        return part.copy() if isinstance(part, np.ndarray) else part

    def __setitem__(self, key: Any, value: Any) -> None:
        self.file._check_writable()
        self._values[key] = stored(value, self.dtype)[()]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self._values, dtype)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f'<HDF5 dataset "{self.name.rpartition("/")[2]}": shape {self.shape}, type "{self.dtype.str}">'


class Group(_Object, MutableMapping[str, Any]):
    def _path(self, name: str | bytes) -> list[str]:
        whole = name if (name := as_text(name)).startswith("/") else f"{self.name}/{name}"
        return [part for part in whole.split("/") if part not in ("", ".")]

    def _members(self, path: list[str], create: bool = False) -> dict[str, Node]:
        """Those of the group at this path. None are found where there is no group."""
        content = self.file._node.content
        for part in path:
            if create and isinstance(content, dict):
                content.setdefault(part, Node({}))
            content = content[part].content if isinstance(content, dict) and part in content else np.empty(0)
        if create and not isinstance(content, dict):
            raise ValueError(f"Unable to create a member of /{'/'.join(path)}, which is not a group")
        return content if isinstance(content, dict) else {}

    def __getitem__(self, name: str | bytes) -> Any:
        path = self._path(name)
        node = self._members(path[:-1]).get(path[-1]) if path else self.file._node
        if node is None or not name:
            raise KeyError(f"Unable to open object (object '{as_text(name)}' doesn't exist)")
        if isinstance(node.content, dict):
            return Group(self.file, node, f"/{'/'.join(path)}")
        if self.file.mode != "r" and not node.content.flags.writeable:
            node.content = node.content.copy()
        return Dataset(self.file, node, f"/{'/'.join(path)}", node.content)

    def _add(self, name: str | bytes, node: Node) -> Any:
        self.file._check_writable()
        if not name or name in self:
            raise ValueError(f"Unable to create '{as_text(name)}' (name already exists)")
        *parents, last = self._path(name)
        self._members(parents, create=True)[last] = node
        return self[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self._add(name, Node(stored(value)))

    def __delitem__(self, name: str) -> None:
        self.file._check_writable()
        *parents, last = self._path(name)
        del self._members(parents)[last]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._members(self._path("."))))

    def __len__(self) -> int:
        return len(self._members(self._path(".")))

    def __repr__(self) -> str:
        return f'<HDF5 group "{self.name}" ({len(self)} members)>'

    def get(self, name: str, default: Any = None, getclass: bool = False, getlink: bool = False) -> Any:
        if name not in self:
            return default
        found = HardLink() if getlink else self[name]
        return type(found) if getclass else found

    def create_group(self, name: str) -> Any:
        return self._add(name, Node({}))

    def require_group(self, name: str) -> Any:
        return self[name] if name in self else self.create_group(name)

    def create_dataset(
        self, name: str, shape: Any = None, dtype: Any = None, data: Any = None, **options: Any
    ) -> Any:
        if others := sorted(options.keys() - _STORAGE_OPTIONS):
            raise TypeError(f"The argument `{others[0]}` is not in Tensorpad, which has only a part of h5py.")
        if data is None and shape is None:
            raise TypeError("One of data, shape or dtype must be specified")
        if data is None:
            dtype = np.dtype(dtype or "f4")
            data = np.full(shape, b"", dtype) if dtype.kind == "O" else np.zeros(shape, dtype)
        values = stored(data, dtype)
        return self._add(name, Node(values if shape is None else values.reshape(shape)))

    def visititems(self, visitor: Callable[[str, Any], Any], _prefix: str = "") -> Any:
        for name, member in self.items():
            answer = visitor(_prefix + name, member)
            if answer is None and isinstance(member, Group):
                answer = member.visititems(visitor, f"{_prefix}{name}/")
            if answer is not None:
                return answer
        return None

    def visit(self, visitor: Callable[[str], Any]) -> Any:
        return self.visititems(lambda name, _: visitor(name))


class File(Group):
    def __init__(self, name: Any, mode: str = "r") -> None:
        if mode not in ("r", "r+", "w", "w-", "x", "a"):
            raise ValueError("Invalid mode; must be one of r, r+, w, w-, x, a")
        is_path = isinstance(name, str | bytes | os.PathLike)
        self.filename = os.fsdecode(name) if is_path else str(getattr(name, "name", "the file"))
        self.mode, self._is_open, self._stream = "r" if mode == "r" else "r+", True, None if is_path else name
        if not is_path:
            name.seek(0)
        elif mode not in ("r", "r+"):
            # An earlier file stays whole until the new one is complete.
            open(self.filename, "ab" if mode in ("w", "a") else "xb").close()
        data = b"" if mode[0] in "wx" else Path(self.filename).read_bytes() if is_path else name.read()
        super().__init__(self, read(data, self.filename) if data or mode[0] == "r" else Node({}), "/")

    def _check_writable(self) -> None:
        if not self._is_open or self.mode == "r":
            raise ValueError(f"Unable to change {self.filename}, which is not open for writing")

    def flush(self) -> None:
        if self.mode == "r" or not self._is_open:
            return
        data = written(self._node)
        if self._stream is None:
            Path(self.filename).write_bytes(data)
        else:
            self._stream.seek(0)
            self._stream.write(data)
            self._stream.truncate()

    def close(self) -> None:
        self.flush()
        self._is_open = False
        # A file refers to itself, so its values would otherwise wait for the collector.
        self._node = Node({})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return (
            f'<HDF5 file "{Path(self.filename).name}" (mode {self.mode})>' if self else "<Closed HDF5 file>"
        )


def is_hdf5(path: Any) -> bool:
    return os.path.isfile(path) and Path(path).read_bytes().startswith(SIGNATURE)


__getattr__ = refuse_others("h5py")
