"""Serve a bot over the Universal Game Interface (UGI)."""

import contextlib
import io
import itertools
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

import attrs

from pencilgames._core.decoding import BOM
from pencilgames._core.errors import IllegalMoveError, PencilGamesError
from pencilgames._core.protocol import Bot, Player, X
from pencilgames._core.search import WIN
from pencilgames._core.text import printable
from pencilgames._core.tracebacks import summary
from pencilgames.arena._inner import lenient_seat, new_seed, play_turn, seat_rng
from pencilgames.bots._base import BuiltInBot, SearchBot, SearchResult, prepare
from pencilgames.bots._loading import BotFactory
from pencilgames.bots._opponents import HebeFilter
from pencilgames.bots._vocabulary import limit_first_move
from pencilgames.cli import _bots, _games
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.records import Record

EPILOG = f"""\
{_bots.HELP}

example:
  pencilgames engine pigpen alphabeta:seconds=1"""

# What UCI engines answer when they have no move to give.
_NO_MOVE = "0000"
_RESULTS = {X: "p1win", Player.O: "p2win", None: "draw"}
# The built-in bots' arguments that each word of `go` stands for.
_BUDGETS = {"depth": "depth", "nodes": "simulations"}
_NUMBERS = ("movetime", "p1time", "p2time", "p1inc", "p2inc", *_BUDGETS)
_MOVES_TO_PLAN_FOR = 10
# No line can give this command, since it has a space in it.
_END_OF_INPUT = "end of input"
_LEAST_SECONDS_TO_THINK = 0.1
_PROVED = 1_000_000


def add_arguments(parser: Parser) -> None:
    _games.add_game(parser)
    parser.add_argument("bot", metavar="BOT")
    parser.add_argument("--seed", type=int, metavar="N", help="make the bot repeatable")
    _games.add_game_options(parser)


def run(args: Arguments) -> None:
    game = _games.read_game(args.game, args)
    setup = _games.read_setup(args, game)
    name, _ = _bots.split_name(args.bot)
    with _private_streams() as streams:
        channel = _Channel(*streams)
        server = _Server(
            setup, name, _bots.load_one(args.bot, game), args.seed, channel
        )
        for command, words in channel.commands():
            for reply in server.answer(command, words):
                channel.say(reply)


@contextlib.contextmanager
def _private_streams() -> Iterator[tuple[TextIO, TextIO]]:
    """Keep stdin and stdout for the protocol. What a bot prints goes to stderr."""
    with contextlib.ExitStack() as stack:
        commands, replies = sys.stdin, sys.stdout
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        stack.callback(setattr, sys, "stdin", commands)
        sys.stdin = io.StringIO()
        if commands is sys.__stdin__:
            # Python can't shut down while a thread is waiting on its own sys.stdin.
            commands = open(os.dup(0), encoding="utf-8", errors="replace")  # noqa: SIM115
        if replies is sys.__stdout__:
            # C code and child processes write to the descriptor, not to sys.stdout.
            replies = stack.enter_context(open(os.dup(1), "w", encoding="utf-8"))
            stack.callback(os.dup2, replies.fileno(), 1)
            os.dup2(2, 1)
        yield commands, replies


class _Stop(threading.Event):
    """Lets a search begin, or a `stop` that comes with its `go` would get any move."""

    def __init__(self) -> None:
        super().__init__()
        self._earliest = time.monotonic() + _LEAST_SECONDS_TO_THINK

    def is_set(self) -> bool:
        return super().is_set() and time.monotonic() > self._earliest


class _Channel:
    """The lines to and from the other program, which are read during a search too."""

    def __init__(self, commands: TextIO, replies: TextIO) -> None:
        self._replies = replies
        # The commands that wait their turn, each with its words.
        self._waiting: deque[tuple[str, list[str]]] = deque()
        self._changed = threading.Condition()
        # While a search runs, this is what stops it.
        self._stop: threading.Event | None = None
        threading.Thread(target=self._read, args=[commands], daemon=True).start()

    def say(self, line: str) -> None:
        with self._changed:
            print(printable(line), file=self._replies, flush=True)

    def commands(self) -> Iterator[tuple[str, list[str]]]:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                command, words = self._waiting.popleft()
            if command in ("quit", _END_OF_INPUT):
                return
            yield command, words

    @contextlib.contextmanager
    def searching(self) -> Iterator[threading.Event]:
        """Give the event that `stop` and `quit` set while the block runs."""
        stop = _Stop()
        with self._changed:
            self._stop, sent_ahead, self._waiting = stop, self._waiting, deque()
            for command, words in sent_ahead:
                self._receive(command, words)
        try:
            yield stop
        finally:
            with self._changed:
                self._stop = None

    def _read(self, lines: TextIO) -> None:
        try:
            with contextlib.suppress(OSError, ValueError):
                for line in lines:
                    command, *words = line.lstrip(BOM).split() or [""]
                    self._receive(command, words)
                    if command == "quit":
                        break
        finally:
            self._receive(_END_OF_INPUT, [])

    def _receive(self, command: str, words: list[str]) -> None:
        with self._changed:
            if self._stop and command == "isready":
                self.say("readyok")
                return
            if self._stop and command in ("stop", "quit"):
                self._stop.set()
            # A `stop` waits too, since it may be meant for a `go` that is waiting.
            self._waiting.append((command, words))
            self._changed.notify()


