"""TensorFlow 1's named collections of the default graph."""

import re
from typing import Any

from ._naming import printed_in
from ._registry import export
from ._wire import call

# Each of these keys is its own name in lower case.
_PLAIN_KEYS = """LOCAL_VARIABLES METRIC_VARIABLES MODEL_VARIABLES TRAINABLE_VARIABLES SUMMARIES QUEUE_RUNNERS
ASSET_FILEPATHS MOVING_AVERAGE_VARIABLES REGULARIZATION_LOSSES CONCATENATED_VARIABLES SAVERS WEIGHTS BIASES
ACTIVATIONS UPDATE_OPS LOSSES SAVEABLE_OBJECTS RESOURCES LOCAL_RESOURCES TRAINABLE_RESOURCE_VARIABLES INIT_OP
LOCAL_INIT_OP READY_OP READY_FOR_LOCAL_INIT_OP SUMMARY_OP GLOBAL_STEP EVAL_STEP TRAIN_OP COND_CONTEXT
WHILE_CONTEXT VARIABLES"""


@export("compat.v1.GraphKeys")
@printed_in("framework.ops")
class GraphKeys:
    """The usual names of collections."""

    GLOBAL_VARIABLES = "variables"
    TABLE_INITIALIZERS = "table_initializer"


for _key in _PLAIN_KEYS.split():
    setattr(GraphKeys, _key, _key.lower())


@export("compat.v1.add_to_collection")
def add_to_collection(name: str, value: Any) -> None:
    """Adds a value to the default graph's collection of this name."""
    call("compat.v1.get_default_graph").add_to_collection(name, value)


@export("compat.v1.add_to_collections")
def add_to_collections(names: Any, value: Any) -> None:
    """Adds a value to each of these collections."""
    for name in [names] if isinstance(names, str) else dict.fromkeys(names):
        add_to_collection(name, value)


@export("compat.v1.get_collection")
def get_collection(key: str, scope: str | None = None) -> list[Any]:
    """The values in a collection, or those whose names start with a match of the pattern `scope`."""
    values = call("compat.v1.get_default_graph").get_collection(key)
    return [it for it in values if scope is None or (hasattr(it, "name") and re.match(scope, it.name))]
