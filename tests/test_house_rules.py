"""Subclasses and wrappers of our games."""

import json

import attrs
import pytest

import pencilgames as pg
from pencilgames import analysis, bots, solver, testing
from pencilgames._core.knowledge import knowledge_of
from pencilgames.records import Record
from tests.support.games import FullEncore, Misere

WON_BY_X = ["T1", "T4", "M1", "T7", "B1"]
FIVE = ["initial_state", "current_player", "legal_moves", "apply_move", "outcome"]


def overriding(parent, method):
    def same(self, *arguments):
        return getattr(parent(), method)(*arguments)

    return type("Changed", (parent,), {method: same})()


class Wrapper:
    def __init__(self, game):
        self.game = game

    def __getattr__(self, name):
        return getattr(self.game, name)


def cell_wins(cell):
    class CellWins(pg.OXLayers):
        def legal_moves(self, state):
            return () if state.mark_at(cell) else super().legal_moves(state)

        def outcome(self, state):
            owner = state.mark_at(cell)
            return pg.Outcome(owner) if owner else super().outcome(state)

    return CellWins()


@pytest.mark.parametrize("method", FIVE)
@pytest.mark.parametrize("parent", [pg.TicTacToe, pg.OXLayers, pg.Pigpen, FullEncore])
def test_other_rules_are_saved_under_their_class_name(parent, method):
    game = overriding(parent, method)
    text = Record(game).to_json()
    assert json.loads(text)["game"] == "Changed"
    assert Record.from_json(text, game=game).game is game
    for other in (None, parent()):
        with pytest.raises(pg.NotationError, match="'Changed'"):
            Record.from_json(text, game=other)


def test_a_name_is_kept_if_it_is_declared_or_the_rules_are_the_same():
    class Named(Misere):
        name = "misere"

    class Grandchild(Named):
        pass

    class Base(pg.Game):
        name = "base"

    class Filled(Base):
        initial_state = pg.TicTacToe.initial_state
        current_player = pg.TicTacToe.current_player
        legal_moves = apply_move = outcome = staticmethod(pg.TicTacToe.outcome)

    games = Named(), Grandchild(), overriding(pg.OXLayers, "evaluate"), Filled()
    names = [Record(game).to_dict()["game"] for game in games]
    assert names == ["misere", "misere", "ox-layers", "base"]


def test_a_file_that_was_saved_under_the_inherited_name_opens_as_it_did():
    old = Record(Misere(), ["T5"]).to_dict() | {"game": "ox-layers"}
    assert Record.from_dict(old, Misere()) == Record(Misere(), ["T5"])
    assert Record.from_dict(old) == Record(pg.OXLayers(), ["T5"])


def test_pictures_follow_the_games_own_outcome():
    record = Record(Misere(), WON_BY_X)
    assert (
        record.diagram().caption == Misere().diagram(record.state).caption == "O wins."
    )
    assert "X wins" not in record.to_svg()
    ended_early = Record(cell_wins("T1"), ["T1"])
    assert ended_early.diagram().caption == "X wins."


def test_a_subclass_with_states_of_its_own_is_drawn_as_text():
    class Counted(pg.TicTacToe):
        def initial_state(self):
            return "no board"

    assert Record(Counted()).diagram().to_text() == "no board"


@pytest.mark.parametrize("cell", ["T1", "B9"])
@pytest.mark.parametrize("wrap", [lambda game: game, Wrapper], ids=["sub", "wrapped"])
def test_exact_search_trusts_no_inherited_symmetry(cell, wrap):
    game = wrap(cell_wins(cell))
    start = game.initial_state()
    assert solver.solve(game, start).best_moves == (cell,)
    assert solver.decide(game, start) == solver.Decision("X", cell)


def test_symmetries_that_a_subclass_declares_are_used_and_checked():
    class Declared(type(cell_wins("B9"))):
        symmetries = pg.OXLayers.symmetries

    with pytest.raises(pg.ArgumentError, match="symmetries are wrong"):
        solver.decide(Declared(), Declared().initial_state())
    with pytest.raises(testing.CheckError, match=r"image|symmetry"):
        testing.check_game(Declared())


@pytest.mark.parametrize("lexicon", ["standard", "common"])
def test_the_same_rules_and_words_have_the_same_knowledge(lexicon):
    class Empty(pg.Pigpen):
        pass

    usual = pg.Pigpen(lexicon=lexicon)
    for game in pg.Pigpen(lexicon=list(usual.lexicon)), Empty(lexicon=lexicon):
        decisions = [
            solver.decide(each, each.initial_state(), max_nodes=10_000)
            for each in (game, usual)
        ]
        assert decisions[0] == decisions[1]
        assert analysis.level_openings(game, max_nodes=1) == analysis.level_openings(
            usual
        )
        assert knowledge_of(game).make_search


def test_other_rules_and_wrappers_have_no_knowledge():
    for game in Wrapper(pg.Pigpen()), *(overriding(pg.Pigpen, name) for name in FIVE):
        assert attrs.astuple(knowledge_of(game))[1:3] == (None, None)


def test_a_new_evaluation_keeps_the_book_and_is_used_by_the_search():
    asked = []

    class Opinionated(pg.Pigpen):
        def evaluate(self, state):
            asked.append(state)
            return 0.0

    game = Opinionated()
    assert bots.hint(game, Record(game, ["BEIGE"]).state) in game.lexicon
    assert asked
    assert solver.decide(game, game.initial_state()).move == "CABBAGEHEAD"
