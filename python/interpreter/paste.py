"""Makes code that was copied from a tutorial runnable. Each line keeps its number, for tracebacks."""

import itertools
import textwrap
from dataclasses import dataclass, field

from . import magics, transcripts
from .magics import Magic
from .syntax import parsed, with_plain_typography

_SPACES = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{ZERO WIDTH SPACE}": "", "\ufeff": ""})
_MOST_RANGES = 6


@dataclass
class Repaired:
    code: str
    #: Each expression shows its value, as at a prompt.
    echo: bool = False
    #: Lines of the statements whose error a transcript shows on purpose.
    failing: set[int] = field(default_factory=set)
    #: What the user should know of the repair.
    notes: list[str] = field(default_factory=list)
    #: What the notebook does to the statements that were left in the place of magics.
    magics: list[Magic] = field(default_factory=list)
    #: It needed no repair but that of its magics.
    is_ipython: bool = False


def is_transcript(source: str) -> bool:
    """Whether this is a copy of an interactive session, with prompts and answers."""
    source = _without_odd_spaces(source)
    # `In [1]: x` happens to be valid Python, an annotation.
    return bool(transcripts.PROMPT.match(source)) or (
        any(map(transcripts.PROMPT.match, source.split("\n"))) and not parsed(_plain_python(source).code)
    )


def repaired(source: str) -> Repaired:
    if foreign := magics.foreign_cell(source):
        return Repaired(foreign[0], notes=foreign[1], is_ipython=True)
    if not is_transcript(source):
        return _plain_python(source)
    transcript = transcripts.read(_without_odd_spaces(source))
    plain = _plain_python("\n".join(transcript.code))
    notes = [_skipped_note(transcript.skipped)] if transcript.skipped else []
    return Repaired(plain.code, True, transcript.failing, notes + plain.notes, plain.magics)


def cleaned(source: str) -> str:
    return repaired(source).code


def _plain_python(source: str) -> Repaired:
    """Valid Python is left as it is. Otherwise repairs follow one another until the code parses."""
    typed = source
    for repair in (_without_odd_spaces, textwrap.dedent, magics.without_fences):
        if parsed(source):
            return Repaired(source)
        source = repair(source)
    if parsed(source):
        return Repaired(source)
    code, found, notes = magics.without_commands(source)
    is_ipython = code != source and source == typed and parsed(code) is not None
    code = code if parsed(code) else textwrap.dedent(code)
    plain = with_plain_typography(code)
    code = plain if not parsed(code) and parsed(plain) else code
    return Repaired(code, notes=notes, magics=found, is_ipython=is_ipython)


def _without_odd_spaces(source: str) -> str:
    return source.translate(_SPACES)


def _skipped_note(lines: list[int]) -> str:
    groups = itertools.groupby(enumerate(lines), lambda pair: pair[1] - pair[0])
    runs = [[line for _, line in group] for _, group in groups]
    ranges = [f"{run[0]}\N{EN DASH}{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RANGES]]
    rest = sum(map(len, runs[_MOST_RANGES:]))
    listed = ", ".join(ranges) + (f" and {rest} more" if rest else "")
    return f"Skipped as the tutorial's output or text: {'lines' if lines[1:] else 'line'} {listed}."
