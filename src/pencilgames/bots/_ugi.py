"""A bot in another language, reached through the Universal Game Interface."""

import contextlib
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from time import perf_counter
from typing import Any

import attrs

from pencilgames._core.checks import check_that, check_type
from pencilgames._core.clock import (
    Budget,
    OutOfTimeError,
    game_in_progress,
    move_budget,
    users_budget,
)
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, S
from pencilgames._system.shared_by_copies import SharedByCopies
from pencilgames._text.display import printable
from pencilgames.bots._base import BuiltInBot, check_unfinished
from pencilgames.bots._clock import thinking_budget, time_left
from pencilgames.bots._ugi_process import Engine

_DEFAULT_SECONDS = 1.0
# With no clock to go by, an engine counts as silent when it is this many seconds late.
_PATIENCE = 5.0


class _IdleEngines(SharedByCopies, list[Engine]):
    """Engines that are running but not in use. They end when the list is dropped."""


def _as_command(command: Sequence[str | os.PathLike[str]]) -> tuple[str, ...]:
    """Check the `command` argument, and convert it to a tuple of strings."""
    is_list = isinstance(command, Sequence) and not isinstance(command, str | bytes)
    check_that("command", command, is_list, "a list, such as ['./engine']")
    if not command or not all(isinstance(each, str | os.PathLike) for each in command):
        raise ArgumentError("command must be a program and its arguments, as strings")
    return tuple(os.fspath(each) for each in command)


def _as_options(options: Mapping[str, object] | None) -> dict[str, str]:
    """Check the `options` argument, and convert its values to the protocol's text."""
    check_type("options", options, Mapping | None, "a dict")
    texts = {}
    for name, value in (options or {}).items():
        texts[name] = str(value).lower() if isinstance(value, bool) else str(value)
    joined = "".join(f"{name}{text}" for name, text in texts.items())
    if printable(joined) != joined:
        raise ArgumentError("an option's name and value must each fit on one line")
    return texts


@attrs.frozen(repr=False)
class UGIBot(BuiltInBot):
    """A program in any language that speaks the Universal Game Interface.

    The program is started when it is first needed, which is not charged to a clock.
    When the bot is no longer in use, the program and its child processes are ended.
    A wrong move, silence and an exit forfeit a game as `illegal-move`,
    `timeout` and `crash`.

    Args:
        command: The program and its arguments. No shell is involved.
        seconds: The thinking time to offer for each move. The default is what the
            arena's clock allows, or one second if there is no clock.
        options: Names and values to send with `setoption`.
        start_seconds: How long the program may take to say that it is ready.

    Raises:
        ArgumentError: The command is not a list of strings, or a time is not a number
            above zero.

    Examples:
        >>> import sys
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.arena import play
        >>> from pencilgames.bots import UGIBot
        >>> program = [sys.executable, "-m", "pencilgames"]
        >>> bot = UGIBot([*program, "engine", "tictactoe", "perfect"])
        >>> print(play(TicTacToe(), bot, bot).outcome)
        Draw
    """

    command: tuple[str, ...] = attrs.field(converter=_as_command)
    seconds: float | None = attrs.field(default=None, kw_only=True)
    options: dict[str, str] = attrs.field(
        default=None, kw_only=True, converter=_as_options, hash=False
    )
    start_seconds: float = attrs.field(default=10.0, kw_only=True)
    # A tournament's copies share one engine, which ends with the tournament.
    _idle: _IdleEngines = attrs.field(
        init=False, eq=False, factory=lambda: _IdleEngines(only_copies=True)
    )

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Ask the program for a move.

        Args:
            game: The rules.
            state: The position.
            rng: Not used, because the protocol has no way to pass a seed.

        Returns:
            The word after `bestmove`, which the referee goes on to check. If a `clock`
                ends and the program doesn't answer `stop`, it is the first legal move.

        Raises:
            PencilGamesError: The program could not be run, ended, or stayed silent.
            ArgumentError: The game is over, or its position or moves can't be sent.
        """
        check_unfinished(game, state)
        position = _position_command(game, state)
        legal = _joined(game.legal_moves(state))
        offered = min(self.seconds or math.inf, thinking_budget(None).seconds_left())
        if not math.isfinite(offered):
            offered = _DEFAULT_SECONDS
        milliseconds = max(1, int(offered * 1000))
        go = f"go movetime {milliseconds} searchmoves {legal}"
        left = time_left()
        asked = perf_counter()
        patience = offered + _PATIENCE if left is None else left
        try:
            with self._engine() as engine:
                # If starting were charged to the move, a slow starter couldn't play.
                seconds_to_start = perf_counter() - asked
                deadline = users_budget().deadline + seconds_to_start
                budget = move_budget().with_deadline(deadline)
                words = engine.exchange([position, go], "bestmove", patience, budget)
        except OutOfTimeError:
            return game.legal_moves(state)[0]
        return words[0] if words else ""

    @contextlib.contextmanager
    def _engine(self) -> Iterator[Engine]:
        """Lend a ready engine to a `with` block, starting one if none is idle.

        The engine is kept for reuse, unless the block raises an error.
        """
        # Another thread may empty the list, so it can't be tested before the `pop`.
        try:
            engine = self._idle.pop()
            while not engine.is_usable():
                engine = self._idle.pop()
        except IndexError:
            engine = Engine(self.command)
            self._get_ready(engine, ["ugi"], "ugiok")
            lines = [
                f"setoption name {name} value {value}"
                for name, value in self.options.items()
            ]
            self._get_ready(engine, [*lines, "isready"], "readyok")
        yield engine
        self._idle.append(engine)

    def _prepare(self, game: Any) -> None:
        with contextlib.suppress(OutOfTimeError), self._engine() as engine:
            self._get_ready(engine, ["uginewgame", "isready"], "readyok")

    def _get_ready(self, engine: Engine, lines: list[str], answer: str) -> None:
        """Send set-up commands, and wait up to `start_seconds` for this answer."""
        until_stopped = Budget(stops=move_budget().stops)
        engine.exchange(lines, answer, self.start_seconds, until_stopped)

    def __repr__(self) -> str:
        seconds = "" if self.seconds is None else f", seconds={self.seconds!r}"
        options = f", options={self.options!r}" if self.options else ""
        return f"UGIBot({list(self.command)!r}{seconds}{options})"


def _position_command(game: Game[S], state: S) -> str:
    """Return UGI's `position` command, with the moves so far if a referee has them."""
    start: S = state
    moves: Sequence[str] = ()
    refereed = game_in_progress()
    if refereed and refereed.state is state:
        start = refereed.start
        moves = refereed.moves
    if start == game.initial_state():
        line = "position startpos"
    elif format_state := getattr(game, "format_state", None):
        line = f"position fen {format_state(start)}"
    else:
        raise ArgumentError("to send this position, the game needs format_state")
    return f"{line} moves {_joined(moves)}" if moves else line


def _joined(moves: Sequence[str]) -> str:
    """Join moves with spaces, and refuse any that an engine could not split again."""
    line = " ".join(moves)
    if line.split() != list(moves):
        raise ArgumentError("UGI can't carry a move that is empty or has a space in it")
    return line
