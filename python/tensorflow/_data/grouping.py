"""The methods of `tf.data.Dataset` that gather elements or take them apart."""

import functools
from typing import Any

from .._autograph.conversion import converted
from .._dtypes import BY_NAME
from .._shapes import TensorShape
from .._tracing.tensor_spec import TensorSpec
from .._wire import call
from . import arguments, batching, functions, mapping, specs
from .arguments import integer
from .base import DatasetSpec, Readable, dataset, over
from .elements import Source, stacked

_KEY = TensorSpec([], "int64")


class Grouping(Readable):
    def _batched(self, kind: str, element_spec: Any, size: Any, drops: Any) -> Any:
        size = integer(size, "batch_size")
        spec = specs.batched(element_spec, arguments.static_batch(size, drops))
        combine = functools.partial(stacked, specs=specs.components(spec))
        return dataset(kind, spec, batching.batch, self, size, drops, combine)

    def batch(
        self,
        batch_size: Any,
        drop_remainder: Any = False,
        num_parallel_calls: Any = None,
        deterministic: bool | None = None,
        name: str | None = None,
    ) -> Any:
        """Stacks each run of `batch_size` elements."""
        kind = "Batch" if num_parallel_calls is None else "ParallelBatch"
        return self._batched(kind, self.element_spec, batch_size, drop_remainder)

    def ragged_batch(
        self,
        batch_size: Any,
        drop_remainder: Any = False,
        row_splits_dtype: Any = BY_NAME["int64"],
        name: str | None = None,
    ) -> Any:
        """Like `batch`, but tensors whose sizes vary make a ragged one."""
        spec = specs.map_leaves(lambda leaf: specs.as_ragged(leaf, row_splits_dtype), self.element_spec)
        return self._batched("Batch", spec, batch_size, drop_remainder)

    def padded_batch(
        self,
        batch_size: Any,
        padded_shapes: Any = None,
        padding_values: Any = None,
        drop_remainder: Any = False,
        name: str | None = None,
    ) -> Any:
        """Like `batch`, but first pads the elements to one shape."""
        shapes = arguments.padded_shapes(self.element_spec, padded_shapes)
        fillers = arguments.padding_values(self.element_spec, padding_values)
        size = integer(batch_size, "batch_size")
        leading = TensorShape([arguments.static_batch(size, drop_remainder)])
        parts = [
            TensorSpec(leading.concatenate(arguments.static_shape(shape)), filler.dtype)
            for shape, filler in zip(shapes, fillers, strict=True)
        ]

        def stage(source: Source, count: Any, drops: Any, *padding: Any) -> Source:
            return batching.batch(source, count, drops, batching.padding(padding[0], padding[1], parts))

        spec = specs.with_parts(self.element_spec, parts)
        return dataset("PaddedBatch", spec, stage, self, size, drop_remainder, shapes, fillers)

    def unbatch(self, name: str | None = None) -> Any:
        """Splits each element along its first axis."""
        parts = specs.components(self.element_spec)
        if any(part.shape.rank == 0 for part in parts):
            raise ValueError("Cannot unbatch an input with scalar components.")
        size = arguments.first_dimension(parts)
        return dataset("Unbatch", specs.unbatched(self.element_spec), batching.unbatch, self, size)

    def rebatch(self, batch_size: Any, drop_remainder: Any = False, name: str | None = None) -> Any:
        """The same rows in batches of another size, or of each of several sizes in turn."""
        rows, sizes = self.unbatch(), call("convert_to_tensor", batch_size, "int64")
        if not sizes.shape.rank:
            return rows.batch(sizes, drop_remainder)
        spec = specs.batched(rows.element_spec, None)
        combine = functools.partial(stacked, specs=specs.components(spec))
        return dataset("Rebatch", spec, batching.batch_in_turn, rows, sizes, drop_remainder, combine)

    def window(
        self,
        size: Any,
        shift: Any = None,
        stride: Any = 1,
        drop_remainder: Any = False,
        name: str | None = None,
    ) -> Any:
        """A dataset of windows, each of which is a dataset for each component."""
        parts = specs.components(self.element_spec)
        sizes = map(integer, (size, size if shift is None else shift, stride), ("size", "shift", "stride"))
        spec = specs.with_parts(self.element_spec, map(DatasetSpec, parts))

        def wrap(sources: list[Source]) -> list[Any]:
            return list(map(over, sources, parts))

        return dataset("Window", spec, batching.window, self, *sizes, drop_remainder, wrap)

    def group_by_window(
        self,
        key_func: Any,
        reduce_func: Any,
        window_size: Any = None,
        window_size_func: Any = None,
        name: str | None = None,
    ) -> Any:
        """Collects the elements that have one key, and gives those of `reduce_func(key, window)`."""
        if (window_size is None) == (window_size_func is None):
            raise ValueError(
                "Either the `window_size` argument or the `window_size_func` argument must be specified."
            )

        def scalar(function: Any, input_spec: Any, argument: str) -> functions.ElementFunction:
            def as_key(*given: Any) -> Any:
                return call("convert_to_tensor", converted(function)(*given), "int64")

            made, spec = functions.traced(as_key, input_spec, "Dataset.group_by_window()")
            if not spec.is_compatible_with(_KEY):
                raise ValueError(
                    f"Invalid `{argument}`. `{argument}` must return a single `tf.int64` scalar tensor but "
                    f"its return type is {spec}."
                )
            return made

        size_of = scalar(window_size_func or (lambda _: window_size), _KEY, "window_size_func")
        key_of = scalar(key_func, self.element_spec, "key_func")
        inputs = _KEY, DatasetSpec(self.element_spec)
        reduced, spec = functions.giving_dataset(reduce_func, inputs, "Dataset.group_by_window()")
        wrap = functools.partial(over, element_spec=self.element_spec)
        return dataset("GroupByWindow", spec, mapping.group_by_window, self, key_of, size_of, reduced, wrap)

    def bucket_by_sequence_length(
        self,
        element_length_func: Any,
        bucket_boundaries: Any,
        bucket_batch_sizes: Any,
        padded_shapes: Any = None,
        padding_values: Any = None,
        pad_to_bucket_boundary: bool = False,
        no_padding: bool = False,
        drop_remainder: bool = False,
        name: str | None = None,
    ) -> Any:
        """Batches elements of similar length together, so that little padding is needed."""
        if len(bucket_batch_sizes) != len(bucket_boundaries) + 1:
            raise ValueError(
                "`len(bucket_batch_sizes)` must equal `len(bucket_boundaries) + 1` but "
                f"`len(bucket_batch_sizes)={len(bucket_batch_sizes)}` and "
                f"`len(bucket_boundaries)={len(bucket_boundaries)}`."
            )

        def bucket_of(*element: Any) -> Any:
            length = call("cast", converted(element_length_func)(*element), "int64")
            return call("math.count_nonzero", length >= call("constant", list(bucket_boundaries), "int64"))

        def size_of(bucket: Any) -> Any:
            return call("constant", list(bucket_batch_sizes), "int64")[bucket]

        def batches(bucket: Any, window: Any) -> Any:
            if no_padding:
                return window.batch(size_of(bucket), drop_remainder)
            shapes = padded_shapes
            if pad_to_bucket_boundary:
                limit = call("constant", list(bucket_boundaries), "int64")[bucket] - 1
                free = arguments.padded_shapes(window.element_spec, padded_shapes)
                shapes = specs.packed(
                    window.element_spec, [[limit if it < 0 else it for it in s] for s in free]
                )
            return window.padded_batch(size_of(bucket), shapes, padding_values, drop_remainder)

        return self.group_by_window(bucket_of, batches, window_size_func=size_of)
