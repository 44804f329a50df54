"""TensorFlow 1's optimizers."""

from typing import Any

from ._generated import members
from ._missing import missing_members
from ._naming import printed_in
from ._wire import stands_for


@printed_in("training.optimizer")
@stands_for("Optimizer")
class Optimizer(members.OptimizerMembers):
    """Takes steps that lower a loss."""

    _has_state = True

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> Any:
        """Takes one step along these gradients, which may come from a `zip`."""
        return super().apply_gradients(list(grads_and_vars), global_step, name)

    def __deepcopy__(self, memo: object) -> "Optimizer":
        """Gradient descent never changes. The others keep slots, which cannot be copied."""
        if type(self).__name__ != "GradientDescentOptimizer":
            self.__reduce__()
        return self

    __getattr__ = missing_members("Optimizer")
