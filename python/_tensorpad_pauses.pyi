"""What www/notebook/python/pauses.ts offers to Python."""

from collections.abc import Callable

#: Stop has been pressed, and no KeyboardInterrupt raised for it yet.
is_asked: bool
#: Stop has been pressed since the cell began.
was_asked: bool
#: Setting it asks for the next signal: at the next tick, or else after the usual interval.
retries: bool

def pause(seconds: float, resume: Callable[[], object]) -> None: ...
