"""The static methods of `tf.data.Dataset`."""

import glob
import os
from typing import Any

import numpy as np

from .._dtypes import BY_NAME
from .._tracing.tensor_spec import TensorSpec
from .._wire import call
from . import arguments, ordering, origins, shuffling, specs
from .arguments import integer
from .base import Readable, dataset, require_dataset
from .elements import INFINITE, UNKNOWN, Element, Source, invalid, values

_INT64 = BY_NAME["int64"]


def _require_datasets(datasets: Any) -> Any:
    """The spec that all their elements fit."""
    if not datasets:
        raise ValueError("Invalid `datasets`. `datasets` should not be empty.")
    if not isinstance(datasets, list | tuple):
        raise TypeError(f"`datasets` must be a list of datasets, but got {type(datasets)}.")
    spec, *_ = [require_dataset(other, "datasets").element_spec for other in datasets]
    for index, other in enumerate(datasets):
        if (spec := specs.common(spec, other.element_spec)) is None:
            raise TypeError(
                "Invalid `datasets`. `datasets` must have compatible element specs.\n Dataset 0 "
                f"element_spec={datasets[0].element_spec}.\nDataset {index} "
                f"element_spec={other.element_spec}."
            )
    return spec


def _directed(datasets: list[Any], choices: Any, stops_on_empty: bool) -> Any:
    def stage(sources: list[Source], selector: Source) -> Source:
        def numbers() -> Any:
            return (int(values(element)[0]) for element in selector.open())

        is_endless = any(source.cardinality == INFINITE for source in sources)
        return Source(
            lambda: ordering.chosen(sources, numbers(), stops_on_empty), INFINITE if is_endless else UNKNOWN
        )

    return dataset("DirectedInterleave", _require_datasets(datasets), stage, list(datasets), choices)


