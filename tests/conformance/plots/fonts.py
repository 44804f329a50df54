"""`matplotlib.ft2font`."""

from pathlib import Path

from matplotlib.font_manager import findfont, fontManager, get_font
from matplotlib.ft2font import Kerning, LoadFlags
from probing import probe

TEXTS = ["", " ", "AV office, Type 1.", "−0.25", "é ∑ 中", "שלום"]  # noqa: RUF001


def sized(pattern, size, dpi):
    font = get_font(findfont(pattern))
    font.set_size(size, dpi)
    return font


@probe()
def families_and_styles():
    shipped = [it for it in fontManager.ttflist if "mpl-data" in it.fname]
    return sorted((Path(it.fname).name, it.name, it.style, it.weight, it.stretch) for it in shipped)


@probe()
def facts():
    names = "postscript_name style_name units_per_EM bbox ascender descender height underline_position"
    fields = {"OS/2": ["sTypoAscender", "sTypoLineGap", "usWeightClass"], "post": ["italicAngle"]}
    return [
        [getattr(font, name) for name in names.split()]
        + [font.get_sfnt_table(table)[field] for table in fields for field in fields[table]]
        + [font.style_flags.value, font.get_glyph_name(font.get_char_index(65)), len(font.get_charmap())]
        for font in (sized(it, 10, 72) for it in ["DejaVu Sans", "STIXGeneral:bold:italic", "cmr10"])
    ]


def measures(font, text, flags):
    glyphs = [item.glyph_index for item in font._layout(text, flags)]
    places = font.set_text(text, 0, flags=flags)
    return str(glyphs), places / 64, [it / 64 for it in (*font.get_width_height(), font.get_descent())]


@probe(1 / 32)
def unhinted_text():
    fonts = ["DejaVu Sans", "DejaVu Serif:italic"]
    return [measures(sized(it, 100, 72), text, LoadFlags.NO_HINTING) for it in fonts for text in TEXTS]


@probe(1 / 32)
def hinted_advances():
    return [measures(sized("DejaVu Sans", size, 100), TEXTS[2], LoadFlags.DEFAULT)[1] for size in (8, 10, 12)]


@probe(1)
def hinted_heights():
    return [measures(sized("DejaVu Sans", 10, 100), text, LoadFlags.DEFAULT)[2] for text in TEXTS]


@probe(1 / 64)
def outlines():
    font = sized("DejaVu Sans", 100, 72)
    return [(font.load_char(ord(it), LoadFlags.NO_HINTING).bbox, *font.get_path()) for it in "glé "]


@probe()
def kerning():
    return [
        sized("DejaVu Sans", size, 72).get_kerning(36, 57, mode) for size in (14, 100) for mode in Kerning
    ]
