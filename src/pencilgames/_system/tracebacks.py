"""The errors of other people's code, as text that a record or a message can hold."""

import os
import re
import traceback

# One frame of a printed traceback, with the indented source lines under it.
_FRAME = re.compile(r'(?m)^  File "(?P<file>.*)", line (?P<line>\d+).*\n(?:  .*\n)*')
_LIBRARY = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
# Python's import machinery stands between us and a user's module.
_CALLERS_OF_USERS_CODE = _LIBRARY, f"{_STANDARD_LIBRARY}importlib{os.sep}", "<frozen "


def traceback_text(error: BaseException) -> str:
    """Format an error's traceback, starting at the first frame of the user's code.

    Our own frames before it are left out, so the text is the same in any process.
    """
    tail = error.__traceback__
    while tail and tail.tb_frame.f_code.co_filename.startswith(_CALLERS_OF_USERS_CODE):
        tail = tail.tb_next
    return "".join(traceback.format_exception(type(error), error, tail))


def summary(error: str) -> str:
    """Shorten a traceback to one line: the error, and where in the user's code it was.

    Text that is not a traceback is just joined into one line.
    """
    frames = list(_FRAME.finditer(error))
    if not frames:
        return " ".join(error.split())
    after_the_frames = error[frames[-1].end() :]
    cause, _, _ = after_the_frames.partition("\n")
    for frame in reversed(frames):
        if not frame["file"].startswith((_LIBRARY, _STANDARD_LIBRARY, "<")):
            return f"{cause} ({os.path.basename(frame['file'])}, line {frame['line']})"
    return cause