class Creation:
    @staticmethod
    def from_tensors(tensors: Any, name: str | None = None) -> Any:
        """A dataset whose one element is these tensors."""
        element = specs.normalized(tensors)
        return dataset("Tensor", specs.spec_of_element(element), origins.single, specs.components(element))

    @staticmethod
    def from_tensor_slices(tensors: Any, name: str | None = None) -> Any:
        """A dataset with an element for each entry of the tensors' first axis."""
        element = specs.normalized(tensors)
        spec, parts = specs.unbatched(specs.spec_of_element(element)), specs.components(element)
        if not parts:
            raise ValueError("Invalid `element`. `element` should not be empty.")
        arguments.first_dimension(parts)
        return dataset("TensorSlice", spec, origins.slices, parts)

    @staticmethod
    def from_generator(
        generator: Any,
        output_types: Any = None,
        output_shapes: Any = None,
        args: Any = None,
        output_signature: Any = None,
        name: str | None = None,
    ) -> Any:
        """A dataset of what `generator(*args)` yields. Each pass calls it anew."""
        if not callable(generator):
            raise TypeError("`generator` must be a Python callable.")
        spec = arguments.generator_spec(output_types, output_shapes, output_signature)
        given = [call("convert_to_tensor", argument) for argument in (() if args is None else args)]
        return dataset("FlatMap", spec, lambda tensors: origins.generated(generator, spec, tensors), given)

    @staticmethod
    def range(*args: Any, output_type: Any = _INT64, name: str | None = None) -> Any:
        """The numbers of Python's `range`."""
        if not 1 <= len(args) <= 3:
            raise ValueError(
                f"Invalid `args`. The length of `args` should be between 1 and 3 but was {len(args)}."
            )
        bounds = map(integer, (0, *args, 1) if len(args) == 1 else (*args, 1), ("start", "stop", "step"))
        return dataset("Range", TensorSpec([], output_type), origins.counted, *bounds, output_type)

    @staticmethod
    def counter(start: Any = 0, step: Any = 1, dtype: Any = _INT64, name: str | None = None) -> Any:
        """Counts without end."""
        limits = np.iinfo(np.int64)

        def stage(first: Any, increment: Any) -> Source:
            return origins.counted(first, limits.max if increment >= 0 else limits.min, increment, dtype)

        return dataset("Range", TensorSpec([], dtype), stage, integer(start, "start"), integer(step, "step"))

    @staticmethod
    def random(
        seed: Any = None, rerandomize_each_iteration: bool | None = None, name: str | None = None
    ) -> Any:
        """Random integers without end."""

        def stage(seeds: list[int]) -> Source:
            next_seeds = shuffling.epoch_seeds(seeds, bool(rerandomize_each_iteration))

            def element(word: int) -> Element:
                return [call("constant", word, _INT64)]

            return Source(lambda: map(element, shuffling.words(*next_seeds())), INFINITE)

        return dataset("Random", TensorSpec([], _INT64), stage, arguments.seeds(seed))

    @staticmethod
    def zip(*args: Any, datasets: Any = None, name: str | None = None) -> Any:
        """Joins the elements of several datasets, in their structure, until the shortest ends."""
        if bool(args) == (datasets is not None):
            both = "Both `*args` and `datasets` cannot be set."
            raise TypeError(both if args else "Must pass at least one dataset to `zip`.")
        given = datasets if not args else args[0] if len(args) == 1 else args
        for leaf in (leaves := specs.up_to(given, given)):
            if isinstance(leaf, list):
                raise TypeError(
                    "Invalid input to `zip`. Inputs are expected to be (nested) structures of "
                    "`tf.data.Dataset` objects. Python `list` is not supported and you should use `tuple` "
                    "instead."
                )
            if not isinstance(leaf, Readable):
                raise TypeError(
                    "Invalid input to `zip`. Inputs are expected to be (nested) structures of "
                    f"`tf.data.Dataset` objects but encountered object of type {type(leaf)}."
                )
        return dataset("Zip", specs.map_leaves(lambda it: it.element_spec, given), ordering.zipped, leaves)

    @staticmethod
    def list_files(
        file_pattern: Any, shuffle: bool | None = None, seed: Any = None, name: str | None = None
    ) -> Any:
        """The names of the files that match one of these patterns, shuffled unless you say otherwise."""
        given = os.fspath(file_pattern) if isinstance(file_pattern, os.PathLike) else file_pattern
        patterns = [
            pattern.decode()
            for pattern in call("reshape", call("convert_to_tensor", given, "string"), [-1]).numpy()
        ]
        # TensorFlow starts a name in the working folder with `./`.
        names = sorted(name for it in patterns for name in glob.glob(it if "/" in it else f"./{it}"))
        if not names:
            cause = f"No files matched pattern: {', '.join(patterns)}".encode()
            raise invalid(
                f"Expected 'tf.Tensor(False, shape=(), dtype=bool)' to be true. Summarized data: {cause!r}"
            )
        files = Creation.from_tensor_slices(names)
        return files if shuffle is False else files.shuffle(len(names), seed)

    @staticmethod
    def choose_from_datasets(datasets: Any, choice_dataset: Any, stop_on_empty_dataset: bool = True) -> Any:
        """Takes each element from the dataset whose index `choice_dataset` gives."""
        if not isinstance(choice_dataset, Readable) or choice_dataset.element_spec != TensorSpec([], _INT64):
            raise TypeError(
                "Invalid `choice_dataset`. Elements of `choice_dataset` must be scalar `tf.int64` tensors."
            )
        return _directed(datasets, choice_dataset, stop_on_empty_dataset)

    @staticmethod
    def sample_from_datasets(
        datasets: Any,
        weights: Any = None,
        seed: Any = None,
        stop_on_empty_dataset: bool = False,
        rerandomize_each_iteration: bool | None = None,
    ) -> Any:
        """Takes each element from a dataset that is drawn with these weights."""
        _require_datasets(datasets)
        seeds = Creation.random(seed, rerandomize_each_iteration).batch(2)

        def draw(logits: Any, pair: Any) -> Any:
            return call("random.stateless_categorical", call("reshape", logits, [1, -1]), 1, pair)[0, 0]

        if isinstance(weights, Readable):
            choices = Creation.zip(weights, seeds).map(
                lambda shares, pair: draw(call("math.log", shares), pair)
            )
            return _directed(datasets, choices, stop_on_empty_dataset)
        if weights is not None and len(weights) != len(datasets):
            raise ValueError(
                "Invalid `weights`. `weights` should have the same length as `datasets` but got "
                f"`len(weights)={len(weights)}` vs. `len(datasets)={len(datasets)}`."
            )
        kept = [index for index in range(len(datasets)) if weights is None or weights[index] > 0] or [0]
        if len(kept) == 1:
            return datasets[kept[0]]
        logits = (
            [1.0] * len(kept) if weights is None else call("math.log", [weights[index] for index in kept])
        )
        choices = seeds.map(lambda pair: draw(logits, pair))
        return _directed([datasets[index] for index in kept], choices, stop_on_empty_dataset)
