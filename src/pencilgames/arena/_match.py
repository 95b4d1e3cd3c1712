"""The referee: the one loop that every game is played in."""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeAlias

from pencilgames._core.abilities import Abilities
from pencilgames._core.protocol import O, Player, S, X
from pencilgames.arena import _blame
from pencilgames.bots._clock import playing
from pencilgames.records import Forfeit, Record
from pencilgames.records._record import unchecked_record

# Small enough for JSON readers that hold numbers as doubles.
SEED_BITS = 48

# A bot's move or its fault, and the seconds that it took.
Answer: TypeAlias = tuple[str | _blame.Fault, float]
# Takes one turn of a match for a player, wherever the move comes from.
Seat: TypeAlias = Callable[["Match[Any]", Player], None]


def new_seed() -> int:
    return random.SystemRandom().getrandbits(SEED_BITS)


def seat_generator(seed: int | None, player: Player) -> random.Random:
    """A seat's own generator. A string as a seed doesn't depend on the hash seed."""
    return random.Random(f"{seed} {player}")


class Match(Generic[S]):
    """One game in progress. Only a legal move or a forfeit can change it."""

    def __init__(
        self,
        setup: Record[S],
        opening: Iterable[str],
        players: tuple[str, str],
        seed: int | None,
    ) -> None:
        """Start from the game and the start of `setup`, and play the opening."""
        self.game = setup.game
        self.start = self.state = setup.start
        self.players = players
        self.seed = seed
        self.moves: list[str] = []
        self.forfeit: Forfeit | None = None
        self.deadline: float | None = None
        self.seconds: dict[Player, list[float]] = {X: [], O: []}
        self._standard_spelling = Abilities(self.game).standard_spelling
        for move in opening:
            self.play(move)

    def run(self, seats: Mapping[Player, Seat]) -> None:
        """Let the seats take their turns until the game is over."""
        outer_game = playing.set(self)
        try:
            while player := self.mover():
                seats[player](self, player)
        finally:
            playing.reset(outer_game)

    def take_one_turn(self, seat: Seat) -> None:
        outer_game = playing.set(self)
        try:
            seat(self, self.game.current_player(self.state))
        finally:
            playing.reset(outer_game)

    def mover(self) -> Player | None:
        """Whose turn it is, or `None` once the game is over."""
        if self.forfeit or self.game.outcome(self.state) is not None:
            return None
        return self.game.current_player(self.state)

    def play(self, move: str) -> None:
        """Play a move, or raise `IllegalMoveError`."""
        self.state = self.game.apply_move(self.state, move)
        self.moves.append(self._standard_spelling(move))

    def accept(self, player: Player, answer: Answer, strict: bool = False) -> None:
        """Play a bot's move. A fault, or unless `strict` an illegal move, forfeits."""
        (move, seconds), state = answer, self.state
        if seconds:
            self.seconds[player].append(seconds)
        if isinstance(move, str):
            try:
                self.play(move)
                return
            except Exception as error:
                # A game that refuses a move which it has offered is at fault itself.
                if (
                    strict
                    or self.state is not state
                    or move in self.game.legal_moves(state)
                ):
                    raise
                move = _blame.illegal_move(error)
        if move.involves_game:
            _blame.raise_if_game_is_broken(self.game, state)
        self.forfeit = Forfeit(player, move.reason, move.error)

    def go_back_to(self, earlier: Record[S]) -> None:
        self.state, self.moves = earlier.state, list(earlier.moves)

    def record(
        self, tags: Any = None, seconds: Any = None, round: Any = None
    ) -> Record[S]:
        setup = Record(self.game, start=self.start, tags=tags)
        return unchecked_record(
            setup,
            moves=tuple(self.moves),
            state=self.state,
            players=self.players,
            seed=self.seed,
            forfeited=self.forfeit,
            seconds=seconds,
            round=round,
        )
