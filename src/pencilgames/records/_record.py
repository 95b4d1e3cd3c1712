"""One game, from its start to where it stands."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self

import attrs

from pencilgames._base.errors import (
    ArgumentError,
    IllegalMoveError,
    NotationError,
    game_over,
    quote,
)
from pencilgames._base.protocol import Game, Outcome, Player, S, as_player


def _text(instance: object, field: "attrs.Attribute[str]", value: object) -> None:
    if not isinstance(value, str):
        raise ArgumentError(f"{field.name} must be a string, not {quote(value)}")


@attrs.frozen
class Forfeit:
    """A game given up, or lost by a fault.

    Attributes:
        player: Who lost.
        reason: A short code. The library gives `"resignation"`, `"error"`,
            `"illegal-move"`, `"timeout"` and `"crash"`.
        error: What went wrong, such as a traceback.
    """

    player: Player = attrs.field(converter=as_player)
    reason: str = attrs.field(validator=_text)
    error: str = attrs.field(default="", validator=_text)


@attrs.frozen(init=False, repr=False)
class Record(Generic[S]):
    """A game and its moves. It is frozen, and every move in it has been checked.

    Args:
        game: The rules.
        moves: The moves played, in any spelling that the game takes.
        start: The state before them, if not the usual one.
        players: X's name, then O's.
        seed: The seed from which `play` made the bots' generators.

    Attributes:
        game: The rules.
        moves: The moves, as `legal_moves` spells them.
        start: The state before the first move.
        state: The state after the last move.
        players: X's name, then O's.
        seed: The bots' seed, or `None`.
        forfeited: The forfeit that ended the game, or `None`.

    Raises:
        IllegalMoveError: A move can't be played. The message gives its number.
    """

    game: Game[S]
    moves: tuple[str, ...]
    start: S
    state: S
    players: tuple[str, str]
    seed: int | None
    forfeited: Forfeit | None

    def __init__(
        self,
        game: Game[S],
        moves: Iterable[str] = (),
        *,
        start: S | None = None,
        players: Sequence[str] = ("X", "O"),
        seed: int | None = None,
    ) -> None:
        check_game(game)
        check_seed(seed)
        if isinstance(moves, str):
            raise ArgumentError(f"moves must be a list of moves, not {quote(moves)}")
        start = state = _checked_start(game, start)
        played = []
        for number, move in enumerate(moves, 1):
            try:
                state = game.apply_move(state, move)
            except IllegalMoveError as error:
                message = f"move {number}: {error}"
                raise IllegalMoveError(move, message, reason=error.reason) from None
            played.append(spelling(game, move))
        self.__attrs_init__(
            game, tuple(played), start, state, checked_players(players), seed, None
        )

    @classmethod
    def _trusting(cls, *fields: Any) -> Self:
        """Build a record from its fields, for moves that were just checked."""
        record = object.__new__(cls)
        record.__attrs_init__(*fields)
        return record

    def _changed(self, **changes: Any) -> Self:
        return self._trusting(*(attrs.asdict(self, recurse=False) | changes).values())

    @property
    def outcome(self) -> Outcome | None:
        """The forfeit, else the rules' outcome, else `None`."""
        if self.forfeited:
            return Outcome(self.forfeited.player.opponent, reason=self.forfeited.reason)
        return self.game.outcome(self.state)

    def history(self) -> tuple[S, ...]:
        """Return every state, from the start to the last."""
        states = [self.start]
        for move in self.moves:
            states.append(self.game.apply_move(states[-1], move))
        return tuple(states)

    def apply_move(self, move: str) -> Self:
        """Return the record with one more move, or raise `IllegalMoveError`."""
        if self.forfeited:
            raise game_over(move)
        state = self.game.apply_move(self.state, move)
        return self._changed(
            moves=(*self.moves, spelling(self.game, move)), state=state
        )

    def undo(self) -> Self:
        """Return the record without its forfeit if it has one, else its last move."""
        if self.forfeited:
            return self._changed(forfeited=None)
        if not self.moves:
            raise ArgumentError("there is no move to undo")
        return self._changed(moves=self.moves[:-1], state=self.history()[-2])

    def forfeit(
        self, player: Player, *, reason: str = "resignation", error: str = ""
    ) -> Self:
        """Return the record of an unfinished game, lost by `player`."""
        if self.outcome:
            raise ArgumentError("the game is over, so nobody can forfeit it")
        return self._changed(forfeited=Forfeit(player, reason, error))

    # The format is built on this class, so it is imported late.

    def to_json(self) -> str:
        """Return the record as one line of ASCII JSON that stands alone."""
        from pencilgames.records._format import encode

        return encode(self)

    @staticmethod
    def from_json(text: str | bytes, *, game: Game[Any] | None = None) -> "Record[Any]":
        """Read a record, and replay it to check the moves and the result.

        Args:
            text: What `to_json` wrote.
            game: The game that the record must be of. Your own game needs this.

        Raises:
            NotationError: The record is damaged, newer, or of another game.
        """
        from pencilgames.records._format import decode

        return decode(text, game)

    def __repr__(self) -> str:
        x, o = self.players
        result = self.outcome or "unfinished"
        return f"<Record {x!r} v {o!r}, {len(self.moves)} moves, {result}>"


def spelling(game: Any, move: str) -> str:
    """A move that the game has accepted, as `legal_moves` spells it."""
    if hasattr(game, "parse_move"):
        move = game.parse_move(move)
    # A subclass of str, such as NumPy's, might not survive a pickle.
    return move if type(move) is str else str.__str__(move)


def check_game(game: object) -> None:
    if isinstance(game, type) or not hasattr(game, "apply_move"):
        raise ArgumentError(f"expected a game, such as Pigpen(), not {quote(game)}")


def check_seed(seed: object) -> None:
    if seed is not None and type(seed) is not int:
        raise ArgumentError(f"seed must be a whole number, not {quote(seed)}")


def checked_players(players: object) -> tuple[str, str]:
    match players:
        case (str(x), str(o)):
            return x, o
    raise ArgumentError("players must be two names: X's, then O's")


def _checked_start(game: Any, start: S | None) -> S:
    usual: S = game.initial_state()
    if start is None or start == usual:
        return usual
    game.current_player(start)  # A built-in game refuses a foreign state here.
    if hasattr(game, "parse_state"):
        try:
            reread = game.parse_state(game.format_state(start))
        except NotationError as error:
            raise ArgumentError(f"start is no position of this game: {error}") from None
        if reread != start:
            raise ArgumentError(f"start is played under other rules than {game!r}")
    return start
