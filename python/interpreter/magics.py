"""Turns IPython's magics and shell commands into plain Python, or into nothing."""

import re

_CELL_MAGIC = re.compile(r"(?:\s*#.*\n)*\s*%%(\w+)(.*)\n?")
# These measure or redirect a cell of Python, which can run without them.
_AROUND_PYTHON = {"time", "timeit", "prun", "capture", "python", "python3"}
_FILE_ARGUMENTS = re.compile(r"""\s*(?P<append>(?:-a|--append)\s+)?(["']?)(?P<name>[^\s-].*?)\2\s*""")
_TIMED = re.compile(r"^([ \t]*)%time(?:it)? +(?:-[nr] ?\d+ +|-[oq] +)*(?=[\w(\[])", re.MULTILINE)
_COMMAND = re.compile(r"^([ \t]*)(?:%%?[A-Za-z]|!(?!=)|pip3? install ).*", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*```\w*$", re.MULTILINE)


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


def without_commands(source: str) -> str:
    """A command may be all that a block holds, so `pass` stands in for an indented one."""
    source = _FENCE.sub("", _TIMED.sub(r"\1", source))
    return _COMMAND.sub(lambda command: f"{command[1]}pass" if command[1] else "", source)
