import functools
import inspect
from collections import Counter

import pytest

import pencilgames as pg
from tests.support.games import after, reachable
from tests.support.processes import python

GAME = pg.TicTacToe()


def test_the_counts_of_positions_and_games():
    @functools.cache
    def results(state):
        if outcome := GAME.outcome(state):
            return Counter([outcome.winner])
        later = (GAME.apply_move(state, move) for move in GAME.legal_moves(state))
        return sum(map(results, later), Counter())

    assert results(GAME.initial_state()) == {"X": 131_184, "O": 77_904, None: 46_080}
    assert len(reachable(GAME)) == 5478


def test_exactly_the_reachable_positions_parse():
    parsed = set()
    for number in range(3**9):
        grid = "".join(".XO"[number // 3**cell % 3] for cell in range(9))
        turn = "X" if grid.count("X") == grid.count("O") else "O"
        try:
            parsed.add(GAME.parse_state(f"{grid} {turn}"))
        except pg.NotationError:
            continue
    assert parsed == set(reachable(GAME))


@pytest.mark.parametrize(
    ("moves", "move", "reason", "message"),
    [
        ("5", "5", "cell-taken", "cell 5 is taken: X holds it"),
        ("", "0", "unreadable", "from 1 to 9"),
        ("", "\N{ARABIC-INDIC DIGIT FIVE}", "unreadable", "from 1 to 9"),
        ("1 4 2 5 3", "9", "game-over", "the game is over"),
    ],
)
def test_illegal_moves(moves, move, reason, message):
    with pytest.raises(pg.IllegalMoveError, match=message) as caught:
        GAME.apply_move(after(GAME, moves), move)
    assert caught.value.reason == reason


def test_accessors():
    state = after(GAME, "1 4 2 5 3")
    assert state.winning_lines == (("1", "2", "3"),)
    assert [state.mark_at(cell) for cell in "149"] == ["X", "O", None]
    with pytest.raises(pg.ArgumentError):
        state.mark_at("10")


def test_evaluate_is_for_the_mover():
    assert GAME.evaluate(after(GAME, "5")) < GAME.evaluate(after(GAME, "2")) < 0
    assert GAME.evaluate(after(GAME, "1 4 2 5")) > 0


def test_a_copy_of_the_file_is_a_game_of_its_own(tmp_path):
    source = inspect.getsource(pg.tictactoe).replace('"tictactoe"', '"mine"')
    (tmp_path / "mine.py").write_text(source)
    script = """
import mine, pencilgames.testing
pencilgames.testing.check_game(mine.TicTacToe())
print(mine.TicTacToe().name)
"""
    assert python("-c", script, cwd=tmp_path) == "mine\n"
