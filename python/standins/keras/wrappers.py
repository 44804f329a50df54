"""Everything in which Keras is made to act differently here. Its own files are never changed.

- `COMPILING_LIBRARIES`: Keras asks for XLA where TensorFlow's CPU has no kernel, as for a grouped
  convolution. The core has those kernels.
- `dataset_utils.ThreadPool`: Python has no threads in a browser, so folders are listed one after another.
- `PyDatasetAdapter.__init__`: for the same reason, a `PyDataset` that asks for workers is read without them.
"""

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import keras
from keras.src.trainers.data_adapters.py_dataset_adapter import PyDatasetAdapter
from keras.src.utils import dataset_utils
from tensorflow._function.function import COMPILING_LIBRARIES

COMPILING_LIBRARIES.add("keras")

_SETTINGS = keras.config.floatx(), keras.config.epsilon(), keras.config.image_data_format()


class _PoolWithoutThreads:
    def apply_async(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        return SimpleNamespace(get=functools.partial(function, *arguments))

    def close(self) -> None:
        pass

    join = close


dataset_utils.ThreadPool = _PoolWithoutThreads


@functools.wraps(PyDatasetAdapter.__init__)
def _without_workers(self: Any, *arguments: Any, **keywords: Any) -> None:
    _without_workers.__wrapped__(self, *arguments, **keywords)
    self.enqueuer = None


PyDatasetAdapter.__init__ = _without_workers


def reset() -> None:
    keras.backend.clear_session(free_memory=False)
    keras.config.set_floatx(_SETTINGS[0])
    keras.config.set_epsilon(_SETTINGS[1])
    keras.config.set_image_data_format(_SETTINGS[2])
    keras.saving.get_custom_objects().clear()
