"""Stands in for `PIL` itself."""

from typing import NoReturn

from .absent import absent

# `from PIL import Image` looks for a submodule by these two.
__name__ = "PIL"
__path__: list[str] = []
__version__ = "13.0.0"


class UnidentifiedImageError(OSError):
    pass


def __getattr__(name: str) -> NoReturn:
    """Python takes an AttributeError as its cue to import a submodule, and hides its message."""
    if name.startswith("Image") and name != "Image":
        raise ImportError(str(absent(f"`PIL.{name}`")))
    raise AttributeError(name)
