"""Turns IPython's magics and shell commands into plain Python, or into nothing."""

import re
import textwrap
from dataclasses import dataclass

from .syntax import Statement

_CELL_MAGIC = re.compile(r"(?:\s*#.*\n)*\s*%%(\w+)(.*)\n?")
# These measure or redirect a cell of Python, which can run without them.
_AROUND_PYTHON = {"time", "timeit", "prun", "capture", "python", "python3"}
_FILE_ARGUMENTS = re.compile(r"""\s*(?P<append>(?:-a|--append)\s+)?(["']?)(?P<name>[^\s-].*?)\2\s*""")
_FENCE = re.compile(r"^[ \t]*```\w*$", re.MULTILINE)
_TIMED = re.compile(
    r"(?P<start>\s*(?:[\w.]+(?: *, *[\w.]+)* *= *)?)(?P<marks>%%?)(?P<name>time|timeit)\b"
    r"(?P<options>(?: +-[nrp] ?\d+| +-[oqtc]+\b)*) *(?P<code>.*)"
)
_QUESTION = re.compile(r"(?P<start>\s*)(?P<before>\?{0,2})(?P<path>[^\W\d][\w.]*)(?P<after>\?{0,2})\s*")
_COMMAND = re.compile(r"(?P<start>\s*)(?P<command>(?:(?:\w+ *= *)?(?:%%?[A-Za-z]|!(?!=))|pip3? install ).*)")
# The notebook does these anyway.
_NEEDLESS = re.compile(r"%matplotlib( +inline)? *(#.*)?|%%python3?\s*")
_MOST_NAMED = 4


@dataclass
class Magic:
    """`time`, `timeit`, `?` or `??`, which applies to a line's statements or to the whole cell."""

    name: str
    line: int
    is_whole_cell: bool = False
    #: The options, or the name that is asked about.
    argument: str = ""
    #: The magic's own result is assigned, as in `t = %timeit -o f()`.
    is_assigned: bool = False


def foreign_cell(source: str) -> tuple[str, list[str]] | None:
    """For a cell magic whose body is not Python to run: the code that stands for it, and what to tell."""
    magic = _CELL_MAGIC.match(source)
    if not magic or magic[1] in _AROUND_PYTHON:
        return None
    note = f"The notebook cannot run `%%{magic[1]}`, so this cell was skipped."
    if magic[1] in ("writefile", "file"):
        if arguments := _FILE_ARGUMENTS.fullmatch(magic[2]):
            return _writing(arguments["name"], source[magic.end() :], bool(arguments["append"])), []
        note = f"`%%{magic[1]}` needs the name of a file, so this cell was skipped."
    return "\n".join(f"# {line}" for line in source.splitlines()), [note]


def _writing(name: str, text: str, append: bool) -> str:
    lines = (text.removesuffix("\n") + "\n").splitlines(keepends=True)
    return "\n".join(
        [
            f"with open({name!r}, {'a' if append else 'w'!r}, encoding='utf-8') as _file:",
            "    _file.write(",
            *(f"        {line!r}" for line in lines),
            "    )",
            f"print({'Appending to' if append else 'Writing'!r}, {name!r})",
        ]
    )


def without_fences(source: str) -> str:
    return _FENCE.sub("", source)


def without_commands(source: str) -> tuple[str, list[Magic], list[str]]:
    """Plain Python with the same lines, the magics that it stands for, and what to tell."""
    lines = source.split("\n")
    magics, skipped = [], []
    statement = Statement()
    is_continued = False
    for at, line in enumerate(lines):
        if is_continued:
            lines[at] = ""
        elif statement.is_open:
            pass
        elif (timed := _TIMED.fullmatch(line)) and (timed["code"] or timed["marks"] == "%%"):
            lines[at] = timed["start"] + timed["code"]
            is_assigned = "=" in timed["start"]
            magics.append(Magic(timed["name"], at + 1, timed["marks"] == "%%", timed["options"], is_assigned))
        elif (asked := _QUESTION.fullmatch(line)) and (marks := asked["before"] or asked["after"]):
            lines[at] = f"{asked['start']}help({asked['path']})"
            magics.append(Magic(marks, at + 1, argument=asked["path"]))
        elif command := _COMMAND.fullmatch(line):
            # A command may be all that a block holds.
            lines[at] = f"{command['start']}pass" if command["start"] else ""
            if not _NEEDLESS.fullmatch(command["command"]):
                skipped.append(command["command"].strip())
        is_continued = line.endswith("\\") and not lines[at].endswith("\\")
        statement.add(lines[at])
    return "\n".join(lines), magics, [_skipped_note(skipped)] if skipped else []


def _skipped_note(commands: list[str]) -> str:
    named = [f"`{textwrap.shorten(it.replace('`', ''), 60, placeholder=' …')}`" for it in commands]
    rest = f" and {len(named) - _MOST_NAMED} more" if len(named) > _MOST_NAMED else ""
    return f"Skipped, since the notebook has no shell and few magics: {', '.join(named[:_MOST_NAMED])}{rest}."
