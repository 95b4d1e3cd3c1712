from random import Random

import pytest

import pencilgames as pg
from pencilgames._core.knowledge import knowledge_of
from pencilgames.analysis import exam, level_openings, review, solved_positions
from pencilgames.arena import play
from pencilgames.bots import AlphaBetaBot, PerfectBot, RandomBot, moves_played
from pencilgames.records import Record
from pencilgames.solver import decide, solve
from tests.bots.test_expert import PATIENT, VARIANTS
from tests.support import bots
from tests.support.games import PUZZLE, Corridor, Nim, game_id, random_plies
from tests.support.models import minimax

SHIPPED = [
    *VARIANTS,
    pg.OXLayers(),
    pg.OXLayers(first_move_sends=False),
    pg.TicTacToe(),
]
FIRST_PLY = {"pigpen": 3, "ox-layers": 1, "tictactoe": 1}


class OneMore(Nim):
    """Taking one earns another turn."""

    def next_player(self, state, move):
        return state[1] if move == "1" else state[1].opponent


@pytest.mark.parametrize("game", [pg.TicTacToe(), OneMore(11)], ids=game_id)
def test_a_review_agrees_with_minimax(game):
    solved, blunders = minimax(game), 0
    for seed in range(8):
        record = play(game, RandomBot(), RandomBot(), seed=seed)
        states = record.history()
        for note, state, later in zip(
            review(record), states[:-1], states[1:], strict=True
        ):
            assert (note.before, note.after) == (solved(state)[0], solved(later)[0])
            assert note.is_proved is True
            assert note.is_blunder == (note.before != note.after)
            if note.is_blunder:
                blunders += 1
                assert solved(game.apply_move(state, note.better))[0] == note.before
            else:
                assert note.better is None
    assert blunders


@pytest.mark.parametrize(
    "record",
    [
        Record(pg.Pigpen(), PUZZLE.split()),
        play(pg.OXLayers(), RandomBot(), RandomBot(), seed=3),
        play(Nim(40), RandomBot(), RandomBot(), seed=3),
    ],
    ids=["pigpen", "ox-layers", "nim"],
)
def test_what_is_not_proved_is_not_judged(record):
    notes, truths = review(record, max_nodes=60), review(record, max_nodes=30_000)
    assert [note.move for note in notes] == list(record.moves)
    assert notes[-1].is_proved
    unproved = [note for note in notes if not note.is_proved]
    assert unproved
    for note in unproved:
        truth = truths[note.number - 1]
        assert note.is_blunder is False
        assert note.better is None
        assert "draw" not in str(note)
        assert note.before in (None, truth.before)
        assert note.after in (None, truth.after)


def test_a_short_win_is_proved_before_a_position_that_is_too_hard():
    class Jackpot(Nim):
        def legal_moves(self, state):
            return ("all",) * (state[0] == 500) + super().legal_moves(state)

        def apply_move(self, state, move):
            return (0, "O") if move == "all" else super().apply_move(state, move)

        def outcome(self, state):
            return None if state[0] else pg.Outcome(pg.Player(state[1]).opponent)

    first, second = review(Record(Jackpot(500), ["1", "1"]), max_nodes=50)
    assert str(first).endswith(
        "a win for X is proved before it, but no win is proved after it."
    )
    assert str(second) == "1 is not judged: no win is proved before or after it."


def test_what_the_book_knows_is_not_searched():
    [note] = review(Record(pg.Pigpen(), ["CABBAGEHEAD"]), max_nodes=1)
    assert str(note) == "CABBAGEHEAD keeps a win for X (proved)."


def test_the_better_move_is_hebe_only_if_nothing_else_keeps_the_result():
    game, rng, found = (
        pg.Pigpen(lexicon=["hebe", "he", "bad", "cig", "fed"]),
        Random(0),
        set(),
    )
    for seed in range(60):
        states = [state for state, _, _ in random_plies(game, seed)][-4:]
        for state in states:
            winner, legal = decide(game, state).winner, game.legal_moves(state)
            right = [
                m
                for m in legal
                if decide(game, game.apply_move(state, m)).winner == winner
            ]
            [note] = review(Record(game, [rng.choice(legal)], start=state))
            if note.is_blunder and "HEBE" in right:
                assert (note.better == "HEBE") == (right == ["HEBE"])
                assert "where HEBE" not in str(note)
                found.add(note.better == "HEBE")
    assert found == {True, False}


def test_the_book_proves_the_start_of_a_game():
    record = play(pg.Pigpen(), PATIENT, RandomBot(), seed=1)
    notes = review(record, max_nodes=5000)
    assert {(n.before, n.after, n.is_proved) for n in notes} == {("X", "X", True)}


