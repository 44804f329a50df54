"""What the repairs of pasted code need to know of Python's syntax, also where the code does not parse."""

import ast
import re
import warnings

_STRING_OR_COMMENT = re.compile(
    r"""(?s:\"\"\"(?:\\.|.)*?(?:\"\"\"|(?P<open>\Z))|'''(?:\\.|.)*?(?:'''|(?P<open2>\Z)))"""
    r"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*"""
)
_TYPOGRAPHY = re.compile(
    rf"{_STRING_OR_COMMENT.pattern}|\u201c(?P<double>[^\u201c\u201d\n]*)\u201d|(?P<mark>[^\x00-\x7f])"
)
_PLAIN_MARKS = dict(zip("\u2018\u2019\u201c\u201d\u2013\u2212\u2026", [*"''\"\"--", "..."], strict=True))


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def with_plain_typography(source: str) -> str:
    """Strings and comments keep their own dashes and quotes."""

    def plain(found: re.Match[str]) -> str:
        if found["double"] is not None:
            return f'"{found["double"]}"'
        return _PLAIN_MARKS.get(found["mark"], found[0])

    return _TYPOGRAPHY.sub(plain, source)


class Statement:
    """Follows a statement line by line, to tell whether it has ended."""

    def __init__(self) -> None:
        self._depth = 0
        self._open_quotes = ""
        self._bare = ""

    def add(self, line: str) -> None:
        text = self._open_quotes + with_plain_typography(line)
        pieces = _STRING_OR_COMMENT.finditer(text)
        self._open_quotes = next((it[0][:3] for it in pieces if "" in (it["open"], it["open2"])), "")
        self._bare = _STRING_OR_COMMENT.sub(lambda it: "" if it[0][0] == "#" else "0", text).rstrip()
        self._depth += sum(map(self._bare.count, "([{")) - sum(map(self._bare.count, ")]}"))

    @property
    def is_open(self) -> bool:
        """It is within a bracket or a string, or after a backslash."""
        return self._depth > 0 or bool(self._open_quotes) or self._bare.endswith("\\")

    @property
    def opens_block(self) -> bool:
        return self._bare.endswith(":")
