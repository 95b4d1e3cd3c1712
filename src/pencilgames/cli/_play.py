"""Play a game: against a bot, against a friend, or watch two bots."""

import argparse
import contextlib
import textwrap
from random import Random
from typing import Any

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import IllegalMoveError, PencilGamesError
from pencilgames._core.protocol import O, Player, X
from pencilgames.arena._match import Match, Seat, new_seed, seat_generator
from pencilgames.arena._seats import local_seat
from pencilgames.bots import AlphaBetaBot
from pencilgames.cli import _arguments, _bots
from pencilgames.cli._report import report
from pencilgames.pigpen import PASS
from pencilgames.records import Forfeit, Record, write_records

# Every command contains a letter after I, so it can't be mistaken for a Pigpen word.
_COMMANDS = "moves, hint, undo, resign, quit, help"
_EXAMPLES = {
    "pigpen": f"a word of the letters A-I, such as BAD ({PASS} passes)",
    "ox-layers": "a layer and a cell, such as T5",
    "tictactoe": "a cell, 1 to 9",
}
EPILOG = f"{_bots.HELP}\n\nAt the prompt, type a move or one of: {_COMMANDS}."


def add_arguments(parser: _arguments.Parser) -> None:
    _arguments.add_game(parser)
    add = parser.add_argument
    add("--x", metavar="PLAYER", default="human", help="human (default) or a bot")
    add("--o", metavar="PLAYER", help="human or a bot (default: a light mcts)")
    add("--seed", type=int, metavar="N", help="make the bots repeatable")
    _arguments.add_output(parser, "--save", "save the game, finished or not")
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    game = _arguments.read_game(args)
    # Few simulations make it beatable and repeatable. The time only caps the wait.
    opponent = "mcts:simulations=400,seconds=1"
    if Abilities(game).known_moves:
        opponent += ",vocabulary=common"
    names = {X: args.x, O: opponent if args.o is None else args.o}
    bots = {
        seat: _bots.read_bot(name, game)
        for seat, name in names.items()
        if name != "human"
    }
    setup = Record(game, start=_arguments.read_start(args, game))
    seed = new_seed() if args.seed is None else args.seed
    match = Match(setup, (), (names[X], names[O]), seed)
    _arguments.check_output(args, args.save)
    help = f"Type {_EXAMPLES[game.name]},\nor one of: {_COMMANDS}."
    seats: dict[Player, Seat] = dict.fromkeys(Player, _Person(help, {X, O} - set(bots)))
    for player, bot in bots.items():
        seats[player] = _announced(
            local_seat(bot, seat_generator(seed, player), "raise")
        )
    try:
        if len(bots) < 2:
            print(help)
        with contextlib.suppress(EOFError):
            match.run(seats)
        print(f"\n{report(match.record())}")
    finally:
        if args.save is not None:
            write_records(args.save, [match.record()], append=args.append)


def _announced(seat: Seat) -> Seat:
    """Wrap a bot's seat, so that it prints its move or explains its failure."""

    def take_turn(match: Match[Any], player: Player) -> None:
        try:
            seat(match, player)
        except (Exception, SystemExit) as error:
            number = len(match.moves) + 1
            message = f"move {number}: {player}'s bot failed: {_bots.describe(error)}"
            raise PencilGamesError(message) from error
        print(f"{player} plays {match.moves[-1]}", flush=True)

    return take_turn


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
        match text.lower():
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
            case word:
                try:
                    is_pass = word == "pass" and Abilities(game).known_moves
                    match.play(PASS if is_pass else text)
                except IllegalMoveError as error:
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
