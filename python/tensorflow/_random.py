"""Random generators, and the initializers of variables."""

from typing import Any

from ._generated import members
from ._missing import missing_members
from ._naming import printed_in
from ._registry import export
from ._wire import stands_for


@export("random.Generator")
@printed_in("ops.stateful_random_ops")
@stands_for("Generator")
class Generator(members.GeneratorMembers):
    """A stream of random numbers whose state is a variable."""

    _has_state = True

    __getattr__ = missing_members("Generator")

    def __reduce__(self) -> tuple[Any, ...]:
        return Generator, (None, self.state.numpy(), self.algorithm)


@printed_in("ops.init_ops_v2")
@stands_for("Initializer")
class Initializer(members.InitializerMembers):
    """Makes a variable's first value, given its shape."""

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return self.call(shape, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_config, (self.get_config(),)

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Any:
        """Makes an initializer from what `get_config` gave. Only those of TensorFlow 1 keep a dtype."""
        keeps_dtype = not cls.__module__.endswith("_v2")
        return cls(**{name: value for name, value in {**config}.items() if keeps_dtype or name != "dtype"})
