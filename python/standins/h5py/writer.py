"""Writes HDF5 in its earliest layout, as h5py does. Arrays also get a checksum, which HDF5 itself tests."""

import struct
from collections.abc import Sequence

from . import datatypes
from .structures import FLETCHER32, NOWHERE, SIGNATURE, Array, Message, Node, fletcher32, padded

#: The most entries in a node of each kind. HDF5 reads each node at its full size.
_SYMBOLS, _CHILDREN, _CHUNKS = 8, 32, 64
_SUPERBLOCK_BYTES = 96
_SMALLEST_HEAP = 4096
_NO_FREE_BLOCK = 1
MOST_ATTRIBUTE_BYTES = 65000


def written(root: Node) -> bytes:
    writer = _Writer()
    header = writer.node(root)
    sizes = struct.pack("<5xBBxHH4x", 8, 8, _SYMBOLS // 2, _CHILDREN // 2)
    addresses = struct.pack("<6Q24x", 0, NOWHERE, len(writer.data), NOWHERE, 0, header)
    writer.data[:_SUPERBLOCK_BYTES] = SIGNATURE + sizes + addresses
    return bytes(writer.data)


def _dataspace(values: Array) -> bytes:
    return struct.pack(f"<BB6x{values.ndim}Q", 1, values.ndim, *values.shape)


def _batches(items: Sequence[tuple[int, int]], size: int) -> list[Sequence[tuple[int, int]]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


class _Writer:
    def __init__(self) -> None:
        self.data = bytearray(_SUPERBLOCK_BYTES)
        self._heap = self._heap_at = self._heap_end = self._heap_count = 0

    def _add(self, block: bytes, size: int = 0) -> int:
        at = len(self.data)
        self.data += padded(block.ljust(size, b"\0"))
        return at

    def node(self, node: Node) -> int:
        content = node.content
        messages = self._group(content) if isinstance(content, dict) else self._dataset(content)
        messages += [(Message.ATTRIBUTE, self._attribute(*each)) for each in node.attributes.items()]
        body = b"".join(struct.pack("<HH4x", kind, len(padded(it))) + padded(it) for kind, it in messages)
        return self._add(struct.pack("<BxHII4x", 1, len(messages), 1, len(body)) + body)

    def _group(self, members: dict[str, Node]) -> list[tuple[Message, bytes]]:
        names, entries = bytearray(8), []
        for name in sorted(members, key=str.encode):
            entries.append((len(names), self.node(members[name])))
            names += padded(f"{name}\0".encode())
        fields = struct.pack("<4s4xQQQ", b"HEAP", len(names), _NO_FREE_BLOCK, len(self.data) + 32)
        heap = self._add(fields + names)
        leaves = []
        for batch in _batches(entries, _SYMBOLS):
            symbols = b"".join(struct.pack("<QQ24x", *entry) for entry in batch)
            leaf = struct.pack("<4sBxH", b"SNOD", 1, len(batch)) + symbols
            leaves.append((batch[-1][0], self._add(leaf, 8 + 40 * _SYMBOLS)))
        return [(Message.SYMBOL_TABLE, struct.pack("<QQ", self._tree(leaves, 0), heap))]

    def _tree(self, children: Sequence[tuple[int, int]], level: int) -> int:
        """Each child is the place of its last name in the heap, and its address."""
        size, key, nodes = 32 + 16 * _CHILDREN, 0, []
        batches = _batches(children, _CHILDREN) or [[]]
        for place, batch in enumerate(batches):
            left = len(self.data) - size if place > 0 else NOWHERE
            right = len(self.data) + size if place < len(batches) - 1 else NOWHERE
            node = struct.pack("<4sxBHQQQ", b"TREE", level, len(batch), left, right, key)
            for key, address in batch:
                node += struct.pack("<QQ", address, key)
            nodes.append((key, self._add(node, size)))
        return nodes[0][1] if len(nodes) == 1 else self._tree(nodes, level + 1)

    def _dataset(self, values: Array) -> list[tuple[Message, bytes]]:
        messages = [
            (Message.DATASPACE, _dataspace(values)),
            (Message.DATATYPE, datatypes.encoded(values.dtype)),
        ]
        data = self._elements(values)
        # Only chunks can have a checksum, and these cannot be chunks.
        if values.ndim == 0 or values.size == 0 or values.dtype.kind == "O":
            layout = struct.pack("<BBQQ", 3, 1, self._add(data) if data else NOWHERE, len(data))
            return [
                *messages,
                (Message.FILL_VALUE, bytes([2, 2, 2, 1, 0, 0, 0, 0])),
                (Message.LAYOUT, layout),
            ]
        sizes = (*values.shape, values.itemsize)
        key = struct.Struct(f"<II{len(sizes)}Q")
        chunk = struct.pack("<Q", self._add(data + fletcher32(data)))
        node = struct.pack("<4sBBHQQ", b"TREE", 1, 0, 1, NOWHERE, NOWHERE)
        node += key.pack(len(data) + 4, 0, *[0] * len(sizes)) + chunk + key.pack(0, 0, *sizes)
        tree = self._add(node, 24 + key.size + _CHUNKS * (key.size + 8))
        return [
            *messages,
            (Message.FILL_VALUE, bytes([2, 3, 2, 1, 0, 0, 0, 0])),
            (Message.FILTERS, struct.pack("<BB6xH6x", 1, 1, FLETCHER32)),
            (Message.LAYOUT, struct.pack(f"<BBBQ{len(sizes)}I", 3, 2, len(sizes), tree, *sizes)),
        ]

    def _attribute(self, name: str, values: Array) -> bytes:
        parts = f"{name}\0".encode(), datatypes.encoded(values.dtype), _dataspace(values)
        return (
            struct.pack("<Bx3H", 1, *map(len, parts)) + b"".join(map(padded, parts)) + self._elements(values)
        )

    def _elements(self, values: Array) -> bytes:
        return b"".join(map(self._string, values.flat)) if values.dtype.kind == "O" else values.tobytes()

    def _string(self, text: bytes) -> bytes:
        """Puts it in a global heap, and gives the reference. A heap ends with a note of its free space."""
        needed = 16 + len(padded(text))
        if self._heap_at + needed + 16 > self._heap_end:
            size = max(_SMALLEST_HEAP, needed + 32)
            self._heap = self._add(struct.pack("<4sB3xQ", b"GCOL", 1, size), size)
            self._heap_at, self._heap_end, self._heap_count = self._heap + 16, self._heap + size, 0
        self._heap_count += 1
        at, self._heap_at = self._heap_at, self._heap_at + needed
        free = struct.pack("<8xQ", self._heap_end - self._heap_at)
        self.data[at : at + needed + 16] = (
            struct.pack("<H6xQ", self._heap_count, len(text)) + padded(text) + free
        )
        return struct.pack("<IQI", len(text), self._heap, self._heap_count)
