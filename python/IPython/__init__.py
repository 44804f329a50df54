"""The part of IPython that notebooks import: `IPython.display`. There is no shell behind it."""

from . import display

__all__ = ["display", "get_ipython", "version_info"]

# Libraries look at the version to choose how they talk to IPython.
version_info = (9, 0, 0, "")
__version__ = "9.0.0"


def get_ipython() -> None:
    """None, as in plain Python, so that libraries print text and make no widgets."""
