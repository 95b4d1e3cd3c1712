import copy
import itertools
import pickle
import random

import pytest

import pencilgames as pg
from pencilgames.arena import play, tournament
from pencilgames.bots import AlphaBetaBot, MCTSBot, PerfectBot, RandomBot
from pencilgames.pigpen import Lexicon
from pencilgames.solver import SearchLimitError
from pencilgames.testing import check_bot
from tests.support.games import (
    BUILT_IN,
    PUZZLE,
    Corridor,
    Encore,
    FullEncore,
    Nim,
    after,
    game_id,
    random_plies,
    reachable,
)
from tests.support.models import minimax

SEARCHERS = [AlphaBetaBot(depth=12), MCTSBot(simulations=3000), PerfectBot()]


@pytest.mark.parametrize("game", [*BUILT_IN, Nim(), Encore()], ids=game_id)
@pytest.mark.parametrize(
    "bot",
    [
        RandomBot(),
        AlphaBetaBot(depth=1),
        AlphaBetaBot(depth=2),
        MCTSBot(simulations=1),
        MCTSBot(simulations=15),
    ],
    ids=repr,
)
def test_bots_keep_their_promises(bot, game):
    before = random.getstate()
    check_bot(bot, game, games=1)
    assert random.getstate() == before


@pytest.mark.parametrize("kind", [AlphaBetaBot, MCTSBot])
def test_the_smallest_time_still_gives_a_legal_move(kind):
    check_bot(kind(seconds=1e-9), pg.Pigpen(), games=1, repeatable=False)


@pytest.mark.parametrize("kind", [AlphaBetaBot, MCTSBot])
def test_a_bot_stops_at_the_first_look_past_its_deadline(kind, monkeypatch):
    class Counting(pg.Pigpen):
        def apply_move(self, state, move):
            clock[0] += 1
            return super().apply_move(state, move)

    # The clock ticks once a move tried, and a random game has under 90 of them.
    clock = [0]
    for name in ("pencilgames.bots._clock", "pencilgames._core.clock"):
        monkeypatch.setattr(f"{name}.perf_counter", lambda: clock[0])
    game = Counting()
    kind(seconds=100)(game, game.initial_state(), random.Random(0))
    assert 100 < clock[0] < 190


@pytest.mark.parametrize("game", [Nim(9), Encore(9), FullEncore(9)], ids=game_id)
@pytest.mark.parametrize("bot", SEARCHERS, ids=repr)
def test_bots_keep_a_won_game_won(bot, game):
    solved = minimax(game)
    won = [s for s in reachable(game) if s[0] and solved(s)[0] == s[1]]
    assert won
    for state in won:
        move = bot(game, state, random.Random(0))
        assert solved(game.apply_move(state, move))[0] == state[1]


