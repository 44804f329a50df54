"""The names that TensorFlow itself has, which tell a name that we lack from a typo.

Each line of `names.txt` holds the names of one object. A namespace ends with a dot, and a member of a
class follows a colon. tools/python/record_names.py writes the file.
"""

import functools
from pathlib import Path


@functools.cache
def _groups() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("names.txt").read_text(encoding="utf-8").splitlines()
    return {name: group for group in map(str.split, lines) for name in group}


def synonyms(name: str) -> list[str]:
    """All of TensorFlow's names for the object with this one. Empty when there is no such object."""
    return _groups().get(name, [])


def is_namespace(name: str) -> bool:
    return f"{name}." in _groups()


def has_member(class_name: str, member: str) -> bool:
    return f"{class_name}:{member}" in _groups()


@functools.cache
def names_in(prefix: str) -> list[str]:
    """The names directly inside a namespace, whose prefix is empty or ends with a dot."""
    inside = (name.removeprefix(prefix).removesuffix(".") for name in _groups() if name.startswith(prefix))
    return [name for name in inside if name.isidentifier()]
