import json
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.lines import winning_lines
from pencilgames.testing import perft
from tests.support.games import after

GAME = pg.OXLayers()
CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_known_games(case):
    game = pg.OXLayers(**case.get("options", {}))
    state = after(game, case["moves"])
    assert game.format_state(state) == case["position"]
    assert game.parse_state(case["position"]) == state
    assert len(game.legal_moves(state)) == case["legal_move_count"]
    assert getattr(game.outcome(state), "winner", None) == case["winner"]


@pytest.mark.parametrize(
    ("sends", "counts"),
    [
        (True, [26, 218, 1764, 13_698, 101_988, 717_552]),
        (False, [26, 650, 5232]),
        pytest.param(
            True,
            [26, 218, 1764, 13_698, 101_988, 717_552, 4_827_820],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_perft(sends, counts):
    game = pg.OXLayers(first_move_sends=sends)
    assert [perft(game, depth + 1) for depth in range(len(counts))] == counts


def test_no_even_filling_of_the_cube_is_free_of_lines():
    def line_free_fillings(lines, cells, x, o):
        if any(line <= x or line <= o for line in lines) or max(len(x), len(o)) > 13:
            return 0
        if not cells:
            return 1
        cell, *rest = cells
        return line_free_fillings(lines, rest, x | {cell}, o) + line_free_fillings(
            lines, rest, x, o | {cell}
        )

    lines = [set(line) for line in winning_lines((3, 3, 3), 3, exclude=[13])]
    cells = [cell for cell in range(27) if cell != 13]
    assert line_free_fillings(lines, cells, set(), set()) == 0
    # The search does find a draw where there is one.
    flat = [set(line) for line in winning_lines((3, 3), 3)]
    assert line_free_fillings(flat, list(range(9)), set(), set()) == 32


@pytest.mark.parametrize(
    ("moves", "move", "reason", "message"),
    [
        ("T1", "T1", "cell-taken", "T1 is taken: X holds it"),
        ("T5", "b1", "wrong-layer", "O must play in M"),
        ("T5", "m5", "missing-centre", "M5 is the centre"),
        ("", "T0", "unreadable", "such as T5"),
        ("T1 T4 M1 T7 B1", "T2", "game-over", "the game is over"),
    ],
)
def test_illegal_moves(moves, move, reason, message):
    with pytest.raises(pg.IllegalMoveError, match=message) as caught:
        GAME.apply_move(after(GAME, moves), move)
    assert caught.value.reason == reason
    assert caught.value.move == move


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("........./....#..../......... X", "position: expected 3 fields"),
        ("........./....#.... X -", "layers: expected 3"),
        ("........./........./......... X -", "layers: M5"),
        ("........./....X..../......... O -", "layers: M5"),
        ("#......../....#..../......... X -", "layers: .* not nine"),
        ("XX......./....#..../......... O T", "layers: X has 2 marks and O has 0"),
        ("X......../....#..../......... X T", "turn: .* it is O's turn"),
        ("XXX...OOO/....#..../......... X -", "layers: X and O both"),
        ("XXX...OO./....#..../O........ X -", "layers: O moved after X had won"),
        ("XXXOO..../OO..#..../XXX.....O O -", "layers: X has lines that no single"),
        ("XXX...OO./....#..../......... O T", "required layer: .* only to '-'"),
        ("........./....#..../......... X T", "required layer: .* only to '-'"),
        ("X......../....#..../......... O B", "required layer: .* only to 'T'"),
        ("X......../....#..../......... O -", "required layer: .* only to 'T'"),
        ("..X...OXO/....#.XXO/OXOXOOXOX X B", "required layer: no last move"),
        ("X......../....#..../......... O Q", "required layer: expected one of"),
    ],
)
def test_bad_positions(position, message):
    with pytest.raises(pg.NotationError, match=message):
        GAME.parse_state(position)


def test_the_winning_line_is_named():
    state = after(GAME, "T1 T4 M1 T7 B1")
    assert state.winning_lines == (("T1", "M1", "B1"),)
    assert str(state).endswith("X wins with T1-M1-B1.")


def test_evaluate_counts_a_threat_only_where_the_mover_may_play():
    in_reach = GAME.parse_state("XX....O../....#..../O........ X T")
    out_of_reach = GAME.parse_state("XX....O../....#..../O........ X B")
    assert GAME.evaluate(in_reach) > 10 * abs(GAME.evaluate(out_of_reach))


def test_the_observation_is_from_the_movers_side():
    mine, theirs, legal, x_to_move = GAME.observe(after(GAME, "T5"))
    assert theirs[0][4] == 1
    assert sum(map(sum, theirs)) == 1
    assert sum(map(sum, mine)) == 0
    assert legal == ((0,) * 9, (1, 1, 1, 1, 0, 1, 1, 1, 1), (0,) * 9)
    assert x_to_move == ((0,) * 9,) * 3
