"""The measurements of `%time` and `%timeit`, in IPython's words."""

import itertools
import math
import re
import time
from collections.abc import Callable, Iterable
from typing import Any

Timed = Callable[[Iterable[None], Callable[[], float]], float]

_LEAST_SECONDS = 0.2
_UNITS = {"s": 1.0, "ms": 1e-3, "\N{GREEK SMALL LETTER MU}s": 1e-6, "ns": 1e-9}

_starts: dict[object, float] = {}


def start(key: object) -> None:
    _starts[key] = time.perf_counter()


def stop(key: object, value: Any = None) -> Any:
    """A browser does not tell how much processor time was used."""
    print(f"Wall time: {duration(time.perf_counter() - _starts[key])}")
    return value


def duration(seconds: float, digits: int = 3) -> str:
    if seconds >= 60:
        minutes, rest = divmod(int(seconds), 60)
        parts = zip((*divmod(minutes, 60), rest), ("h", "min", "s"), strict=True)
        return " ".join(f"{count}{unit}" for count, unit in parts if count)
    rounded = float(f"{seconds:.{digits}g}")
    unit = next((unit for unit, size in _UNITS.items() if rounded >= size), "ns")
    return f"{rounded / _UNITS[unit]:.{max(digits, 3)}g} {unit}"


class TimeitResult:
    """Times are in seconds a loop, but for `all_runs`."""

    def __init__(self, loops: int, all_runs: list[float], digits: int) -> None:
        self.loops, self.repeat, self.all_runs = loops, len(all_runs), all_runs
        self.timings = [run / loops for run in all_runs]
        self.best, self.worst = min(self.timings), max(self.timings)
        self.average = math.fsum(self.timings) / self.repeat
        self.stdev = math.sqrt(math.fsum((it - self.average) ** 2 for it in self.timings) / self.repeat)
        self._digits = digits

    def __str__(self) -> str:
        runs = f"{self.repeat} run{'s' * (self.repeat != 1)}"
        loops = f"{self.loops:,} loop{'s' * (self.loops != 1)}"
        mean, deviation = duration(self.average, self._digits), duration(self.stdev, self._digits)
        return f"{mean} ± {deviation} per loop (mean ± std. dev. of {runs}, {loops} each)"

    def __repr__(self) -> str:
        return f"<TimeitResult : {self}>"


def timeit(timed: Timed, options: str) -> TimeitResult | None:
    numbers = {letter: int(number) for letter, number in re.findall(r"-([nrp]) ?(\d+)", options)}

    def run(loops: int) -> float:
        return timed(itertools.repeat(None, loops), time.perf_counter)

    loops = numbers.get("n") or next(10**it for it in itertools.count() if run(10**it) >= _LEAST_SECONDS)
    result = TimeitResult(loops, [run(loops) for _ in range(numbers.get("r") or 7)], numbers.get("p") or 3)
    if "q" not in options:
        print(result)
    return result if "o" in options else None
