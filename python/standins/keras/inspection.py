"""Describes Keras's variables, layers and models for the inspector."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import keras
from interpreter import shown
from keras.src.backend.common.variables import Variable as KerasVariable
from tensorflow._wire import call

_MOST_LAYERS = 1000
_MOST_IN_A_LAYER = 64


def _variable(name: str, variable: Any, describe: shown.Describe) -> dict[str, Any]:
    facts = [["path", variable.path], ["trainable", str(variable.trainable)]]
    return describe(name, call("convert_to_tensor", variable.value)) | {"facts": facts}


def _count(weights: list[Any]) -> int:
    return sum(math.prod(weight.shape) for weight in weights)


def _output_shapes(layer: Any) -> list[Any]:
    """Those of its first call on symbolic tensors, or else what the shape that it was built for gives."""
    try:
        if layer._inbound_nodes:
            return [tensor.shape for tensor in layer._inbound_nodes[0].output_tensors]
        shapes = layer.compute_output_shape(*layer._build_shapes_dict.values())
    except Exception:
        return []
    return [tuple(shapes)] if all(size is None or isinstance(size, int) for size in shapes) else []


def _rows(layer: Any, depth: int, describe: shown.Describe) -> Iterator[dict[str, Any]]:
    """A model's layers follow it, one level deeper. Any other layer shows all the weights within it."""
    inner = layer.layers if isinstance(layer, keras.Model) else []
    theirs = {id(weight) for each in inner for weight in each.weights}
    own = [weight for weight in layer.weights if id(weight) not in theirs][:_MOST_IN_A_LAYER]
    yield {
        "name": layer.name,
        "kind": type(layer).__name__,
        "depth": depth,
        "outputs": _output_shapes(layer)[:_MOST_IN_A_LAYER],
        "weights": [
            _variable(weight.path.split(f"{layer.name}/", 1)[-1], weight, describe) for weight in own
        ],
    }
    for each in inner:
        yield from _rows(each, depth + 1, describe)


def _layer(name: str, layer: Any, describe: shown.Describe) -> dict[str, Any]:
    return {
        "name": name,
        "kind": type(layer).__name__,
        "isBuilt": bool(layer.built),
        "parameters": _count(layer.weights),
        "trainable": _count(layer.trainable_weights),
        "layers": list(itertools.islice(_rows(layer, 0, describe), _MOST_LAYERS)),
    }


def install() -> None:
    shown.by_class.update({KerasVariable: _variable, keras.Layer: _layer})
