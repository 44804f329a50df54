"""Keras leaves a convolution with the channels first to XLA. Here the channels are moved last and back."""

import functools
from collections.abc import Callable
from typing import Any

import keras
from keras.src.backend.tensorflow.ops import nn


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


def install() -> None:
    nn.conv = with_channels_last(nn.conv)
