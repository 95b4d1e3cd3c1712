"""Play a game: against a bot, against a friend, or watch two bots."""

import argparse
import contextlib
import sys
import textwrap
from collections.abc import Iterator
from random import Random
from typing import Any, cast

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import IllegalMoveError, NotationError, PencilGamesError
from pencilgames._core.protocol import Bot, O, Player, X
from pencilgames._core.typed import bare_move
from pencilgames.arena._blame import summary
from pencilgames.arena._isolation.limits import Limits
from pencilgames.arena._isolation.pool import Pool, RemoteSeat
from pencilgames.arena._match import Match, Seat, new_seed
from pencilgames.arena._venue import LOAD_SECONDS
from pencilgames.bots import AlphaBetaBot
from pencilgames.cli import _arguments, _bot_specs, _saving
from pencilgames.cli._report import report
from pencilgames.cli._signals import StopSignals
from pencilgames.pigpen import PASS
from pencilgames.records import Forfeit, Record

# Every command contains a letter after I, so it can't be mistaken for a Pigpen word.
_COMMANDS = "moves, hint, undo, resign, quit, help"
_EXAMPLES = {
    "pigpen": f"a word of the letters A-I, such as BAD ({PASS} passes)",
    "ox-layers": "a layer and a cell, such as T5",
    "tictactoe": "a cell, 1 to 9",
}
EPILOG = f"{_bot_specs.HELP}\n\nAt the prompt, type a move or one of: {_COMMANDS}."


def add_arguments(parser: _arguments.Parser) -> None:
    _arguments.add_game(parser)
    add = parser.add_argument
    add("--x", metavar="PLAYER", default="human", help="human (default) or a bot")
    add("--o", metavar="PLAYER", help="human or a bot (default: a light mcts)")
    add("--seed", type=int, metavar="N", help="make the bots repeatable")
    _saving.add_arguments(parser, "--save", "save the game, finished or not")
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    game = _arguments.read_game(args)
    # Few simulations make it beatable and repeatable. The time only caps the wait.
    opponent = "mcts:simulations=400,seconds=1"
    if Abilities(game).known_moves:
        opponent += ",vocabulary=common"
    specs = {X: args.x, O: opponent if args.o is None else args.o}
    names, bots = {}, {}
    for player, text in specs.items():
        names[player], spec = _bot_specs.split_name(text)
        if spec.lower() != "human":
            bots[player] = _bot_specs.read_bot(spec, game)
    setup = Record(game, start=_arguments.read_start(args, game))
    seed = new_seed() if args.seed is None else args.seed
    match = Match(setup, (), (names[X], names[O]), seed)
    help = f"Type {_EXAMPLES[game.name]},\nor one of: {_COMMANDS}."
    with (
        StopSignals() as signals,
        contextlib.closing(_saving.Saver(args.save, args, signals)) as saver,
        _bot_seats(match, bots) as seats,
    ):
        people = {X, O} - set(seats)
        try:
            if people:
                print(help)
            with contextlib.suppress(EOFError):
                match.run(seats | dict.fromkeys(people, _Person(help, people)))
            print(f"\n{report(match.record())}")
        finally:
            saver.records.append(match.record())


@contextlib.contextmanager
def _bot_seats(
    match: Match[Any], bots: dict[Player, Bot[Any]]
) -> Iterator[dict[Player, Seat]]:
    """Seat each bot in a process of its own. A bot's failure stops the game."""
    labels = {player: f"{match.players[player is O]} ({player})" for player in bots}
    field = {labels[player]: bot for player, bot in bots.items()}
    with Pool(match.record(), field, Limits(None, LOAD_SECONDS, None)) as pool:
        pool.load_all()
        remote = {
            player: RemoteSeat(pool, match, player, labels[player]) for player in bots
        }

        def check_for_failure() -> None:
            if forfeit := match.forfeit:
                match.forfeit = None
                raise PencilGamesError(
                    f"move {len(match.moves) + 1}: {forfeit.player}'s bot failed: "
                    f"{summary(forfeit.error)}"
                )

        def take_turn(match: Match[Any], player: Player) -> None:
            sys.stdout.flush()
            match.accept(player, pool.finish(remote[player].answer()))
            check_for_failure()
            print(f"{player} plays {match.moves[-1]}", flush=True)

        for seat in remote.values():
            pool.finish(seat.begin())
            check_for_failure()
        yield dict.fromkeys(bots, take_turn)


class _Person:
    """The seat of a person at the prompt. It raises `EOFError` if they leave."""

    def __init__(self, help: str, people: set[Player]) -> None:
        self._help = help
        self._people = people

    def __call__(self, match: Match[Any], player: Player) -> None:
        before = match.record()
        print(f"\n{match.state}")
        while match.record() == before:
            self._obey(match, player, input(f"{player}> ").strip())

    def _obey(self, match: Match[Any], player: Player, text: str) -> None:
        game, state = match.game, match.state
        match bare_move(text).lower():
            case "quit" | "exit":
                raise EOFError
            case "" | "?" | "help":
                print(self._help)
            case "moves":
                print(textwrap.fill(" ".join(game.legal_moves(state)), 79))
            case "hint":
                print(f"Try {AlphaBetaBot(seconds=0.5)(game, state, Random(0))}.")
            case "undo":
                self._undo(match)
            case "resign":
                match.forfeit = Forfeit(player, "resignation")
            case _:
                try:
                    match.play(cast(Any, game).parse_move(text))
                except (IllegalMoveError, NotationError) as error:
                    print(f"{error}. Try again, or type help.")

    def _undo(self, match: Match[Any]) -> None:
        """Take back the last move that a person made, and any replies to it."""
        record = match.record()
        while record.moves:
            record = record.undo()
            if match.game.current_player(record.state) in self._people:
                match.go_back_to(record)
                return
        print("There is no move of yours to undo.")
