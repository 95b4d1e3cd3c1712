"""Choosing a command, and turning whatever stops it into an exit code."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._registry import built_in_name
from pencilgames._text.typed import did_you_mean
from pencilgames.cli._arguments import Parser, as_typed
from pencilgames.cli._commands import (
    analyze,
    compare,
    engine,
    exam,
    play,
    puzzle,
    reconstruct,
    replay,
    review,
    standings,
    tournament,
)
from pencilgames.cli._terminal import is_closed_pipe, print_to_stderr, warn

COMMANDS = {
    "play": play,
    "replay": replay,
    "analyze": analyze,
    "review": review,
    "exam": exam,
    "tournament": tournament,
    "compare": compare,
    "standings": standings,
    "engine": engine,
    "puzzle": puzzle,
    "reconstruct": reconstruct,
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `pencilgames` command.

    Args:
        argv: The arguments after the program's name. The default is `sys.argv[1:]`.

    Returns:
        The exit code. An error is printed on stderr, and is not raised.

    Examples:
        >>> from pencilgames.cli import main
        >>> main(["reconstruct", "BEIGE", "BI?"])
        BEIGE BIB
        BEIGE BID
        BEIGE BIG
        0
    """
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("always", UserWarning)
                warnings.showwarning = lambda message, *_, **__: warn(str(message))
                return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print_to_stderr("\n")
        return 130
    except OSError as error:
        if is_closed_pipe(error):
            # Python flushes once more as it exits, which must not fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except PencilGamesError as error:
        warn(str(error))
        return 2 if isinstance(error, ArgumentError) else 1


def _run(argv: list[str]) -> int:
    # Subparsers can't mix flags with moves, so each command has a parser of its own.
    listing = "\n".join(f"  {name:13}{each.__doc__}" for name, each in COMMANDS.items())
    top = Parser(
        "pencilgames",
        "Pigpen tic-tac-toe, O-X Layers and classic tic-tac-toe.",
        f"commands:\n{listing}\n\nEach command has its own --help.",
    )
    top.add("command COMMAND", nargs="?")
    top.add("--version", "show the version")
    chosen = top.parse_args(as_typed(argv[:1]))
    if chosen.version:
        from importlib.metadata import version  # Slow to import.

        print(version("pencilgames"))
        return 0
    typed, known = chosen.command, ", ".join(COMMANDS)
    if typed is None:
        raise ArgumentError(f"give a command: {known}")
    if (name := typed.lower()) not in COMMANDS:
        nearest = did_you_mean(typed, COMMANDS)
        if game := built_in_name(typed):
            nearest = f" (did you mean play {game}?)"
        raise ArgumentError(f"unknown command {quote(typed)}{nearest}: use {known}")
    return COMMANDS[name].run(parser_of(name).parse_with_passes(argv[1:])) or 0


def parser_of(name: str) -> Parser:
    command = COMMANDS[name]
    parser = Parser(f"pencilgames {name}", command.__doc__, command.EPILOG)
    command.add_arguments(parser)
    return parser
