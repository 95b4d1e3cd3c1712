from random import Random

import pytest

import pencilgames as pg
from pencilgames.bots import AlphaBetaBot, MCTSBot, PerfectBot, RandomBot
from tests.support.graphs import Graph, ScoredGraph

SEARCHERS = [AlphaBetaBot, MCTSBot, PerfectBot]
KNOWN = ["safe", "bold", "plain"]


class Worded(Graph):
    def known_moves(self, vocabulary):
        return frozenset(vocabulary)


def choices(bot, game):
    return {bot(game, game.initial_state(), Random(seed)) for seed in range(8)}


@pytest.mark.parametrize("kind", SEARCHERS)
@pytest.mark.parametrize(("me", "you"), ["XO", "OX"])
def test_the_opponent_may_play_words_that_the_bot_does_not_know(kind, me, you):
    edges = {
        f"{me} start": {"safe": "draw", "bold": f"{you} reply"},
        f"{you} reply": {"plain": f"{me} wins", "rare": f"{you} wins"},
    }
    assert choices(kind(vocabulary=KNOWN), Worded(edges)) == {"safe"}


@pytest.mark.parametrize("kind", SEARCHERS)
def test_a_bot_does_not_plan_to_play_a_word_that_it_does_not_know(kind):
    edges = {
        "X start": {"safe": "draw", "bold": "O reply"},
        "O reply": {"plain": "X again"},
        "X again": {"plain": "O wins", "rare": "X wins"},
    }
    assert choices(kind(), Worded(edges)) == {"bold"}
    assert choices(kind(vocabulary=KNOWN), Worded(edges)) == {"safe"}


@pytest.mark.parametrize("kind", [RandomBot, *SEARCHERS])
def test_an_unknown_word_is_played_only_when_no_known_one_fits(kind):
    bot = kind(vocabulary=KNOWN)
    game = Worded({"X start": {"rare": "X wins", "plain": "O wins"}})
    assert choices(bot, game) == {"plain"}
    assert choices(bot, Worded({"X start": {"rare": "X wins"}})) == {"rare"}


def test_a_bot_with_a_vocabulary_still_uses_evaluate():
    class Both(Worded, ScoredGraph):
        pass

    edges = {
        "X start": {"safe": "O level", "bold": "O behind"},
        "O level": {"plain": "draw"},
        "O behind": {"plain": "draw"},
    }
    game = Both(edges, {"O behind": 1})
    assert choices(AlphaBetaBot(depth=1, vocabulary=KNOWN), game) == {"bold"}


@pytest.mark.parametrize("collect", [list, set, frozenset, iter])
@pytest.mark.parametrize("kind", [RandomBot, *SEARCHERS])
def test_a_bot_keeps_its_own_copy_of_the_words(kind, collect):
    words = collect(["plain"])
    bot = kind(vocabulary=words)
    getattr(words, "clear", list)()
    game = Worded({"X start": {"rare": "X wins", "plain": "draw"}})
    assert choices(bot, game) == {"plain"}
    assert bot in {bot}


def test_a_vocabulary_must_be_words():
    with pytest.raises(pg.ArgumentError, match="vocabulary"):
        RandomBot(vocabulary=3)
