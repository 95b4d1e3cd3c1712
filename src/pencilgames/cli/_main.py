"""Choosing a command, and turning whatever stops it into an exit code."""

import contextlib
import io
import os
import sys
import warnings
from collections.abc import Sequence

from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._core.user_input import did_you_mean
from pencilgames._registry import built_in_name
from pencilgames.cli import (
    _analyze,
    _compare,
    _engine,
    _exam,
    _play,
    _puzzle,
    _reconstruct,
    _replay,
    _review,
    _standings,
    _tournament,
)
from pencilgames.cli._arguments import Parser, as_typed, is_closed_pipe, warn
from pencilgames.cli._moves import with_cure

COMMANDS = {
    "play": _play,
    "replay": _replay,
    "analyze": _analyze,
    "review": _review,
    "exam": _exam,
    "tournament": _tournament,
    "compare": _compare,
    "standings": _standings,
    "engine": _engine,
    "puzzle": _puzzle,
    "reconstruct": _reconstruct,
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
        with contextlib.suppress(OSError):
            print(file=sys.stderr)
        return 130
    except OSError as error:
        if is_closed_pipe(error):
            # Python flushes once more as it exits, which must not fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except PencilGamesError as error:
        warn(with_cure(error))
        return 2 if isinstance(error, ArgumentError) else 1


def _run(argv: list[str]) -> int:
    # Subparsers can't mix flags with moves, so each command has a parser of its own.
    listing = "\n".join(f"  {name:13}{each.__doc__}" for name, each in COMMANDS.items())
    top = Parser(
        "pencilgames",
        "Pigpen tic-tac-toe, O-X Layers and classic tic-tac-toe.",
        f"commands:\n{listing}\n\nEach command has its own --help.",
    )
    top.add_argument("command", metavar="COMMAND", nargs="?")
    top.add_argument("--version", action="store_true", help="show the version")
    chosen = top.parse_args(as_typed(argv[:1]))
    if chosen.version:
        from importlib.metadata import version  # Slow to import.

        print(version("pencilgames"))
        return 0
    if chosen.command is None:
        raise ArgumentError(f"give a command: {', '.join(COMMANDS)}")
    command = COMMANDS.get(chosen.command.lower())
    if command is None:
        nearest = did_you_mean(chosen.command, COMMANDS)
        if game := built_in_name(chosen.command):
            nearest = f" (did you mean play {game}?)"
        known = ", ".join(COMMANDS)
        raise ArgumentError(
            f"unknown command {quote(chosen.command)}{nearest}: use {known}"
        )
    parser = parser_of(chosen.command.lower())
    return command.run(parser.parse_with_passes(argv[1:])) or 0


def parser_of(name: str) -> Parser:
    command = COMMANDS[name]
    parser = Parser(f"pencilgames {name}", command.__doc__, command.EPILOG)
    command.add_arguments(parser)
    return parser
