"""`tf.print`. The core's op leaves the tensors' values behind, and they are written out here."""

import json
import pprint
import sys
from typing import Any

import numpy as np

from . import _nest
from ._operators import Operand
from ._registry import export
from ._wire import call

# Stands for a tensor in the text of a statement.
_HOLE = "\N{OBJECT REPLACEMENT CHARACTER}"
_FILE = "file://"
# As in a string literal of C.
_ESCAPES = {code: f"\\{code:03o}" for code in (*range(32), 127)} | {
    ord(plain): f"\\{letter}" for plain, letter in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True)
}


class _Hole:
    def __repr__(self) -> str:
        return _HOLE


@export("print")
def print_(
    *inputs: Any,
    output_stream: Any = None,
    summarize: int = 3,
    sep: str = " ",
    end: str = "\n",
    name: str | None = None,
) -> Any:
    """Prints the values of tensors. In a `tf.function` it prints at every call, not only while tracing."""
    tensors = [leaf for leaf in _nest.flatten(inputs) if isinstance(leaf, Operand)]
    holed = _nest.map_structure(lambda leaf: _Hole() if isinstance(leaf, Operand) else leaf, inputs)
    layout = {
        "text": sep.join(part if isinstance(part, str) else pprint.pformat(part) for part in holed) + end,
        "stream": _stream_name(output_stream),
        "edge": summarize,
        # A string tensor that is all there is to print has no quotes.
        "is_bare": len(inputs) == len(tensors) == 1 and inputs[0] is tensors[0],
    }
    return call_and_print("core.print", json.dumps(layout), tensors, name)


def _stream_name(stream: Any) -> str:
    if stream is None or stream in (sys.stderr, sys.__stderr__):
        return "stderr"
    if stream in (sys.stdout, sys.__stdout__):
        return "stdout"
    if isinstance(stream, str) and stream.startswith(_FILE):
        return stream
    raise ValueError(
        f"Unsupported output stream, logging level, or file.{stream}. Supported streams are sys.stdout, "
        "sys.stderr and 'file://<filepath>'."
    )


def call_and_print(function: str, *arguments: Any) -> Any:
    """Calls a function of the core that may run a graph, and writes out what that printed."""
    try:
        return call(function, *arguments)
    finally:
        for layout, *arrays in call("core.take_printed"):
            _write(json.loads(layout), arrays)


def _write(layout: dict[str, Any], arrays: list[np.ndarray]) -> None:
    text = layout["text"]
    for array in arrays:
        is_bare = layout["is_bare"] and array.dtype == object and array.ndim == 0
        shown = array.item().decode(errors="replace") if is_bare else _summary(array, layout["edge"])
        text = text.replace(_HOLE, shown, 1)
    if layout["stream"].startswith(_FILE):
        with open(layout["stream"].removeprefix(_FILE), "a", encoding="utf-8") as file:
            file.write(text)
    else:
        # TensorFlow's runtime writes to the process's own streams, past any redirection in Python.
        stream = getattr(sys, f"__{layout['stream']}__")
        stream.write(text)
        stream.flush()


def _summary(array: np.ndarray, edge: int, depth: int = 1) -> str:
    """The first and last `edge` items along each axis, or all of them for -1."""
    if array.ndim == 0:
        return _element(array[()])
    is_cut = 0 <= edge < len(array) / 2
    rows = [*range(edge), None, *range(len(array) - edge, len(array))] if is_cut else range(len(array))
    parts = ["..." if row is None else _summary(array[row, ...], edge, depth + 1) for row in rows]
    separator = "\n" * (array.ndim - 1) + " " * (depth if array.ndim > 1 else 1)
    return f"[{separator.join(parts)}]"


def _element(value: Any) -> str:
    if isinstance(value, bytes):
        return '"' + value.decode(errors="replace").translate(_ESCAPES) + '"'
    if isinstance(value, np.complexfloating):
        return "?"  # TensorFlow's summary has no form for complex numbers.
    if not isinstance(value, np.floating):
        return str(int(value))
    # The short form if it reads back as the same number, and else one that always does.
    number, (short, full) = (float(value), (15, 17)) if value.itemsize == 8 else (np.float32(value), (6, 9))
    text = f"{number:.{short}g}"
    return text if type(number)(text) == number else f"{number:.{full}g}"
