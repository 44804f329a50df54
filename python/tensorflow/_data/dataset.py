"""`tf.data.Dataset`."""

from typing import Any, NoReturn

from .._missing import missing_argument, missing_name
from .._naming import printed_in
from .._registry import export
from .._wire import stands_for
from . import arguments, functions, mapping, ordering, shuffling, specs
from .arguments import integer
from .base import AUTOTUNE, DatasetSpec, dataset, require_dataset
from .creation import Creation
from .elements import Source, invalid
from .grouping import Grouping
from .options import Options


def _same(source: Source) -> Source:
    return source


@export("data.Dataset")
@printed_in("data.ops.dataset_ops")
class DatasetV2(Creation, Grouping):
    """A sequence of elements that are computed as they are read."""

    def __init__(self) -> None:
        raise TypeError("A Dataset is made by a method such as `tf.data.Dataset.from_tensor_slices`.")

    def _then(self, kind: str, stage: Any, *given: Any) -> Any:
        return dataset(kind, self.element_spec, stage, self, *given)

    def apply(self, transformation_func: Any) -> Any:
        """`transformation_func(self)`."""
        result = transformation_func(self)
        if not isinstance(result, DatasetV2):
            raise TypeError(
                f"`transformation_func` must return a `tf.data.Dataset` object. Got {type(result)}."
            )
        return result

    def take(self, count: Any, name: str | None = None) -> Any:
        """The first `count` elements, or all for -1."""
        return self._then("Take", ordering.take, integer(count, "count"))

    def skip(self, count: Any, name: str | None = None) -> Any:
        """All but the first `count` elements, or none for -1."""
        return self._then("Skip", ordering.skip, integer(count, "count"))

    def shard(self, num_shards: Any, index: Any, name: str | None = None) -> Any:
        """Every `num_shards`-th element, from the one at `index`."""
        return self._then("Shard", ordering.shard, integer(num_shards, "num_shards"), integer(index, "index"))

    def repeat(self, count: Any = None, name: str | None = None) -> Any:
        """The elements `count` times over, or without end."""
        return self._then("Repeat", ordering.repeat, integer(-1 if count is None else count, "count"))

    def shuffle(
        self,
        buffer_size: Any,
        seed: Any = None,
        reshuffle_each_iteration: Any = True,
        name: str | None = None,
    ) -> Any:
        """Draws each element from a buffer of the next `buffer_size`."""
        reshuffles = reshuffle_each_iteration is None or bool(reshuffle_each_iteration)
        size = integer(buffer_size, "buffer_size")
        return self._then("Shuffle", shuffling.shuffle, size, arguments.seeds(seed), reshuffles)

    def cache(self, filename: Any = "", name: str | None = None) -> Any:
        """Keeps the elements in memory once they have all been read."""
        if filename:
            raise missing_argument("filename", "Dataset.cache")
        return self._then("Cache", ordering.cache)

    def prefetch(self, buffer_size: Any, name: str | None = None) -> Any:
        """The same elements. With one thread, nothing can be read ahead."""

        def stage(source: Source, size: Any) -> Source:
            if size < AUTOTUNE:
                raise invalid(f"buffer_size must be >= 0 or set buffer_size to be {AUTOTUNE} for auto-tuning")
            return source

        return self._then(
            "Prefetch", stage, integer(AUTOTUNE if buffer_size is None else buffer_size, "buffer_size")
        )

    def with_options(self, options: Options, name: str | None = None) -> Any:
        """The same elements."""
        result = self._then("Options", _same)
        result._options = options
        return result

    def concatenate(self, dataset: Any, name: str | None = None) -> Any:
        """These elements, and then the other's."""
        if (
            spec := specs.common(self.element_spec, require_dataset(dataset, "dataset").element_spec)
        ) is None:
            raise TypeError(
                f"Incompatible dataset elements:\n  {self.element_spec} vs.   {dataset.element_spec}"
            )
        return _joined(spec, self, dataset)

    def enumerate(self, start: Any = 0, name: str | None = None) -> Any:
        """Pairs of a count and an element."""
        return self.zip(self.counter(start), self)

    def map(
        self,
        map_func: Any,
        num_parallel_calls: Any = None,
        deterministic: bool | None = None,
        synchronous: bool | None = None,
        use_unbounded_threadpool: bool = False,
        name: str | None = None,
    ) -> Any:
        """What the function gives for each element. It is traced once, as by `tf.function`."""
        function, spec = functions.traced(map_func, self.element_spec, "Dataset.map()")
        return dataset(
            "Map" if num_parallel_calls is None else "ParallelMap", spec, mapping.mapped, self, function
        )

    def filter(self, predicate: Any, name: str | None = None) -> Any:
        """The elements for which the predicate holds."""
        return self._then(
            "Filter", mapping.filtered, functions.predicate(predicate, self.element_spec, "Dataset.filter()")
        )

    def take_while(self, predicate: Any, name: str | None = None) -> Any:
        """The elements before the first for which the predicate fails."""
        function = functions.predicate(predicate, self.element_spec, "Dataset.take_while()")
        return self._then("TakeWhile", mapping.take_while, function)

    def flat_map(self, map_func: Any, name: str | None = None) -> Any:
        """The elements of each dataset that the function gives, one dataset after another."""
        function, spec = functions.giving_dataset(map_func, self.element_spec, "Dataset.flat_map()")
        return dataset("FlatMap", spec, mapping.flat_map, self, function)

    def interleave(
        self,
        map_func: Any,
        cycle_length: Any = None,
        block_length: Any = None,
        num_parallel_calls: Any = None,
        deterministic: bool | None = None,
        name: str | None = None,
    ) -> Any:
        """Takes `block_length` elements in turn from `cycle_length` of the datasets that it gives."""
        function, spec = functions.giving_dataset(map_func, self.element_spec, "Dataset.interleave()")
        # TensorFlow's default is the number of processors.
        cycle = integer(1 if cycle_length in (None, AUTOTUNE) else cycle_length, "cycle_length")
        block = integer(1 if block_length is None else block_length, "block_length")
        kind = "Interleave" if num_parallel_calls is None else "ParallelInterleave"
        return dataset(kind, spec, mapping.interleave, self, function, cycle, block)

    def scan(self, initial_state: Any, scan_func: Any, name: str | None = None) -> Any:
        """Like `map`, with a state: the function takes `(state, element)` and gives `(state, output)`."""
        state = specs.normalized(initial_state)
        function, _, spec = functions.with_state(
            scan_func, specs.spec_of_element(state), self.element_spec, "Dataset.scan()"
        )
        return dataset("Scan", spec, mapping.scan, self, function, specs.components(state))

    def unique(self, name: str | None = None) -> Any:
        """The first of each set of equal elements."""
        spec = self.element_spec
        if specs.kind_of(spec) != "Tensor" or spec.dtype.name not in ("int32", "int64", "string"):
            raise TypeError(
                f"`tf.data.Dataset.unique` does not support type {getattr(spec, 'dtype', spec)} -- only "
                "`tf.int32`, `tf.int64`, and `tf.string` are supported."
            )
        return self._then("Unique", mapping.unique)

    def ignore_errors(self, log_warning: bool = False, name: str | None = None) -> Any:
        """Leaves out the elements whose ops fail."""
        return self._then("IgnoreErrors", mapping.ignore_errors, log_warning)

    def save(self, *given: Any, **options: Any) -> NoReturn:
        raise missing_name("Dataset.save")

    @staticmethod
    def load(*given: Any, **options: Any) -> NoReturn:
        raise missing_name("Dataset.load")


def _joined(spec: Any, first: DatasetV2, second: DatasetV2) -> Any:
    return dataset("Concatenate", spec, ordering.concatenate, first, second)


@printed_in("data.ops.dataset_ops")
@stands_for("Dataset")
class _VariantDataset(DatasetV2):
    """A dataset that comes out of a graph."""


DatasetSpec.value_type = DatasetV2
DatasetV2._is_composite = True
