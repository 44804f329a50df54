"""Everything in which Keras is made to act differently here. Its own files are never changed.

- `COMPILING_LIBRARIES`: Keras asks for XLA where TensorFlow's CPU has no kernel, as for a grouped
  convolution. The core has those kernels.
- `dataset_utils.ThreadPool`: Python has no threads in a browser, so folders are listed one after another.
- `OrderedEnqueuer`: for the same reason, a `PyDataset` that asks for workers is read without them.
- The modules that are installed below each say what they change.
"""

import functools
import gc
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import keras
from keras.src.trainers.data_adapters import py_dataset_adapter
from keras.src.utils import dataset_utils
from tensorflow._function.function import COMPILING_LIBRARIES

from . import curves, downloads, faults, inspection, saving, xla

for _module in curves, downloads, faults, inspection, saving, xla:
    _module.install()

COMPILING_LIBRARIES.add("keras")

_SETTINGS = keras.config.floatx(), keras.config.epsilon(), keras.config.image_data_format()


class _PoolWithoutThreads:
    def apply_async(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        return SimpleNamespace(get=functools.partial(function, *arguments))

    def close(self) -> None:
        pass

    join = close


dataset_utils.ThreadPool = _PoolWithoutThreads


py_dataset_adapter.OrderedEnqueuer = lambda *arguments, **keywords: None


@functools.cache
def _freeze_once() -> None:
    """While no scope exists, what is alive is Keras itself, which the collector need not walk again."""
    gc.freeze()


def reset() -> None:
    keras.backend.clear_session(free_memory=False)
    keras.config.set_floatx(_SETTINGS[0])
    keras.config.set_epsilon(_SETTINGS[1])
    keras.config.set_image_data_format(_SETTINGS[2])
    keras.saving.get_custom_objects().clear()
    _freeze_once()
