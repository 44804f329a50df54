"""The type of each argument of a `tf.function`, as Python converts to it, compares it and prints it."""

import inspect
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _nest
from .._extent import check_extent, shown
from .._tensors import Tensor
from .._tracing.tensor_spec import CompositeSpec, Spec, TensorSpec, carried_spec, spec_of
from .._tracing.traces import as_tensor, is_carried
from .._variables import Variable
from .._wire import is_composite

Arguments = dict[str, Any]


@dataclass(frozen=True)
class Literal:
    """A Python value that is built into the graph."""

    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Literal) and self.key() == other.key()

    def __hash__(self) -> int:
        return hash(self.key())

    def key(self) -> object:
        value = self.value
        if isinstance(value, float) and value != value:
            return "nan", float
        if not isinstance(value, Hashable):
            raise TypeError(
                f"Could not generate a generic TraceType for {value!r}.Please verify that it is "
                "immutable/hashable. Otherwise, consider implementing the Tracing Protocol for it."
            )
        # As in TensorFlow, 1, 1.0 and True share a trace.
        return value

    def __repr__(self) -> str:
        return f"Literal[{self.value!r}]"


@dataclass(frozen=True)
class VariableSpec:
    """The variables that share a trace. Arguments with one `alias_id` are one variable."""

    shape: Any
    dtype: Any
    trainable: bool
    alias_id: int

    def __repr__(self) -> str:
        facts = f"shape={self.shape}, dtype={self.dtype!r}, trainable={self.trainable}"
        return f"VariableSpec({facts}, alias_id={self.alias_id})"


def is_input(leaf: Any) -> bool:
    """Whether a trace takes this at each call, and does not build it in."""
    return isinstance(leaf, Tensor | Variable | Spec) or is_composite(leaf)


def with_tensors(value: Any) -> Any:
    """NumPy's arrays count as tensors."""
    return as_tensor(value) if isinstance(value, (np.ndarray, np.generic)) else value


def type_of(leaf: Any) -> Spec | Literal:
    if is_carried(leaf):
        return carried_spec(leaf)
    return leaf if isinstance(leaf, Spec) else Literal(leaf)


def types_of(leaves: list[Any], inputs: list[Any]) -> list[Any]:
    """The type of each leaf in the trace that has these inputs."""
    remaining = iter(inputs)
    aliases: dict[int, int] = {}

    def type_in_trace(leaf: Any) -> Any:
        if not is_input(leaf):
            return Literal(leaf)
        given = next(remaining)
        if isinstance(given, Tensor):
            return spec_of(given, leaf.name if isinstance(leaf, TensorSpec) else None)
        if is_composite(given):
            spec = leaf if isinstance(leaf, CompositeSpec) else carried_spec(given)
            if type(spec) is CompositeSpec and is_composite(leaf):
                # The argument may tell more of its shape than the placeholders do.
                spec.printed = CompositeSpec(leaf).printed
            return spec
        alias = aliases.setdefault(id(given), len(aliases))
        return VariableSpec(given.shape, given.dtype, given.trainable, alias)

    return list(map(type_in_trace, leaves))


def cast(value: Any, wanted: Any) -> Any:
    """The argument as the given type, or structure of types, demands it."""
    if _nest.is_nested(wanted):
        if not _nest.is_nested(value) or len(value) != len(wanted):
            raise TypeError(f"Can not cast {shown(value)} to {describe(wanted)}")
        return _nest.rebuild(wanted, map(cast, _nest.children(value), _nest.children(wanted)))
    if isinstance(wanted, Literal):
        check_extent(value)
        if Literal(value) != wanted:
            raise TypeError(f"Can not cast {shown(value)} to {wanted}")
        return value
    if isinstance(wanted, CompositeSpec):
        if not wanted.accepts(value):
            given = getattr(value, "_type_spec", value) if is_composite(value) else value
            raise TypeError(f"Can not cast {shown(given)} to {wanted}")
        return value
    if isinstance(wanted, VariableSpec):
        if not isinstance(value, Variable):
            raise TypeError(f"Can not cast {shown(value)} to {wanted}")
        cast(spec_of(value), spec_of(wanted))
        return value
    if not isinstance(value, Tensor | TensorSpec):
        value = as_tensor(value, wanted.dtype)
    if not spec_of(value).is_subtype_of(wanted):
        raise TypeError(f"Can not cast {spec_of(value)} to {wanted}")
    return value


def describe(types: Any) -> str:
    if isinstance(types, dict):
        return f"Dict[{', '.join(f'[{key!r}, {describe(part)}]' for key, part in types.items())}]"
    if _nest.is_nested(types):
        return f"{'List' if isinstance(types, list) else 'Tuple'}[{', '.join(map(describe, types))}]"
    return repr(types)


class _Text(str):
    """Prints in a signature without quotes."""

    def __repr__(self) -> str:
        return str(self)


def annotated(
    parameters: inspect.Signature, types: Arguments, default: str | None = None
) -> inspect.Signature:
    """The parameters with their types, for messages."""
    typed = [
        parameter.replace(
            annotation=_Text(describe(types[name])) if name in types else parameter.empty,
            default=_Text(default)
            if default and parameter.default is not parameter.empty
            else parameter.empty,
        )
        for name, parameter in parameters.parameters.items()
    ]
    return inspect.Signature(typed, __validate_parameters__=False)


def binding_error(cause: Exception, arguments: Any, keywords: Any, signature: object) -> TypeError:
    return TypeError(
        f"Binding inputs to tf.function failed due to `{cause}`. Received args: {shown(arguments)} and "
        f"kwargs: {shown(keywords)} for signature: {signature}."
    )
