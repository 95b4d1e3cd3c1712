import math

import pytest

import pencilgames as pg
from pencilgames.arena import TournamentResult, tournament
from pencilgames.records import Record
from tests.support.games import Nim

GAME = pg.TicTacToe()


def record(x, o, moves):
    return Record(GAME, list(moves), players=(x, o))


X_WINS, DRAW = "14253", "159873642"
RESULT = TournamentResult(
    [
        record("a", "b", X_WINS),
        record("b", "a", DRAW),
        record("a", "c", "").forfeit("O"),
        record("c", "b", X_WINS),
        record("c", "a", "5"),
    ]
)


def test_the_counts():
    rows = [
        (
            s.name,
            s.games,
            s.wins,
            s.draws,
            s.losses,
            s.forfeits,
            s.score_as_x,
            s.score_as_o,
        )
        for s in RESULT.standings
    ]
    assert rows == [
        ("a", 3, 2, 1, 0, 0, 1.0, 0.5),
        ("c", 2, 1, 0, 1, 1, 1.0, 0.0),
        ("b", 3, 0, 1, 2, 0, 0.5, 0.0),
    ]
    match = RESULT.standing("a", against="c")
    assert match.games == 1
    assert match.score == 1.0
    assert match.score_as_o is None
    with pytest.raises(pg.ArgumentError, match="the bots are 'a', 'c', 'b'"):
        RESULT.standing("d")


def true_elo(score):
    return 400 * math.log10(score / (1 - score))


class NimWithRemarks(Nim):
    """A move ends in a number that changes nothing, so that no game replays another."""

    def apply_move(self, state, move):
        return super().apply_move(state, move.split()[0])


def test_the_interval_covers_the_truth_in_real_tournaments():
    # Whoever starts wins by taking all three sticks, and loses by taking two.
    def often(game, state, rng):
        return choose(state, rng, 0.7)

    def rarely(game, state, rng):
        return choose(state, rng, 0.4)

    def choose(state, rng, chance):
        sticks = 3 if state[0] == 3 and rng.random() < chance else min(state[0], 2)
        return f"{sticks} {rng.randrange(1000)}"

    truth, covered = true_elo((0.7 + 0.6) / 2), 0
    for seed in range(400):
        field = {"often": often, "rarely": rarely}
        result = tournament(
            NimWithRemarks(3), field, games=50, seed=seed, opening_plies=0
        )
        low, high = result.standing("often").elo_interval
        covered += low <= truth <= high
    assert 0.92 <= covered / 400 <= 0.98


def test_names_cannot_break_a_terminal_or_a_page():
    result = TournamentResult([record("<b>&\x1b[2J\n", "\u738b", X_WINS)] * 20)
    lines = str(result).splitlines()
    assert all(line.isprintable() for line in lines)
    assert lines[1].startswith(r"<b>&\x1b[2J\n ")
    assert len(lines[0]) == len(lines[1]) == len(lines[2]) + 1
    assert "<b>" not in result._repr_html_()
    assert "<td>&lt;b&gt;&amp;" in result._repr_html_()


def test_a_match_ends_in_a_verdict():
    close = TournamentResult([record("a", "b", X_WINS)])
    clear = TournamentResult(close.records * 20)
    assert str(close).endswith("These games don't show whether a or b is stronger.")
    assert str(clear).endswith("a is stronger than b, by 645 Elo (95%: 257 to 1033).")