class _Server:
    """One bot, and the position that it was last given."""

    def __init__(
        self,
        setup: Record[Any],
        name: str,
        make: BotFactory,
        seed: int | None,
        channel: _Channel,
    ) -> None:
        self._setup, self._name, self._make, self._seed = setup, name, make, seed
        self._game, self._channel = setup.game, channel
        self._start_game()

    def _start_game(self) -> None:
        seed = new_seed() if self._seed is None else self._seed
        self._rngs = {player: seat_rng(seed, player) for player in Player}
        # It is `None` after a position that could not be read.
        self._record: Record[Any] | None = self._setup
        self._bot = self._make()
        prepare(self._bot, self._game)

    def answer(self, command: str, words: list[str]) -> Iterable[str]:
        try:
            match command:
                case "ugi":
                    return [f"id name {self._name}", "id author pencilgames", "ugiok"]
                case "isready":
                    return ["readyok"]
                case "uginewgame":
                    self._start_game()
                case "position":
                    self._set_position(words)
                case "query":
                    return self._query(words[0] if words else "")
                case "go":
                    return self._go(words)
        except PencilGamesError as error:
            no_move = [f"bestmove {_NO_MOVE}"] if command == "go" else []
            return [f"info string {error}", *no_move]
        return []

    def _set_position(self, words: list[str]) -> None:
        self._record = None
        at = words.index("moves") if "moves" in words else len(words)
        match words[:at]:
            case ["startpos"]:
                start = self._setup.start
            case ["fen", *fields]:
                start = _games.read_position(self._game, " ".join(fields))
            case _:
                raise PencilGamesError("a position is startpos, or fen and its fields")
        self._record = record = Record(self._game, start=start)
        for number, move in enumerate(words[at + 1 :], 1):
            try:
                self._record = record = record.apply_move(move)
            except IllegalMoveError as error:
                # A match runner asks us how the game stands, and needs it to end.
                if not record.outcome:
                    mover = self._game.current_player(record.state)
                    self._record = record.forfeit(mover, reason="illegal-move")
                raise PencilGamesError(f"move {number}: {error}") from None

    def _query(self, question: str) -> list[str]:
        if self._record is None:
            raise PencilGamesError(
                "there is no position, as the last could not be read"
            )
        state, outcome = self._record.state, self._record.outcome
        answers = {
            "gameover": str(outcome is not None).lower(),
            "p1turn": str(self._game.current_player(state) is X).lower(),
            "result": _RESULTS[outcome.winner] if outcome else "none",
        }
        return [f"response {answers[question]}"] if question in answers else []

    def _go(self, words: list[str]) -> list[str]:
        record = self._record
        if record is None or record.outcome:
            raise PencilGamesError("there is no position with a move to play")
        player = self._game.current_player(record.state)
        at = words.index("searchmoves") if "searchmoves" in words else len(words)
        numbers = {
            word: max(1, int(value[:12]))
            for word, value in itertools.pairwise(words)
            if word in _NUMBERS and value.removeprefix("-").isdecimal()
        }
        legal = self._game.legal_moves(record.state)
        allowed = [move for move in words[at + 1 :] if move in legal] or legal
        info: list[str] = []
        bot = _with_limits(self._bot, numbers, allowed, info)
        seconds = _seconds_to_think(numbers, player)
        may_stop = "infinite" in words[:at] or seconds or _is_timed(self._bot, numbers)

        with self._channel.searching() as stop:
            seat = lenient_seat(
                bot, self._rngs[player], seconds, stop if may_stop else None
            )
            after = play_turn(record, seat)
        if after.forfeited:
            print(after.forfeited.error, file=sys.stderr)
            raise PencilGamesError(summary(after.forfeited.error))
        move = after.moves[-1]
        return [*info, f"bestmove {move if move in allowed else allowed[0]}"]


def _is_timed(bot: object, numbers: dict[str, int]) -> bool:
    """Whether a built-in bot's own time ends its search, and no depth or nodes do."""
    bot = bot.bot if isinstance(bot, HebeFilter) else bot
    is_counted = any(
        word in numbers and hasattr(bot, _BUDGETS[word]) for word in _BUDGETS
    )
    return (
        isinstance(bot, BuiltInBot)
        and bool(getattr(bot, "seconds", 0))
        and not is_counted
    )


def _seconds_to_think(numbers: dict[str, int], player: Player) -> float | None:
    side = "p1" if player is X else "p2"
    if "movetime" in numbers:
        return numbers["movetime"] / 1000
    if left := numbers.get(f"{side}time"):
        share = left / _MOVES_TO_PLAN_FOR + numbers.get(f"{side}inc", 0)
        return min(share, left / 2) / 1000
    return None


def _with_limits(
    bot: Any, numbers: dict[str, int], allowed: Sequence[str], info: list[str]
) -> Bot[Any]:
    """Hold a built-in bot to what `go` asks, and have it add to `info`."""
    if not isinstance(bot, BuiltInBot):
        return bot  # type: ignore[no-any-return]
    fields = attrs.fields_dict(type(bot))  # type: ignore[arg-type]
    budgets = {
        name: numbers[word]
        for word, name in _BUDGETS.items()
        if word in numbers and name in fields
    }
    limited = attrs.evolve(bot, **budgets) if budgets else bot  # type: ignore[misc]

    def choose(game: Any, state: Any, rng: Any) -> str:
        game = limit_first_move(game, state, allowed)
        if not isinstance(limited, SearchBot):
            return limited(game, state, rng)
        found = limited.search(game, state, rng)
        info.append(_info(found))
        return found.move

    return choose


def _info(found: SearchResult) -> str:
    # UCI gives a score in hundredths, and keeps its very largest for a proved result.
    score = max(-_PROVED + 1, min(_PROVED - 1, round(100 * found.score)))
    if abs(found.score) >= WIN:
        score = _PROVED if found.score > 0 else -_PROVED
    line = " ".join(found.line)
    return f"info depth {found.depth} score cp {score} nodes {found.nodes} pv {line}"
