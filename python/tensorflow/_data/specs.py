"""The structure of a dataset's elements. Tuples and dicts nest here, and a list is one tensor."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .. import _nest
from .._naming import printed_in
from .._registry import DEFINITIONS, export
from .._shapes import TensorShape
from .._tensors import Tensor
from .._tracing.tensor_spec import TensorSpec, carried_spec
from .._wire import call, is_composite


@export("NoneTensorSpec")
@printed_in("framework.none_tensor")
class NoneTensorSpec:
    """The spec of a None in an element."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NoneTensorSpec)

    def __hash__(self) -> int:
        return hash(None)

    def __repr__(self) -> str:
        return "NoneTensorSpec()"


def is_structure(value: Any) -> bool:
    return isinstance(value, tuple | Mapping)


def map_leaves(function: Callable[[Any], Any], element: Any) -> Any:
    if not is_structure(element):
        return function(element)
    if isinstance(element, Mapping) and any(isinstance(key, Tensor) for key in element):
        raise TypeError("A tensor cannot be a key in a dataset's element.")
    return _nest.rebuild(element, [map_leaves(function, child) for child in _nest.children(element)])


def up_to(structure: Any, value: Any) -> list[Any]:
    """The parts of a value that stand where the structure has its leaves."""
    if not is_structure(structure):
        return [value]
    is_alike = isinstance(value, Mapping) == isinstance(structure, Mapping) and _nest.is_nested(value)
    if (
        not is_alike
        or len(value) != len(structure)
        or (isinstance(value, Mapping) and set(value) != set(structure))
    ):
        raise TypeError("The two structures don't have the same nested structure.")
    pairs = zip(_nest.children(structure), _nest.children(value), strict=True)
    return [part for inner, child in pairs for part in up_to(inner, child)]


def normalized(element: Any) -> Any:
    """The element with a tensor, a composite or None at each leaf."""

    def convert(leaf: Any) -> Any:
        is_ready = leaf is None or isinstance(leaf, Tensor) or is_composite(leaf)
        return leaf if is_ready else call("convert_to_tensor", leaf)

    return map_leaves(convert, element)


def spec_of_element(element: Any) -> Any:
    return map_leaves(lambda leaf: NoneTensorSpec() if leaf is None else carried_spec(leaf), element)


def components(element: Any) -> list[Any]:
    """The leaves of an element or of its spec, without the Nones."""
    return [leaf for leaf in _nest.flatten(element) if leaf is not None and type(leaf) is not NoneTensorSpec]


def packed(spec: Any, values: Iterable[Any]) -> Any:
    """Undoes `components`."""
    remaining = iter(values)
    return map_leaves(lambda leaf: None if type(leaf) is NoneTensorSpec else next(remaining), spec)


def with_parts(spec: Any, parts: Iterable[Any]) -> Any:
    """The spec with these in place of its components."""
    return map_leaves(lambda leaf: NoneTensorSpec() if leaf is None else leaf, packed(spec, parts))


def kind_of(spec: Any) -> str:
    return type(spec).__name__.removesuffix("Spec")


def traceable(spec: Any) -> Any:
    """A row of a ragged matrix keeps a ragged spec, so that it batches, but is an ordinary tensor."""
    is_row = kind_of(spec) == "RaggedTensor" and spec.ragged_rank == 0
    return TensorSpec(spec.shape, spec.dtype) if is_row else spec


def _reshaped(spec: Any, shape: TensorShape, added_axes: int) -> Any:
    if kind_of(spec) == "RaggedTensor":
        return type(spec)(shape, spec.dtype, spec.ragged_rank + added_axes, spec.row_splits_dtype)
    if kind_of(spec) not in ("Tensor", "SparseTensor"):
        raise TypeError(f"Elements of type {spec} cannot be batched or unbatched.")
    return type(spec)(shape, spec.dtype)


def batched(spec: Any, size: int | None) -> Any:
    return with_parts(
        spec, [_reshaped(it, TensorShape([size]).concatenate(it.shape), 1) for it in components(spec)]
    )


def unbatched(spec: Any) -> Any:
    if any(getattr(part, "shape", None) == [] for part in components(spec)):
        raise ValueError("Unbatching a tensor is only supported for rank >= 1")
    return with_parts(spec, [_reshaped(part, part.shape[1:], -1) for part in components(spec)])


def as_ragged(spec: Any, row_splits_dtype: Any) -> Any:
    """The spec under which tensors whose sizes are not all known batch into a ragged one."""
    if kind_of(spec) != "Tensor" or not spec.shape or spec.shape.is_fully_defined():
        return spec
    rank = max(axis for axis, size in enumerate(spec.shape.as_list()) if size is None)
    return DEFINITIONS["RaggedTensorSpec"](spec.shape, spec.dtype, rank, row_splits_dtype)


def common(first: Any, second: Any) -> Any:
    """The narrowest spec that the elements of both fit, or None."""
    if _nest.layout(first) != _nest.layout(second):
        return None
    parts = list(map(_common_leaf, _nest.flatten(first), _nest.flatten(second)))
    return None if any(part is None for part in parts) else _nest.pack_sequence_as(first, parts)


def _common_leaf(first: Any, second: Any) -> Any:
    if first == second:
        return first
    if type(first) is not type(second):
        return None
    if not isinstance(first, TensorSpec):
        return first.most_specific_common_supertype([second])
    shape = first.shape.most_specific_compatible_shape(second.shape)
    return TensorSpec(shape, first.dtype) if first.dtype is second.dtype else None
