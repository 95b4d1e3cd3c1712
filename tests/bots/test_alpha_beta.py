import functools
import math
from random import Random

import pytest

from pencilgames.bots import AlphaBetaBot
from tests.support.graphs import ENDINGS, Graph, ScoredGraph, Tree, corridor


def choices(game, **budget):
    bot = AlphaBetaBot(**budget)
    return {bot(game, game.initial_state(), Random(seed)) for seed in range(12)}


def tangle(seed):
    """A game with extra turns, in which many lines of play meet in each state."""
    rng = Random(seed)
    levels = [["X start"]]
    levels += [[f"{rng.choice('XO')} {ply} {n}" for n in range(5)] for ply in range(7)]
    edges = {}
    for level, following in zip(levels, [*levels[1:], list(ENDINGS)]):
        targets = following * 5 + list(ENDINGS) * (seed % 2)
        for state in level:
            edges[state] = {move: rng.choice(targets) for move in "abc"}
    return ScoredGraph(edges, {state: rng.randint(-9, 9) for state in edges})


def best_moves(game, depth):
    @functools.cache
    def lead(state, left):
        if state in ENDINGS:
            return {"X wins": 100 + left, "O wins": -100 - left, "draw": 0}[state]
        if not left:
            return game.leads[state]
        pick = max if game.current_player(state) == "X" else min
        return pick(lead(to, left - 1) for to in game.edges[state].values())

    moves = game.edges["X start"]
    return {m for m in moves if lead(moves[m], depth - 1) == lead("X start", depth)}


@pytest.mark.parametrize("depth", [1, 2, 3, 4, 5, 6, 7])
def test_positions_that_are_met_again_keep_their_true_values(depth):
    bot = AlphaBetaBot(depth=depth)
    for seed in range(300):
        game = tangle(seed)
        assert bot(game, "X start", Random(seed)) in best_moves(game, depth), seed


@pytest.mark.parametrize(("rival", "best"), [(5, "direct"), (12, "rival")])
def test_a_search_that_was_cut_short_gives_only_a_bound(rival, best):
    # After "detour" O has a level game in hand, so the first lead that X finds in the
    # fork refutes it. After "direct" the same fork is worth its full 9.
    edges = {
        "X start": {"detour": "O detour", "direct": "O direct", "rival": "O rival"},
        "O detour": {"level": "draw", "risk": "X detour"},
        "X detour": {"on": "O shared"},
        "O direct": {"on": "X direct"},
        "X direct": {"on": "O shared"},
        "O shared": {"on": "X fork"},
        "X fork": {"small": "O small", "large": "O large"},
        "O small": {"on": "draw"},
        "O large": {"on": "draw"},
        **corridor("rival", 5, "draw"),
    }
    game = ScoredGraph(edges, {"O small": 1, "O large": 9, "O rival 4": rival})
    assert choices(game, depth=5) == {best}


def test_a_position_that_is_met_again_is_not_searched_again():
    edges = corridor("hall", 20, "draw")
    game = Graph({state: dict.fromkeys("abcd", edges[state]["on"]) for state in edges})
    AlphaBetaBot(depth=8)(game, game.initial_state(), Random(0))
    # One visit to each state in each pass takes 144 moves.
    assert game.tried.total() < 300


def test_a_reply_that_refuted_one_move_is_tried_first_against_the_next():
    replies = {**dict.fromkeys("abcdefghi", "X wins"), "j": "draw"}
    edges = {f"O {n}": replies for n in range(10)}
    game = Graph({"X start": {state: state for state in edges}, **edges})
    AlphaBetaBot(depth=2)(game, "X start", Random(0))
    assert sum(game.tried[state] for state in edges) <= 10 + 10 + 8


def test_a_refuted_move_is_searched_no_further():
    game = Tree(width=8)
    AlphaBetaBot(depth=4)(game, (), Random(0))
    # Of 4,096 leaves, the smallest proof needs 8 * 8 + 8 * 8 - 1.
    assert 127 <= game.tried[4] < 200


@pytest.mark.parametrize(("ending", "best"), [("X wins", "short"), ("O wins", "long")])
@pytest.mark.parametrize("plies", [1, 2, 3, 4])
def test_it_wins_soonest_and_loses_latest(plies, ending, best):
    edges = {
        "X start": {"long": "O long", "short": "O short"},
        **corridor("long", plies + 2, ending),
        **corridor("short", plies, ending),
    }
    # The guesses point the wrong way.
    lead = -5 if best == "short" else 5
    leads = {state: lead for state in edges if "short" in state}
    assert choices(ScoredGraph(edges, leads), depth=9) == {best}


@pytest.mark.parametrize("guess", [1e12, 1e300, math.inf])
def test_a_result_outweighs_any_guess(guess):
    def game(ending, lead):
        edges = {"X start": {"end": ending, "on": "O hall"}}
        return ScoredGraph(edges | corridor("hall", 5, "draw"), {"O hall": lead})

    assert choices(game("X wins", guess), depth=1) == {"end"}
    assert choices(game("O wins", -guess), depth=1) == {"on"}
    assert choices(game("draw", guess), depth=1) == {"on"}
    assert choices(game("draw", -guess), depth=1) == {"end"}


def test_a_huge_guess_is_not_taken_for_a_proof():
    edges = {"X start": {"end": "draw", "on": "O trap"}, "O trap": {"on": "O wins"}}
    assert choices(ScoredGraph(edges, {"O trap": math.inf}), depth=2) == {"end"}


def test_with_no_evaluate_an_open_game_is_worth_a_draw():
    edges = {"X start": {"end": "draw", "on": "O hall"}, **corridor("hall", 5, "draw")}
    assert choices(Graph(edges), depth=1) == {"end", "on"}


@pytest.mark.parametrize(
    ("budget", "plies"),
    [({}, 3), ({"depth": 1}, 1), ({"depth": 5}, 5), ({"depth": 2, "seconds": 1e6}, 2)],
)
def test_it_looks_as_far_ahead_as_it_is_told(budget, plies):
    game = Tree(width=2)
    AlphaBetaBot(**budget)(game, (), Random(0))
    assert max(game.tried) == plies


def test_with_only_a_time_it_looks_past_the_default_depth():
    edges = {"X start": {"end": "draw", "on": "O far"}, **corridor("far", 30, "X wins")}
    assert choices(Graph(edges), seconds=1e6) == {"on"}


@pytest.mark.parametrize(
    "moves",
    [{"a": "O hall", "b": "X wins"}, {"a": "draw", "b": "O wins"}, {"a": "O hall"}],
    ids=["win", "all-finished", "only-move"],
)
def test_it_stops_once_the_choice_is_certain(moves):
    game = Graph({"X start": moves, **corridor("hall", 30, "draw")})
    AlphaBetaBot(depth=20)(game, "X start", Random(0))
    assert game.tried.total() <= 2
