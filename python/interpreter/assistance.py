"""Completion and signature help, from the live objects of the notebook's scope."""

import builtins
import contextlib
import functools
import inspect
import textwrap
from typing import Any

_MISSING = object()


def resolve(path: str, scope: dict[str, Any]) -> Any:
    first, *rest = path.split(".")
    try:
        return functools.reduce(getattr, rest, scope[first] if first in scope else getattr(builtins, first))
    except Exception:
        return _MISSING


def _summary(value: Any) -> str:
    return (inspect.getdoc(value) or "").partition("\n")[0] if callable(value) else ""


def completions(owner_path: str, scope: dict[str, Any]) -> list[dict[str, str]]:
    """The members of the named object, or with an empty path the names in scope."""
    owner = resolve(owner_path, scope) if owner_path else None
    if owner is _MISSING:
        return []
    # TensorFlow's names are made on first use. Those that would download Keras are not in `__all__`.
    is_tensorflows = inspect.ismodule(owner) and owner.__name__.startswith("tensorflow")
    unmade = set(getattr(owner, "__all__", ()) if is_tensorflows else ())
    found = []
    for name in dir(owner) if owner_path else scope:
        if name.startswith("_"):
            continue
        # A static look-up runs no property, which could be slow or fail.
        value = inspect.getattr_static(owner, name, None) if owner_path else scope[name]
        if value is None and name in unmade:
            value = getattr(owner, name)
        kind = "class" if inspect.isclass(value) else "function" if callable(value) else "variable"
        found.append({"label": name, "type": kind, "info": _summary(value)})
    return found


def signature(path: str, scope: dict[str, Any]) -> dict[str, Any] | None:
    function = resolve(path, scope)
    try:
        parameters = inspect.signature(
            function.__init__ if inspect.isclass(function) else function
        ).parameters
    except (TypeError, ValueError):
        return None
    bare = [each.replace(annotation=each.empty) for each in parameters.values()]
    return {
        "parameters": [str(each) for each in bare[1 if inspect.isclass(function) else 0 :]],
        "summary": _summary(function),
    }


def explain(path: str, scope: dict[str, Any], with_source: bool) -> None:
    """Prints what `name?` and `name??` ask for."""
    value = resolve(path, scope)
    if value is _MISSING:
        print(f"Object `{path}` not found.")
        return
    facts = {}
    if call := signature(path, scope) if callable(value) else None:
        facts["Signature"] = f"{path}({', '.join(call['parameters'])})"
    facts["Type"] = type(value).__name__
    if not callable(value):
        facts["String form"] = textwrap.shorten(str(value)[:1000], 200, placeholder=" …")
    with contextlib.suppress(OSError, TypeError):
        if with_source:
            facts["Source"] = inspect.getsource(value).rstrip()
    if "Source" not in facts:
        facts["Docstring"] = inspect.getdoc(value) or "<no docstring>"
    for label, text in facts.items():
        print(f"\033[1m{label}:\033[0m", text, sep="\n" if "\n" in text else " ")
