"""Turns text into glyphs with HarfBuzz, as matplotlib does."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import uharfbuzz as hb


class Shaped(NamedTuple):
    """Lengths are in the font's units."""

    text: str
    glyph: int
    advance: int
    x_offset: int
    y_offset: int


def runs(text: str, fonts: Sequence[Any]) -> list[tuple[str, Any]]:
    """Splits text where its font or its direction changes. A character takes the first font that has it."""
    found: list[tuple[str, Any, bool]] = []
    for character in text:
        font = next((it for it in fonts if it.get_char_index(ord(character))), fonts[0])
        kind = unicodedata.bidirectional(character)
        is_neutral = kind not in ("L", "R", "AL", "EN", "AN")
        is_leftward = found[-1][2] if found and is_neutral else kind in ("R", "AL")
        if found and found[-1][1] is font and found[-1][2] == is_leftward:
            character = found.pop()[0] + character
        found.append((character, font, is_leftward))
    if found and found[0][2]:
        found.reverse()
    return [(run, font) for run, font, _ in found]


def shaped(text: str, font: Any, features: Sequence[str] | None, language: Any) -> Iterator[Shaped]:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    if isinstance(language, str):
        buffer.language = language
    elif language:
        raise NotImplementedError("Tensorpad's matplotlib takes one language for a whole text.")
    buffer.guess_segment_properties()
    hb.shape(font, buffer, dict(map(_setting, features or ())))
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    stops = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        characters = text[info.cluster : stops[info.cluster]]
        yield Shaped(characters, info.codepoint, place.x_advance, place.x_offset, place.y_offset)


def _setting(feature: str) -> tuple[str, int]:
    """`liga`, `+liga`, `-liga` or `aalt=2`."""
    name, _, value = feature.lstrip("+-").partition("=")
    return name, int(value) if value else int(not feature.startswith("-"))
