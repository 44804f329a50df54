"""Reads a whole HDF5 file at once, so that damage shows before any of it is used."""

import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import datatypes
from .datatypes import REFERENCE, DType
from .structures import (
    DEFLATE,
    FLETCHER32,
    NOWHERE,
    SHUFFLE,
    SIGNATURE,
    Array,
    Message,
    Node,
    UnsupportedError,
    fletcher32,
)

Shape = tuple[int, ...]

_NEWER_FORMAT = "the newer layout of `libver` or `track_order`"
#: Deflate shrinks nothing further than this, so only a dataset that was never written can seem larger.
_MOST_EXPANSION = 1032
_MOST_UNWRITTEN_BYTES = 1 << 26


def read(data: bytes, name: str) -> Node:
    try:
        return _Reader(data).root()
    except UnsupportedError as error:
        raise OSError(
            f"Unable to open {name}: it uses {error}, which Tensorpad's part of h5py cannot read. "
            "Save it again with h5py's default settings."
        ) from None
    except _DamageError as error:
        raise OSError(f"Unable to open {name}: {error}.") from None
    except (struct.error, zlib.error, ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise OSError(f"Unable to open {name}: it is damaged.") from None


class _DamageError(Exception):
    pass


def _require(condition: object, otherwise: str = "it is damaged") -> None:
    if not condition:
        raise _DamageError(otherwise)


def _shape(message: bytes) -> Shape:
    version, rank = message[:2]
    if version == 2 and message[3] == 2:
        raise UnsupportedError("a value without a shape")
    return struct.unpack_from(f"<{rank}Q", message, 8 if version == 1 else 4)


def _filters(message: bytes) -> Iterator[int]:
    _require(message[0] == 1)
    at = 8
    for _ in range(message[1]):
        number, name_size, _flags, count = struct.unpack_from("<4H", message, at)
        at += 8 + name_size + 4 * (count + count % 2)
        if number not in (DEFLATE, SHUFFLE, FLETCHER32):
            raise UnsupportedError("a compression other than gzip")
        yield number


def _unfiltered(chunk: bytes, number: int, width: int, size: int) -> bytes:
    if number == DEFLATE:
        return zlib.decompressobj().decompress(chunk, size + 4)
    if number == SHUFFLE:
        return np.frombuffer(chunk, np.uint8).reshape(width, -1).T.tobytes()
    _require(
        fletcher32(chunk[:-4]) == chunk[-4:], "it is damaged, for some values do not match their checksum"
    )
    return chunk[:-4]


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._nodes: dict[int, Node] = {}
        self._heaps: dict[int, dict[int, bytes]] = {}
        self._visited: set[int] = set()
        self._room = _MOST_EXPANSION * len(data) + _MOST_UNWRITTEN_BYTES

    def _bytes(self, at: int, size: int) -> bytes:
        _require(at + size <= len(self._data))
        return self._data[at : at + size]

    def _fields(self, layout: str, at: int, signature: bytes = b"") -> tuple[Any, ...]:
        _require(self._bytes(at, len(signature)) == signature)
        return struct.unpack_from(f"<{layout}", self._data, at + len(signature))

    def _visit(self, at: int) -> None:
        """Each block has one parent, so a second visit means a circle."""
        _require(at not in self._visited)
        self._visited.add(at)

    def root(self) -> Node:
        _require(self._data, "it is empty")
        _require(SIGNATURE.startswith(self._data[:8]), "it is not an HDF5 file (file signature not found)")
        _require(len(self._data) >= 100, "it is cut short")
        version, offset_size, length_size = self._fields("B4xBB", 8)
        if version > 1:
            raise UnsupportedError(_NEWER_FORMAT)
        _require(offset_size == length_size == 8)
        end, header = self._fields("16xQ16xQ", 24 + 4 * version)
        _require(end <= len(self._data), f"it is cut short, at {len(self._data):,} of its {end:,} bytes")
        root = self._node(header)
        _require(isinstance(root.content, dict))
        return root

    def _node(self, at: int) -> Node:
        if at not in self._nodes:
            found = list(self._messages(at))
            messages = dict(found)
            if Message.LINK_INFO in messages or Message.EXTERNAL_FILES in messages:
                raise UnsupportedError(f"other files, or {_NEWER_FORMAT}")
            table = messages.get(Message.SYMBOL_TABLE)
            attributes = dict(self._attribute(body) for kind, body in found if kind == Message.ATTRIBUTE)
            self._nodes[at] = Node(
                dict(self._members(table)) if table else self._values(messages), attributes
            )
        return self._nodes[at]

    def _messages(self, at: int) -> Iterator[tuple[int, bytes]]:
        if self._bytes(at, 4) == b"OHDR":
            raise UnsupportedError(_NEWER_FORMAT)
        blocks = [(at + 16, *self._fields("7xI", at, b"\1"))]
        for at, size in blocks:
            self._visit(at)
            end = at + size
            while at < end:
                kind, size, flags = self._fields("HHB", at)
                body = self._bytes(at + 8, size)
                at += 8 + size
                if flags & 2:
                    raise UnsupportedError("a named datatype")
                if kind == Message.CONTINUATION:
                    blocks.append(struct.unpack_from("<QQ", body))
                yield kind, body

    def _leaves(self, at: int, key_size: int) -> Iterator[tuple[bytes, int]]:
        """The key and the address of each thing that a B-tree holds."""
        self._visit(at)
        level, count = self._fields("xBH", at, b"TREE")
        for key, child in struct.iter_unpack(f"<{key_size}sQ", self._bytes(at + 24, count * (key_size + 8))):
            yield from self._leaves(child, key_size) if level else [(key, child)]

    def _members(self, table: bytes) -> Iterator[tuple[str, Node]]:
        tree, heap = struct.unpack_from("<QQ", table)
        size, start = self._fields("4xQ8xQ", heap, b"HEAP")
        names = self._bytes(start, size)
        for _, leaf in self._leaves(tree, 8):
            (count,) = self._fields("2xH", leaf, b"SNOD")
            for name, header, cached in struct.iter_unpack("<QQI20x", self._bytes(leaf + 8, 40 * count)):
                if cached == 2:
                    raise UnsupportedError("a soft link")
                text = names[name : names.index(0, name)].decode()
                _require(text not in ("", ".") and "/" not in text)
                yield text, self._node(header)

    def _attribute(self, message: bytes) -> tuple[str, Array]:
        version, *sizes = struct.unpack_from("<Bx3H", message)
        at, parts = 8 + (version == 3), []
        for size in sizes:
            parts.append(message[at : at + size])
            at += size + (-size % 8 if version == 1 else 0)
        name, datatype, dataspace = parts
        return name[:-1].decode(), self._array(message[at:], datatypes.decoded(datatype), _shape(dataspace))

    def _values(self, messages: dict[int, bytes]) -> Array:
        dtype, shape = datatypes.decoded(messages[Message.DATATYPE]), _shape(messages[Message.DATASPACE])
        layout = messages[Message.LAYOUT]
        if layout[0] != 3:
            raise UnsupportedError(f"version {layout[0]} of a dataset's layout")
        if layout[1] == 0:
            return self._array(layout[4:], dtype, shape)
        width = (REFERENCE if dtype.kind == "O" else dtype).itemsize
        self._room -= math.prod(shape) * width
        _require(self._room >= 0, "it declares far more values than it holds")
        (at,) = struct.unpack_from("<Q", layout, 2 if layout[1] == 1 else 3)
        if layout[1] == 1 and at != NOWHERE:
            _require(struct.unpack_from("<Q", layout, 10)[0] == math.prod(shape) * width)
            return self._array(self._bytes(at, math.prod(shape) * width), dtype, shape)
        values = np.zeros(shape, f"V{width}")
        if len(fill := messages.get(Message.FILL_VALUE, b"")[8 : 8 + width]) == width:
            values[...] = np.void(fill)
        if at != NOWHERE:
            _require(layout[1] == 2 and layout[2] == len(shape) + 1)
            filters = list(_filters(messages[Message.FILTERS])) if Message.FILTERS in messages else []
            self._fill_from_chunks(values, at, struct.unpack_from(f"<{len(shape)}I", layout, 11), filters)
        elif FLETCHER32 in _filters(messages.get(Message.FILTERS, b"\1\0")):
            _require(values.size == 0, "some of its values are missing")
        return self._array(values.tobytes(), dtype, shape)

    def _fill_from_chunks(self, values: Array, tree: int, shape: Shape, filters: list[int]) -> None:
        filled = 0
        for key, at in self._leaves(tree, 16 + 8 * values.ndim):
            size, skipped, *corner = struct.unpack(f"<II{values.ndim}Q8x", key)
            chunk = self._bytes(at, size)
            for place, number in reversed(list(enumerate(filters))):
                if not skipped >> place & 1:
                    chunk = _unfiltered(chunk, number, values.itemsize, math.prod(shape) * values.itemsize)
            _require(all(start % length == 0 for start, length in zip(corner, shape, strict=True) if length))
            part = values[tuple(slice(at, at + length) for at, length in zip(corner, shape, strict=True))]
            part[...] = np.frombuffer(chunk, values.dtype).reshape(shape)[tuple(map(slice, part.shape))]
            filled += part.size
        # Values that were given checksums must not silently turn into zeros.
        _require(filled == values.size or FLETCHER32 not in filters, "some of its values are missing")

    def _array(self, data: bytes, dtype: DType, shape: Shape) -> Array:
        if dtype.kind != "O":
            return np.frombuffer(data, dtype, math.prod(shape)).reshape(shape)
        references = np.frombuffer(data, REFERENCE, math.prod(shape)).tolist()
        strings = [self._heap(heap)[index][:length] if length else b"" for length, heap, index in references]
        return np.array(strings, dtype).reshape(shape)

    def _heap(self, start: int) -> dict[int, bytes]:
        if start not in self._heaps:
            objects = self._heaps[start] = {}
            at, end = start + 16, start + self._fields("4xQ", start, b"GCOL")[0]
            while at + 16 <= end:
                index, size = self._fields("H6xQ", at)
                if index == 0:
                    break
                objects[index] = self._bytes(at + 16, size)
                at += 16 + size + -size % 8
        return self._heaps[start]
