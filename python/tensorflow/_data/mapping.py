"""The stages that run a user's function."""

import collections
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .._errors import OpError
from . import origins
from .elements import Element, Source, invalid, values
from .functions import ElementFunction


def mapped(source: Source, function: ElementFunction) -> Source:
    return Source(lambda: map(lambda element: function(values(element)), source.open()), source.cardinality)


def _holds(predicate: ElementFunction) -> Callable[[list[Any]], bool]:
    return lambda parts: bool(predicate(parts)[0])


def filtered(source: Source, predicate: ElementFunction) -> Source:
    return Source(lambda: filter(_holds(predicate), map(values, source.open())))


def take_while(source: Source, predicate: ElementFunction) -> Source:
    return Source(lambda: itertools.takewhile(_holds(predicate), map(values, source.open())))


def _inner(source: Source, function: ElementFunction) -> Iterator[Iterator[Element]]:
    return map(lambda element: function(values(element))[0]._content.open(), source.open())


def flat_map(source: Source, function: ElementFunction) -> Source:
    return Source(lambda: itertools.chain.from_iterable(_inner(source, function)))


def interleave(source: Source, function: ElementFunction, cycle: Any, block: Any) -> Source:
    cycle, block = int(cycle), int(block)
    for name, length in (("cycle_length", cycle), ("block_length", block)):
        if length <= 0:
            raise invalid(f"{name} must be greater than zero.")

    def interleaved(waiting: Iterator[Iterator[Element]]) -> Iterator[Element]:
        # A place whose dataset has ended is filled when its turn next comes.
        places: collections.deque[Iterator[Element] | None] = collections.deque()
        unused = cycle
        while unused or places:
            elements = (None if unused else places.popleft()) or next(waiting, None)
            unused = max(0, unused - 1) if elements else 0
            if elements:
                count = 0
                for count, element in zip(range(1, block + 1), elements, strict=False):  # noqa: B007
                    yield element
                places.append(elements if count == block else None)

    return Source(lambda: interleaved(_inner(source, function)))


def scan(source: Source, function: ElementFunction, initial: list[Any]) -> Source:
    def scanned(elements: Iterator[Element]) -> Iterator[Element]:
        state = initial
        for element in elements:
            results = function([*state, *values(element)])
            state = results[: len(initial)]
            yield results[len(initial) :]

    return Source(lambda: scanned(source.open()), source.cardinality)


def unique(source: Source) -> Source:
    def firsts(elements: Iterator[Element]) -> Iterator[Element]:
        seen = set()
        for parts in map(values, elements):
            if (
                key := repr(parts[0].numpy().tolist() if parts[0].shape.rank else parts[0].numpy())
            ) not in seen:
                seen.add(key)
                yield parts

    return Source(lambda: firsts(source.open()))


def ignore_errors(source: Source, warns: bool) -> Source:
    def surviving(elements: Iterator[Element]) -> Iterator[Element]:
        while True:
            try:
                element = next(elements, None)
            except OpError as error:
                if warns:
                    print(f"Error raised with error message {error.message}", file=sys.stderr)
                continue
            if element is None:
                return
            yield element

    return Source(lambda: surviving(source.open()))


def group_by_window(
    source: Source,
    key_of: ElementFunction,
    size_of: ElementFunction,
    reduced: ElementFunction,
    wrap: Callable[[Source], Any],
) -> Source:
    def emit(key: Any, group: list[Element]) -> Iterator[Element]:
        return reduced([key, wrap(origins.listed(group))])[0]._content.open()  # type: ignore[no-any-return]

    def grouped(elements: Iterator[Element]) -> Iterator[Element]:
        groups: dict[int, tuple[Any, int, list[Element]]] = {}
        for parts in map(values, elements):
            number = int(key := key_of(parts)[0])
            if number not in groups:
                if (size := int(size_of([key])[0])) <= 0:
                    raise invalid(f"Window size must be greater than zero, but got {size}.")
                groups[number] = key, size, []
            _, size, group = groups[number]
            group.append(parts)
            if len(group) == size:
                yield from emit(key, groups.pop(number)[2])
        for _, (key, _, group) in sorted(groups.items()):
            yield from emit(key, group)

    return Source(lambda: grouped(source.open()))
