"""Describes an exception for the page, with the user's own lines alone."""

import asyncio
import re
import traceback
from collections.abc import Callable
from typing import Any

from tensorflow import _catalog
from tensorflow._autograph.user_errors import user_frames
from tensorflow._behavior import behavior

from .culprit import culprit

_MOST_FRAMES = 12
_LIBRARIES_HINT = (
    "The notebook has TensorFlow, Keras, NumPy, matplotlib and Python's standard library. To add a package, "
    "drop its `.whl` file here, if it is pure Python or built for Pyodide. Or save the notebook as `.ipynb` "
    "under Export."
)
_COLAB_HINT = (
    "`google.colab` exists only in Colab. Here, drop a file on the page and read it by its name. What a cell "
    "writes is listed under Files, with a button that downloads it."
)
_PROCESSES_HINT = (
    "A browser's Python cannot start processes. For pictures in folders, use "
    "`keras.utils.image_dataset_from_directory` in place of `ImageDataGenerator`."
)
_STOPPED_HINT = "The cell was stopped. Its variables keep the values that they had reached."


#: Each may add to an error's `tensorpad_fields` before it is reported, for a library such as Keras.
describers: list[Callable[[BaseException], None]] = []


def report(error: BaseException) -> dict[str, Any]:
    if isinstance(error, asyncio.CancelledError) and error.args == ("Stop",):
        error = KeyboardInterrupt().with_traceback(error.__traceback__)
    for describe in describers:
        describe(error)
    details = vars(error)
    failure = {
        "class": type(error).__name__,
        "message": details.get("tensorpad_cause") or str(error),
        **details.get("tensorpad_fields", {}),
    }
    frames = [_frame(at.filename, at.lineno, at.name, at.line) for at in user_frames(error)]
    if isinstance(error, SyntaxError) and error.filename:
        failure["message"] = error.msg
        frames.append(_frame(error.filename, error.lineno, "<module>", error.text))
    elif isinstance(error, KeyboardInterrupt):
        failure["hint"] = _STOPPED_HINT
    elif isinstance(error, ModuleNotFoundError) and error.name == "_multiprocessing":
        failure["hint"] = _PROCESSES_HINT
    elif isinstance(error, ModuleNotFoundError):
        failure["hint"] = _COLAB_HINT if _is_colabs(error, frames) else _LIBRARIES_HINT
    elif type(error) in (NameError, AttributeError) and "fault" not in failure:
        failure["hint"] = _suggestion(error)
    wants_tensorflow_1 = behavior.v2_shapes and _is_from_tensorflow_1(error, failure)
    if wants_tensorflow_1 and isinstance(error, AttributeError) and "fault" not in failure:
        failure["hint"] = f"`{error.name}` is from TensorFlow 1. TensorFlow 2 keeps it in `tf.compat.v1`."
    return {
        "failure": failure,
        "frames": frames[-_MOST_FRAMES:],
        "culprit": _culprit(error) if failure.get("fault") and "labels" not in failure else None,
        "wantsTensorFlow1": wants_tensorflow_1,
    }


def _is_colabs(error: ModuleNotFoundError, frames: list[dict[str, Any]]) -> bool:
    return str(error.name).startswith("google") and any("colab" in frame["text"] for frame in frames[-1:])


def _culprit(error: BaseException) -> dict[str, Any] | None:
    """It looks into the user's objects, and nothing that they raise may hide the error itself."""
    try:
        return culprit(error)
    except Exception:
        return None


def _frame(filename: str, line: int | None, function: str, text: str | None) -> dict[str, Any]:
    cell = re.fullmatch(r"<cell (\d+)>", filename)
    return {
        "run": int(cell[1]) if cell else 0,
        "line": line or 1,
        "function": function,
        "text": (text or "").strip(),
    }


def _suggestion(error: BaseException) -> str | None:
    """Python works out "Did you mean" only while it formats a traceback."""
    formatted = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    found = re.search(r"Did you (mean|forget).*", formatted)
    return found[0].replace("'", "`") if found else None


def _is_from_tensorflow_1(error: BaseException, failure: dict[str, Any]) -> bool:
    if type(error) is AttributeError and "fault" not in failure:
        module = re.fullmatch(r"tensorflow(?:\._api\.v2(\..*))?", str(getattr(error.obj, "__name__", "")))
        return module is not None and bool(_catalog.synonyms(f"compat.v1{module[1] or ''}.{error.name}"))
    return bool(failure.get("fault") and failure["fault"]["kind"] == "needs_graph")
