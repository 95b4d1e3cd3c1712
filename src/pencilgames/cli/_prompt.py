"""The seat of a person at the terminal."""

import textwrap
from typing import Any

from pencilgames._core.errors import IllegalMoveError, NotationError
from pencilgames._core.protocol import Player
from pencilgames._core.user_input import unwrap_move
from pencilgames.arena._match import Match
from pencilgames.bots._opponents import hint, needs_an_obscure_word, offerable
from pencilgames.cli._report import board
from pencilgames.extras import FullGame
from pencilgames.pigpen import PASS
from pencilgames.records import Forfeit

# Every command contains a letter after I, so it can't be mistaken for a Pigpen word.
COMMANDS = "moves, hint, undo, resign, quit, help"
_EXAMPLES = {
    "pigpen": f"a word of the letters A-I, such as BAD ({PASS} passes)",
    "ox-layers": "a layer and a cell, such as T5",
    "tictactoe": "a cell, 1 to 9",
}
_OBSCURE = (
    "Only unusual words fit here: type moves to see them. To avoid this in your next\n"
    "game, use --lexicon common, or --passing free to be allowed to pass."
)


class Person:
    """It raises `EOFError` if the person leaves."""

    def __init__(self, game: FullGame[Any], people: set[Player]) -> None:
        self.help = f"Type {_EXAMPLES[game.name]},\nor one of: {COMMANDS}."
        self._game, self._people = game, people

    def __call__(self, match: Match[Any], player: Player) -> None:
        before = match.record()
        print(f"\n{board(before)}")
        if needs_an_obscure_word(self._game, match.state):
            print(_OBSCURE)
        while match.record() == before:
            self._obey(match, player, input(f"{player}> ").strip())

    def _obey(self, match: Match[Any], player: Player, text: str) -> None:
        game, state = self._game, match.state
        match unwrap_move(text).lower():
            case "quit" | "exit":
                raise EOFError
            case "" | "?" | "help":
                print(self.help)
            case "moves":
                print(textwrap.fill(" ".join(offerable(game.legal_moves(state))), 79))
            case "hint":
                print(f"Try {hint(game, state)}.")
            case "undo":
                self._undo(match)
            case "resign":
                match.forfeit = Forfeit(player, "resignation")
            case _:
                try:
                    match.play(game.parse_move(text))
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
