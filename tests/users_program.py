"""A user's program. The `package` task runs it and checks it with mypy --strict.

A `type: ignore` that is not needed fails that check, so each one here proves that a
mistake is caught.
"""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, TypeVar, assert_type

import pencilgames as pg
from pencilgames import pigpen
from pencilgames.arena import play, tournament
from pencilgames.bots import AlphaBetaBot, MCTSBot, PerfectBot, RandomBot
from pencilgames.records import Record, read_records
from pencilgames.solver import solve
from pencilgames.testing import check_bot, check_game

S = TypeVar("S")


def generic(game: pg.Game[S], state: S, rng: Random) -> str:
    return rng.choice(game.legal_moves(state))


def longest(game: pg.Pigpen, state: pigpen.State, rng: Random) -> str:
    return max(game.legal_moves(state), key=lambda w: len(pigpen.placements(state, w)))


def score_of_the_hard_level(game: pg.Game[S], state: S) -> float:
    level: pg.bots.SearchBot = pg.bots.opponent("hard", game)
    return level.search(game, state, Random(0)).score


if TYPE_CHECKING:
    misspelt = pg.bot  # type: ignore[attr-defined]


class Countdown(pg.Game[int]):
    def initial_state(self) -> int:
        return 5

    def current_player(self, state: int) -> pg.Player:
        return pg.Player.X if state % 2 else pg.Player.O

    def legal_moves(self, state: int) -> Sequence[str]:
        return ["down"] if state else []

    def apply_move(self, state: int, move: str) -> int:
        if move not in self.legal_moves(state):
            raise pg.IllegalMoveError(move, "the only move is down")
        return state - 1

    def outcome(self, state: int) -> pg.Outcome | None:
        return None if state else pg.Outcome(pg.Player.X)


game = pg.Pigpen(lexicon="common", scoring="advanced")
pg.Pigpen(lexicon=["bad"])
pg.Pigpen(lexicon=pigpen.Lexicon(["bad"]) | ["egg"])
assert_type(play(game, longest, generic).state, pigpen.State)
assert_type(
    play(pg.OXLayers(), generic, MCTSBot(simulations=5)).state, pg.ox_layers.State
)
assert_type(Record(Countdown(), ["down"]).undo().state, int)
assert_type(solve(Countdown(), 3).winner, pg.Player | None)
assert_type(pg.TicTacToe().legal_moves(pg.TicTacToe().initial_state()), tuple[str, ...])

result = tournament(game, {"a": longest, "b": generic, "c": RandomBot()}, games=2)
assert_type(result.records[0].state, pigpen.State)
field: dict[str, pg.Bot[int]] = {"a": AlphaBetaBot(), "b": PerfectBot(), "c": generic}
tournament(Countdown(), field, games=2)
check_game(Countdown())
check_bot(generic, Countdown())

named = pg.make_game("ox-layers")
assert_type(named.format_state(named.initial_state()), str)
full: pg.extras.FullGame[pg.tictactoe.State] = pg.TicTacToe()

saved = Record(Countdown(), ["down"]).to_json()
assert_type(Record.from_json(saved, game=Countdown()), Record[int])
assert_type(Record.from_json(saved, Countdown()), Record[int])
if lost := Record(game).forfeit("X").outcome:
    assert lost.value("X") < 0
pigpen_by_name = pg.make_game("pigpen")
pigpen_by_name.diagram(pigpen_by_name.initial_state()).to_svg()
built_in = {"search": AlphaBetaBot(depth=1), "random": RandomBot()}
tournament(game, built_in, games=2)

if TYPE_CHECKING:
    assert_type(next(read_records("games", game=game)), Record[pigpen.State])
    play(pg.OXLayers(), longest, generic)  # type: ignore[arg-type]
    game.apply_move(pg.OXLayers().initial_state(), "BAD")  # type: ignore[arg-type]
    pg.Pigpen(scoring="best")  # type: ignore[arg-type]
    game.initial_state().turn = pg.Player.O  # type: ignore[misc]
