"""A font at a size. As in FreeType, most lengths are whole 64ths of a pixel."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
import uharfbuzz as hb

from ..arrays import Array
from ..paths.outline import CLOSE
from .face import Face
from .flags import Kerning, LoadFlags, RenderMode
from .shaping import runs, shaped


class Glyph(NamedTuple):
    bbox: tuple[int, int, int, int]
    width: int
    height: int
    horiBearingX: int
    horiBearingY: int
    horiAdvance: int
    linearHoriAdvance: int


class LayoutItem(NamedTuple):
    ft_object: FT2Font
    char: str
    glyph_index: int
    x: float
    y: float
    prev_kern: float


class Bitmap(NamedTuple):
    buffer: Array
    left: int
    top: int


def _nearest(length: float, step: int = 1) -> int:
    return int(math.copysign(math.floor(abs(length) / step + 0.5), length)) * step


def _is_hinted(flags: LoadFlags) -> bool:
    return not flags & (LoadFlags.NO_HINTING | LoadFlags.NO_SCALE)


class FT2Font(Face):
    """A font's hinting program is not run. A hinted glyph only has its measures fitted to whole pixels."""

    def __init__(
        self,
        filename: Any,
        *,
        face_index: int = 0,
        _fallback_list: list[FT2Font] | None = None,
        _kerning_factor: int | None = None,
        _warn_if_used: bool = False,
    ) -> None:
        super().__init__(filename, face_index)
        self._fallbacks = _fallback_list or []
        self._is_last_resort = _warn_if_used
        self._loaded = (0, 1.0)
        self._matrix, self._shift = np.eye(2), np.zeros(2)
        self.set_size(12, 72)
        self.clear()

    def clear(self) -> None:
        self._advance, self._ink = 0, (0, 0, 0, 0)

    def set_size(self, ptsize: float, dpi: float) -> None:
        self._em = _nearest(max(int(ptsize * 64), 64) * int(dpi) / 72)
        for font in self._fallbacks:
            font.set_size(ptsize, dpi)

    def _set_transform(self, matrix: Any, delta: Any) -> None:
        self._matrix, self._shift = np.divide(matrix, 0x10000), np.divide(delta, 64)

    def _scale(self, flags: LoadFlags = LoadFlags.NO_HINTING) -> float:
        if flags & LoadFlags.NO_SCALE:
            return 1.0
        return (_nearest(self._em, 64) if _is_hinted(flags) else self._em) / self.units_per_EM

    def load_char(self, charcode: int, flags: LoadFlags = LoadFlags.FORCE_AUTOHINT) -> Glyph:
        [(_, font)] = runs(chr(charcode), [self, *self._fallbacks])
        glyph: Glyph = font.load_glyph(font.get_char_index(charcode), flags)
        return glyph

    def load_glyph(self, glyph_index: int, flags: LoadFlags = LoadFlags.FORCE_AUTOHINT) -> Glyph:
        scale, step = self._scale(flags), 64 if _is_hinted(flags) else 1
        self._loaded = (glyph_index, scale)
        x, y, width, height = self._font.get_glyph_extents(glyph_index) or (0, 0, 0, 0)
        left, right = _nearest(x * scale), _nearest((x + width) * scale)
        bottom = _nearest((y + height) * scale, step)
        top = _nearest((self._without_overshoot(y) if _is_hinted(flags) else y) * scale, step)
        bearing = left // step * step
        advance = self._font.get_glyph_h_advance(glyph_index)
        return Glyph(
            bbox=(left, bottom, right, top),
            width=math.ceil(right / step) * step - bearing,
            height=top - bottom,
            horiBearingX=bearing,
            horiBearingY=top,
            horiAdvance=_nearest(_nearest(advance * scale), step),
            linearHoriAdvance=_nearest(
                advance * self._scale(flags & LoadFlags.NO_SCALE | LoadFlags.NO_HINTING) * 1024
            ),
        )

    def get_path(self) -> tuple[Array, Array]:
        """The outline of the glyph that was loaded last, in pixels."""
        glyph, scale = self._loaded
        points, codes = self.outline_of(glyph)
        return np.where((codes == CLOSE)[:, None], 0, np.floor(points * scale + 0.5) / 64), codes.copy()

    def get_kerning(self, left: int, right: int, mode: Kerning) -> int:
        gap = self._kerning.get((left, right), 0)
        if mode is Kerning.UNSCALED:
            return gap
        gap = _nearest(gap * self._scale())
        # FreeType shrinks the kerning of small text, lest rounding exaggerate it.
        return gap if mode is Kerning.UNFITTED else _nearest(gap * min(_nearest(self._em / 64) / 25, 1), 64)

    def _layout(
        self, text: str, flags: LoadFlags, features: Sequence[str] | None = None, language: Any = None
    ) -> list[LayoutItem]:
        items = []
        pen, kern = 0, 0.0
        for run, font in runs(text, [self, *self._fallbacks]):
            for each in shaped(run, font._font, features, language):
                if font._is_last_resort or each.glyph == 0:
                    self._warn_of(each.text[0])
                scale, glyph = font._scale(), font.load_glyph(each.glyph, flags)
                x, y = pen + _nearest(each.x_offset * scale), _nearest(each.y_offset * scale)
                items.append(LayoutItem(font, each.text, each.glyph, x / 64, y / 64, kern))
                adjustment = each.advance - font._font.get_glyph_h_advance(each.glyph)
                advance = glyph.horiAdvance + _nearest(adjustment * scale) if each.advance else 0
                pen, kern = pen + advance, advance / 64 - glyph.linearHoriAdvance / 0x10000
        self._advance = pen
        return items

    def _warn_of(self, character: str) -> None:
        from matplotlib._text_helpers import warn_on_missing_glyph

        names = (font.family_name for font in [self, *self._fallbacks] if not font._is_last_resort)
        warn_on_missing_glyph(ord(character), ", ".join(dict.fromkeys(names)))

    def set_text(
        self, string: str, angle: float = 0.0, flags: LoadFlags = LoadFlags.FORCE_AUTOHINT, **options: Any
    ) -> Array:
        if angle:
            self._refuse()
        items = self._layout(string, flags, **options)
        places = np.reshape([(item.x * 64, item.y * 64) for item in items], (-1, 2))
        boxes = np.reshape([it.ft_object.load_glyph(it.glyph_index, flags).bbox for it in items], (-1, 2, 2))
        boxes = boxes + places[:, None] * boxes.any(axis=(1, 2), keepdims=True)
        corners = [*boxes[:, 0].min(axis=0), *boxes[:, 1].max(axis=0)] if items else [0] * 4
        left, bottom, right, top = map(int, corners)
        self._ink = (left, bottom, right, top)
        return places

    def get_width_height(self) -> tuple[int, int]:
        return self._advance, self._ink[3] - self._ink[1]

    def get_descent(self) -> int:
        return -self._ink[1]

    def get_bitmap_offset(self) -> tuple[int, int]:
        return self._ink[0], 0

    def _render_glyph(self, glyph_index: int, flags: LoadFlags, mode: RenderMode) -> Bitmap:
        rasterizer = hb.RasterDraw()
        rasterizer.transform = (*(self._matrix.T.ravel() * self._scale(flags) / 64), *self._shift)
        rasterizer.draw_glyph(self._font, glyph_index)
        image = rasterizer.render()
        left, bottom, width, height, stride = image.extents
        rows = np.frombuffer(image.buffer or b"", np.uint8).reshape(height, stride)[::-1, :width]
        return Bitmap(rows // 128 if mode is RenderMode.MONO else rows, left, bottom + height)

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise NotImplementedError("Tensorpad's matplotlib draws text only in a figure, not into a bitmap.")

    draw_glyph_to_bitmap = draw_glyphs_to_bitmap = get_image = _refuse
