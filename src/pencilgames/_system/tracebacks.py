"""The errors of other people's code, as text that a record or a message can hold."""

import os
import re
import traceback

_FRAME = re.compile(r'(?m)^  File "(.*)", line (\d+).*\n(?:  .*\n)*')
_LIBRARY = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
# Python's import machinery stands between us and a user's module.
_CALLERS_OF_USERS_CODE = _LIBRARY, f"{_STANDARD_LIBRARY}importlib{os.sep}", "<frozen "


def traceback_text(error: BaseException) -> str:
    """Start at the user's own frame, so that the text is the same in any process."""
    tail = error.__traceback__
    while tail and tail.tb_frame.f_code.co_filename.startswith(_CALLERS_OF_USERS_CODE):
        tail = tail.tb_next
    return "".join(traceback.format_exception(type(error), error, tail))


def summary(error: str) -> str:
    """Cut a traceback down to its error, and the line of the user's that raised it."""
    frames = list(_FRAME.finditer(error))
    if not frames:
        return " ".join(error.split())
    cause = error[frames[-1].end() :].partition("\n")[0]
    for frame in reversed(frames):
        if not frame[1].startswith((_LIBRARY, _STANDARD_LIBRARY, "<")):
            return f"{cause} ({os.path.basename(frame[1])}, line {frame[2]})"
    return cause
