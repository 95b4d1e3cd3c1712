"""Serve a bot over the Universal Game Interface (UGI)."""

import itertools
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from pencilgames._core.errors import IllegalMoveError, PencilGamesError
from pencilgames._core.protocol import Bot, Player, X
from pencilgames._core.search import WIN
from pencilgames._system.tracebacks import summary
from pencilgames.arena._options import new_seed
from pencilgames.arena._referee import Seat, play_turn, seat_rng
from pencilgames.bots import AlphaBetaBot, MCTSBot
from pencilgames.bots._base import BuiltInBot, BuiltInSearchBot, SearchResult, prepare
from pencilgames.bots._copying import BotFactory
from pencilgames.bots._loading import load_here
from pencilgames.bots._names import parse_bot_name
from pencilgames.bots._vocabulary import limit_first_move
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._inputs import bot_names, game_options
from pencilgames.cli._ugi_channel import Channel, private_streams
from pencilgames.records import Record

EPILOG = f"""\
{bot_names.HELP}

example:
  pencilgames engine pigpen alphabeta:seconds=1"""

# What UCI engines answer when they have no move to give.
_NO_MOVE = "0000"
_RESULTS = {X: "p1win", Player.O: "p2win", None: "draw"}
# The built-in bots' arguments that each word of `go` stands for.
_BUDGETS: dict[str, dict[type, str]] = {
    "depth": {AlphaBetaBot: "depth"},
    "nodes": {AlphaBetaBot: "max_nodes", MCTSBot: "simulations"},
}
_NUMBERS = ("movetime", "p1time", "p2time", "p1inc", "p2inc", *_BUDGETS)
_MOVES_TO_PLAN_FOR = 10
# A search that is to go on until it is stopped gets this long.
_FOR_EVER = 1e9
_PROVED = 1_000_000


def add_arguments(parser: Parser) -> None:
    game_options.add_game(parser)
    parser.add("bot BOT")
    parser.add("--seed N", "make the bot repeatable", type=int)
    game_options.add_game_options(parser)


def run(args: Arguments) -> None:
    game = game_options.read_game(args.game, args)
    setup = game_options.read_setup(args, game)
    name, spec = bot_names.split_name(args.bot)
    make_bot, _, takes_any_time = parse_bot_name(spec)
    bot = make_bot(game)
    with private_streams() as streams:
        channel, server = Channel(*streams), None
        # The empty command at the end shows a bot that can't be loaded, in any case.
        for command, words in itertools.chain(channel.commands(), [("", [])]):
            if command == "ugi":  # This must be answered before any slow loading.
                channel.say(f"id name {name}", "id author pencilgames", "ugiok")
                continue
            if server is None:
                make = load_here(spec, bot, game)
                server = _Server(setup, make, takes_any_time, args.seed, channel)
            channel.say(*server.answer(command, words))


class _Server:
    """One bot, and the position that it was last given."""

    def __init__(
        self,
        setup: Record[Any],
        make: BotFactory,
        takes_any_time: bool,
        seed: int | None,
        channel: Channel,
    ) -> None:
        self._setup, self._make, self._seed = setup, make, seed
        self._takes_any_time = takes_any_time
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
                start = game_options.read_position(self._game, " ".join(fields))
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
        # A match runner waits for ever unless a game with no position is over.
        answers = {"gameover": "true", "p1turn": "false", "result": "none"}
        if record := self._record:
            if outcome := record.outcome:
                answers["result"] = _RESULTS[outcome.winner]
            else:
                answers["gameover"] = "false"
            if self._game.current_player(record.state) is X:
                answers["p1turn"] = "true"
        return [f"response {answers.get(question, 'unknown')}"]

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
        is_infinite = "infinite" in words[:at]
        seconds = _seconds_to_think(numbers, player)
        budgets = _budgets(self._bot, numbers, info)
        # The time in `go` replaces a built-in bot's usual budget, not one in its name.
        may_set_time = self._takes_any_time and hasattr(self._bot, "seconds")
        if may_set_time and (seconds or is_infinite):
            budgets["seconds"] = seconds or _FOR_EVER
        bot = _with_limits(self._bot, budgets, allowed, info)
        seat = Seat(bot, self._game, self._rngs[player])
        with self._channel.searching(is_infinite) as stop:
            began = time.monotonic()
            after = play_turn(record, seat, seconds, stop)
            if seconds and time.monotonic() - began > seconds:
                info.append(
                    f"info string the bot took longer than {1000 * seconds:.0f} ms"
                )
            if is_infinite:
                stop.wait()
        if after.forfeited:
            print(after.forfeited.error, file=sys.stderr)
            raise PencilGamesError(summary(after.forfeited.error))
        if (move := after.moves[-1]) not in allowed:
            info.append(
                f"info string the bot chose {move}, which searchmoves leaves out"
            )
            move = allowed[0]
        return [*info, f"bestmove {move}"]


def _budgets(bot: object, numbers: dict[str, int], info: list[str]) -> dict[str, float]:
    """The bot's arguments for the depth and nodes of `go`. Say which it can't keep."""
    budgets: dict[str, float] = {}
    for word in filter(numbers.__contains__, _BUDGETS):
        if argument := _BUDGETS[word].get(type(bot)):
            budgets[argument] = numbers[word]
        else:
            info.append(f"info string this bot can't keep to a limit on its {word}")
    return budgets


def _seconds_to_think(numbers: dict[str, int], player: Player) -> float | None:
    side = "p1" if player is X else "p2"
    if "movetime" in numbers:
        return numbers["movetime"] / 1000
    if left := numbers.get(f"{side}time"):
        share = left / _MOVES_TO_PLAN_FOR + numbers.get(f"{side}inc", 0)
        return min(share, left / 2) / 1000
    return None


def _with_limits(
    bot: Any, budgets: dict[str, float], allowed: Sequence[str], info: list[str]
) -> Bot[Any]:
    """Hold a built-in bot to what `go` asks, and have it add to `info`."""
    if not isinstance(bot, BuiltInBot):
        return bot  # type: ignore[no-any-return]
    limited = attrs.evolve(bot, **budgets) if budgets else bot  # type: ignore[misc]

    def choose(game: Any, state: Any, rng: Any) -> str:
        game = limit_first_move(game, state, allowed)
        if not isinstance(limited, BuiltInSearchBot):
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
