"""What a font file holds, whatever the size. HarfBuzz reads it."""

import functools
import os
from collections.abc import Callable
from typing import Any

import uharfbuzz as hb

from ..paths.outline import CLOSE, CUBIC, LINE, MOVE, QUADRATIC, Outline, Vertex
from .flags import FaceFlags, StyleFlags
from .tables import read_kerning, read_names, read_table

_FAMILY, _STYLE, _POSTSCRIPT, _TYPOGRAPHIC_FAMILY, _TYPOGRAPHIC_STYLE = 1, 2, 6, 16, 17


class Face:
    def __init__(self, filename: Any, face_index: int) -> None:
        is_file = hasattr(filename, "read")
        self.fname = filename if is_file else os.fspath(filename)
        if is_file:
            content = filename.read()
        else:
            with open(filename, "rb") as file:
                content = file.read()
        face = self._face = hb.Face(content, face_index)
        self._font = hb.Font(face)
        self._tables = functools.cache(functools.partial(read_table, face))
        self.outline_of: Callable[[int], Outline] = functools.cache(self._outline_of)
        head, hhea, post = (self._tables(name) for name in ("head", "hhea", "post"))
        if not (head and hhea and post):
            raise RuntimeError("Can not load face: Tensorpad reads only TrueType and OpenType fonts")
        self.face_index, self.num_faces, self.num_glyphs = face_index, face.count, face.glyph_count
        self.family_name = face.get_name(_TYPOGRAPHIC_FAMILY) or face.get_name(_FAMILY)
        self.style_name = face.get_name(_TYPOGRAPHIC_STYLE) or face.get_name(_STYLE)
        self.postscript_name = face.get_name(_POSTSCRIPT)
        self.units_per_EM: int = face.upem
        self.bbox = (head["xMin"], head["yMin"], head["xMax"], head["yMax"])
        self.ascender, self.descender = hhea["ascent"], hhea["descent"]
        self.height = self.ascender - self.descender + hhea["lineGap"]
        self.max_advance_width = hhea["advanceWidthMax"]
        self.underline_thickness = post["underlineThickness"]
        self.underline_position = post["underlinePosition"] - self.underline_thickness // 2
        self.scalable = True
        self.face_flags = FaceFlags.SCALABLE | FaceFlags.SFNT | FaceFlags(4 * bool(post["isFixedPitch"]))
        self.style_flags = StyleFlags((head["macStyle"] & 1) << 1 | (head["macStyle"] & 2) >> 1)

    def get_sfnt(self) -> dict[tuple[int, int, int, int], bytes]:
        return read_names(self._face)

    def get_sfnt_table(self, name: str) -> dict[str, Any] | None:
        return self._tables(name)

    def get_char_index(self, codepoint: int) -> int:
        return self._font.get_nominal_glyph(codepoint) or 0

    def get_charmap(self) -> dict[int, int]:
        return {codepoint: self.get_char_index(codepoint) for codepoint in self._face.unicodes}

    def set_charmap(self, index: int) -> None:
        """matplotlib asks this only for the map that covers all of Unicode, which HarfBuzz prefers anyway."""

    def get_glyph_name(self, index: int) -> str:
        return self._font.get_glyph_name(index) or f"uni{index:08x}"

    def get_name_index(self, name: str) -> int:
        return self._font.get_glyph_from_name(name) or 0

    @functools.cached_property
    def _kerning(self) -> dict[tuple[int, int], int]:
        return read_kerning(self._face)

    @functools.cached_property
    def _flat_tops(self) -> list[int]:
        return [self._font.get_glyph_extents(self.get_char_index(ord(it))).y_bearing for it in "xH"]

    def _without_overshoot(self, top: int) -> int:
        """A round letter rises a little above a flat one, and hinting levels the two."""
        return next((flat for flat in self._flat_tops if 0 <= top - flat <= self.units_per_EM / 64), top)

    def _outline_of(self, glyph: int) -> Outline:
        pen = _Pen()
        self._font.draw_glyph_with_pen(glyph, pen)
        return Outline.from_vertices(pen.vertices)


class _Pen:
    def __init__(self) -> None:
        self.vertices: list[Vertex] = []

    def _add(self, code: int, *points: tuple[float, float]) -> None:
        self.vertices += [(x, y, code) for x, y in points]

    moveTo = functools.partialmethod(_add, MOVE)
    lineTo = functools.partialmethod(_add, LINE)
    qCurveTo = functools.partialmethod(_add, QUADRATIC)
    curveTo = functools.partialmethod(_add, CUBIC)
    closePath = functools.partialmethod(_add, CLOSE, (0, 0))
