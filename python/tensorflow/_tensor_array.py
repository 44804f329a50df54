"""`tf.TensorArray`."""

from typing import Any

from ._generated import members
from ._naming import printed_in
from ._registry import export
from ._wire import stands_for


@export("TensorArray")
@printed_in("ops.tensor_array_ops")
@stands_for("TensorArray")
class TensorArray(members.TensorArrayMembers):
    """A list of tensors of one dtype, which a loop can write to and then stack."""

    handle = None

    def mark_used(self) -> None:
        """Has no effect, since a write whose result is dropped logs no warning here."""

    def grad(self, source: Any, flow: Any = None, name: str | None = None) -> Any:
        """TensorFlow 2 has no such array of gradients either."""
        raise NotImplementedError("TensorArray.grad is not supported. Use tf.GradientTape or tf.gradients.")
