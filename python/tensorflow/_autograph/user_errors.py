"""TensorFlow puts the user's lines at the start of an error that tracing raises."""

import traceback

from .._errors import OpError
from .names import PREFIX


def user_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of the program's own cells. A block counts as part of the function that it was cut from."""
    frames: list[traceback.FrameSummary] = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") == "__main__":
            name = frame.f_code.co_name
            name = frames.pop().name if name.startswith(PREFIX) and frames else name
            frames.append(traceback.FrameSummary(frame.f_code.co_filename, line, name))
    return frames


def mention_user_code(error: Exception) -> None:
    details = vars(error)
    has_plain_text = len(error.args) == 1 and isinstance(error.args[0], str)
    if isinstance(error, OpError | KeyError) or not has_plain_text or not user_frames(error):
        return
    cause = details.setdefault("tensorpad_cause", str(error))
    lines = [
        f'    File "{at.filename}", line {at.lineno}, in {at.name}  *\n        {at.line}\n'
        for at in user_frames(error)
    ]
    error.args = (f"in user code:\n\n{''.join(lines)}\n    {type(error).__name__}: {cause}\n",)
