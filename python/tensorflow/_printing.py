"""`tf.print`. Python lays out its own lists and objects, and gives the core a way to write to a stream."""

import functools
import pprint
import sys
from typing import Any

from . import _nest
from ._extent import shown
from ._operators import Operand
from ._ragged import RaggedTensor
from ._registry import export
from ._sparse import SparseTensor
from ._wire import call

# Stands for a tensor in the text of a statement. No text that can be printed holds half of a pair.
_HOLE = "\udfff"
_FILE = "file://"
_Printed = Operand | RaggedTensor


class _Hole:
    def __init__(self, text: str = _HOLE) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text


_SPARSE_HOLE = _Hole(f"'SparseTensor(indices={_HOLE}, values={_HOLE}, shape={_HOLE})'")


@export("print")
def print_(
    *inputs: Any,
    output_stream: Any = None,
    summarize: int = 3,
    sep: str = " ",
    end: str | None = "\n",
    name: str | None = None,
) -> Any:
    """Prints the values of tensors. In a `tf.function` it prints at every call, not only while tracing."""
    write = functools.partial(_write, _stream_name(output_stream))
    return call("core.print", list(map(_laid_out, inputs)), write, summarize, sep, end, name)


def _laid_out(value: Any) -> Any:
    """Text or a tensor as it is. Anything else as pieces of text, with its tensors between them."""
    if isinstance(value, str | _Printed):
        return value
    tensors: list[Any] = []

    def hollowed(leaf: Any) -> Any:
        if isinstance(leaf, SparseTensor):
            tensors.extend([leaf.indices, leaf.values, leaf.dense_shape])
            return _SPARSE_HOLE
        if isinstance(leaf, _Printed):
            tensors.append(leaf)
            return _Hole()
        return leaf

    holed = _nest.map_structure(hollowed, value)
    first, *rest = pprint.pformat(holed).split(_HOLE)
    return [first, *zip(tensors, rest, strict=True)]


def _stream_name(stream: Any) -> str:
    if stream is None or stream is sys.stderr or stream is sys.__stderr__:
        return "stderr"
    if stream is sys.stdout or stream is sys.__stdout__:
        return "stdout"
    if isinstance(stream, str) and stream.startswith(_FILE):
        return stream
    raise ValueError(
        f"Unsupported output stream, logging level, or file.{shown(stream, str)}. "
        "Supported streams are sys.stdout, sys.stderr and 'file://<filepath>'."
    )


def _write(name: str, text: bytes) -> None:
    if name.startswith(_FILE):
        with open(name.removeprefix(_FILE), "ab") as file:
            file.write(text)
        return
    # TensorFlow's runtime writes to the process's own streams, past any redirection in Python.
    stream = getattr(sys, f"__{name}__")
    stream.write(text.decode(errors="replace"))
    stream.flush()
