import pickle

import pytest

import pencilgames as pg
from pencilgames import Outcome, Player
from pencilgames.records import RecordError
from pencilgames.solver import SearchLimitError
from pencilgames.testing import CheckError
from tests.support.games import EVERY_OPTION, Nim, game_id


def test_players_are_strings_with_opponents():
    assert [(str(p), p.opponent) for p in Player] == [("X", "O"), ("O", "X")]


@pytest.mark.parametrize(
    ("outcome", "values", "text"),
    [
        (Outcome(Player.X), [1, -1], "X wins"),
        (Outcome("O", scores=[8, 9]), [-1, 1], "O wins 9-8"),
        (Outcome(None, scores=(4, 4)), [0, 0], "Draw 4-4"),
    ],
)
def test_outcomes(outcome, values, text):
    assert [outcome.value(player) for player in "XO"] == values
    assert str(outcome) == text
    assert outcome in {pickle.loads(pickle.dumps(outcome))}


def test_a_winner_must_be_a_player():
    with pytest.raises(pg.ArgumentError, match="'X', 'O'"):
        Outcome(1)


@pytest.mark.parametrize(
    "error",
    [
        pg.IllegalMoveError("T5", "no", reason="cell-taken"),
        pg.NotationError("no"),
        pg.ArgumentError("no"),
        RecordError(3, "no"),
        SearchLimitError("no"),
        CheckError("a promise", ["1"], "no"),
    ],
)
def test_errors_share_a_root_and_survive_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, pg.PencilGamesError)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_a_game_that_forgets_a_method_fails_at_once():
    class Forgetful(pg.Game):
        def initial_state(self):
            return 0

    with pytest.raises(TypeError, match="apply_move"):
        Forgetful()


@pytest.mark.parametrize("game", EVERY_OPTION, ids=game_id)
def test_built_in_games_have_every_extra_and_are_rebuilt_by_name(game):
    assert isinstance(game, pg.extras.FullGame)
    assert pg.make_game(game.name, **game.options) == game
    assert game in {pickle.loads(pickle.dumps(game))}


def test_five_methods_make_a_game():
    assert isinstance(Nim(), pg.Game)
    assert not isinstance(Nim(), pg.extras.Evaluated)


@pytest.mark.parametrize(
    ("name", "options", "listed"),
    [
        ("chess", {}, "'pigpen', 'ox-layers', 'tictactoe'"),
        (["pigpen"], {}, "'pigpen', 'ox-layers', 'tictactoe'"),
        ("pigpen", {"score": 1}, "lexicon, scoring, lapping, passing$"),
        ("pigpen", {"scoring": "best"}, "'basic', 'advanced'"),
        ("pigpen", {"passing": True}, "'forced', 'free'"),
        ("pigpen", {"lapping": "no"}, "True, False"),
        ("pigpen", {"lexicon": "/etc/words"}, "'standard', 'common'"),
        ("pigpen", {"lexicon": []}, "at least one word"),
        ("pigpen", {"lexicon": None}, "collection of words"),
        ("ox-layers", {"first_move_sends": 0}, "True, False"),
        ("tictactoe", {"name": 3}, "it has none"),
    ],
)
def test_a_wrong_name_or_option_lists_the_right_ones(name, options, listed):
    with pytest.raises(pg.ArgumentError, match=listed):
        pg.make_game(name, **options)
