"""The forms in which a value can be shown, by IPython's protocol of `_repr_html_` and its kin."""

import inspect
import sys
from collections.abc import Callable
from typing import Any

Bundle = dict[str, Any]

#: Further forms for the instances of a class that has no such methods, such as matplotlib's figures.
by_class: dict[type, Callable[[Any], Bundle]] = {}

_LONGEST_TEXT = 100_000
_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "application/json": "_repr_json_",
    "application/javascript": "_repr_javascript_",
}


def plain_text(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def forms_of(value: object) -> tuple[Bundle, Bundle]:
    """The data and the metadata, each by MIME type."""
    data, metadata = _with_metadata(_ask(value, "_repr_mimebundle_", include=None, exclude=None))
    data, metadata = dict(data or {}), dict(metadata or {})
    for owner, forms in by_class.items():
        if isinstance(value, owner):
            data = forms(value) | data
    for kind, method in _METHODS.items():
        form, settings = (None, None) if kind in data else _with_metadata(_ask(value, method))
        if isinstance(form, dict | list if kind == "application/json" else str | bytes):
            data[kind] = form
            if settings:
                metadata[kind] = settings
    if "text/plain" not in data:
        data["text/plain"] = plain_text(value)
    return data, metadata


def shows_itself(value: object) -> bool:
    """Has the value display itself, if that is how it shows."""
    method = _method(value, "_ipython_display_")
    if method:
        method()
    return method is not None


def _method(value: object, name: str) -> Any:
    """A class has its instances' methods unbound, and a `__getattr__` may answer to any name."""
    if inspect.isclass(value) or not hasattr(type(value), name):
        return None
    method = getattr(value, name)
    return method if callable(method) else None


def _ask(value: object, name: str, **arguments: None) -> Any:
    """One form's failure leaves the others."""
    try:
        method = _method(value, name)
        return method(**arguments) if method else None
    except NotImplementedError:
        return None
    except Exception as error:
        print(f"{type(value).__name__}.{name} failed. {type(error).__name__}: {error}", file=sys.stderr)
        return None


def _with_metadata(answer: Any) -> tuple[Any, Any]:
    return answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, None)
