"""Play a game: against a bot, against a friend, or watch two bots."""

import argparse
import textwrap
from random import Random
from typing import Any

from pencilgames._base.errors import IllegalMoveError, PencilGamesError
from pencilgames._base.protocol import Bot, O, Player, X
from pencilgames.arena._play import new_seed
from pencilgames.arena._referee import seat_generators
from pencilgames.bots import AlphaBetaBot
from pencilgames.cli import _arguments, _bots
from pencilgames.cli._report import report
from pencilgames.pigpen import PASS
from pencilgames.records import Record, write_records

# Each has a letter beyond I, so none can be a Pigpen word.
_COMMANDS = "moves, hint, undo, resign, quit, help"
_EXAMPLES = {
    "pigpen": f"a word of the letters A-I, such as BAD ({PASS} passes)",
    "ox-layers": "a layer and a cell, such as T5",
    "tictactoe": "a cell, 1 to 9",
}
EPILOG = f"{_bots.HELP}\n\nAt the prompt, type a move or one of: {_COMMANDS}."


def add_arguments(parser: _arguments.Parser) -> None:
    _arguments.add_game(parser)
    parser.add_argument(
        "--x", metavar="PLAYER", default="human", help="human (default) or a bot"
    )
    parser.add_argument(
        "--o", metavar="PLAYER", help="human or a bot (default: a light mcts)"
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="make the bots repeatable"
    )
    _arguments.add_output(parser, "--save", "save the game, finished or not")
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    game = _arguments.read_game(args)
    # The simulations make it beatable and repeatable; the second only bounds the wait.
    opponent = "mcts:simulations=400,seconds=1"
    if hasattr(game, "known_moves"):
        opponent += ",vocabulary=common"
    names = {X: args.x, O: opponent if args.o is None else args.o}
    bots = {
        seat: _bots.read_bot(name, game)
        for seat, name in names.items()
        if name != "human"
    }
    record = Record(
        game,
        start=_arguments.read_start(args, game),
        players=(names[X], names[O]),
        seed=new_seed() if args.seed is None else args.seed,
    )
    _arguments.check_output(args, args.save)
    table = _Table(
        record, bots, f"Type {_EXAMPLES[game.name]},\nor one of: {_COMMANDS}."
    )
    try:
        table.play()
    finally:
        if args.save is not None:
            write_records(args.save, [table.record], append=args.append)


class _Table:
    """A game in progress, and who sits at it."""

    def __init__(
        self, record: Record[Any], bots: dict[Player, Bot[Any]], help: str
    ) -> None:
        self.record = record
        self._game = record.game
        self._bots = bots
        self._rngs = seat_generators(record.seed)
        self._help = help

    def play(self) -> None:
        if len(self._bots) < 2:
            print(self._help)
        while not self.record.outcome:
            player = self._game.current_player(self.record.state)
            if player in self._bots:
                self._bot_turn(player)
            elif not self._human_turn(player):
                break
        print(f"\n{report(self.record)}")

    def _bot_turn(self, player: Player) -> None:
        try:
            move = self._bots[player](self._game, self.record.state, self._rngs[player])
            self.record = self.record.apply_move(move)
        except (Exception, SystemExit) as error:
            number = len(self.record.moves) + 1
            message = f"move {number}: {player}'s bot failed: {_bots.describe(error)}"
            raise PencilGamesError(message) from error
        print(f"{player} plays {self.record.moves[-1]}", flush=True)

    def _human_turn(self, player: Player) -> bool:
        """Prompt until the record changes. Return false if the player leaves."""
        before = self.record
        print(f"\n{before.state}")
        while self.record is before:
            try:
                text = input(f"{player}> ").strip()
            except EOFError:
                return False
            if text.lower() in ("quit", "exit"):
                return False
            self._obey(player, text)
        return True

    def _obey(self, player: Player, text: str) -> None:
        state = self.record.state
        match text.lower():
            case "" | "?" | "help":
                print(self._help)
            case "moves":
                print(textwrap.fill(" ".join(self._game.legal_moves(state)), 79))
            case "hint":
                print(f"Try {AlphaBetaBot(seconds=0.5)(self._game, state, Random(0))}.")
            case "undo":
                self._undo()
            case "resign":
                self.record = self.record.forfeit(player)
            case word:
                try:
                    is_pass = word == "pass" and hasattr(self._game, "known_moves")
                    self.record = self.record.apply_move(PASS if is_pass else text)
                except IllegalMoveError as error:
                    print(f"{error}. Try again, or type help.")

    def _undo(self) -> None:
        """Take back the last human move, and any replies to it."""
        record = self.record
        while record.moves:
            record = record.undo()
            if self._game.current_player(record.state) not in self._bots:
                self.record = record
                return
        print("There is no move of yours to undo.")
