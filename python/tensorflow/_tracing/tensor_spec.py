"""`tf.TensorSpec`, and the spec of a composite value."""

from typing import Any

from .._dtypes import BY_NAME, as_dtype
from .._extent import check_extent
from .._missing import missing_members
from .._naming import printed_in
from .._registry import export
from .._shapes import TensorShape
from .._tensors import EagerTensor, Tensor
from .._wire import call, is_composite


@export("TensorSpec")
@printed_in("framework.tensor")
class TensorSpec:
    """The dtype of a tensor, and what is known of its shape."""

    def __init__(self, shape: Any, dtype: Any = BY_NAME["float32"], name: str | None = None) -> None:
        self.shape = shape if isinstance(shape, TensorShape) else TensorShape(shape)
        self.dtype = as_dtype(dtype)
        check_extent(name)
        self.name = name

    @classmethod
    def from_spec(cls, spec: Any, name: str | None = None) -> "TensorSpec":
        if not isinstance(spec, TensorSpec):
            raise TypeError(f"`spec` should be a tf.TensorSpec, but got type {type(spec)}.")
        return cls(spec.shape, spec.dtype, name or spec.name)

    @classmethod
    def from_tensor(cls, tensor: Any, name: str | None = None) -> "TensorSpec":
        if not isinstance(tensor, Tensor):
            raise ValueError(f"`tensor` should be a tf.Tensor, but got type {type(tensor)}.")
        return cls(
            tensor.shape, tensor.dtype, name or (None if isinstance(tensor, EagerTensor) else tensor.op.name)
        )

    @property
    def value_type(self) -> type:
        return Tensor

    def is_compatible_with(self, spec_or_tensor: Any) -> bool:
        """Whether one tensor could fit both."""
        if not isinstance(spec_or_tensor, TensorSpec | Tensor):
            return False
        return bool(call("TensorSpec.is_compatible_with", for_core(self), for_core(spec_or_tensor)))

    def is_subtype_of(self, other: Any) -> bool:
        """Whether every tensor that fits this also fits the other."""
        if not isinstance(other, TensorSpec):
            return False
        return bool(call("TensorSpec.is_subtype_of", for_core(self), for_core(other)))

    __getattr__ = missing_members("TensorSpec")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TensorSpec) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.shape, self.dtype))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(shape={self.shape}, dtype={self.dtype!r}, name={self.name!r})"


class CompositeSpec:
    """The type of the composites that are like an example."""

    def __init__(self, example: Any, shape: Any = None) -> None:
        self.example = example
        # A loop's shape invariant, which takes the place of the example's own shapes.
        self.shape = shape
        self.printed = str(call("Composite.printed_spec", example))

    def accepts(self, value: Any) -> bool:
        is_candidate = is_composite(value) or isinstance(value, CompositeSpec)
        return is_candidate and bool(call("Composite.fits", for_core(value), for_core(self)))

    def __repr__(self) -> str:
        return self.printed


class OwnSpec(CompositeSpec):
    """The base of a spec that users can write. A composite that has one gives it as its `_type_spec`."""

    def __init__(self, shape: Any) -> None:
        self.shape = TensorShape(shape)

    def _example(self) -> Any:
        """A composite whose tensors have the right number and dtypes. Their shapes do not matter."""
        raise NotImplementedError

    def _serialize(self) -> tuple[Any, ...]:
        """The arguments that make this spec, with the shape first."""
        raise NotImplementedError

    @property
    def example(self) -> Any:
        return self._example()

    def _is_like(self, other: Any) -> bool:
        return type(other) is type(self) and self._serialize()[1:] == other._serialize()[1:]

    def is_compatible_with(self, spec_or_value: Any) -> bool:
        """Whether one value could fit both."""
        other = getattr(spec_or_value, "_type_spec", None) if is_composite(spec_or_value) else spec_or_value
        return self._is_like(other) and bool(self.shape.is_compatible_with(other.shape))  # type: ignore[union-attr]

    def is_subtype_of(self, other: Any) -> bool:
        """Whether every value that fits this also fits the other."""
        return self._is_like(other) and bool(self.shape.is_subtype_of(other.shape))

    def most_specific_common_supertype(self, others: Any) -> Any:
        """The narrowest spec that this and the others all fit, if there is one."""
        if not all(map(self._is_like, others)):
            return None
        shape = self.shape
        for other in others:
            shape = shape.most_specific_compatible_shape(other.shape)
        return type(self)(shape, *self._serialize()[1:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnSpec) and self.is_subtype_of(other) and other.is_subtype_of(self)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._serialize()!r}"


Spec = TensorSpec | CompositeSpec


def for_core(value: Any) -> Any:
    if isinstance(value, CompositeSpec):
        return value.example if value.shape is None else (value.example, value.shape)
    return (value.shape, value.dtype, value.name) if isinstance(value, TensorSpec) else value


def spec_of(tensor: Any, name: str | None = None) -> TensorSpec:
    return TensorSpec(tensor.shape, tensor.dtype, name)


def carried_spec(value: Any) -> Spec:
    """The spec of a tensor or a composite."""
    if not is_composite(value):
        return spec_of(value)
    return getattr(value, "_type_spec", None) or CompositeSpec(value)


def keep_within(spec: Spec, invariant: Any) -> None:
    """Gives a loop variable's spec the shape of its invariant, which a class may read in its own way."""
    read = getattr(spec, "_read_invariant", TensorShape)
    spec.shape = TensorShape(invariant.shape) if isinstance(invariant, Spec) else read(invariant)
