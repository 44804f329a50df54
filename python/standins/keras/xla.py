"""Two things that Keras leaves to XLA, because TensorFlow's own ops do not do them on a CPU.

A convolution with the channels first moves them last and back, and a mean of float16 adds in float32.
"""

import functools
from collections.abc import Callable
from typing import Any

import keras
from keras.src.backend.tensorflow.ops import core, nn, numpy
from tensorflow._gradients import IndexedSlices


def with_channels_last(convolve: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(convolve)
    def moved(
        inputs: Any,
        kernel: Any,
        strides: Any = 1,
        padding: str = "valid",
        data_format: str | None = None,
        dilation_rate: Any = 1,
    ) -> Any:
        if (data_format or keras.config.image_data_format()).lower() != "channels_first":
            return convolve(inputs, kernel, strides, padding, data_format, dilation_rate)
        inputs = keras.ops.moveaxis(keras.ops.convert_to_tensor(inputs), 1, -1)
        return keras.ops.moveaxis(
            convolve(inputs, kernel, strides, padding, "channels_last", dilation_rate), -1, 1
        )

    return moved


def with_wide_sums(mean: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(mean)
    def widened(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
        if isinstance(x, IndexedSlices) or (x := core.convert_to_tensor(x)).dtype != "float16":
            return mean(x, axis, keepdims)
        return core.cast(mean(core.cast(x, "float32"), axis, keepdims), "float16")

    return widened


def install() -> None:
    nn.conv = with_channels_last(nn.conv)
    numpy.mean = with_wide_sums(numpy.mean)
