"""`tf.data.TextLineDataset`."""

import gzip
import os
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from .._errors import op_error
from .._files import read_bytes
from .._naming import printed_in
from .._registry import export
from .._tracing.tensor_spec import TensorSpec
from .._wire import call
from .dataset import DatasetV2
from .elements import Element, Source, invalid, values
from .origins import slices

_DECOMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "": bytes,
    "GZIP": gzip.decompress,
    "ZLIB": zlib.decompress,
}


@export("data.TextLineDataset")
@printed_in("data.ops.readers")
class TextLineDatasetV2(DatasetV2):
    """The lines of some files, without their ends."""

    def __new__(
        cls,
        filenames: Any,
        compression_type: str | None = None,
        buffer_size: Any = None,
        num_parallel_reads: Any = None,
        name: str | None = None,
    ) -> "TextLineDatasetV2":
        if (compression_type or "") not in _DECOMPRESSORS:
            raise invalid("Unsupported compression_type.")
        decompress = _DECOMPRESSORS[compression_type or ""]

        def source(files: DatasetV2) -> Source:
            names = files._content
            return Source(lambda: (line for it in names.open() for line in _lines(values(it)[0], decompress)))

        return cls._made(TensorSpec([], "string"), source, _names(filenames))

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        pass


def _names(filenames: Any) -> Any:
    if isinstance(filenames, DatasetV2):
        return filenames
    given = filenames if isinstance(filenames, list | tuple) else [filenames]
    names = call("convert_to_tensor", [os.fspath(it) if isinstance(it, os.PathLike) else it for it in given])
    if names.dtype != "string":
        raise TypeError(
            f"The `filenames` argument must contain `tf.string` elements. Got `{names.dtype!r}` elements."
        )
    return DatasetV2.from_tensor_slices(call("reshape", names, [-1]))


def _lines(name: Any, decompress: Callable[[bytes], bytes]) -> Iterator[Element]:
    try:
        lines = decompress(read_bytes(name.numpy())).replace(b"\r", b"").split(b"\n")
    except (zlib.error, gzip.BadGzipFile, EOFError) as error:
        raise op_error("DataLossError", f"{name.numpy().decode()} cannot be decompressed: {error}") from None
    return slices([call("constant", lines if lines[-1] else lines[:-1], "string")]).open()
