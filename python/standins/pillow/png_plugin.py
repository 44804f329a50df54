"""Stands in for `PIL.PngImagePlugin`."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .codecs import GREYS, Decoded, decoded
from .modes import mode_of
from .picture import Image
from .png import PngInfo

__all__ = ["PngImageFile", "PngInfo", "read"]


def read(fp: Any) -> Decoded:
    return decoded(fp.read(), fp) if hasattr(fp, "read") else decoded(Path(fp).read_bytes(), str(fp))


class PngImageFile(Image):
    __module__ = "PIL.PngImagePlugin"
    format = "PNG"

    def __init__(self, fp: Any) -> None:
        kind, pixels, palette, raw_mode = fp if isinstance(fp, Decoded) else read(fp)
        if kind != "PNG":
            raise SyntaxError("not a PNG file")
        super().__init__(pixels, *((mode_of(pixels), GREYS) if palette is None else ("P", palette)))
        self.png = SimpleNamespace(im_rawmode=raw_mode)
