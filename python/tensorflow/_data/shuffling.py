"""TensorFlow's seeded orders."""

import itertools
import secrets
from collections.abc import Callable, Iterator
from typing import Any

from .._wire import call
from .elements import UNKNOWN, Element, Source, invalid, leading

_BLOCKS_AT_ONCE = 256


def words(seed: int, seed2: int) -> Iterator[int]:
    """The 32-bit words of the stream that has these seeds."""
    for first in itertools.count(0, _BLOCKS_AT_ONCE):
        yield from call("core.random_words", seed, seed2, first, _BLOCKS_AT_ONCE).numpy().ravel().tolist()


def epoch_seeds(seeds: list[int], changes: bool) -> Callable[[], tuple[int, int]]:
    """Gives the seeds of each pass over a dataset. Two zeros ask for entropy."""
    if not any(seeds):
        seeds = [secrets.randbits(63), secrets.randbits(63)]
    stream = words(*seeds)
    return (lambda: (next(stream), next(stream))) if changes else (lambda: (seeds[0], seeds[1]))


def shuffle(source: Source, size: Any, seeds: list[int], reshuffles: bool) -> Source:
    size = int(size)
    if size <= 0 and size != UNKNOWN:
        raise invalid("buffer_size must be greater than zero or UNKNOWN_CARDINALITY")
    next_seeds = epoch_seeds(seeds, reshuffles)

    def shuffled(stream: Iterator[int]) -> Iterator[Element]:
        elements = source.open()
        buffer = list(elements if size == UNKNOWN else leading(elements, size))
        # The buffer is a ring: the chosen element changes places with the oldest, which then leaves.
        oldest, count, room = 0, len(buffer), len(buffer)
        while count:
            index = (oldest + next(stream) % count) % room
            element, buffer[index] = buffer[index], buffer[oldest]
            yield element
            if count == room and (following := next(elements, None)) is not None:
                buffer[oldest] = following
            else:
                count -= 1
            oldest = (oldest + 1) % room

    return Source(lambda: shuffled(words(*next_seeds())), source.cardinality, is_shuffle=True)
