"""Playing a written game, and checking each number and label on the way."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from pencilgames._core.errors import IllegalMoveError, NotationError, quote
from pencilgames._core.protocol import Game, Player, S
from pencilgames._text.typed import check_side
from pencilgames.records._written.numbering import Numbering
from pencilgames.records._written.spelling import Spelling
from pencilgames.records._written.tokens import Kind, Token


class ReadGame(NamedTuple):
    """The moves of a written game, which are all legal, and X's name and O's."""

    moves: list[str]
    players: tuple[str, str]


def place(first_line: int | None, token: Token, move_number: int) -> str:
    """Return "line L: move N" for the start of an error about a token.

    The text's lines count from `first_line`. If that is `None`, no line is named.
    """
    if first_line is None:
        return f"move {move_number}"
    return f"line {first_line + token.line - 1}: move {move_number}"


class _Labels:
    """Checks that each label belongs to the player to move, and keeps the names."""

    def __init__(self) -> None:
        self._names: dict[Player, str] = {}
        self._last_labelled: Player | None = None
        self._moves_since_label = 0

    def check(self, labels: Sequence[Token], mover: Player) -> None:
        """Raise `NotationError` unless one move's labels fit the player to move."""
        for label in labels:
            if label.kind is Kind.SIDE:
                check_side(label.text, mover)
            else:
                self._check_name(label.text, mover)
        if not labels:
            self._moves_since_label += 1
            return
        # "X: A B C" above "O: D E F" lists each player's moves, and not the turns.
        if self._moves_since_label and self._last_labelled == mover.opponent:
            raise NotationError(
                "a label covers one move, but the last label has several after it: "
                "write the moves in the order that they were played"
            )
        self._last_labelled = mover
        self._moves_since_label = 0

    def _check_name(self, name: str, mover: Player) -> None:
        other = mover.opponent
        if other in self._names and self._names[other].casefold() == name.casefold():
            raise NotationError(
                f"{quote(name)} plays {other}, but it is {mover}'s turn"
            )
        known = self._names.setdefault(mover, name)
        if known.casefold() != name.casefold():
            raise NotationError(
                f"{mover} is played by {quote(known)}, not {quote(name)}"
            )

    def players(self) -> tuple[str, str]:
        x, o = (self._names.get(player, str(player)) for player in Player)
        return x, o


class CheckedPlay(Generic[S]):
    """Plays a written game's moves, and checks each number and label against them."""

    def __init__(
        self, game: Game[S], start: S, spelling: Spelling[S], first_line: int | None
    ) -> None:
        """Start a game. Errors number the lines from `first_line`, if it is given."""
        self._game = game
        self._state = start
        self._spelling = spelling
        self._first_line = first_line
        self._moves: list[str] = []
        self._numbering = Numbering()
        self._labels = _Labels()

    def play(self, tokens: Sequence[Token]) -> ReadGame:
        # These are the number and the labels that have been read since the last move.
        heading: list[Token] = []
        for token in tokens:
            if token.kind is Kind.FAULT:
                raise NotationError(self._located(token.text, token))
            if token.is_number and any(each.is_number for each in heading):
                break
            if token.is_move:
                self._play_move(token, heading)
                heading = []
            else:
                heading.append(token)
        if heading:
            cause = f"no move follows {quote(heading[-1].text)}"
            raise NotationError(self._located(cause, heading[-1]))
        return ReadGame(self._moves, self._labels.players())

    def _play_move(self, word: Token, heading: list[Token]) -> None:
        number = next((each for each in heading if each.is_number), None)
        labels = [each for each in heading if not each.is_number]
        try:
            move = self._move_for(word)
            self._numbering.check(number, len(self._moves))
            # Once the game is over it is nobody's turn, and the game will say so.
            if not self._game.outcome(self._state):
                self._labels.check(labels, self._game.current_player(self._state))
            self._state = self._game.apply_move(self._state, move)
        except IllegalMoveError as error:
            message = self._located(str(error), word)
            raise IllegalMoveError(word.text, message, reason=error.reason) from None
        except NotationError as error:
            raise NotationError(self._located(str(error), word)) from None
        self._moves.append(move)

    def _move_for(self, word: Token) -> str:
        try:
            return self._spelling.move_for(word.text)
        except NotationError as error:
            if self._first_line is None or not word.text.isalpha():
                raise
            cure = "put # before a title, or brackets round a note"
            raise NotationError(f"{error} ({cure})") from None

    def _located(self, cause: str, token: Token) -> str:
        """Return an error's message, with its line and move number before the cause.

        If the player to move has to pass, the message also says so.
        """
        message = f"{place(self._first_line, token, len(self._moves) + 1)}: {cause}"
        pass_move = self._spelling.pass_move
        if list(self._game.legal_moves(self._state)) == [pass_move]:
            mover = self._game.current_player(self._state)
            message += f"; {mover} must pass here, so write {pass_move} as this move"
        return message
