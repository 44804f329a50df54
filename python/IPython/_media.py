"""The display objects for pictures, and for what the page shows as a link or leaves out."""

import base64
import html
from typing import Any

from ._texts import DisplayObject

_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}


def _decoded(text: str) -> bytes:
    """Text that names no file may be the picture in base64."""
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise FileNotFoundError(f"No such file or directory: {text[:200]!r}") from None


class Image(DisplayObject):
    """A PNG, JPEG, GIF or WebP picture, from bytes or a file."""

    _is_binary = True

    def __init__(
        self,
        data: Any = None,
        url: str | None = None,
        filename: Any = None,
        format: str | None = None,
        embed: bool | None = None,
        width: int | str | None = None,
        height: int | str | None = None,
        retina: bool = False,
        unconfined: bool = False,
        metadata: Any = None,
        alt: str | None = None,
    ) -> None:
        if data is None and url is None and filename is None:
            raise ValueError("No image data found. Expecting filename, url, or data.")
        super().__init__(data, url, filename, metadata)
        if isinstance(self.data, str):
            self.data = _decoded(self.data)
        self.format, self.width, self.height, self.retina, self.alt = format, width, height, retina, alt

    def _repr_html_(self) -> Any:
        if self.data is not None:
            return None
        attributes = {"src": self.url, "width": self.width, "height": self.height, "alt": self.alt}
        written = (f'{name}="{html.escape(str(value))}"' for name, value in attributes.items() if value)
        return f"<img {' '.join(written)}/>"

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        if self.data is None:
            return None
        content = bytes(self.data)
        found = next((name for start, name in _SIGNATURES.items() if content.startswith(start)), None)
        kind = f"image/{found or (self.format or 'png').lower().replace('jpg', 'jpeg')}"
        settings = {"width": self.width, "height": self.height, "alt": self.alt}
        if self.retina and found == "png" and not self.width:
            settings["width"] = int.from_bytes(content[16:20]) // 2
        settings = self.metadata | {name: value for name, value in settings.items() if value}
        return {kind: content}, {kind: settings} if settings else {}


class IFrame:
    def __init__(self, src: str, width: Any, height: Any, **parameters: Any) -> None:
        self.src, self.width, self.height = src, width, height

    def _repr_html_(self) -> str:
        src, width, height = (html.escape(str(it)) for it in (self.src, self.width, self.height))
        return f'<iframe src="{src}" width="{width}" height="{height}"></iframe>'


class YouTubeVideo(IFrame):
    def __init__(self, id: str, width: Any = 400, height: Any = 300, **parameters: Any) -> None:
        super().__init__(f"https://www.youtube.com/embed/{id}", width, height)


class Video:
    """The page plays nothing. It links to what has an address, and says that the rest is not shown."""

    _tag = "video"

    def __init__(self, data: Any = None, *rest: Any, url: str | None = None, **options: Any) -> None:
        self.url = url or (data if isinstance(data, str) else "")

    def _repr_html_(self) -> str:
        return f'<{self._tag} src="{html.escape(self.url)}" controls></{self._tag}>'


class Audio(Video):
    _tag = "audio"
