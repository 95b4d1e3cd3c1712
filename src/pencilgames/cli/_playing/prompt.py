"""A person's turns in a game at the terminal: the prompt and its commands."""

import textwrap
from typing import Any

from pencilgames._core.errors import ArgumentError, IllegalMoveError, NotationError
from pencilgames._core.explainer import explainer_of, rules_explainer_of
from pencilgames._core.protocol import Game, Player
from pencilgames._text.display import printable
from pencilgames._text.typed import unwrap_move
from pencilgames.bots import hint, moves_to_offer
from pencilgames.cli._inputs.moves import with_cure
from pencilgames.cli._printing.boards import board
from pencilgames.cli._terminal import TEXT_WIDTH, ask
from pencilgames.records import Record

# Every command contains a letter after I, so it can't be mistaken for a Pigpen word.
PROMPT_COMMANDS = "rules, moves, hint, undo, resign, quit, help"


def print_introduction(record: Record[Any]) -> None:
    """Print a summary of the rules, if the game has one, and how to use the prompt."""
    summary = rules_explainer_of(record.game).summary()
    print(f"{summary}\n{_help_text(record)}".lstrip())


def persons_turn(record: Record[Any], player: Player, has_bot: bool) -> Record[Any]:
    """Prompt a person until they move, undo or resign, and return the new record.

    Raise `EOFError` if the person leaves.
    """
    game = record.game
    state = record.state
    print(f"\n{board(record)}")
    explainer = explainer_of(game)
    legal = game.legal_moves(state)
    if notice := explainer.notice(legal):
        print(notice)
    while True:
        text = ask(f"{player}> ")
        if text in legal:
            # This comes first, since another game may have a move called "help".
            return record.apply_move(text)
        match unwrap_move(text).lower():
            case "quit" | "exit":
                raise EOFError
            case "" | "?" | "help":
                print(_help_text(record))
            case "rules":
                print(_rules_in_full(game))
            case "moves":
                moves = printable(" ".join(moves_to_offer(game, state)))
                print(textwrap.fill(moves, TEXT_WIDTH))
            case "hint":
                print(printable(f"Try {hint(game, state)}."))
            case "undo":
                try:
                    # Between two people, the last move is a person's whoever made it.
                    return record.undo(player=player if has_bot else None)
                except ArgumentError:
                    print("There is no move of yours to undo.")
            case "resign":
                return record.forfeit(player)
            case _:
                try:
                    return record.apply_text(explainer.in_full(text, legal))
                except (IllegalMoveError, NotationError) as error:
                    cause = with_cure(error, record, [text])
                    print(printable(f"{cause}. Try again, or type help."))


def _help_text(record: Record[Any]) -> str:
    """Return what may be typed at the prompt, with an example of a legal move."""
    legal = record.game.legal_moves(record.state)
    example = printable(explainer_of(record.game).example_move(legal))
    return f"Type {example},\nor one of: {PROMPT_COMMANDS}."


def _rules_in_full(game: Game[Any]) -> str:
    """Return the text that the `rules` command prints."""
    explainer = rules_explainer_of(game)
    if not explainer.summary():
        return "This game's rules are its own. Type moves to see what can be played."
    paragraphs = [textwrap.fill(each, TEXT_WIDTH) for each in explainer.further_rules()]
    return "\n".join([explainer.summary(), *paragraphs])
