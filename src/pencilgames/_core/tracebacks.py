"""The errors of other people's code, as text that a record or a message can hold."""

import os
import re
import traceback

_FRAME = re.compile(r'(?m)^  File "(.*)", line (\d+).*\n(?:  .*\n)*')
_FOLDERS_THAT_ARE_NOT_THE_USERS = (
    os.path.dirname(os.path.dirname(__file__)),
    os.path.dirname(os.__file__),
    "<",
)
_MODULES_THAT_CALL_THE_USERS_CODE = (
    "pencilgames.arena.",
    "pencilgames.cli.",
    "pencilgames.bots._loading",
    "pencilgames._core.user_code",
    "pencilgames._registry",
    "importlib",
)


def traceback_text(error: BaseException) -> str:
    """Start at the user's own frame, so that the text is the same in any process."""
    tail = error.__traceback__
    while tail and tail.tb_frame.f_globals.get("__name__", "").startswith(
        _MODULES_THAT_CALL_THE_USERS_CODE
    ):
        tail = tail.tb_next
    return "".join(traceback.format_exception(type(error), error, tail))


def summary(error: str) -> str:
    """Cut a traceback down to its error, and the line of the user's that raised it."""
    frames = list(_FRAME.finditer(error))
    if not frames:
        return " ".join(error.split())
    cause = error[frames[-1].end() :].partition("\n")[0]
    for frame in reversed(frames):
        if not frame[1].startswith(_FOLDERS_THAT_ARE_NOT_THE_USERS):
            return f"{cause} ({os.path.basename(frame[1])}, line {frame[2]})"
    return cause
