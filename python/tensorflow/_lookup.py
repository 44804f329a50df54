"""Lookup tables, and the initializer that reads one from a text file."""

import os
from typing import Any

from ._dtypes import as_dtype
from ._errors import op_error
from ._generated import members
from ._naming import printed_in
from ._registry import export
from ._wire import call, construct, stands_for


@export("lookup.KeyValueTensorInitializer")
@printed_in("ops.lookup_ops")
@stands_for("KeyValueTensorInitializer")
class KeyValueTensorInitializer(members.KeyValueTensorInitializerMembers):
    """The keys of a table, and a value for each."""

    def initialize(self, table: Any) -> Any:
        """Fills a table. In a graph, it gives the operation that does so."""
        return call("core.fill_table", self, table)


@export("lookup.TextFileIndex")
@printed_in("ops.lookup_ops")
class TextFileIndex:
    """What stands in place of a column's number, for a line's own number or its whole text."""

    WHOLE_LINE = -2
    LINE_NUMBER = -1


@export("lookup.TextFileInitializer")
@printed_in("ops.lookup_ops")
class TextFileInitializer(KeyValueTensorInitializer):
    """A key and its value from each line of a text file, which is read at once."""

    def __init__(
        self,
        filename: Any,
        key_dtype: Any,
        key_index: int,
        value_dtype: Any,
        value_index: int,
        vocab_size: int | None = None,
        delimiter: str = "\t",
        name: str | None = None,
        value_index_offset: Any = 0,
    ) -> None:
        key_dtype, value_dtype = as_dtype(key_dtype), as_dtype(value_dtype)
        _check_column("key", key_index, key_dtype)
        _check_column("value", value_index, value_dtype)
        if vocab_size is not None and vocab_size <= 0:
            raise ValueError(f"`vocab_size` should be > 0, received: {vocab_size}")
        lines = _lines(os.fsdecode(filename.numpy() if hasattr(filename, "numpy") else filename), vocab_size)

        def column(index: int, dtype: Any) -> Any:
            if index == TextFileIndex.LINE_NUMBER:
                return [number + int(value_index_offset) for number in range(len(lines))]
            texts = lines if index == TextFileIndex.WHOLE_LINE else _fields(lines, delimiter.encode(), index)
            if dtype == "string":
                return texts
            # Of the numbers that it reads, TensorFlow adds the offset only to those of int32.
            return call("strings.to_number", texts, dtype) + int(value_index_offset) * (dtype == "int32")

        keys, values = column(key_index, key_dtype), column(value_index, value_dtype)
        super().__init__(keys, values, key_dtype, value_dtype, name or "text_file_init")


def _check_column(role: str, index: int, dtype: Any) -> None:
    if index < TextFileIndex.WHOLE_LINE:
        raise ValueError(f"`{role}_index` should be >= -2, received: {index}.")
    if index == TextFileIndex.LINE_NUMBER and dtype != "int64":
        raise ValueError(f"`{role}_dtype` must be int64 for `{role}_index` {index}, received: {dtype}")
    if index == TextFileIndex.WHOLE_LINE and not dtype.is_integer and dtype != "string":
        raise ValueError(
            f"`{role}_dtype` should be integer or string for `{role}_index` {index}, received: {dtype}"
        )


def _lines(path: str, count: int | None) -> list[bytes]:
    if not os.path.isfile(path):
        raise op_error("NotFoundError", f"{path}; No such file or directory")
    with open(path, "rb") as file:
        lines = [line.replace(b"\r", b"").removesuffix(b"\n") for line in file][:count]
    if b"" in lines:
        raise op_error(
            "InvalidArgumentError", f"Invalid content in {path}: line {lines.index(b'') + 1} is empty"
        )
    if count is not None and len(lines) < count:
        raise op_error(
            "InvalidArgumentError", f"Invalid vocab_size in {path}: expected {count} but got {len(lines)}"
        )
    return lines


def _fields(lines: list[bytes], delimiter: bytes, index: int) -> list[bytes]:
    rows = [line.split(delimiter) for line in lines]
    for number, row in enumerate(rows):
        if len(row) <= index:
            raise op_error(
                "InvalidArgumentError",
                f"Invalid number of columns in line {number}: expected at least {index + 1} got {len(row)}",
            )
    return [row[index] for row in rows]


class _Table:
    def __getitem__(self: Any, keys: Any) -> Any:
        return self.lookup(keys)

    # With `__getitem__` alone, Python would look up 0, 1, 2 and so on for ever.
    __iter__ = None


def _typed(keys: Any) -> Any:
    """TensorFlow reads the dtype of these keys without converting them, so it refuses lists and arrays."""
    keys.dtype.base_dtype  # noqa: B018
    return keys


@export("lookup.StaticHashTable", "compat.v1.lookup.StaticHashTable")
@printed_in("ops.lookup_ops")
@stands_for("StaticHashTable")
class StaticHashTable(_Table, members.StaticHashTableMembers):
    """A table that gives `default_value` for a key that it lacks."""

    def __init__(
        self, initializer: Any, default_value: Any, name: Any = None, experimental_is_anonymous: bool = False
    ) -> None:
        if type(initializer) in (KeyValueTensorInitializer, TextFileInitializer):
            super().__init__(initializer, default_value, name, experimental_is_anonymous)
            return
        if not hasattr(initializer, "key_dtype"):
            raise TypeError(f"`initializer` must be a table's initializer, but got {type(initializer)}.")
        construct(
            self, "core.empty_table", initializer.key_dtype, initializer.value_dtype, default_value, name
        )
        initializer.initialize(self)

    def lookup(self, keys: Any, name: str | None = None) -> Any:
        """The value of each key."""
        return super().lookup(_typed(keys), name)


@export("lookup.StaticVocabularyTable")
@printed_in("ops.lookup_ops")
@stands_for("StaticVocabularyTable")
class StaticVocabularyTable(_Table, members.StaticVocabularyTableMembers):
    """A table of ids. A key that it lacks is hashed to one of `num_oov_buckets` further ids."""

    def lookup(self, keys: Any, name: str | None = None) -> Any:
        """The id of each key."""
        return super().lookup(_typed(keys), name)


@export("lookup.experimental.MutableHashTable")
@printed_in("ops.lookup_ops")
@stands_for("MutableHashTable")
class MutableHashTable(_Table, members.MutableHashTableMembers):
    """A table that can gain and lose keys."""

    _has_state = True
