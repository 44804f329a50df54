"""The older spellings in `tf.data.experimental`, which courses still use."""

from collections.abc import Callable, Iterator
from typing import Any

from .._errors import op_error
from .._registry import define, export
from . import origins, specs
from .base import dataset, require_dataset
from .dataset import DatasetV2
from .elements import Element, Source

for _name in ("sample_from_datasets", "choose_from_datasets"):
    define(f"data.experimental.{_name}", getattr(DatasetV2, _name))
define("data.experimental.Counter", DatasetV2.counter)


@export("data.experimental.cardinality")
def cardinality(dataset: Any) -> Any:
    """The number of a dataset's elements."""
    return require_dataset(dataset, "dataset").cardinality()


@export("data.experimental.get_single_element")
def get_single_element(dataset: Any) -> Any:
    """The element of a dataset that has exactly one."""
    return require_dataset(dataset, "dataset").get_single_element()


def _for_apply(method: str) -> Callable[..., Any]:
    return lambda *given, **named: lambda source: getattr(source, method)(*given, **named)


for _name in (
    "unbatch",
    "unique",
    "ignore_errors",
    "scan",
    "take_while",
    "group_by_window",
    "bucket_by_sequence_length",
):
    export(f"data.experimental.{_name}")(_for_apply(_name))
export("data.experimental.dense_to_ragged_batch")(_for_apply("ragged_batch"))


@export("data.experimental.from_list")
def from_list(elements: Any, name: str | None = None) -> Any:
    """A dataset of these elements, whose shapes may differ."""
    if not isinstance(elements, list) or not elements:
        raise ValueError("Invalid `elements`. `elements` must be a list that is not empty.")
    items = list(map(specs.normalized, elements))
    spec = specs.spec_of_element(items[0])
    for item in items:
        if (spec := specs.common(spec, specs.spec_of_element(item))) is None:
            raise TypeError("Invalid `elements`. They must have one structure, and the same dtypes.")
    return dataset("List", spec, origins.listed, list(map(specs.components, items)))


@export("data.experimental.assert_cardinality")
def assert_cardinality(expected_cardinality: Any) -> Callable[[Any], Any]:
    """For `apply`: states the number of elements, which is checked as they are read."""
    expected = int(expected_cardinality)

    def refuse(found: str) -> Exception:
        message = (
            f"The input dataset was expected to contain {expected} elements but contained {found} elements."
        )
        return op_error("FailedPreconditionError", message)

    def checked(elements: Iterator[Element]) -> Iterator[Element]:
        count = 0
        for count, element in enumerate(elements, 1):
            if 0 <= expected < count:
                raise refuse(f"at least {count}")
            yield element
        if count != expected:
            raise refuse(f"only {count}")

    def stage(source: Source) -> Source:
        return Source(lambda: checked(source.open()), expected)

    return lambda source: dataset("AssertCardinality", source.element_spec, stage, source)
