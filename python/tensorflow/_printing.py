"""`tf.print`. Python lays out its own values around the tensors, and writes out what the core's op leaves."""

import pprint
import sys
from typing import Any

from . import _nest
from ._extent import shown
from ._operators import Operand
from ._registry import export
from ._wire import call

# Stands for a tensor in the text of a statement. No text that can be printed holds half of a pair.
_HOLE = "\udfff"
_FILE = "file://"


class _Hole:
    def __repr__(self) -> str:
        return _HOLE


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
    tensors = [leaf for leaf in _nest.flatten(inputs) if isinstance(leaf, Operand)]
    holed = _nest.map_structure(lambda leaf: _Hole() if isinstance(leaf, Operand) else leaf, inputs)
    text = str.join(sep, [part if isinstance(part, str) else pprint.pformat(part) for part in holed])
    pieces = (text + ("\n" if end is None else end)).split(_HOLE)
    if len(pieces) != len(tensors) + 1:
        raise ValueError("This text is not valid Unicode.")
    is_alone = len(inputs) == 1 and isinstance(inputs[0], Operand)
    return call_and_print(
        "core.print", pieces, tensors, is_alone, summarize, _stream_name(output_stream), name
    )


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


def call_and_print(function: str, *arguments: Any) -> Any:
    """Calls a function of the core that may run a graph, and writes out what that printed."""
    try:
        return call(function, *arguments)
    finally:
        for stream, text in call("core.take_printed"):
            _write(stream, text)


def _write(name: str, text: bytes) -> None:
    if name.startswith(_FILE):
        with open(name.removeprefix(_FILE), "ab") as file:
            file.write(text)
        return
    # TensorFlow's runtime writes to the process's own streams, past any redirection in Python.
    stream = getattr(sys, f"__{name}__")
    stream.write(text.decode(errors="replace"))
    stream.flush()