def test_reviews_of_odd_records():
    assert review(Record(pg.TicTacToe())) == ()
    assert len(review(Record(pg.TicTacToe(), ["5"]).forfeit("O"))) == 1
    with pytest.raises(pg.ArgumentError, match="expected a Record"):
        review("games.jsonl")


@pytest.mark.parametrize("game", SHIPPED, ids=game_id)
def test_the_shipped_exam(game):
    questions = knowledge_of(game).solved_lines()
    states = [Record(game, moves).state for moves, _, _ in questions]
    assert len(set(states)) == 250
    for state, (_, _, right) in zip(states, questions):
        assert 0 < 2 * len(right) <= len(game.legal_moves(state))
    plies = {len(moves) for moves, _, _ in questions}
    assert plies >= set(range(FIRST_PLY[game.name], 7))
    # Pigpen's early positions take many seconds each to solve again.
    least = 9 if game.name == "pigpen" else 3
    quick = [pair for pair in zip(states, questions) if len(pair[1].moves) >= least]
    for state, (_, winner, right) in quick[::25]:
        later = {move: game.apply_move(state, move) for move in game.legal_moves(state)}
        keeping = tuple(m for m in later if decide(game, later[m]).winner == winner)
        assert keeping == right
    assert exam(AlphaBetaBot(depth=2), game).errors < exam(RandomBot(), game).errors


def test_an_exam_counts_errors_by_stage():
    def right_only_when_late(game, state, rng):
        return PerfectBot()(game, state, rng) if len(moves_played()) > 2 else "none"

    game = pg.TicTacToe()
    early = sum(len(each.moves) <= 2 for each in solved_positions(game))
    result = exam(right_only_when_late, game)
    assert result.stages["plies 0 to 2"] == (early, early)
    assert [sum(each) for each in zip(*result.stages.values())] == [early, 250]
    assert f"By stage: {early} of {early} at plies 0 to 2, 0 of " in str(result)


def test_an_exam_is_found_for_any_game():
    assert exam(PerfectBot(), OneMore(30)).errors == 0
    result = exam(bots.first, Nim(30), seed=2)
    assert result == exam(bots.first, Nim(30), seed=2)
    assert 0 < result.errors < result.total
    for miss in result.missed:
        assert (miss.played, miss.right_moves) == ("1", (str(miss.state[0] % 4),))
    assert exam(bots.first, pg.Pigpen(lapping=False), count=3).total == 3
    with pytest.raises(pg.ArgumentError, match="no position was found"):
        exam(bots.first, Corridor())


def test_an_exam_refuses_a_seed_of_none():
    with pytest.raises(pg.ArgumentError, match="seed must be a whole number, not None"):
        exam(RandomBot(), pg.TicTacToe(), seed=None)


def test_a_failure_is_a_miss_and_the_bot_sees_the_moves():
    def reports(game, state, rng):
        raise RuntimeError(" ".join(moves_played()))

    [miss] = exam(reports, pg.OXLayers(), count=1).missed
    assert f"failed (RuntimeError: {' '.join(miss.moves)} (" in str(miss)


@pytest.mark.parametrize("game", VARIANTS, ids=game_id)
def test_pigpens_level_openings_are_draws(game):
    openings = level_openings(game)
    assert len({Record(game, opening).state for opening in openings}) >= 100
    assert {len(opening) for opening in openings} <= {2, 3, 4}
    # Long words leave few cells, and so a small proof.
    longest = max(openings, key=lambda opening: len("".join(opening)))
    assert decide(game, Record(game, longest).state).winner is None


def test_with_no_draws_half_are_won_by_each_player_and_slowly():
    game = pg.OXLayers()
    solutions = [
        solve(game, Record(game, each).state) for each in level_openings(game)[-6:]
    ]
    assert [each.winner for each in solutions] == ["X", "O"] * 3
    assert min(each.plies for each in solutions) >= 9
    winners = [
        decide(Nim(20), Record(Nim(20), each).state).winner
        for each in level_openings(Nim(20))
    ]
    assert winners.count("X") == winners.count("O") > 0


def test_a_note_counts_the_plies_as_solve_does():
    record = Record(pg.OXLayers(), ["T1", "T4", "M1", "T7", "B7"])
    plies = [solve(record.game, state).plies for state in record.history()[1:]]
    assert [note.plies for note in review(record)] == plies
    notes = review(Record(pg.Pigpen(), PUZZLE.split()), max_nodes=2000)
    assert [notes[at].plies for at in (0, -2, -1)] == [None, 1, 0]


def test_an_exams_repr_shows_its_errors():
    result = exam(PerfectBot(), pg.TicTacToe(), count=3)
    assert repr(result) == "ExamResult(total=3, errors=0)"
