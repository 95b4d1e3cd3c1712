"""Pigpen avoids HEBE under any house rules, and no other game does."""

from random import Random

import attrs
import pytest

import pencilgames as pg
from pencilgames import analysis, bots
from pencilgames.records import Record
from tests.test_house_rules import FIVE, Wrapper

PIGPEN = pg.Pigpen(lexicon=["aa", "hebe"])


class OneChoice(pg.Game):
    """X wins by playing HEBE, and loses by playing ROSE."""

    def initial_state(self):
        return ""

    def current_player(self, state):
        return pg.Player.O if state else pg.Player.X

    def legal_moves(self, state):
        return () if state else ("ROSE", "HEBE")

    def apply_move(self, state, move):
        return move

    def outcome(self, state):
        return pg.Outcome("X" if state == "HEBE" else "O") if state else None


def test_another_game_may_have_a_move_of_that_name():
    game = OneChoice()
    assert bots.moves_to_offer(game, "") == ["ROSE", "HEBE"]
    assert bots.hint(game, "") == "HEBE"
    assert bots.opponent("hard", game)(game, "", Random(0)) == "HEBE"
    [note] = analysis.review(Record(game, ["ROSE"]))
    assert "where HEBE would not" in str(note)


class HouseRules(pg.Pigpen):
    def outcome(self, state):
        return super().outcome(state)


class FiveMethods:
    """A wrapper that passes on only the methods of the protocol."""

    def __init__(self, game):
        for name in FIVE:
            setattr(self, name, getattr(game, name))


@attrs.frozen
class Counted:
    board: object
    plies: int


class WithOwnStates(pg.Game):
    """A wrapper that holds no game, and whose states are not Pigpen's."""

    def initial_state(self):
        return Counted(PIGPEN.initial_state(), 0)

    def current_player(self, state):
        return PIGPEN.current_player(state.board)

    def legal_moves(self, state):
        return PIGPEN.legal_moves(state.board)

    def apply_move(self, state, move):
        return Counted(PIGPEN.apply_move(state.board, move), state.plies + 1)

    def outcome(self, state):
        return PIGPEN.outcome(state.board)


@pytest.mark.parametrize(
    "game",
    [
        PIGPEN,
        HouseRules(lexicon=PIGPEN.lexicon),
        Wrapper(PIGPEN),
        FiveMethods(PIGPEN),
        WithOwnStates(),
    ],
    ids=lambda game: type(game).__name__,
)
def test_pigpen_avoids_the_word_however_it_is_changed(game):
    start = game.initial_state()
    assert bots.moves_to_offer(game, start) == ["AA"]
    assert bots.hint(game, start) == "AA"
    easy = bots.opponent("easy", game)
    for seed in range(10):
        assert easy(game, start, Random(seed)) == "AA"
        assert easy.search(game, start, Random(seed)).move == "AA"


@pytest.mark.parametrize("level", bots.LEVELS)
def test_every_level_can_search(level):
    game = pg.TicTacToe()
    bot = bots.opponent(level, game)
    assert isinstance(bot, bots.SearchBot)
    assert bot.search(game, game.parse_state("XX.OO.... X"), Random(0)).move == "3"
    assert not isinstance(bots.RandomBot(), bots.SearchBot)
