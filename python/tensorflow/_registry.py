"""What the module offers, by TensorFlow's names without `tf.`."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Exported = TypeVar("Exported", bound=Callable[..., Any])

DEFINITIONS: dict[str, Any] = {}


def define(name: str, value: Any) -> None:
    DEFINITIONS[name] = value


def around(name: str) -> Callable[[Callable[..., Any]], None]:
    """Wraps a generated function. The wrapper is given that function, and the arguments by name."""

    def register(wrapper: Callable[..., Any]) -> None:
        generated = DEFINITIONS[name]
        signature = inspect.signature(generated)

        @export(name)
        @functools.wraps(generated)
        def wrapped(*arguments: Any, **keywords: Any) -> Any:
            return wrapper(generated, signature.bind(*arguments, **keywords).arguments)

    return register


def export(*names: str) -> Callable[[Exported], Exported]:
    """Offers a function or a class under these names. It also takes over the aliases of what it replaces."""

    def register(value: Exported) -> Exported:
        replaced = DEFINITIONS.get(names[0])
        aliases = [name for name, old in DEFINITIONS.items() if old is replaced] if replaced else []
        DEFINITIONS.update(dict.fromkeys([*names, *aliases], value))
        if not isinstance(value, type):
            value.__name__ = value.__qualname__ = names[0].rpartition(".")[2]
        return value

    return register
