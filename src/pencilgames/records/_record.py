"""One game, from its start to where it stands."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar, overload

import attrs

from pencilgames._core.abilities import standard_spelling
from pencilgames._core.checks import (
    check_is_game,
    check_is_list,
    check_is_text,
    check_seed,
)
from pencilgames._core.errors import (
    ArgumentError,
    IllegalMoveError,
    NotationError,
    PencilGamesError,
    game_over,
)
from pencilgames._core.frozen_map import FrozenMap
from pencilgames._core.protocol import Game, Outcome, Player, S, as_player
from pencilgames._text.display import printable
from pencilgames._text.typed import check_side, side_labels_in
from pencilgames.drawing import LIGHT, Diagram, Theme
from pencilgames.records import _format, _games, _replay
from pencilgames.records._format import MoveTimes, Origin, field
from pencilgames.records._written import read_written_game

T = TypeVar("T")


@attrs.frozen
class Forfeit:
    """A game given up, or lost by a fault. Each argument is also an attribute.

    Args:
        player: Who lost.
        reason: A short code. The library gives `"resignation"`, `"error"`,
            `"illegal-move"`, `"timeout"` and `"crash"`.
        error: What went wrong, such as a traceback.

    Raises:
        ArgumentError: The player is unknown, or the reason or the error is not text.

    Examples:
        >>> from pencilgames import Player, TicTacToe
        >>> from pencilgames.records import Record
        >>> Record(TicTacToe()).forfeit(Player.X).forfeited
        Forfeit(player=<Player.X: 'X'>, reason='resignation', error='')
    """

    player: Player = attrs.field(converter=as_player)
    reason: str
    error: str = ""

    def __attrs_post_init__(self) -> None:
        check_is_text(reason=self.reason, error=self.error)


def _as_tags(tags: Mapping[str, str] | None) -> Mapping[str, str]:
    if not isinstance(tags, Mapping | None) or not all(
        isinstance(text, str) for item in (tags or {}).items() for text in item
    ):
        raise ArgumentError("tags must be a dict from strings to strings")
    return FrozenMap(tags or {})


_NO_TAGS = _as_tags(None)
_NO_ORIGIN = Origin()


@attrs.frozen(init=False, repr=False, match_args=False)
class Record(Generic[S]):
    """A game and its moves. It is frozen, and every move in it has been checked.

    A stored record's unknown fields, and tags that are not text, are not shown. They
    stay with it through every change, and are written back.

    Args:
        game: The rules.
        moves: The moves played, in any spelling that the game takes.
        start: The state before them, if not the usual one.
        players: X's name, then O's.
        seed: The seed from which `play` made the bots' generators.
        tags: Any text to keep with the game, such as `{"event": "Week 3"}`.

    Attributes:
        game: The rules.
        moves: The moves, as `legal_moves` spells them.
        start: The state before the first move.
        state: The state after the last move.
        players: X's name, then O's.
        seed: The bots' seed, or `None`.
        forfeited: The forfeit that ended the game, or `None`.
        tags: The tags, which can't be changed.
        seconds: The time of each move that X's bot was asked for, and of O's, if a
            tournament kept them. They take no part in equality.

    Raises:
        IllegalMoveError: A move can't be played. The message gives its number.
        ArgumentError: Another argument is wrong, such as a start from another game.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.records import Record
        >>> record = Record(OXLayers(), ["t5", "m1"], players=("Ann", "Bo"))
        >>> record.apply_move("T2").moves
        ('T5', 'M1', 'T2')
        >>> Record.from_json(record.to_json()) == record
        True
    """

    game: Game[S]
    moves: tuple[str, ...]
    start: S
    state: S
    players: tuple[str, str]
    seed: int | None
    forfeited: Forfeit | None
    tags: Mapping[str, str] = _NO_TAGS
    seconds: MoveTimes | None = attrs.field(default=None, eq=False)
    _origin: Origin = attrs.field(default=_NO_ORIGIN, eq=False)
    _is_agreed_draw: bool = False
    # What other programs have stored in the record, which is written back as it is.
    _foreign: Mapping[str, Any] = attrs.field(default=_NO_TAGS, eq=False)

    def __init__(
        self,
        game: Game[S],
        moves: Iterable[str] = (),
        *,
        start: S | None = None,
        players: Sequence[str] = ("X", "O"),
        seed: int | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        check_is_game(game)
        check_seed(seed)
        check_is_list("moves", moves, "moves")
        start = _checked_start(game, start)
        state = start
        played = []
        for number, move in enumerate(moves, 1):
            try:
                state = game.apply_move(state, move)
            except IllegalMoveError as error:
                message = f"move {number}: {error}"
                raise IllegalMoveError(move, message, reason=error.reason) from None
            played.append(standard_spelling(game, move))
        self.__attrs_init__(
            game=game,
            moves=tuple(played),
            start=start,
            state=state,
            players=_checked_players(players),
            seed=seed,
            forfeited=None,
            tags=_as_tags(tags),
        )

    def _replace(self, **changes: Any) -> Self:
        """Copy the record with some fields changed, and check nothing."""
        # `attrs.evolve` would call `__init__`, which plays every move again.
        names = attrs.fields_dict(Record)
        fields = {name.lstrip("_"): getattr(self, name) for name in names}
        record = object.__new__(type(self))
        record.__attrs_init__(**(fields | changes))
        return record

    @property
    def outcome(self) -> Outcome | None:
        """The forfeit or the agreed draw, else the rules' outcome, else `None`."""
        if self._is_agreed_draw:
            return Outcome(None, reason="agreement")
        if self.forfeited:
            return Outcome(self.forfeited.player.opponent, reason=self.forfeited.reason)
        return self.game.outcome(self.state)

    def history(self) -> tuple[S, ...]:
        """Replay the game.

        Returns:
            Every state, from the start to the last.
        """
        states = [self.start]
        for move in self.moves:
            states.append(self.game.apply_move(states[-1], move))
        return tuple(states)

    def apply_move(self, move: str) -> Self:
        """Play one more move.

        Args:
            move: A legal move, in any spelling that the game takes.

        Returns:
            A new record.

        Raises:
            IllegalMoveError: The move can't be played, or the game is over.
        """
        if self.forfeited or self._is_agreed_draw:
            raise game_over(move)
        state = self.game.apply_move(self.state, move)
        move = standard_spelling(self.game, move)
        moves = (*self.moves, move)
        origin = self._origin_with_opening()
        return self._replace(moves=moves, state=state, origin=origin)

    def apply_text(self, text: str) -> Self:
        """Play one move that a person has typed or pasted, such as `"1. façade"`.

        Args:
            text: What was typed. The game's `parse_move` reads it, if it has one.

        Returns:
            A new record.

        Raises:
            NotationError: The text can't be a move, or has a label such as `O:` or
                `O plays` when it is the other player's turn.
            IllegalMoveError: The move can't be played, or the game is over.
        """
        if isinstance(text, str) and not self.outcome:
            text = self._without_side_label(text)
        parse_move = getattr(self.game, "parse_move", None)
        return self.apply_move(parse_move(text) if parse_move else text)

    def _without_side_label(self, text: str) -> str:
        """Check any label such as "X:" against the player to move, and take it off."""
        labels = side_labels_in(text)
        if not labels or text in self.game.legal_moves(self.state):
            return text
        for label in labels:
            check_side(label[1], self.game.current_player(self.state))
        return (text[: labels[0].start()] + text[labels[0].end() :]).strip()

    def undo(self, *, player: Player | str | None = None) -> Self:
        """Take back a forfeit or an agreed draw, or if there is neither, the last move.

        Args:
            player: Go back to just before this player's last move instead. That takes
                back any replies to it, and any forfeit or agreed draw.

        Returns:
            A new record.

        Raises:
            ArgumentError: There is nothing to take back, or the player has not moved.
        """
        states = self.history()
        if player is None and (self.forfeited or self._is_agreed_draw):
            return self._back_to(states)
        player = None if player is None else as_player(player)
        for kept in reversed(range(len(self.moves))):
            if player in (None, self.game.current_player(states[kept])):
                return self._back_to(states[: kept + 1])
        whose = "" if player is None else f" of {player}'s"
        raise ArgumentError(f"there is no move{whose} to undo")

    def _back_to(self, states: Sequence[S]) -> Self:
        """Return the record cut back to the last of these states.

        The forfeit, the agreed draw and the times of the later moves are dropped.
        """
        kept = len(states) - 1
        seconds = self.seconds
        origin = self._origin_with_opening()
        if (opening := origin.opening_plies) is not None:
            origin = origin._replace(opening_plies=min(opening, kept))
        if seconds:
            movers = list(map(self.game.current_player, states[opening:kept]))
            seconds = tuple(
                times[: movers.count(player)] for player, times in zip(Player, seconds)
            )
        return self._replace(
            moves=self.moves[:kept],
            state=states[-1],
            forfeited=None,
            seconds=seconds,
            origin=origin,
            is_agreed_draw=False,
        )

    def _origin_with_opening(self) -> Origin:
        """Return the record's origin, with the length of its opening filled in.

        An older record doesn't state that length. Only the moves after the opening were
        timed, so the number of times shows it, until the moves are changed.
        """
        if not self.seconds or self._origin.opening_plies is not None:
            return self._origin
        timed = sum(map(len, self.seconds))
        forfeit = self.forfeited
        if forfeit and forfeit.reason != "resignation":
            # The loser's last time is for a turn in which it gave no move.
            losers_times = dict(zip(Player, self.seconds))[forfeit.player]
            if losers_times:
                timed -= 1
        return self._origin._replace(opening_plies=max(0, len(self.moves) - timed))

    def forfeit(
        self, player: Player | str, *, reason: str = "resignation", error: str = ""
    ) -> Self:
        """End an unfinished game as a loss for one player.

        Args:
            player: Who loses.
            reason: A short code that says why.
            error: What went wrong, if anything did.

        Returns:
            A new record.

        Raises:
            ArgumentError: The game is already over.
        """
        if self.outcome:
            raise ArgumentError("the game is over, so nobody can forfeit it")
        return self._replace(forfeited=Forfeit(as_player(player), reason, error))

    def agree_draw(self) -> Self:
        """End an unfinished game as a draw that both players have agreed to.

        Returns:
            A new record, whose outcome has no winner and the reason `"agreement"`.

        Raises:
            ArgumentError: The game is already over.
        """
        if self.outcome:
            raise ArgumentError("the game is over, so a draw can't be agreed")
        return self._replace(is_agreed_draw=True)

    def with_tags(self, tags: Mapping[str, str]) -> Self:
        """Add to the tags. A tag that the record already has gets the new text.

        Args:
            tags: Any text to keep with the game, such as `{"event": "Week 4"}`.

        Returns:
            A new record.

        Raises:
            ArgumentError: `tags` is not a dict from strings to strings.
        """
        return self._replace(tags=_as_tags({**self.tags, **_as_tags(tags)}))

    def to_dict(self) -> dict[str, Any]:
        """Describe the record for JSON.

        Returns:
            Plain values, equal to `json.loads(record.to_json())`.

        Raises:
            ArgumentError: The record can't be stored, as for `to_json`.
        """
        name, options = _games.identity(self.game)
        outcome = self.outcome
        forfeit = self.forfeited
        data = {
            "format": 2 if self._is_agreed_draw else 1,
            "game": name,
            "options": options,
            "start": _games.write_start(self.game, self.start),
            "players": dict(zip("XO", self.players)),
            "seed": self.seed,
            "moves": self.moves,
            "result": outcome.to_dict() if outcome else None,
            "forfeit": attrs.asdict(forfeit) if forfeit else None,
            **self._optional_fields(),
        }
        try:
            whole = _format.plain_copy(_format.with_foreign_part(data, self._foreign))
            # This is only a check, which raises for infinity and NaN.
            json.dumps([options, outcome.scores if outcome else None], allow_nan=False)
            return dict(whole)
        except NotationError as error:  # Nothing is written that can't be read back.
            raise ArgumentError(f"the record would be {error}") from None
        except ValueError:
            message = f"{name}'s options or scores hold infinity or NaN: JSON can't"
            raise ArgumentError(message) from None

    def _optional_fields(self) -> dict[str, object]:
        """Return those of the JSON's optional fields that this record has."""
        fields = {
            "agreed_draw": self._is_agreed_draw or None,
            "tags": self.tags or None,
            "seconds": self.seconds,
            **self._origin._asdict(),
        }
        return {key: value for key, value in fields.items() if value is not None}

    @overload
    @staticmethod
    def from_dict(data: Mapping[str, object], game: Game[T]) -> "Record[T]": ...
    @overload
    @staticmethod
    def from_dict(data: Mapping[str, object], game: None = None) -> "Record[Any]": ...
    @staticmethod
    def from_dict(
        data: Mapping[str, object], game: Game[Any] | None = None
    ) -> "Record[Any]":
        """Read a record from plain values, with all the checks of `from_json`.

        Args:
            data: What `to_dict` gave.
            game: The game that the record must be of, as for `from_json`.

        Returns:
            The record.

        Raises:
            NotationError: The record is damaged, newer, or of another game.
        """
        return read_record(data, _games.game_chooser(game))

    def to_json(self) -> str:
        """Write the record as text.

        Returns:
            One line of ASCII JSON, which includes the game's options.

        Raises:
            ArgumentError: The game's options are not JSON values, the game has no
                notation for its start, or the record is beyond the format's limits.
        """
        text = json.dumps(self.to_dict(), separators=(",", ":"))
        if len(text) > _format.MAX_LENGTH:
            raise ArgumentError(f"the record would be {_format.too_long()}")
        return text

    @overload
    @staticmethod
    def from_json(text: str | bytes, game: Game[T]) -> "Record[T]": ...
    @overload
    @staticmethod
    def from_json(text: str | bytes, game: None = None) -> "Record[Any]": ...
    @staticmethod
    def from_json(text: str | bytes, game: Game[Any] | None = None) -> "Record[Any]":
        """Read a record, and replay it to check the moves and the result.

        Args:
            text: What `to_json` wrote.
            game: The game that the record must be of. A game that is neither built
                in nor installed needs this.

        Returns:
            The record.

        Raises:
            NotationError: The record is damaged, newer, or of another game.
        """
        choose_game = _games.game_chooser(game)
        return read_record(_format.parse(text), choose_game)

    @staticmethod
    def from_text(text: str, game: Game[T], *, start: T | None = None) -> "Record[T]":
        """Read a game as people write it down, with any numbers, names and notes.

        Each number and label is checked against the moves. The manual's page on records
        has the rules.

        Args:
            text: The moves, such as `"1. BEIGE FIG 2. BAD"`.
            game: The rules.
            start: The state before the first move, if not the usual one.

        Returns:
            The record. Its `players` are the names in the text, if it has any.

        Raises:
            IllegalMoveError: A move can't be played. The message gives its line and
                its number.
            NotationError: A word can't be a move, a number or a label disagrees with
                the moves, or the text can be read in two ways. The message says where.
            ArgumentError: Another argument is wrong, such as a start from another game.

        Examples:
            >>> from pencilgames import Pigpen
            >>> from pencilgames.records import Record
            >>> text = "1. Ann: beige (a good start) 2. Bo: fig"
            >>> record = Record.from_text(text, Pigpen())
            >>> record.moves, record.players
            (('BEIGE', 'FIG'), ('Ann', 'Bo'))
        """
        check_is_text(text=text)
        return with_written_moves(Record(game, start=start), text)

    def diagram(self) -> Diagram:
        """Describe the last position as plain data, with the last move marked.

        Returns:
            The game's own diagram, whose caption follows the record's outcome. If the
                game has no `diagram` method, it has no panels, and `str(state)` as its
                note.
        """
        diagram = _replay.last_diagram(self.game, self.history(), self.moves)
        if cause := cause_of_ending(self):
            return attrs.evolve(diagram, caption=f"{self.outcome}{cause}.")
        return diagram

    def to_svg(self, *, theme: Theme = LIGHT) -> str:
        """Draw the last position, with the last move marked.

        At Pigpen, the word's letters are numbered in order. A state of your own game
        is drawn by its own `to_svg` if it has one.

        Args:
            theme: The colours.

        Returns:
            A whole SVG document.
        """
        return _replay.picture(self.state, self.diagram(), theme)

    def to_html(self, notes: Iterable[object] | None = None) -> str:
        """Write a replay that steps through the game, by button or by key.

        Args:
            notes: Something to show as text beside each move, such as the result of
                `analysis.review`.

        Returns:
            An HTML document that loads nothing from outside.

        Raises:
            ArgumentError: There is not one note for each move.
        """
        count = len(self.moves)
        texts = [""] * count if notes is None else list(map(str, notes))
        if len(texts) != count or isinstance(notes, str):
            raise ArgumentError(f"notes must have one for each of the {count} moves")
        return self._as_replay().page(texts)

    def _repr_html_(self) -> str:
        return self._as_replay().fragment()

    def _as_replay(self) -> _replay.Replay:
        x, o = self.players
        states = self.history()
        moves = self.moves
        diagrams = [
            _replay.last_diagram(self.game, states[: plies + 1], moves[:plies])
            for plies in range(len(moves))
        ]
        frames = list(zip(states, [*diagrams, self.diagram()]))
        lines = [f"{self.outcome or 'Unfinished'}{cause_of_ending(self)}"]
        lines += [f"{name}: {text}" for name, text in self.tags.items()]
        return _replay.Replay(f"{x} (X) v {o} (O)", lines, frames, moves)

    def __repr__(self) -> str:
        x, o = self.players
        result = self.outcome or "unfinished"
        return f"<Record {x!r} v {o!r}, {len(self.moves)} moves, {result}>"


