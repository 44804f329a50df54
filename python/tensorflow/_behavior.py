"""The switches that change Python's own habits. Those that change results are the core's."""

from dataclasses import dataclass


@dataclass
class Behavior:
    # A shape's items are integers, where TensorFlow 1 has `Dimension`s.
    v2_shapes: bool = True
    # `==` compares elements, so tensors cannot be hashed.
    tensor_equality: bool = True
    functions_run_eagerly: bool = False
    # A `tf.function` may make variables only in its first trace, and must know whether it did.
    may_create_variables: bool = True
    variables_created: int = 0

    def reset(self) -> None:
        vars(self).update(vars(Behavior()))


behavior = Behavior()
