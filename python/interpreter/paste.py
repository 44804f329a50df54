"""Makes code that was copied from a tutorial runnable. Each line keeps its number, for tracebacks."""

import ast
import re
import textwrap

_PROMPT = re.compile(r"\s*(?:>>>(?: |$)|In ?\[[\d ]*\]: ?)")
_CONTINUATION = re.compile(r"\s*\.\.\.:?(?: |$)")
_TIMED = re.compile(r"^([ \t]*)%time(?:it)? +(?=\w)", re.MULTILINE)
_COMMAND = re.compile(r"^([ \t]*)(?:%%?[A-Za-z]|!(?!=)|pip3? install ).*", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```\w*$", re.MULTILINE)
_SPACES = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{ZERO WIDTH SPACE}": "", "\ufeff": ""})
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2212", "''\"\"--")


def is_transcript(source: str) -> bool:
    """Whether this is a copy of an interactive session, with prompts and answers."""
    # `In [1]: x` happens to be valid Python, an annotation.
    return bool(_PROMPT.match(source)) or (
        not _parses(source) and any(map(_PROMPT.match, source.splitlines()))
    )


def cleaned(source: str) -> str:
    """Valid Python is left as it is. Otherwise repairs follow one another until the code parses."""
    if is_transcript(source):
        source = _without_prompts(_without_odd_spaces(source))
    for repair in (_without_odd_spaces, textwrap.dedent, _without_commands, textwrap.dedent):
        if _parses(source):
            return source
        source = repair(source)
    plain = source.translate(_TYPOGRAPHY)
    return plain if not _parses(source) and _parses(plain) else source


def _parses(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def _without_odd_spaces(source: str) -> str:
    return source.translate(_SPACES)


def _without_prompts(source: str) -> str:
    code, is_typed = [], False
    for line in source.split("\n"):
        # An answer can hold a line of dots too, where an array is shortened.
        prompt = _PROMPT.match(line) or (_CONTINUATION.match(line) if is_typed else None)
        is_typed = prompt is not None
        code.append(line[prompt.end() :] if prompt else "")
    return "\n".join(code)


def _without_commands(source: str) -> str:
    """A command may be all that a block holds, so `pass` stands in for an indented one."""
    source = _FENCE.sub("", _TIMED.sub(r"\1", source))
    return _COMMAND.sub(lambda command: f"{command[1]}pass" if command[1] else "", source)
