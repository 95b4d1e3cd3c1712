"""The levels, hints, and bots that are loaded by name."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import pytest

import pencilgames as pg
from pencilgames import arena, bots
from pencilgames.analysis import solved_positions
from tests.support.games import Nim

GAME = pg.TicTacToe()
MINE = """
open(__file__ + ".loads", "a").write(".")
class Bot:
    moves = 0
    def __call__(self, game, state, rng):
        self.moves += 1
        assert self.moves <= 5
        return game.legal_moves(state)[-1]
"""


class OtherWords(Nim):
    def known_moves(self, vocabulary):
        raise KeyError(vocabulary)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mine.py").write_text(MINE)


@pytest.mark.parametrize("level", bots.LEVELS)
def test_every_level_plays_a_game_of_ones_own(level):
    game = OtherWords(3)
    assert bots.opponent(level, game)(game, game.initial_state(), Random(0)) == "3"
    assert bots.hint(game, game.initial_state()) == "3"


def test_an_unknown_level_lists_the_known_ones():
    with pytest.raises(pg.ArgumentError, match="'easy', 'medium', 'hard', 'expert'"):
        bots.opponent("impossible", GAME)


def test_hebe_is_offered_only_when_it_is_the_only_move():
    for words, offered in (["hebe", "aa"], ["AA"]), (["hebe"], ["HEBE"]):
        game = pg.Pigpen(lexicon=words)
        assert bots.moves_to_offer(game, game.initial_state()) == offered


def test_a_loaded_bot_is_imported_once_and_copied_for_each_game(mine):
    field = {"mine": bots.load("mine.py:Bot", GAME), "easy": bots.load("easy", GAME)}
    result = arena.tournament(GAME, field, games=6)
    assert result.standing("mine").forfeits == 0
    assert Path("mine.py.loads").read_text() == "."
    assert arena.play(GAME, field["mine"], field["easy"]).players[0] == "mine.py:Bot"


@pytest.mark.processes
@pytest.mark.parametrize("name", ["mine.py:Bot", "mine:Bot"])
def test_a_loaded_bot_reaches_a_new_interpreter_in_another_folder(
    name, mine, monkeypatch
):
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    field = {"mine": bots.load(name, GAME), "random": bots.load("random", GAME)}
    sys.modules.pop("mine", None)
    monkeypatch.chdir("..")
    expected = arena.tournament(GAME, field, games=2, seed=1)
    assert arena.tournament(GAME, field, games=2, seed=1, workers=1) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert (
            arena.tournament(GAME, field, games=2, seed=1, executor=executor)
            == expected
        )


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (".", "unknown bot"),
        ("Ann=random", "unknown bot"),
        ("Ann=mine.py:Bot", "can't load"),
        ("mine.py:other", "nothing called other"),
        ("ugi:no-such-engine", "can't run"),
        ("mcts:depth=2", "no setting"),
        (None, "must be a string"),
    ],
)
def test_a_name_that_is_not_one_bot_is_refused(name, message, mine):
    with pytest.raises(pg.ArgumentError, match=message):
        bots.load(name, GAME)


@pytest.mark.parametrize("name", ["again.py:bot", "again:bot"])
def test_loading_again_adds_nothing_to_the_path(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "again.py").write_text("bot = print")
    for _ in range(3):
        bots.load(name, pg.TicTacToe())
    assert sys.path.count(str(tmp_path)) == 1


def test_a_hint_keeps_the_result_and_is_common_if_it_can_be(monkeypatch):
    monkeypatch.setattr("pencilgames.bots._hints._SECONDS_FOR_A_HINT", 1000)
    game, common = pg.Pigpen(), pg.pigpen.Lexicon.bundled("common")
    late = [each for each in solved_positions(game) if len(each.moves) > 9]
    kinds = set()
    for position in late:
        right = set(position.right_moves) - {"HEBE"}
        if right:
            assert bots.hint(game, position.state) in (right & set(common) or right)
            kinds.add(common.isdisjoint(right))
    assert kinds == {True, False}
