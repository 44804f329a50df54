"""The tables of a TrueType font that matplotlib reads, under the names that it gives their fields."""

import struct
from typing import Any

#: Each table's tag, its layout for `struct`, and its fields. A name that stands twice holds a pair.
_LAYOUTS = {
    "head": (
        "head",
        "hHhH8xHH16x4hHHhhh",
        """version version fontRevision fontRevision flags unitsPerEm xMin yMin xMax yMax macStyle
        lowestRecPPEM fontDirectionHint indexToLocFormat glyphDataFormat""",
    ),
    "hhea": (
        "hhea",
        "4x3hH3h",
        "ascent descent lineGap advanceWidthMax minLeftBearing minRightBearing xMaxExtent",
    ),
    "OS/2": (
        "OS/2",
        "HhHHH22x10s16x4s3H3h2H8x2h",
        """version xAvgCharWidth usWeightClass usWidthClass fsType panose achVendID fsSelection
        usFirstCharIndex usLastCharIndex sTypoAscender sTypoDescender sTypoLineGap usWinAscent usWinDescent
        sxHeight sCapHeight""",
    ),
    "post": (
        "post",
        "hHhHhhI",
        "format format italicAngle italicAngle underlinePosition underlineThickness isFixedPitch",
    ),
    "pclt": ("PCLT", "8x4HH", "pitch xHeight style typeFamily capHeight"),
}


def read_table(face: Any, name: str) -> dict[str, Any] | None:
    if name not in _LAYOUTS:
        raise NotImplementedError(f"Tensorpad's matplotlib does not read a font's {name!r} table.")
    tag, layout, fields = _LAYOUTS[name]
    data = face.reference_table(tag).data
    if not data:
        return None
    table: dict[str, Any] = {}
    values = struct.unpack_from(f">{layout}", data.ljust(struct.calcsize(f">{layout}"), b"\0"))
    for field, value in zip(fields.split(), values, strict=True):
        table[field] = (table[field], value) if field in table else value
    if name == "OS/2" and table["version"] < 2:
        del table["sxHeight"], table["sCapHeight"]
    return table


def read_names(face: Any) -> dict[tuple[int, int, int, int], bytes]:
    """Each name by its platform, encoding, language and meaning."""
    data = face.reference_table("name").data
    count, texts = struct.unpack_from(">2xHH", data)
    records = struct.iter_unpack(">6H", data[6 : 6 + 12 * count])
    return {(a, b, c, d): data[texts + at : texts + at + size] for a, b, c, d, size, at in records}


def read_kerning(face: Any) -> dict[tuple[int, int], int]:
    """The pairs of the old `kern` table, which mathtext uses. HarfBuzz kerns other text."""
    data = face.reference_table("kern").data
    pairs: dict[tuple[int, int], int] = {}
    version, tables = struct.unpack_from(">HH", data) if data else (0, 0)
    at = 4
    for _ in range(tables if version == 0 else 0):
        size, coverage, count = struct.unpack_from(">2xHHH", data, at)
        if coverage == 1:
            entries = data[at + 14 : at + 14 + 6 * count]
            pairs |= {(left, right): gap for left, right, gap in struct.iter_unpack(">HHh", entries)}
        at += size
    return pairs
