"""All that is done to matplotlib from outside, after `import matplotlib`.

- Its back end is the notebook's, or Agg where there is no page.
- Its settings and colour maps return to their start with each new scope, as in a new process.
"""

import matplotlib
from interpreter import outputs

INLINE = "module://standins.matplotlib.inline"

_COLOUR_MAPS = set(matplotlib.colormaps)


def reset() -> None:
    matplotlib.rc_file_defaults()
    matplotlib.use(INLINE if outputs.is_connected() else "agg")
    for name in set(matplotlib.colormaps) - _COLOUR_MAPS:
        matplotlib.colormaps.unregister(name)


reset()
