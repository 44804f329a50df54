"""The desktop's int64 for `numpy.random`. It takes long to import, so this waits until a program does."""

import sys
from typing import Any

from .desktop_numpy import wrap

# Its import has not yet returned, so it is no attribute of `numpy`.
random: Any = sys.modules["numpy.random"]


class RandomState(random.RandomState):  # type: ignore[misc]
    """NumPy's own class cannot be changed."""


for _owner in (random, RandomState):
    wrap(_owner, "choice permutation", follows_arguments=True)
    wrap(_owner, "randint binomial poisson multinomial geometric", follows_arguments=False)
vars(random)["RandomState"] = RandomState


def reset() -> None:
    random.seed()
