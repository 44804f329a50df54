"""Checks and converts the arguments of a dataset's methods."""

from typing import Any

from .._shapes import TensorShape
from .._tensors import Tensor
from .._tracing.tensor_spec import TensorSpec
from .._tracing.traces import get_static_value
from .._wire import call
from . import specs
from .elements import invalid


def integer(value: Any, name: str) -> Any:
    """A plain integer, or an int64 scalar that may be symbolic."""
    if type(value) is int and -(2**63) <= value < 2**63:
        return value
    tensor = call("convert_to_tensor", value, "int64", None, name)
    if tensor.shape.rank:
        raise invalid(f"{name} must be a scalar")
    return tensor


def static_batch(size: Any, drops: Any) -> int | None:
    """The batch dimension, where every batch has the same one."""
    known = get_static_value(size) if get_static_value(drops) else None
    return None if known is None or known < 0 else int(known)


def first_dimension(parts: list[Any]) -> int | None:
    """The size that the first axes share. It is a `ValueError` where they differ."""
    sizes = [size for part in parts if part.shape and (size := part.shape.as_list()[0]) is not None]
    for size in sizes:
        if size != sizes[0]:
            raise ValueError(f"Dimensions {sizes[0]} and {size} are not compatible")
    return sizes[0] if sizes else None


def generator_spec(types: Any, shapes: Any, signature: Any) -> Any:
    if signature is not None:
        for name, value in (("output_types", types), ("output_shapes", shapes)):
            if value is not None:
                raise TypeError(
                    f"The `{name}` argument can not be used together with the `output_signature` argument."
                )
        for leaf in specs.up_to(signature, signature):
            if not type(leaf).__name__.endswith("Spec"):
                raise TypeError(
                    "`output_signature` must contain objects that are subclass of `tf.TypeSpec` but found "
                    f"{type(leaf)} which is not."
                )
        return signature
    if types is None:
        raise TypeError(
            "To specify the output signature you need to provide either the `output_signature` argument or "
            "the `output_types` argument."
        )
    dtypes = specs.up_to(types, types)
    flat_shapes = [None] * len(dtypes) if shapes is None else specs.up_to(types, shapes)
    return specs.packed(types, map(TensorSpec, flat_shapes, dtypes))


def padded_shapes(spec: Any, given: Any) -> list[list[Any]]:
    """The sizes that each component is padded to, with -1 for the largest in the batch."""
    parts = specs.components(spec)
    for index, part in enumerate(parts):
        if specs.kind_of(part) != "Tensor":
            raise TypeError(
                "`padded_batch` is only supported for datasets that produce tensor elements but type spec of "
                f"elements in the input dataset is not a subclass of TensorSpec: `{part}`."
            )
        if given is None and not part.shape:
            raise ValueError(
                f"You must provide `padded_shapes` argument because component {index} has unknown rank."
            )
    shapes = [part.shape for part in parts] if given is None else specs.up_to(spec, given)
    return list(map(_padded_shape, shapes, parts))


def _padded_shape(given: Any, spec: TensorSpec) -> list[Any]:
    if isinstance(given, Tensor):
        sizes = list(call("unstack", call("cast", given, "int64")))
    else:
        sizes = [-1 if size is None else size for size in ([given] if isinstance(given, int) else given)]
    shape = static_shape(sizes)
    pairs = zip(shape.as_list(), spec.shape.as_list() if spec.shape else [], strict=False)
    if spec.shape.rank not in (None, len(sizes)) or any(
        None not in pair and pair[0] < pair[1] for pair in pairs
    ):
        raise ValueError(
            f"The padded shape {shape} is not compatible with the shape {spec.shape} of the corresponding "
            "input component."
        )
    return sizes


def static_shape(sizes: list[Any]) -> TensorShape:
    return TensorShape(
        [None if size is None or size < 0 else int(size) for size in map(get_static_value, sizes)]
    )


def padding_values(spec: Any, given: Any) -> list[Any]:
    parts = specs.components(spec)
    fillers = specs.up_to(spec, given) if specs.is_structure(given) else [given] * len(parts)
    return list(map(_padding_value, fillers, parts))


def _padding_value(given: Any, spec: TensorSpec) -> Any:
    value = call("zeros", [], spec.dtype) if given is None else call("convert_to_tensor", given)
    if not value.shape.is_compatible_with([]):
        raise ValueError(
            f"Invalid `padding_values`. `padding_values` values should be scalars, but got {value.shape}."
        )
    if value.dtype is not spec.dtype:
        raise TypeError(
            f"Invalid `padding_values`. `padding_values` values type {value.dtype} does not match type "
            f"{spec.dtype} of the corresponding input component."
        )
    return value


def seeds(seed: Any) -> list[int]:
    """The two seeds of a dataset's random stream."""
    return list(call("core.op_seeds", int(seed) if isinstance(seed, Tensor) else seed))
