"""`tf.Module`: an object that finds the variables among its attributes."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import Any

from . import _nest
from ._extent import shown
from ._naming import printed_in
from ._registry import export
from ._trackable import TRACKED, AutoTrackable
from ._variables import Variable
from ._wire import call

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])")


class _FixedScope:
    """A name scope that means the same path wherever it is entered."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._open: list[Any] = []

    def __enter__(self) -> Any:
        self._open.append(call("name_scope", self.name))
        return self._open[-1].__enter__()

    def __exit__(self, *exception: object) -> None:
        self._open.pop().__exit__(*exception)


@export("Module")
@printed_in("module.module")
class Module(AutoTrackable):
    """A named container of variables, other modules, and the functions that use them."""

    def __init__(self, name: str | None = None) -> None:
        if name is None:
            name = _WORD_START.sub("_", type(self).__name__).lower()
        elif not (isinstance(name, str) and name.isascii() and name.isidentifier()):
            raise ValueError(
                f"{shown(name)} is not a valid module name. Module names must be valid Python "
                "identifiers (e.g. a valid class name)."
            )
        self._name = name
        with call("name_scope", name) as path:
            self._name_scope = _FixedScope(path)

    @property
    def name(self) -> str:
        return self._name

    @property
    def name_scope(self) -> _FixedScope:
        return self._name_scope

    @property
    def variables(self) -> tuple[Variable, ...]:
        """Those of this module in the order of its attributes' names, and then those of its submodules."""
        return tuple(leaf for leaf in _leaves(self, {id(self)}) if isinstance(leaf, Variable))

    @property
    def trainable_variables(self) -> tuple[Variable, ...]:
        return tuple(variable for variable in self.variables if variable.trainable)

    @property
    def non_trainable_variables(self) -> tuple[Variable, ...]:
        return tuple(variable for variable in self.variables if not variable.trainable)

    @property
    def submodules(self) -> tuple["Module", ...]:
        return tuple(leaf for leaf in _leaves(self, {id(self)}) if isinstance(leaf, Module))

    @classmethod
    def with_name_scope(cls, method: Callable[..., Any]) -> Callable[..., Any]:
        """A decorator that runs a method inside the module's name scope."""

        @functools.wraps(method)
        def scoped(self: Module, *arguments: Any, **keywords: Any) -> Any:
            with self.name_scope:
                return method(self, *arguments, **keywords)

        return scoped


def _leaves(module: Module, seen: set[int]) -> Iterator[Any]:
    inner = []
    for leaf in _nest.flatten(
        {name: value for name, value in vars(module).items() if name not in ("_tf_functions", TRACKED)}
    ):
        if id(leaf) not in seen:
            seen.add(id(leaf))
            yield leaf
            if isinstance(leaf, Module):
                inner.append(leaf)
    for submodule in inner:
        yield from _leaves(submodule, seen)
