"""The switches that change Python's own habits. Those that change results are the core's."""

from dataclasses import dataclass


@dataclass
class Behavior:
    # A shape's items are integers, where TensorFlow 1 has `Dimension`s.
    v2_shapes: bool = True
    # `==` compares elements, so tensors cannot be hashed.
    tensor_equality: bool = True
    functions_run_eagerly: bool = False

    def reset(self) -> None:
        vars(self).update(vars(Behavior()))


behavior = Behavior()
