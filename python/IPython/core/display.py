"""Where older notebooks import from."""

from ..display import *  # noqa: F403
