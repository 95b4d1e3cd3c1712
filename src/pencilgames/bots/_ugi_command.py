"""Finding the files that the command of a UGI engine names."""

import os
import shutil
from collections.abc import Sequence


def path_of_word(word: str, is_program: bool) -> tuple[str, str]:
    """Split a word of a command into any `--option=`, and what may be a file's path.

    The word that names the program is looked up on the `PATH`.
    """
    if is_program:
        return "", shutil.which(word) or word
    option, equals, value = word.partition("=")
    if equals and not os.path.isfile(word):
        return option + equals, value
    return "", word


def files_of(command: Sequence[str]) -> list[str]:
    """List the existing files that a command names.

    The program comes first, then the plain arguments, then each `--option=FILE`.
    """
    plain_paths = []
    option_paths = []
    for place, word in enumerate(command):
        option, path = path_of_word(word, is_program=place == 0)
        if option:
            option_paths.append(path)
        else:
            plain_paths.append(path)
    return [path for path in plain_paths + option_paths if os.path.isfile(path)]


def code_files_of(command: Sequence[str]) -> list[str]:
    """List the files that hold an engine's code: its program and any script.

    These are the first two files of the command. A later one may be the engine's log.
    """
    return files_of(command)[:2]
