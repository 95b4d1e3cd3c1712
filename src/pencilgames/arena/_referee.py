"""The `Referee`, which runs one game, and the `Seat`, which asks a bot for its moves.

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

# Move times are recorded to the microsecond.
_DECIMALS_OF_A_TIME = 6


class Answer(NamedTuple):
    """A bot's move or fault, and the time that it took.

    If a request asks for no move, as loading does, success is the move `""`.
    """

    move_or_fault: str | Fault
    seconds: float = 0.0


def spellings_of(game: Game[Any]) -> Callable[[str], str]:
    """Return a cached function that spells an accepted move as `legal_moves` does.

    All the games of a run share one such function, and so one cache.
    """
    return functools.cache(functools.partial(standard_spelling, game))


class Referee(Generic[S]):
    """One game in progress. Only a legal move or a forfeit can change it."""

    def __init__(
        self,
        setup: Record[S],
        opening: Iterable[str] = (),
        spell: Callable[[str], str] | None = None,
    ) -> None:
        """Start from the end of the record `setup`, and play the opening's moves.

        `spell` gives the spelling under which each move is recorded.
        """
        self._setup = setup
        self.game = setup.game
        self.start = setup.start
        self.state = setup.state
        self.moves = list(setup.moves)
        self.forfeit: Forfeit | None = None
        self.seconds: dict[Player, list[float]] = {X: [], O: []}
        self._spell = spell or functools.partial(standard_spelling, self.game)
        for move in opening:
            self.play(move)

    def run(self, seats: Mapping[Player, "Seat"]) -> None:
        """Let the seats take their turns until the game is over."""
        # This clock sets no time limit. It lets the bots see the game so far.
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
        """Return the game so far as a record, with each move's time if `times` is set.

        Any `fields` replace those of the setup record.
        """
        if times:
            fields["seconds"] = (self._rounded_times(X), self._rounded_times(O))
        return changed(
            self._setup,
            moves=tuple(self.moves),
            state=self.state,
            forfeited=self.forfeit,
            **fields,
        )

    def _rounded_times(self, player: Player) -> tuple[float, ...]:
        """The seconds that a player took over each move, rounded for a record."""
        return tuple(round(each, _DECIMALS_OF_A_TIME) for each in self.seconds[player])


def seat_rng(seed: int | None, player: Player) -> random.Random:
    """Return the random generator for one player of the game with this seed."""
    # Seeding with a string gives the same numbers whatever PYTHONHASHSEED is.
    return random.Random(f"{seed} {player}")


def seed_global_generators(seed: int | None, player: Player) -> None:
    """Seed the global generators of `random` and NumPy, for one player of one game.

    Otherwise, forks of one process would all draw the same numbers.
    """
    random.seed(f"{seed} {player} globals")
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed([random.getrandbits(32) for _ in range(4)])


class Seat:
    """One bot in one game, called in this process. It turns errors into faults.

    The process may be the referee's, or one that the bot has to itself.
    """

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
        self._bot = bot
        self._rng = rng
        self._on_error = on_error
        self._move_seconds = move_seconds
        self._is_timed = is_timed or bool(move_seconds)
        self._is_strict = on_error == "raise"
        self._fault: Fault | None = None
        try:
            prepare(bot, game)
        except BaseException as error:
            self._fault = self._fault_or_raise(error)

    def take_turn(self, referee: Referee[Any], player: Player) -> None:
        """Ask the bot for a move, and have the referee rule on it."""
        if self._is_timed or self._fault:
            move, seconds = self.timed_answer(referee)
        else:
            # Setting a clock for every move would slow down games between fast bots.
            move = self._ask(referee)
            seconds = 0.0
        referee.rule_on(player, move, seconds, self._is_strict)

    def timed_answer(self, referee: Referee[Any], is_alone: bool = False) -> Answer:
        """Ask the bot for a move under its clock, and time it.

        The bot is not interrupted, but a move that arrives late becomes a fault. Pass
        `is_alone` if the bot has this process to itself, so that all of its threads
        see the clock.
        """
        if self._fault:
            return Answer(self._fault)
        limit = self._move_seconds
        with Clock(limit, game=referee, for_every_thread=is_alone):
            asked = perf_counter()
            move = self._ask(referee)
            seconds = perf_counter() - asked
        if limit and seconds > limit and isinstance(move, str):
            return Answer(_faults.too_slow(limit), seconds)
        return Answer(move, seconds)

    def _ask(self, referee: Referee[Any]) -> str | Fault:
        """Call the bot. Return its move, or a fault if it raises or gives no string."""
        try:
            move = self._bot(referee.game, referee.state, self._rng)
        except BaseException as error:
            return self._fault_or_raise(error, referee.game)
        if type(move) is str:
            return move
        try:
            # A subclass of str is copied to a plain str, since its methods could run a
            # bot's code inside the game's.
            return str.__str__(check_is_string(move))
        except IllegalMoveError as error:
            if self._is_strict:
                raise
            return _faults.illegal_move(error)

    def _fault_or_raise(self, error: BaseException, game: object = None) -> Fault:
        """Turn a bot's error into a fault, or raise it again if `on_error` says so."""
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
    """Return the record with the bot's next move, or its forfeit, added.

    The bot sees `seconds` and `stop` on its clock, but it does not forfeit for
    overrunning them.
    """
    referee = Referee(record)
    with Clock(seconds, stop, game=referee):
        if player := referee.player_to_move():
            seat.take_turn(referee, player)
    return referee.record()
