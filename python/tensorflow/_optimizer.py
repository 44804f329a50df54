"""TensorFlow 1's optimizer. The core never calls back, so a callable loss and constraints are called here."""

from typing import Any

from . import _nest
from ._generated import members
from ._gradients import GradientTape
from ._missing import missing_members
from ._naming import printed_in
from ._variables import Variable
from ._wire import call, cells


def _is_constrained(variable: Any) -> bool:
    """What is no variable is for the core to refuse."""
    return isinstance(variable, Variable) and variable.constraint is not None


@printed_in("training.optimizer")
class Optimizer(members.OptimizerMembers, tag=cells.OPTIMIZER):
    """Takes steps that lower a loss."""

    def compute_gradients(self, loss: Any, var_list: Any = None, *rest: Any, **named: Any) -> Any:
        """A pair of gradient and variable for each variable."""
        if not callable(loss):
            return super().compute_gradients(loss, var_list, *rest, **named)
        with GradientTape() as tape:
            tape.watch(var_list or [])
            value = loss()
        variables = tape.watched_variables() if var_list is None else var_list
        return list(zip(tape.gradient(value, variables, named.get("grad_loss")), variables, strict=True))

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: str | None = None) -> Any:
        """Takes one step along these gradients, and then applies each variable's constraint."""
        pairs = list(grads_and_vars)
        step = super().apply_gradients(pairs, global_step, name)
        constrained = [
            variable for gradient, variable in pairs if gradient is not None and _is_constrained(variable)
        ]
        if not constrained:
            return step
        with call("control_dependencies", [step]):
            return call("group", [variable.assign(variable.constraint(variable)) for variable in constrained])

    def minimize(
        self, loss: Any, global_step: Any = None, var_list: Any = None, *rest: Any, **named: Any
    ) -> Any:
        """Computes the gradients of the loss, and applies them."""
        variables = call("compat.v1.trainable_variables") if var_list is None else var_list
        if not callable(loss) and not any(map(_is_constrained, _nest.flatten(variables))):
            return super().minimize(loss, global_step, var_list, *rest, **named)
        name = named.pop("name", None)
        return self.apply_gradients(self.compute_gradients(loss, var_list, **named), global_step, name)

    def __deepcopy__(self, memo: object) -> "Optimizer":
        """It never changes."""
        return self

    __getattr__ = missing_members("Optimizer")
