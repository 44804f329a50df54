"""Shows pictures, HTML, Markdown and formulas under a cell."""

from collections.abc import Callable
from typing import Any

from interpreter.displays import DisplayHandle, clear_output, display, publish_display_data, update_display

from ._media import Audio, IFrame, Image, Video, YouTubeVideo
from ._texts import (
    HTML,
    JSON,
    SVG,
    Code,
    DisplayObject,
    Javascript,
    Latex,
    Markdown,
    Math,
    Pretty,
    ProgressBar,
)

__all__ = [
    "HTML", "JSON", "SVG", "Audio", "Code", "DisplayHandle", "DisplayObject", "IFrame", "Image", "Javascript",
    "Latex", "Markdown", "Math", "Pretty", "ProgressBar", "Video", "YouTubeVideo", "clear_output", "display",
    "display_html", "display_jpeg", "display_json", "display_latex", "display_markdown", "display_png",
    "display_pretty", "display_svg", "publish_display_data", "update_display",
]  # fmt: skip


def _display_as(kind: str) -> Callable[..., None]:
    def show(*objs: Any, raw: bool = False, metadata: dict[str, Any] | None = None) -> None:
        """Displays one form of each object. With `raw`, the objects are that form's data."""
        values = [{kind: value} for value in objs] if raw else objs
        display(*values, raw=raw, include=[kind], metadata={kind: metadata} if metadata else None)

    return show


display_html = _display_as("text/html")
display_jpeg = _display_as("image/jpeg")
display_json = _display_as("application/json")
display_latex = _display_as("text/latex")
display_markdown = _display_as("text/markdown")
display_png = _display_as("image/png")
display_pretty = _display_as("text/plain")
display_svg = _display_as("image/svg+xml")
