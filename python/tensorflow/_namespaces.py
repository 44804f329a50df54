"""`tf`, `tf.math`, `tf.compat.v1` and the rest: modules that look their names up on first use."""

import functools
import importlib.abc
import importlib.machinery
import inspect
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from . import _catalog
from ._errors import NotInTensorpadError
from ._missing import missing_name
from ._registry import DEFINITIONS

V1 = "compat.v1."
V2 = "compat.v2."
INTERNALS = ("python.", "compiler.", "__internal__.")

# Keras is imported only when one of these is used.
_KERAS = {
    "keras": "",
    "initializers": ".initializers",
    "losses": ".losses",
    "metrics": ".metrics",
    "optimizers": ".optimizers",
}

# TensorFlow 1's spellings of arguments.
_LEGACY_KEYWORDS = {
    "keep_dims": "keepdims",
    "reduction_indices": "axis",
    "dimension": "axis",
    "dim": "axis",
    "squeeze_dims": "axis",
    "tensor": "input",
    "input_tensor": "input",
    "preferred_dtype": "dtype_hint",
}

_MISSING = object()
_namespaces: dict[str, ModuleType] = {}


def namespace(prefix: str) -> ModuleType:
    """The module whose names start with `prefix`, which is empty or ends with a dot."""
    if prefix not in _namespaces:
        adopt(ModuleType(f"tensorflow._api.v2.{prefix[:-1]}"), prefix)
    return _namespaces[prefix]


def adopt(module: ModuleType, prefix: str) -> None:
    def look_up(name: str) -> Any:
        if name == "__all__":
            return [name for name in offered_names(prefix) if prefix + name not in _KERAS]
        value = _resolve(prefix + name)
        if value is not _MISSING:
            setattr(module, name, value)
            return value
        if _is_real(prefix + name):
            raise missing_name(f"tf.{prefix}{name}")
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}", name=name, obj=module)

    vars(module).update(__getattr__=look_up, __dir__=lambda: offered_names(prefix))
    vars(module).setdefault("__path__", [])
    _namespaces[prefix] = sys.modules[module.__name__] = module


def offered_names(prefix: str) -> list[str]:
    public = (name for name in DEFINITIONS if not name.startswith(INTERNALS))
    ours = [name.removeprefix(prefix).partition(".")[0] for name in public if name.startswith(prefix)]
    names = {*ours, *_catalog.names_in(prefix), *(() if prefix else _KERAS)}
    return sorted(
        name
        for name in names
        if _canonical(prefix + name) in _KERAS or _resolve(prefix + name) is not _MISSING
    )


def first_lacking(prefix: str, path: str) -> str | None:
    """The shortest start of a dotted path that is not here. Keras, and the other version's names, pass."""
    parts = path.split(".")
    for count in range(1, len(parts) + 1):
        start = ".".join(parts[:count])
        name = _canonical(prefix + start)
        if name in _KERAS or not parts[count - 1] or parts[count - 1].startswith("_"):
            return None
        value = _resolve(name)
        if value is _MISSING:
            twin = name.removeprefix(V1) if name.startswith(V1) else V1 + name
            is_elsewhere = twin in _KERAS or _resolve(twin) is not _MISSING
            return None if is_elsewhere and not _is_real(name) else start
        if not isinstance(value, ModuleType):
            return None
    return None


def forget_assignments() -> None:
    """Undoes what a program has assigned to the modules, such as `tf.Session = tf.compat.v1.Session`."""
    for module in _namespaces.values():
        for name in [name for name in vars(module) if not name.startswith("_")]:
            delattr(module, name)


def _canonical(name: str) -> str:
    """`compat` is the same module inside either version, and version 2 is the top level."""
    _, found, rest = f".{name}".rpartition(".compat.")
    name = f"compat.{rest}" if found else name
    return name.replace(f"{V1}raw_ops.", "raw_ops.").removeprefix(V2)


def _is_real(name: str) -> bool:
    name = _canonical(name)
    return name.startswith(INTERNALS) or bool(_catalog.synonyms(name)) or _catalog.is_namespace(name)


def _resolve(name: str) -> Any:
    prefix = _canonical(f"{name}.")
    name = _canonical(name)
    if name in DEFINITIONS:
        return DEFINITIONS[name]
    if name in _KERAS:
        return importlib.import_module(f"keras._tf_keras.keras{_KERAS[name]}")
    if not prefix or _has_content(prefix):
        return namespace(prefix)
    synonyms = _catalog.synonyms(name)
    for synonym in synonyms:
        if synonym in DEFINITIONS:
            return DEFINITIONS[synonym]
    if name.startswith(V1) and name.removeprefix(V1) not in _KERAS:
        for successor in (synonym.removeprefix(V1) for synonym in synonyms if synonym.startswith(V1)):
            value = _resolve(successor)
            if value is not _MISSING:
                return _with_legacy_keywords(value) if inspect.isfunction(value) else value
    return _MISSING


@functools.cache
def _has_content(prefix: str) -> bool:
    """One with only TensorFlow 1's names counts too, so that an error can name the member that is lacking."""
    if any(name.startswith(prefix) for name in DEFINITIONS):
        return True
    if not _catalog.is_namespace(prefix[:-1]):
        return False
    return any(name.startswith(V1 + prefix) for name in DEFINITIONS) or bool(offered_names(prefix))


@functools.cache
def _with_legacy_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    parameters = inspect.signature(function).parameters
    renamed = {
        old: new for old, new in _LEGACY_KEYWORDS.items() if old not in parameters and new in parameters
    }

    @functools.wraps(function)
    def legacy(*arguments: Any, **keywords: Any) -> Any:
        for old in renamed.keys() & keywords.keys():
            value = keywords.pop(old)
            if value is not None:
                if keywords.get(renamed[old]) is not None:
                    raise ValueError(f"Cannot specify both '{old}' and '{renamed[old]}'.")
                keywords[renamed[old]] = value
        return function(*arguments, **keywords)

    return legacy if renamed else function


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Serves `import tensorflow.compat.v1` and `import tensorflow.keras`, and explains what is lacking."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        parent, _, name = fullname.rpartition(".")
        if parent.partition(".")[0] != "tensorflow" or name.startswith("_"):
            return None
        try:
            module = getattr(sys.modules[parent], name)
        except NotInTensorpadError:
            raise
        except AttributeError:
            return None
        if not isinstance(module, ModuleType):
            return None
        return importlib.machinery.ModuleSpec(fullname, self, loader_state=module, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        sys.modules[module.__name__] = module.__spec__.loader_state


sys.meta_path.append(_Importer())
