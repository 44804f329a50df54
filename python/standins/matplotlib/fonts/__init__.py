"""Stands in for `matplotlib.ft2font`, with HarfBuzz in FreeType's place."""

from .flags import FaceFlags, Kerning, LoadFlags, RenderMode, StyleFlags
from .font import FT2Font, Glyph, LayoutItem

CharacterCodeType = GlyphIndexType = int

__all__ = ["FT2Font", "FaceFlags", "Glyph", "Kerning", "LayoutItem", "LoadFlags", "RenderMode", "StyleFlags"]
