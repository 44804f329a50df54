"""All that is done to pyplot from outside, after it is imported.

- The figures that a cell leaves open show at its end, unless it chose another back end.
- A new scope closes every figure, and undoes a slip such as `plt.title = "Loss"`.
"""

import sys

from interpreter import outputs

from . import inline
from .wrappers import INLINE

_pyplot = sys.modules["matplotlib.pyplot"]
_FUNCTIONS = {name: value for name, value in vars(_pyplot).items() if not name.startswith("_")}


def _show_open_figures() -> None:
    if _pyplot.get_backend() == INLINE:
        inline.show_and_close()


def reset() -> None:
    vars(_pyplot).update(_FUNCTIONS)
    _pyplot.close("all")


outputs.after_cell.append(_show_open_figures)
