"""The sources that read no other dataset."""

import itertools
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .._errors import OpError, op_error
from .._wire import call, is_composite
from . import specs
from .elements import INFINITE, Element, Source, Table, invalid, row_count, table_of


def single(parts: list[Any]) -> Source:
    return Source(lambda: iter([parts]), 1)


def listed(elements: list[Element]) -> Source:
    return Source(lambda: iter(elements), len(elements))


def slices(parts: list[Any]) -> Source:
    table, count = table_of(parts), row_count(parts[0])
    if any(row_count(part) != count for part in parts):
        raise invalid("All components must have the same size in the 0th dimension")
    return Source(lambda: zip(itertools.repeat(table), range(count)), count)


def _numbers(dtype: Any) -> Table:
    def tensors(numbers: Any) -> list[Any]:
        return [call("cast", np.asarray(numbers, np.int64), dtype)]

    return Table(tensors, tensors)


def counted(start: Any, stop: Any, step: Any, dtype: Any) -> Source:
    start, stop, step = int(start), int(stop), int(step)
    if step == 0:
        raise invalid("step must be a non-zero integer.")
    table = _numbers(dtype)
    is_endless = stop == (np.iinfo(np.int64).max if step > 0 else np.iinfo(np.int64).min)
    count = INFINITE if is_endless else max(0, -((start - stop) // step))
    return Source(lambda: zip(itertools.repeat(table), range(start, stop, step)), count)


def generated(generator: Callable[..., Any], spec: Any, arguments: list[Any]) -> Source:
    def elements() -> Iterator[Element]:
        try:
            for item in generator(*[argument.numpy() for argument in arguments]):
                yield _fitted(item, spec)
        except Exception as error:
            raise _as_op_error(error) from error

    return Source(elements)


def _as_op_error(error: Exception) -> Exception:
    """TensorFlow runs a generator inside an op."""
    if isinstance(error, OpError):
        return error
    message = "".join(traceback.format_exception_only(error))
    return (
        invalid(message) if isinstance(error, TypeError | ValueError) else op_error("UnknownError", message)
    )


def _fitted(item: Any, spec: Any) -> list[Any]:
    try:
        given = specs.up_to(spec, item)
    except TypeError:
        raise TypeError(
            "`generator` yielded an element that did not match the expected structure. The expected "
            f"structure was {specs.map_leaves(lambda leaf: getattr(leaf, 'dtype', leaf), spec)}, but the "
            f"yielded element was {item}."
        ) from None
    pairs = zip(given, specs.up_to(spec, spec), strict=True)
    return [_fitted_part(value, wanted) for value, wanted in pairs if specs.kind_of(wanted) != "NoneTensor"]


def _fitted_part(value: Any, spec: Any) -> Any:
    if is_composite(value) or specs.kind_of(spec) != "Tensor":
        if not spec.is_compatible_with(value):
            given = specs.spec_of_element(specs.normalized(value))
            raise TypeError(
                f"`generator` yielded an element of {given} where an element of {spec} was expected."
            )
        return value
    try:
        array = value if spec.dtype == "string" else np.asarray(value, spec.dtype.as_numpy_dtype)
        tensor = call("convert_to_tensor", array, spec.dtype)
    except (TypeError, ValueError):
        raise TypeError(
            "`generator` yielded an element that could not be converted to the expected type. The expected "
            f"type was {spec.dtype.name}, but the yielded element was {value}."
        ) from None
    if not spec.shape.is_compatible_with(tensor.shape):
        raise TypeError(
            f"`generator` yielded an element of shape {tensor.shape} where an element of shape {spec.shape} "
            "was expected."
        )
    return tensor
