"""The stages that choose, repeat or join elements without looking inside them."""

import itertools
from collections.abc import Iterator
from typing import Any

from .elements import INFINITE, UNKNOWN, Element, Source, invalid, leading, values


def take(source: Source, count: Any) -> Source:
    count, known = int(count), source.cardinality
    if count < 0:
        return source
    cardinality = UNKNOWN if known == UNKNOWN else count if known == INFINITE else min(count, known)
    return Source(lambda: leading(source.open(), count), cardinality)


def skip(source: Source, count: Any) -> Source:
    count, known = int(count), source.cardinality

    def rest(elements: Iterator[Element]) -> Iterator[Element]:
        return (element for index, element in enumerate(elements) if index >= count)

    cardinality = known if known < 0 else 0 if count < 0 else max(0, known - count)
    return Source(lambda: iter([]) if count < 0 else rest(source.open()), cardinality)


def shard(source: Source, shards: Any, index: Any) -> Source:
    shards, index, known = int(shards), int(index), source.cardinality
    if shards <= 0:
        raise invalid(f"Number of shards must be greater than zero (currently num_shards = {shards}).")
    if not 0 <= index < shards:
        raise invalid(f"Index must be between 0 and {shards - 1} (currently index = {index}).")
    cardinality = known if known < 0 else known // shards + (index < known % shards)
    return Source(lambda: itertools.islice(source.open(), index, None, shards), cardinality)


def repeat(source: Source, count: Any) -> Source:
    count, known = int(count), source.cardinality

    def epochs() -> Iterator[Iterator[Element]]:
        for _ in itertools.count() if count < 0 else range(count):
            elements = source.open()
            first = next(elements, None)
            if first is None and count < 0:
                return
            yield itertools.chain([] if first is None else [first], elements)
        # TensorFlow opens one pass too many, which moves a shuffle's seeds on, unless it fuses the two.
        if count and not source.is_shuffle:
            source.open()

    cardinality = (
        0 if 0 in (count, known) else INFINITE if count < 0 else known if known < 0 else known * count
    )
    return Source(lambda: itertools.chain.from_iterable(epochs()), cardinality)


def concatenate(first: Source, second: Source) -> Source:
    counts = first.cardinality, second.cardinality
    cardinality = INFINITE if INFINITE in counts else UNKNOWN if UNKNOWN in counts else sum(counts)
    return Source(lambda: itertools.chain(first.open(), second.open()), cardinality)


def zipped(sources: list[Source]) -> Source:
    def joined(*elements: Element) -> Element:
        return [part for element in elements for part in values(element)]

    counts = [source.cardinality for source in sources if source.cardinality != INFINITE]
    return Source(lambda: map(joined, *[source.open() for source in sources]), min(counts, default=INFINITE))


def cache(source: Source) -> Source:
    """Only a pass that reaches the end is kept."""
    complete: list[list[Element]] = []

    def keeping(elements: Iterator[Element]) -> Iterator[Element]:
        kept = []
        for element in elements:
            kept.append(element)
            # `fit` takes as many elements as there are, and never asks for one more.
            if len(kept) == source.cardinality:
                complete[:] = [kept]
            yield element
        complete[:] = [kept]

    return Source(lambda: iter(complete[0]) if complete else keeping(source.open()), source.cardinality)


def chosen(sources: list[Source], choices: Iterator[int], stops_on_empty: bool) -> Iterator[Element]:
    """The next element of the source that each choice names."""
    inputs: list[Iterator[Element] | None] = [source.open() for source in sources]
    for choice in choices:
        if not 0 <= choice < len(inputs):
            raise invalid(f"Selector index out of range: {choice} >= {len(inputs)}")
        if (element := next(inputs[choice] or iter([]), None)) is not None:
            yield element
            continue
        inputs[choice] = None
        if stops_on_empty or not any(inputs):
            return
