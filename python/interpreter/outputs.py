"""Sends what a cell displays to the page, in order with what it prints."""

import base64
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

#: Each is called when a cell of the notebook has run and shown its value, also after an error.
after_cell: list[Callable[[], object]] = []

_send: Callable[[str], object] | None = None


def connect(send: Callable[[str], object] | None) -> None:
    """`send` takes each event as JSON."""
    global _send
    _send = send


def is_connected() -> bool:
    """Whether there is a page. Without one, nothing that is published shows."""
    return _send is not None


def publish(
    data: Mapping[str, Any],
    metadata: Mapping[str, Any] | None = None,
    display_id: str | None = None,
    update: bool = False,
) -> None:
    """Shows one thing, given in several forms by MIME type. An update replaces what has that id."""
    _post(type="update" if update else "display", id=display_id, **_content(data, metadata))


def publish_value(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> None:
    _post(type="value", id=None, **_content(data, metadata))


def clear(wait: bool = False) -> None:
    """Empties the running cell's output. With `wait`, that happens only as the next output comes."""
    _post(type="clear", wait=bool(wait))


def _content(data: Mapping[str, Any], metadata: Mapping[str, Any] | None) -> dict[str, Any]:
    return {
        "data": {kind: _form(kind, form) for kind, form in data.items()},
        "metadata": dict(metadata or {}),
    }


def _form(kind: str, form: Any) -> Any:
    if isinstance(form, bytes | bytearray | memoryview):
        is_text = kind.startswith("text/") or kind == "image/svg+xml"
        return bytes(form).decode() if is_text else base64.b64encode(form).decode()
    if not isinstance(form, str) and not (kind.startswith("application/") and kind.endswith("json")):
        raise TypeError(f"Data of type {kind} must be str or bytes, not {type(form).__name__}.")
    return form


def _post(**event: Any) -> None:
    if _send is not None:
        sys.stdout.flush()
        _send(json.dumps(event, allow_nan=False))
