"""FreeType's constants, of which matplotlib names these."""

from enum import Enum, Flag


class FaceFlags(Flag):
    SCALABLE = 1
    FIXED_WIDTH = 4
    SFNT = 8


class StyleFlags(Flag):
    NORMAL = 0
    ITALIC = 1
    BOLD = 2


class Kerning(Enum):
    DEFAULT = 0
    UNFITTED = 1
    UNSCALED = 2


class LoadFlags(Flag):
    DEFAULT = 0
    NO_SCALE = 1
    NO_HINTING = 2
    FORCE_AUTOHINT = 32
    NO_AUTOHINT = 1 << 15
    TARGET_LIGHT = 1 << 16


class RenderMode(Enum):
    NORMAL = 0
    MONO = 2
