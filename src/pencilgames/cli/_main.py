"""Choosing a command, and turning whatever stops it into an exit code."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._registry import built_in_name
from pencilgames._text.typed import did_you_mean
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
from pencilgames.cli._parser import Parser, undo_smart_punctuation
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

_EXIT_FAILURE = 1
_EXIT_BAD_ARGUMENTS = 2
# A shell reports death by a signal as 128 plus its number: SIGINT is 2, SIGPIPE 13.
_EXIT_INTERRUPTED = 130
_EXIT_CLOSED_PIPE = 141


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
    _escape_bad_characters()
    try:
        return _run_and_flush(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print_to_stderr("\n")
        return _EXIT_INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):
            # Python flushes once more as it exits, which must not fail again.
            devnull = os.open(os.devnull, os.O_WRONLY)
            os.dup2(devnull, sys.stdout.fileno())
            return _EXIT_CLOSED_PIPE
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return _EXIT_FAILURE
    except ArgumentError as error:
        warn(str(error))
        return _EXIT_BAD_ARGUMENTS
    except PencilGamesError as error:
        warn(str(error))
        return _EXIT_FAILURE


def _escape_bad_characters() -> None:
    """Make stdin and stdout escape what their encodings can't handle, and not fail."""
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _run_and_flush(argv: Sequence[str]) -> int:
    """Run a command line, showing each warning as one line, and then flush stdout."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            return _run(list(argv))
    finally:
        # A closed pipe must show itself now, while `main` can still catch the error.
        sys.stdout.flush()


def _run(argv: list[str]) -> int:
    """Run the command that the first argument names, and return its exit code."""
    # argparse's subparsers can't mix flags with moves, so the parsing has two steps.
    # The top parser sees only the first argument, which is never a move. The rest go
    # to the command's own parser, which keeps a "--" among them as Pigpen's pass.
    first = _top_parser().parse_args(undo_smart_punctuation(argv[:1]))
    if first.version:
        from importlib.metadata import version  # Slow to import.

        print(version("pencilgames"))
        return 0
    name = _command_name(first.command)
    args = parser_of(name).parse_with_passes(argv[1:])
    exit_code: int | None = COMMANDS[name].run(args)
    return 0 if exit_code is None else exit_code


def _top_parser() -> Parser:
    """Return the parser of the first argument: a command, `--help` or `--version`."""
    lines = [f"  {name:13}{command.__doc__}" for name, command in COMMANDS.items()]
    listing = "\n".join(lines)
    parser = Parser(
        "pencilgames",
        "Pigpen tic-tac-toe, O-X Layers and classic tic-tac-toe.",
        f"commands:\n{listing}\n\nEach command has its own --help.",
    )
    parser.add("command COMMAND", nargs="?")
    parser.add("--version", "show the version")
    return parser


def _command_name(typed: str | None) -> str:
    """Return the name of the command that was typed, or raise `ArgumentError`."""
    known = ", ".join(COMMANDS)
    if typed is None:
        raise ArgumentError(f"give a command: {known}")
    if typed.lower() in COMMANDS:
        return typed.lower()
    if game := built_in_name(typed):
        suggestion = f" (did you mean play {game}?)"
    else:
        suggestion = did_you_mean(typed, COMMANDS)
    raise ArgumentError(f"unknown command {quote(typed)}{suggestion}: use {known}")


def parser_of(name: str) -> Parser:
    """Return the parser of one command's arguments."""
    command = COMMANDS[name]
    parser = Parser(f"pencilgames {name}", command.__doc__, command.EPILOG)
    command.add_arguments(parser)
    return parser
