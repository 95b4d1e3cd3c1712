"""What the two frameworks' adapters share: numbered players and their rewards."""

from typing import Any

from pencilgames._core.protocol import O, Outcome, X
from pencilgames.adapters.arrays import Encoder

SEATS = (X, O)


class NumberedGame(Encoder[Any]):
    """An encoder that also numbers the players. Player 0 is X."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.game, self.shape = game, self._shape

    def mover(self, state: Any) -> int:
        return SEATS.index(self.game.current_player(state))

    def __reduce__(self) -> tuple[Any, ...]:
        return NumberedGame, (self.game,)


def returns(outcome: Outcome | None) -> list[float]:
    return [float(outcome.value(seat)) for seat in SEATS] if outcome else [0.0, 0.0]
