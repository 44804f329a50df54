"""Runs one cell as Jupyter does: its statements, then its last expression for the value.

The recorder of conformance cases runs this file by itself under TensorFlow, so it imports nothing of ours.
"""

import ast
import contextlib
import inspect
import linecache
import sys
from collections.abc import Callable, Collection, Coroutine, Iterator
from typing import Any

Adapt = Callable[[ast.Module], ast.Module]


class Cell:
    """With `echo`, each expression shows its value. An error on a `failing` line is printed and passed."""

    def __init__(
        self,
        source: str,
        number: int,
        echo: bool = False,
        failing: Collection[int] = (),
        adapt: Adapt | None = None,
    ) -> None:
        self._filename = f"<cell {number}>"
        self._echo = echo
        # Tracebacks and `tf.function` read the source from here. With no time stamp, it never goes stale.
        lines = f"{source}\n".splitlines(keepends=True)
        linecache.cache[self._filename] = (len(source), None, lines, self._filename)
        module = ast.parse(source, self._filename)
        body = (adapt(module) if adapt else module).body
        last = body[-1] if body and isinstance(body[-1], ast.Expr) else None
        statements = body[:-1] if last else body
        if echo:
            self._parts = [
                (
                    self._compile(ast.Interactive([it]), "single"),
                    it is not body[-1] and is_meant_to_fail(it, failing),
                )
                for it in statements
            ]
        else:
            self._parts = [(self._compile(ast.Module(statements, []), "exec"), False)]
        if isinstance(last, ast.Expr):
            self._parts.append((self._compile(ast.Expression(last.value), "eval"), False))
        self.hides_value = last is not None and hides_value(last, source)
        self.awaits = any(code.co_flags & inspect.CO_COROUTINE for code, _ in self._parts)

    def _compile(self, tree: Any, mode: str) -> Any:
        return compile(tree, self._filename, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)

    async def run(self, scope: dict[str, Any]) -> tuple[Any, BaseException | None]:
        """The last expression's value or the error. Raised from here, a StopIteration would change class."""
        value = None
        with _echoing(scope) if self._echo else contextlib.nullcontext():
            for code, may_fail in self._parts:
                try:
                    value = eval(code, scope)
                    if code.co_flags & inspect.CO_COROUTINE:
                        value = await value
                except BaseException as error:
                    if not (may_fail and isinstance(error, Exception)):
                        return None, error
                    print(f"{type(error).__name__}: {error}", file=sys.stderr)
        return value, None


def run_cell(
    source: str, number: int, scope: dict[str, Any], echo: bool = False, adapt: Adapt | None = None
) -> Any:
    """The value of the last expression, or None, for a cell that does not wait."""
    value, error = at_once(Cell(source, number, echo, adapt=adapt).run(scope))
    if error is not None:
        raise error
    return value


def at_once(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """Runs what never waits without an event loop, which takes time to import."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return finished.value
    coroutine.close()
    raise RuntimeError("Only a cell of the notebook can wait with `await` outside a function.")


def is_meant_to_fail(statement: ast.stmt, failing: Collection[int]) -> bool:
    return any(statement.lineno <= line <= (statement.end_lineno or 0) for line in failing)


def hides_value(statement: ast.stmt, source: str) -> bool:
    """Whether a semicolon follows the statement. Columns count bytes."""
    line = source.encode().splitlines()[(statement.end_lineno or 1) - 1]
    return line[statement.end_col_offset :].decode().lstrip().startswith(";")


@contextlib.contextmanager
def _echoing(scope: dict[str, Any]) -> Iterator[None]:
    """Python's own hook keeps `_` among the builtins, where the value of an earlier cell would hide it."""

    def show(value: object) -> None:
        if value is not None:
            print(repr(value))
            scope["_"] = value

    usual, sys.displayhook = sys.displayhook, show
    try:
        yield
    finally:
        sys.displayhook = usual
