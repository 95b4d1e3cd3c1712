import copy
import pickle

import pytest

pytest.importorskip("pyspiel")

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import pencilgames as pg
from pencilgames.adapters.openspiel import as_bot, load
from pencilgames.arena import play, tournament
from pencilgames.bots import RandomBot
from pencilgames.testing import check_bot
from tests.support.games import (
    BUILT_IN,
    EVERY_OPTION,
    FullEncore,
    Nim,
    game_id,
    random_plies,
)
from tests.support.processes import python

pytestmark = pytest.mark.extras
every_game = pytest.mark.parametrize("game", [*EVERY_OPTION, FullEncore()], ids=game_id)


def python_mcts(game, player, seed):
    rng = np.random.RandomState(seed)
    return mcts.MCTSBot(
        game, 2, 20, mcts.RandomRolloutEvaluator(1, rng), random_state=rng
    )


def cpp_mcts(game, player, seed):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, evaluator, 2, 20, 100, True, seed, False)


@every_game
def test_openspiels_own_test(game):
    pyspiel.random_sim_test(load(game), num_sims=2, serialize=True, verbose=False)


@every_game
def test_it_follows_the_game(game):
    position = load(game).new_initial_state()
    for state, move, _ in random_plies(game, 0):
        assert position.current_player() == "XO".index(game.current_player(state))
        names = {
            position.action_to_string(action) for action in position.legal_actions()
        }
        assert names == set(game.legal_moves(state))
        assert position.observation_tensor() == list(np.ravel(game.observe(state)))
        position.apply_action(game.all_moves().index(move))
    value = game.outcome(position.game_state).value("X")
    assert position.returns() == [value, -value]


def test_games_with_different_options_live_side_by_side():
    class Local(FullEncore):
        pass

    games = [
        pg.Pigpen(),
        pg.Pigpen(lexicon="common"),
        FullEncore(2),
        FullEncore(1),
        Local(1),
        Local(9),
    ]
    loaded = [load(game) for game in games]
    for game, spiel_game in zip(games, loaded):
        text = pyspiel.serialize_game_and_state(
            spiel_game, spiel_game.new_initial_state()
        )
        restored, _ = pyspiel.deserialize_game_and_state(text)
        assert restored.new_initial_state().game_state == game.initial_state()


def test_another_process_can_restore_a_built_in_game():
    spiel_game = load(pg.Pigpen(lexicon=["bad", "egg"], scoring="advanced"))
    state = spiel_game.new_initial_state().child(0)
    text = pyspiel.serialize_game_and_state(spiel_game, state)
    script = (
        "import pyspiel, pencilgames.adapters.openspiel;"
        f"print(pyspiel.deserialize_game_and_state({text!r})[1].child(1))"
    )
    assert python("-c", script) == f"{state.child(1)}\n"


def test_a_clone_shares_the_state_and_a_pickle_keeps_it():
    state = load(pg.Pigpen(lexicon=["bad", "egg"])).new_initial_state().child(0)
    assert (
        state.clone().game_state is copy.deepcopy(state).game_state is state.game_state
    )
    twin = pickle.loads(pickle.dumps(state))
    assert (twin.game_state, twin.history()) == (state.game_state, [0])


@pytest.mark.parametrize("action", [4, 9, -2])
def test_an_illegal_action_raises(action):
    state = load(pg.TicTacToe()).new_initial_state().child(4)
    with pytest.raises(pg.IllegalMoveError):
        state.apply_action(action)
    assert state.history() == [4]


@pytest.mark.parametrize("game", [*BUILT_IN, FullEncore()], ids=game_id)
@pytest.mark.parametrize("make", [python_mcts, cpp_mcts])
def test_openspiels_mcts_plays(make, game):
    check_bot(as_bot(make), game, games=1)


def test_it_plays_in_a_tournament_here_or_in_workers():
    field = {"spiel": as_bot(python_mcts), "random": RandomBot()}
    result = tournament(pg.OXLayers(), field, games=10, seed=1)
    assert result.standing("spiel").score > 0.7
    assert tournament(pg.OXLayers(), field, games=10, seed=1, workers=2) == result


def test_a_ready_made_bot_plays_here_alone():
    game = pg.TicTacToe()
    field = {"spiel": as_bot(python_mcts(load(game), 0, 1)), "random": RandomBot()}
    assert tournament(game, field, games=2).standing("spiel").forfeits == 0
    with pytest.raises(pg.ArgumentError, match="a function that builds"):
        tournament(game, field, workers=1)


def test_bad_arguments():
    with pytest.raises(pg.ArgumentError, match="all_moves and observe"):
        load(Nim())
    with pytest.raises(pg.ArgumentError, match="OpenSpiel bot"):
        as_bot("mcts")


def test_what_the_manual_says_of_names_undo_and_history():
    game, seen = pg.OXLayers(), []
    assert load(game).action_to_string(0, 4) == "T5"
    with pytest.raises(pyspiel.SpielError, match="not overridden"):
        load(game).new_initial_state().child(4).undo_action(0, 4)

    class Historian:
        def step(self, state):
            seen.append(state.history())
            return state.legal_actions()[0]

    bot = as_bot(lambda *_: Historian())
    record = play(game, bot, bot, opening=["T5"])
    assert seen[-1] == list(map(game.all_moves().index, record.moves[:-1]))


def test_a_bot_that_was_made_for_the_other_seat_forfeits():
    field = {
        "spiel": as_bot(pyspiel.make_uniform_random_bot(0, 1)),
        "random": RandomBot(),
    }
    as_x, as_o = tournament(pg.TicTacToe(), field, games=2).records
    assert as_x.forfeited is None
    assert "no move in this seat" in as_o.forfeited.error


def test_a_python_bot_may_call_the_cpp_search():
    class Delegating(pyspiel.Bot):
        def __init__(self, *arguments):
            pyspiel.Bot.__init__(self)
            self.inner = cpp_mcts(*arguments)

        def step(self, state):
            return self.inner.step(state)

    field = {"spiel": as_bot(Delegating), "random": RandomBot()}
    assert tournament(pg.TicTacToe(), field, games=2).standing("spiel").forfeits == 0
    theirs = pyspiel.load_game("tic_tac_toe")
    assert cpp_mcts(theirs, 0, 1).step(theirs.new_initial_state()) in range(9)
