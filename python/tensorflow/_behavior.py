"""The switches that change Python's own habits. Those that change results are the core's."""

import re
from dataclasses import dataclass

_SHAPE = re.compile(r"\((?:(?:None|\d+),? ?)+\)")


@dataclass
class Behavior:
    # A shape's items are integers, where TensorFlow 1 has `Dimension`s.
    v2_shapes: bool = True
    # `==` compares elements, so tensors cannot be hashed.
    tensor_equality: bool = True
    functions_run_eagerly: bool = False

    def with_own_shapes(self, text: str) -> str:
        """TensorFlow 1 writes an unknown size as a question mark."""
        return text if self.v2_shapes else _SHAPE.sub(lambda shape: shape[0].replace("None", "?"), text)

    def reset(self) -> None:
        vars(self).update(vars(Behavior()))


behavior = Behavior()
