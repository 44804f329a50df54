"""The display objects that hold text."""

import html
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from interpreter.displays import DisplayHandle


class DisplayObject:
    """Holds data, or reads it from a file. A cell cannot download, so an address shows as a link."""

    _is_binary = False

    def __init__(
        self, data: Any = None, url: str | None = None, filename: Any = None, metadata: Any = None
    ) -> None:
        if isinstance(data, os.PathLike) or (isinstance(data, str) and os.path.isfile(data[:4096])):
            data, filename = None, data
        elif isinstance(data, str) and data.startswith(("http://", "https://")) and len(data.split()) == 1:
            data, url = None, data
        self.data, self.url, self.filename, self.metadata = data, url, filename, metadata or {}
        self.reload()

    def reload(self) -> None:
        if self.filename is not None:
            content = Path(self.filename).read_bytes()
            self.data = content if self._is_binary else content.decode()

    def __repr__(self) -> str:
        module = (
            "IPython.core.display" if type(self).__module__.startswith("IPython.") else type(self).__module__
        )
        return f"<{module}.{type(self).__name__} object>"

    def _repr_html_(self) -> Any:
        return f'<a href="{html.escape(self.url)}">{html.escape(self.url)}</a>' if self.url else None


class HTML(DisplayObject):
    def _repr_html_(self) -> Any:
        return super()._repr_html_() if self.data is None else self.data


class Markdown(DisplayObject):
    def _repr_markdown_(self) -> Any:
        return self.data


class Latex(DisplayObject):
    def _repr_latex_(self) -> Any:
        return self.data


class Math(DisplayObject):
    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self.data.strip('$')}$"


class SVG(DisplayObject):
    def _repr_svg_(self) -> Any:
        return self.data


class Pretty(DisplayObject):
    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, Any]:
        return {"text/plain": self.data}


class JSON(DisplayObject):
    def __init__(
        self, data: Any = None, url: str | None = None, filename: Any = None, **options: Any
    ) -> None:
        super().__init__(data, url, filename, options.get("metadata"))
        if isinstance(self.data, str):
            self.data = json.loads(self.data)

    def _repr_json_(self) -> Any:
        return self.data


class Javascript(DisplayObject):
    """The page never runs it, and says so. An exported notebook has it."""

    def __init__(
        self, data: Any = None, url: str | None = None, filename: Any = None, **options: Any
    ) -> None:
        super().__init__(data, url, filename)

    def _repr_javascript_(self) -> Any:
        return self.data


class Code(DisplayObject):
    def __init__(
        self, data: Any = None, url: str | None = None, filename: Any = None, language: str | None = None
    ) -> None:
        super().__init__(data, url, filename)
        self.language = language

    def __repr__(self) -> str:
        return str(self.data)

    def _repr_html_(self) -> Any:
        return super()._repr_html_() or f"<pre><code>{html.escape(self.data)}</code></pre>"


class ProgressBar:
    """Iterating over it counts to `total`, and shows how far that has come."""

    def __init__(self, total: int) -> None:
        self.total, self._progress, self._handle = total, 0, DisplayHandle()

    def __repr__(self) -> str:
        return f"[{'=' * (60 * self._progress // max(self.total, 1)):60}] {self._progress}/{self.total}"

    def _repr_html_(self) -> str:
        return f"<progress max='{self.total}' value='{self._progress}'></progress>"

    def display(self) -> None:
        self._handle.display(self)

    def update(self) -> None:
        self._handle.update(self)

    @property
    def progress(self) -> int:
        return self._progress

    @progress.setter
    def progress(self, value: int) -> None:
        self._progress = value
        self.update()

    def __iter__(self) -> Iterator[int]:
        self.display()
        for step in range(self.total):
            self.progress = step
            yield step
        self.progress = self.total