def read_record(stored: object, choose_game: _games.GameChooser) -> Record[Any]:
    """Make a record from its JSON values, and replay its moves to check them."""
    try:
        return _replayed(_format.plain_copy(stored), choose_game)
    except _games.UnknownGameError:
        raise
    except PencilGamesError as cause:
        raise NotationError(printable(str(cause))) from None


def _replayed(data: dict[str, Any], choose_game: _games.GameChooser) -> Record[Any]:
    version = _format.version_of(data)
    game = choose_game(field(data, "game", str), field(data, "options", dict))
    moves = field(data, "moves", list)
    players = field(data, "players", dict)
    if not all(isinstance(move, str) for move in moves):
        raise NotationError("each of the 'moves' must be a string")
    record = Record(
        game,
        moves,
        start=_games.read_start(game, field(data, "start", str, nullable=True)),
        players=(field(players, "X", str), field(players, "O", str)),
        seed=field(data, "seed", int, nullable=True),
        tags=_format.tags_in(data),
    )
    record = record._replace(
        seconds=_format.seconds_in(data), origin=_format.origin_in(data)
    )
    if (forfeit := field(data, "forfeit", dict, nullable=True)) is not None:
        parts = {key: field(forfeit, key, str) for key in attrs.fields_dict(Forfeit)}
        record = record.forfeit(**parts)
    if version >= 2 and field(data, "agreed_draw", bool):
        record = record.agree_draw()
    _format.check_result(field(data, "result", dict, nullable=True), record.outcome)
    foreign = _format.foreign_part(data, record._optional_fields())
    return record._replace(foreign=foreign) if foreign else record


