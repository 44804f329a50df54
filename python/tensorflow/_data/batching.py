"""The stages that gather several elements into one, or take one apart."""

import collections
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from .._errors import op_error
from .._wire import call
from . import origins
from .elements import UNKNOWN, Element, Source, invalid, leading, row_count, stacked, table_of, values

Combine = Callable[[list[Element]], list[Any]]


def _batches(
    source: Source, sizes: list[int], drops: bool, combine: Combine
) -> Callable[[], Iterator[Element]]:
    if min(sizes, default=0) <= 0:
        raise invalid("Batch size must be greater than zero.")

    def open_batches() -> Iterator[Element]:
        elements, turns = source.open(), itertools.cycle(sizes)

        def next_batch() -> Element | None:
            size = next(turns)
            taken = list(leading(elements, size))
            return combine(taken) if len(taken) == size or (taken and not drops) else None

        return iter(next_batch, None)

    return open_batches


def batch(source: Source, size: Any, drops: Any, combine: Combine) -> Source:
    size, drops, known = int(size), bool(drops), source.cardinality
    batches = _batches(source, [size], drops, combine)
    return Source(batches, known if known < 0 else known // size + (not drops and known % size > 0))


def batch_in_turn(source: Source, sizes: Any, drops: Any, combine: Combine) -> Source:
    return Source(_batches(source, sizes.numpy().ravel().tolist(), bool(drops), combine))


def padding(shapes: list[list[Any]], fillers: list[Any], specs: list[Any]) -> Combine:
    """Stacks elements once each is padded to its shape, where -1 is the batch's largest size."""

    def combine(elements: list[Element]) -> list[Any]:
        columns = zip(*map(values, elements), strict=True)
        padded = [_padded(it, shapes[index], fillers[index], index) for index, it in enumerate(columns)]
        return stacked([list(row) for row in zip(*padded, strict=True)], specs)

    return combine


def _padded(column: tuple[Any, ...], wanted: list[Any], filler: Any, component: int) -> list[Any]:
    shapes = [value.shape.as_list() for value in column]
    rank = next((len(shape) for shape in shapes if len(shape) != len(wanted)), None)
    if rank is not None:
        raise invalid(
            f"All elements in a batch must have the same rank as the padded shape for component{component}: "
            f"expected rank {len(wanted)} but got element with rank {rank}"
        )
    largest = [max(sizes) for sizes in zip(*shapes, strict=True)]
    target = [most if size < 0 else int(size) for size, most in zip(wanted, largest, strict=True)]
    if any(size < most for size, most in zip(target, largest, strict=True)):
        raise op_error("DataLossError", "Attempted to pad to a smaller size than the input element.")

    def pad(value: Any, shape: list[int]) -> Any:
        paddings = [[0, size - own] for size, own in zip(target, shape, strict=True)]
        return value if shape == target else call("pad", value, paddings, "CONSTANT", filler)

    return list(map(pad, column, shapes))


def unbatch(source: Source, size: int | None) -> Source:
    def rows(element: Element) -> Iterator[Element]:
        parts = values(element)
        counts = list(map(row_count, parts))
        if other := next((index for index, count in enumerate(counts) if count != counts[0]), None):
            raise invalid(
                "Input element must have the same batch size in each component. Component 0 had size "
                f"{counts[0]} but component {other} had size, {counts[other]}."
            )
        return zip(itertools.repeat(table_of(parts)), range(counts[0]))

    known = source.cardinality
    cardinality = known if known < 0 else UNKNOWN if size is None else known * size
    return Source(lambda: itertools.chain.from_iterable(map(rows, source.open())), cardinality)


def window(
    source: Source, size: Any, shift: Any, stride: Any, drops: Any, wrap: Callable[[list[Source]], list[Any]]
) -> Source:
    """`wrap` makes a dataset of the source of each component."""
    size, shift, stride, drops, known = int(size), int(shift), int(stride), bool(drops), source.cardinality
    for name, value in (("size", size), ("shift", shift), ("stride", stride)):
        if value <= 0:
            raise invalid(f"Window {name} must be greater than zero.")
    span = (size - 1) * stride + 1

    def windows(elements: Iterator[Element]) -> Iterator[Element]:
        buffer: collections.deque[list[Any]] = collections.deque()
        while True:
            buffer.extend(map(values, leading(elements, span - len(buffer))))
            if not buffer or (drops and len(buffer) < span):
                return
            columns = zip(*itertools.islice(buffer, 0, None, stride), strict=True)
            yield wrap([origins.listed([[part] for part in column]) for column in columns])
            for _ in range(shift):
                if (buffer.popleft() if buffer else next(elements, None)) is None:
                    break

    whole = 0 if known < span else (known - span) // shift + 1
    return Source(
        lambda: windows(source.open()), known if known < 0 else whole if drops else -(-known // shift)
    )