@pytest.mark.parametrize("game", [pg.TicTacToe(), Encore(12)], ids=game_id)
@pytest.mark.parametrize("bot", [AlphaBetaBot(depth=12), PerfectBot()], ids=repr)
def test_exact_bots_win_soonest_and_lose_latest(bot, game):
    solved, positions = minimax(game), reachable(game)
    for state in positions[:: 1 + len(positions) // 600]:
        if not game.outcome(state):
            assert bot(game, state, random.Random(0)) in solved(state)[2]


def test_alpha_beta_agrees_with_plain_search_to_the_same_depth():
    game = pg.OXLayers()

    def value(state, depth):
        if game.outcome(state):
            return -1e6 - depth
        if not depth:
            return game.evaluate(state)
        later = (game.apply_move(state, move) for move in game.legal_moves(state))
        return max(-value(each, depth - 1) for each in later)

    for seed in range(3):
        for state, _, _ in random_plies(game, seed):
            move = AlphaBetaBot(depth=4)(game, state, random.Random(seed))
            assert -value(game.apply_move(state, move), 3) == value(state, 4)


def test_mcts_stops_once_it_has_a_proof():
    game = pg.TicTacToe()
    bot = MCTSBot(simulations=10**12)
    assert bot(game, after(game, "1 3"), random.Random(0)) in ("4", "7", "9")


def test_mcts_plays_on_when_its_tree_is_full(monkeypatch):
    monkeypatch.setattr("pencilgames.bots._mcts._MOST_NODES", 12)
    check_bot(MCTSBot(simulations=60), pg.TicTacToe())


def test_depth_is_no_danger_in_a_long_game():
    class Fork(Corridor):
        def legal_moves(self, state):
            return ("1", "2") if state[0] == 5000 else super().legal_moves(state)

    assert (
        AlphaBetaBot(depth=9000)(Fork(), (5000, pg.Player.X), random.Random(0)) in "12"
    )


@pytest.mark.parametrize("game", [pg.OXLayers(), pg.Pigpen()], ids=game_id)
@pytest.mark.parametrize(
    "bot", [AlphaBetaBot(depth=2), MCTSBot(simulations=100)], ids=repr
)
def test_search_beats_chance(bot, game):
    result = tournament(game, {"bot": bot, "random": RandomBot()}, games=16, seed=1)
    assert result.standing("bot").score > 0.8


@pytest.mark.slow
def test_perfect_x_beats_every_defence_at_ox_layers():
    game, bot, rng = pg.OXLayers(), PerfectBot(), random.Random(0)
    waiting = {game.initial_state()}
    for _ in range(6):
        moved = {
            game.apply_move(s, bot(game, s, rng)) for s in sorted(waiting, key=repr)
        }
        waiting = {game.apply_move(s, m) for s in moved for m in game.legal_moves(s)}
        assert not any(map(game.outcome, waiting))
    assert not waiting


def test_the_perfect_bot_never_guesses():
    with pytest.raises(SearchLimitError):
        play(pg.Pigpen(), PerfectBot(max_nodes=1000), RandomBot())


@pytest.mark.parametrize(
    "bot",
    [
        RandomBot(vocabulary="common"),
        AlphaBetaBot(depth=2, vocabulary=Lexicon.bundled("common")),
        MCTSBot(
            simulations=10, vocabulary=[w.lower() for w in Lexicon.bundled("common")]
        ),
    ],
    ids=["name", "lexicon", "list"],
)
def test_a_bot_leaves_its_vocabulary_only_when_none_of_it_fits(bot):
    game, common = pg.Pigpen(), Lexicon.bundled("common")
    stuck = 0
    for state, _, _ in itertools.chain(
        *(random_plies(game, seed) for seed in range(30))
    ):
        legal = game.legal_moves(state)
        known = [move for move in legal if move in common]
        stuck += not known
        if len(legal) < 40:
            assert bot(game, state, random.Random(0)) in (known or legal)
    assert stuck


def test_a_bot_with_no_word_passes_if_it_may():
    game = pg.Pigpen(passing="free")
    assert (
        MCTSBot(vocabulary=["edge"])(game, after(game, "BEIGE"), random.Random(0))
        == "--"
    )


def test_a_vocabulary_needs_a_game_of_words():
    with pytest.raises(pg.ArgumentError, match="OXLayers has no words"):
        play(pg.OXLayers(), MCTSBot(vocabulary="common"), RandomBot())


@pytest.mark.parametrize("bot", [RandomBot(), *SEARCHERS], ids=repr)
def test_a_finished_game_has_no_move(bot):
    with pytest.raises(pg.ArgumentError, match="the game is over"):
        bot(pg.Pigpen(), after(pg.Pigpen(), PUZZLE), random.Random(0))


@pytest.mark.parametrize(
    "text",
    [
        "RandomBot()",
        "AlphaBetaBot(depth=4)",
        "MCTSBot(seconds=0.1, vocabulary='common')",
        "PerfectBot(max_nodes=9, vocabulary=Lexicon(['BAD']))",
    ],
)
def test_bots_print_pickle_and_copy(text):
    bot = eval(text)
    assert repr(bot) == text
    assert {pickle.loads(pickle.dumps(bot)), copy.deepcopy(bot)} == {bot}


@pytest.mark.parametrize("value", [0, -1, True, "3", float("nan"), float("inf")])
@pytest.mark.parametrize(
    ("kind", "budget"),
    [
        (AlphaBetaBot, "depth"),
        (AlphaBetaBot, "seconds"),
        (MCTSBot, "simulations"),
        (MCTSBot, "seconds"),
        (PerfectBot, "max_nodes"),
    ],
)
def test_a_bad_budget_is_refused(kind, budget, value):
    with pytest.raises(pg.ArgumentError, match=budget):
        kind(**{budget: value})
