"""The referee, who runs one game, and calling a bot for its move.

`Referee.run` plays a game whose bots are in this process. With bots in other processes,
`_processes.pool` has the loop, and brings each answer to `Referee.rule_on`.
"""

import functools
import random
import sys
from collections.abc import Callable, Iterable, Mapping
from time import perf_counter
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from pencilgames._core.abilities import standard_spelling
from pencilgames._core.checks import check_is_string
from pencilgames._core.clock import Clock, StopSignal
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
from pencilgames.records._record import changed

# What a bot's error does. With "forfeit", Ctrl-C still stops the game. In a worker
# nobody can press Ctrl-C, so "always-forfeit" counts that as the bot's own error too.
OnError: TypeAlias = Literal["raise", "forfeit", "always-forfeit"]


class Answer(NamedTuple):
    """What came of a request to a bot. One that asks for no move gives `""`."""

    move_or_fault: str | Fault
    seconds: float = 0.0


def spellings_of(game: Game[Any]) -> Callable[[str], str]:
    """Spells an accepted move as `legal_moves` does. A run's games share one table."""
    return functools.cache(functools.partial(standard_spelling, game))


class Referee(Generic[S]):
    """One game in progress. Only a legal move or a forfeit can change it."""

    def __init__(
        self,
        setup: Record[S],
        opening: Iterable[str] = (),
        spell: Callable[[str], str] | None = None,
    ) -> None:
        """Go on from `setup`, which in a tournament is a record with no moves."""
        self._setup = setup
        self.game, self.start, self.state = setup.game, setup.start, setup.state
        self.moves = list(setup.moves)
        self.forfeit: Forfeit | None = None
        self.seconds: dict[Player, list[float]] = {X: [], O: []}
        self._spell = spell or functools.partial(standard_spelling, self.game)
        for move in opening:
            self.play(move)

    def run(self, seats: Mapping[Player, "Seat"]) -> None:
        """Let the seats take their turns until the game is over."""
        with Clock(game=self):
            while player := self.player_to_move():
                seats[player].take_turn(self, player)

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
        self.moves.append(self._spell(move))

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
                self.moves.append(self._spell(move))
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

    def record(self, times: bool = False, **fields: Any) -> Record[S]:
        """The game so far, with any other fields in place of those of the setup."""
        if times:
            rounded = ([round(each, 6) for each in self.seconds[p]] for p in Player)
            fields["seconds"] = tuple(map(tuple, rounded))
        fields.update(moves=tuple(self.moves), state=self.state, forfeited=self.forfeit)
        return changed(self._setup, **fields)


def seat_rng(seed: int | None, player: Player) -> random.Random:
    """A seat's own generator. A string as a seed doesn't depend on the hash seed."""
    return random.Random(f"{seed} {player}")


def seed_global_generators(seed: int | None, player: Player) -> None:
    """Give each game its own stream, which copies of one process would not have."""
    random.seed(f"{seed} {player} globals")
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed([random.getrandbits(32) for _ in range(4)])


class Seat:
    """A bot that plays one game in this process, which may be the bot's own."""

    def __init__(
        self,
        bot: Bot[Any],
        game: object,
        rng: random.Random,
        on_error: OnError = "forfeit",
        move_seconds: float | None = None,
        is_timed: bool = False,
    ) -> None:
        """Prepare the bot. If that fails, it forfeits when its turn comes."""
        self._bot, self._rng, self._on_error = bot, rng, on_error
        self._limit, self._is_timed = move_seconds, is_timed or move_seconds
        self._is_strict = on_error == "raise"
        self._fault: Fault | None = None
        try:
            prepare(bot, game)
        except BaseException as error:
            self._fault = self._fault_or_raise(error)

    def take_turn(self, referee: Referee[Any], player: Player) -> None:
        if self._is_timed or self._fault:
            referee.rule_on(player, *self.timed_answer(referee), self._is_strict)
        else:
            referee.rule_on(player, self._ask(referee), 0.0, self._is_strict)

    def timed_answer(self, referee: Referee[Any], is_alone: bool = False) -> Answer:
        """A late move forfeits once it arrives. In its own process, it `is_alone`."""
        if self._fault:
            return Answer(self._fault)
        with Clock(self._limit, game=referee, for_every_thread=is_alone):
            asked = perf_counter()
            move = self._ask(referee)
            seconds = perf_counter() - asked
        is_late = self._limit and seconds > self._limit and isinstance(move, str)
        return Answer(_faults.too_slow(self._limit) if is_late else move, seconds)

    def _ask(self, referee: Referee[Any]) -> str | Fault:
        try:
            move = self._bot(referee.game, referee.state, self._rng)
        except BaseException as error:
            return self._fault_or_raise(error, referee.game)
        try:
            # A subclass of str could run a bot's code inside the game's.
            return move if type(move) is str else str.__str__(check_is_string(move))
        except IllegalMoveError as error:
            if self._is_strict:
                raise
            return _faults.illegal_move(error)

    def _fault_or_raise(self, error: BaseException, game: object = None) -> Fault:
        is_ctrl_c = self._on_error == "forfeit" and isinstance(error, KeyboardInterrupt)
        if self._is_strict or is_ctrl_c:
            raise error
        return _faults.raised(error, game)


def play_turn(
    record: Record[S],
    seat: Seat,
    seconds: float | None = None,
    stop: StopSignal | None = None,
) -> Record[S]:
    """Add a bot's move or forfeit. It is told this clock, but a late move counts."""
    referee = Referee(record)
    with Clock(seconds, stop, game=referee):
        if player := referee.player_to_move():
            seat.take_turn(referee, player)
    return referee.record()
