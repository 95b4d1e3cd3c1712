"""The referee, who runs one game, and calling a bot for its move.

`Referee.run` plays a game whose bots are in this process. With bots in other processes,
`_processes.pool` has the loop, and brings each answer to `Referee.rule_on`.
"""

import random
import sys
from collections.abc import Callable, Iterable, Mapping
from time import perf_counter
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from pencilgames._core.abilities import standard_spelling
from pencilgames._core.checks import check_is_string
from pencilgames._core.clock import Clock
from pencilgames._core.errors import (
    HOW_TO_END_A_GAME,
    IllegalMoveError,
    PencilGamesError,
)
from pencilgames._core.protocol import MAX_PLIES, Bot, Game, O, Player, S, X
from pencilgames.arena import _faults
from pencilgames.arena._faults import Fault
from pencilgames.bots._base import prepare
from pencilgames.records import Forfeit, Record
from pencilgames.records._format import Origin
from pencilgames.records._record import unchecked_record

# What a bot's error does. With "forfeit", Ctrl-C still stops the game. In a worker
# nobody can press Ctrl-C, so "always-forfeit" counts that as the bot's own error too.
OnError: TypeAlias = Literal["raise", "forfeit", "always-forfeit"]
# Asks one player's bot for a move, and gives its answer to the referee.
Seat: TypeAlias = Callable[["Referee[Any]", Player], None]
_NO_ORIGIN = Origin()


class Answer(NamedTuple):
    """What came of a request to a bot. One that asks for no move gives `""`."""

    move_or_fault: str | Fault
    seconds: float = 0.0


class Spellings(dict[str, str]):
    """Each accepted move as `legal_moves` spells it. A run's games share one table."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game

    def __missing__(self, move: str) -> str:
        self[move] = standard_spelling(self._game, move)
        return self[move]


class Referee(Generic[S]):
    """One game in progress. Only a legal move or a forfeit can change it."""

    def __init__(
        self,
        setup: Record[S],
        opening: Iterable[str] = (),
        spellings: Spellings | None = None,
    ) -> None:
        """Go on from `setup`, which in a tournament is a record with no moves."""
        self._setup = setup
        self.game, self.start, self.state = setup.game, setup.start, setup.state
        self.moves = list(setup.moves)
        self.forfeit: Forfeit | None = None
        self.seconds: dict[Player, list[float]] = {X: [], O: []}
        self._spellings = Spellings(self.game) if spellings is None else spellings
        for move in opening:
            self.play(move)

    def run(self, seats: Mapping[Player, Seat]) -> None:
        """Let the seats take their turns until the game is over."""
        with Clock(game=self):
            while player := self.player_to_move():
                seats[player](self, player)

    def player_to_move(self) -> Player | None:
        """Whose turn it is, or `None` once the game is over."""
        if self.forfeit or self.game.outcome(self.state) is not None:
            return None
        if len(self.moves) >= MAX_PLIES:
            raise PencilGamesError(
                f"a game is not over after {MAX_PLIES:,} plies, so it may never end: "
                f"{HOW_TO_END_A_GAME}"
            )
        return self.game.current_player(self.state)

    def play(self, move: str) -> None:
        """Play a move, or raise `IllegalMoveError`."""
        self.state = self.game.apply_move(self.state, move)
        self.moves.append(self._spellings[move])

    def rule_on(
        self,
        player: Player,
        move: str | Fault,
        seconds: float = 0.0,
        strict: bool = False,
    ) -> None:
        """Play a bot's move, or make it forfeit for a fault or an illegal move.

        With `strict`, an illegal move raises the game's error instead.
        """
        state = self.state
        if seconds:
            self.seconds[player].append(seconds)
        if isinstance(move, str):
            try:
                # This is `play`, written out because it runs for every move.
                self.state = self.game.apply_move(state, move)
                self.moves.append(self._spellings[move])
                return
            except Exception as error:
                # A game that refuses a move which it has offered is at fault itself.
                was_applied = self.state is not state
                if strict or was_applied or move in self.game.legal_moves(state):
                    raise
                fault = _faults.illegal_move(error)
        else:
            fault = move
        if fault.involves_game:
            _faults.raise_if_game_is_broken(self.game, state)
        self.forfeit = Forfeit(player, fault.reason, fault.error)

    def record(
        self,
        *,
        players: tuple[str, str] | None = None,
        seed: int | None = None,
        origin: Origin = _NO_ORIGIN,
        times: bool = False,
    ) -> Record[S]:
        """The game so far. The players and the seed default to those of the setup."""
        return unchecked_record(
            self._setup,
            moves=tuple(self.moves),
            state=self.state,
            players=players or self._setup.players,
            seed=self._setup.seed if seed is None else seed,
            forfeited=self.forfeit,
            seconds=tuple(map(_rounded, self.seconds.values())) if times else None,
            origin=origin,
        )


def _rounded(seconds: Iterable[float]) -> tuple[float, ...]:
    return tuple(round(each, 6) for each in seconds)


def seat_rng(seed: int | None, player: Player) -> random.Random:
    """A seat's own generator. A string as a seed doesn't depend on the hash seed."""
    return random.Random(f"{seed} {player}")


def seed_global_generators(seed: int | None, player: Player) -> None:
    """Give each game its own stream, which copies of one process would not have."""
    random.seed(f"{seed} {player} globals")
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed([random.getrandbits(32) for _ in range(4)])


def local_seat(
    bot: Bot[Any],
    game: object,
    rng: random.Random,
    on_error: OnError,
    move_seconds: float | None = None,
    is_timed: bool = False,
) -> Seat:
    """Seat a bot in this process, where a late move forfeits only once it arrives."""
    try:
        prepare(bot, game)
    except BaseException as error:
        fault = _fault_or_raise(error, on_error)
        return lambda referee, player: referee.rule_on(player, fault)
    strict = on_error == "raise"

    def take_turn(referee: "Referee[Any]", player: Player) -> None:
        referee.rule_on(player, _call_bot(bot, referee, rng, on_error), 0.0, strict)

    def take_timed_turn(referee: "Referee[Any]", player: Player) -> None:
        with Clock(move_seconds, game=referee):
            answer = ask_bot(bot, referee, rng, on_error, move_seconds)
        referee.rule_on(player, *answer, strict)

    return take_timed_turn if is_timed or move_seconds else take_turn


def ask_bot(
    bot: Bot[S],
    referee: Referee[S],
    rng: random.Random,
    on_error: OnError,
    late_after: float | None = None,
) -> Answer:
    """Call a bot, in whichever process it is in, and time it."""
    asked = perf_counter()
    move = _call_bot(bot, referee, rng, on_error)
    seconds = perf_counter() - asked
    is_late = late_after and seconds > late_after and isinstance(move, str)
    return Answer(_faults.too_slow(late_after) if is_late else move, seconds)


def _call_bot(
    bot: Bot[S], referee: Referee[S], rng: random.Random, on_error: OnError
) -> str | Fault:
    try:
        move = bot(referee.game, referee.state, rng)
    except BaseException as error:
        return _fault_or_raise(error, on_error, referee.game)
    if type(move) is str:
        return move
    try:
        # A subclass of str could run a bot's code inside the game's.
        return str.__str__(check_is_string(move))
    except IllegalMoveError as error:
        if on_error == "raise":
            raise
        return _faults.illegal_move(error)


def _fault_or_raise(
    error: BaseException, on_error: OnError, game: object = None
) -> Fault:
    is_ctrl_c = on_error == "forfeit" and isinstance(error, KeyboardInterrupt)
    if on_error == "raise" or is_ctrl_c:
        raise error
    return _faults.raised(error, game)
