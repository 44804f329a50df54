"""IPython's `display` and its kin. Without a page they do what IPython's do in plain Python."""

import os
import sys
from collections.abc import Collection
from typing import Any

from . import outputs
from .forms import Bundle, forms_of, shows_itself


def display(
    *objs: Any,
    include: Collection[str] | None = None,
    exclude: Collection[str] | None = None,
    metadata: Bundle | None = None,
    transient: Bundle | None = None,
    display_id: str | bool | None = None,
    raw: bool = False,
    clear: bool = False,
    update: bool = False,
) -> "DisplayHandle | None":
    """Shows each object under the cell. With a `display_id`, gives a handle that can replace it."""
    if not outputs.is_connected():
        print(*objs)
        return None
    handle = DisplayHandle(None if display_id is True else str(display_id)) if display_id else None
    known_as = handle.display_id if handle else (transient or {}).get("display_id")
    if update and not known_as:
        raise TypeError("display_id required for update_display")
    if clear:
        outputs.clear(wait=True)
    if handle and not objs:
        outputs.publish({}, None, known_as, update)
    for value in objs:
        if not raw and shows_itself(value):
            continue
        data, own = (value, {}) if raw else forms_of(value)
        wanted = [kind for kind in data if kind in (include or data) and kind not in (exclude or ())]
        outputs.publish({kind: data[kind] for kind in wanted}, own | (metadata or {}), known_as, update)
    return handle


def update_display(obj: Any, *, display_id: str, **kwargs: Any) -> None:
    """Replaces what was displayed with this id, in whichever cell."""
    display(obj, display_id=display_id, update=True, **kwargs)


def publish_display_data(
    data: Bundle, metadata: Bundle | None = None, *, transient: Bundle | None = None, update: bool = False
) -> None:
    """Shows data that is given by MIME type."""
    outputs.publish(data, metadata, (transient or {}).get("display_id"), update)


def clear_output(wait: bool = False) -> None:
    """Empties the cell's output. With `wait`, the old output stays until new output comes."""
    if outputs.is_connected():
        outputs.clear(wait)
    else:
        for stream in sys.stdout, sys.stderr:
            print("\033[2K\r", end="", file=stream, flush=True)


class DisplayHandle:
    """A place in the output whose content can be replaced."""

    def __init__(self, display_id: str | None = None) -> None:
        self.display_id = display_id or os.urandom(16).hex()

    def __repr__(self) -> str:
        return f"<DisplayHandle display_id={self.display_id}>"

    def display(self, obj: Any, **kwargs: Any) -> None:
        display(obj, display_id=self.display_id, **kwargs)

    def update(self, obj: Any, **kwargs: Any) -> None:
        update_display(obj, display_id=self.display_id, **kwargs)
