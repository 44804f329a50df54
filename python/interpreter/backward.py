"""Keeps the backward pass of a cell's last `tape.gradient`, for the page to draw."""

import ast
import contextlib
from collections.abc import Iterator
from typing import Any

from tensorflow import _nest
from tensorflow._gradients import GradientTape
from tensorflow._tensors import EagerTensor
from tensorflow._variables import Variable
from tensorflow._wire import call
from tensorflow._wire.cells import CELL

from .origins import Describe

# A function that the cell calls may train, with many gradients or a traced one, and must not be slowed.
_MOST_CALLS = 8


def _is_worth_following(source: str) -> bool:
    """A cell with a loop is training, and the journal would only slow it."""
    if "GradientTape" not in source and ".gradient(" not in source:
        return False
    with contextlib.suppress(SyntaxError):
        return not any(isinstance(node, ast.For | ast.While) for node in ast.walk(ast.parse(source)))
    return False


def _identity(value: Any) -> tuple[int, ...] | None:
    return CELL.unpack(value._cell)[:2] if isinstance(value, EagerTensor | Variable) else None


class LastPass:
    """Follows the gradients of one cell."""

    def __init__(self) -> None:
        self._calls = 0
        self._found: tuple[dict[str, Any], list[Any], list[Any]] | None = None

    @contextlib.contextmanager
    def following(self, source: str) -> Iterator[None]:
        if _is_worth_following(source):
            call("core.open_journal", "")
            GradientTape._around_gradient = self._around
        try:
            yield
        finally:
            self._stop()

    def _stop(self) -> None:
        if GradientTape._around_gradient:
            GradientTape._around_gradient = None
            call("core.close_journal")

    @contextlib.contextmanager
    def _around(self, tape: GradientTape, target: Any, sources: Any) -> Iterator[None]:
        self._calls += 1
        self._found = awaited = None
        if self._calls > _MOST_CALLS or not call("executing_eagerly"):
            self._stop()
        else:
            # The gradient's own call says what is wrong with its arguments.
            with contextlib.suppress(Exception):
                sources = _nest.flatten(sources)
                awaited = call("core.await_gradients", tape, _nest.flatten(target), sources, None)
        yield
        if awaited:
            self._found = awaited, call("core.take_gradients"), sources

    def described(self, scope: dict[str, Any], describe: Describe) -> dict[str, Any] | None:
        if not self._found:
            return None
        awaited, gradients, sources = self._found
        names = {_identity(value): name for name, value in reversed(scope.items()) if name != "_"}
        names.pop(None, None)

        def kept(tensor: Any) -> Any:
            return describe("", tensor)["tensor"] if isinstance(tensor, EagerTensor) else None

        def drawn(node: dict[str, Any], gradient: Any) -> dict[str, Any]:
            variable, value, place = node.pop("variable"), node["value"], node["source"]
            own = sources[place] if place is not None else value if variable is None else variable
            name = names.get(_identity(own)) or (own.name if isinstance(own, Variable) else None)
            tensor, has_rows_only = gradient or (None, False)
            return node | {
                "name": name,
                "value": kept(value),
                "gradient": kept(tensor),
                "hasRowsOnly": has_rows_only,
            }

        return awaited | {"nodes": list(map(drawn, awaited["nodes"], gradients))}