def with_written_moves(
    setup: Record[S], text: str, first_line: int | None = 1
) -> Record[S]:
    """Read a game from the start of `setup`, as `Record.from_text` does.

    Errors count the text's lines from `first_line`. If that is `None`, they name none.
    """
    moves, players = read_written_game(text, setup.game, setup.start, first_line)
    return Record(setup.game, moves, start=setup.start, players=players)


def changed(record: Record[S], **changes: Any) -> Record[S]:
    """Copy a record with some fields changed. The caller has checked any new moves."""
    return record._replace(**changes)


def cause_of_ending(record: Record[S]) -> str:
    """Return words such as ", by agreement" to put after a record's outcome.

    There are none if the game ended by its rules, or has not ended.
    """
    if forfeit := record.forfeited:
        return f", as {forfeit.player} forfeits ({forfeit.reason})"
    return ", by agreement" if record._is_agreed_draw else ""


def origin_of(record: Record[S]) -> Origin:
    return record._origin


def _checked_players(players: object) -> tuple[str, str]:
    match players:
        case (str(x), str(o)):
            return x, o
    raise ArgumentError("players must be two names: X's, then O's")


def _checked_start(game: Game[S], start: S | None) -> S:
    """Return the state to start from, and refuse one of another game or other rules."""
    usual = game.initial_state()
    if start is None or start == usual:
        return usual
    game.current_player(start)  # A built-in game refuses a foreign state here.
    parse_state = getattr(game, "parse_state", None)
    format_state = getattr(game, "format_state", None)
    if parse_state and format_state:
        try:
            reread = parse_state(format_state(start))
        except NotationError as error:
            raise ArgumentError(f"start is no position of this game: {error}") from None
        if reread != start:
            raise ArgumentError(f"start is played under other rules than {game!r}")
    return start
