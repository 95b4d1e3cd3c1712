"""The rules of Pigpen tic-tac-toe, and our rulings where they are silent."""

import itertools

import pytest
from hypothesis import assume, example, given, note
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames import pigpen
from pencilgames.pigpen import PASS
from tests.properties.plays import Play
from tests.properties.strategies import (
    cut_short,
    made_up_words,
    pigpen_games,
    pigpen_plays,
    word_that_fits,
)
from tests.support.games import FORCED_PASS, PUZZLE
from tests.support.models import (
    LETTERS,
    PigpenModel,
    assert_agrees,
    lines_of,
    other,
    written,
)

GRIDS = range(1, 10)
THREE_LAPS = "A" * 9 + "B" * 9 + "C" * 9

# A quick run might not draw these situations, so the tests of them add one each.
INVENTORS_PUZZLE = Play(pg.Pigpen(scoring="advanced"), PUZZLE.split())
WITH_A_FORCED_PASS = Play(pg.Pigpen(), [*FORCED_PASS.split(), PASS])
ONE_WORD_WINS_EVERY_GRID = Play(
    pg.Pigpen(lexicon=[THREE_LAPS, THREE_LAPS + "D"], scoring="advanced"), [THREE_LAPS]
)


def cells_of(state, grid):
    """A mini-grid, as the mark on each letter that is taken."""
    return {c: mark for c, mark in zip(LETTERS, state.grids[grid - 1]) if mark != "."}


def marked_cells(state):
    return {(grid, letter) for grid in GRIDS for letter in cells_of(state, grid)}


def main_grid(state):
    return {space: state.owner(grid) for grid, space in zip(GRIDS, LETTERS)}


def words_of(play):
    """Each ply but the passes, with the grids that its word marks, in order."""
    return [
        (ply, [grid for grid, _ in pigpen.placements(ply.before, ply.move)])
        for ply in play.plies
        if ply.move != PASS
    ]


def grids_after(grid):
    """One lap of the main grid, which ends where it began."""
    return [*range(grid + 1, 10), *range(1, grid + 1)]


def why_refused(state, move):
    assert move not in pigpen.legal_moves(state)
    with pytest.raises(pg.IllegalMoveError) as caught:
        pigpen.apply_move(state, move)
    return caught.value.reason


def with_lexicon(play, words):
    """The play's last position, in a game that has only these words."""
    note(f"The lexicon becomes {words}")
    game = pg.Pigpen(**play.game.options | {"lexicon": words})
    return game.parse_state(play.game.format_state(play.state))


def word_to_the_end(play, player, letters):
    """A word that goes on until no grid is left for it."""
    word = word_that_fits(play.model, player, itertools.cycle(letters))
    assume(len(word) > 1)
    return word


def unfinished_plays(**options):
    return cut_short(pigpen_plays(**options)).filter(lambda play: not play.outcome)


# Words


@given(st.text("ABCDEFGHIJZ1", max_size=4))
def test_a_word_has_two_or_more_letters_from_a_to_i(text):
    if len(text) > 1 and set(text) <= set(LETTERS):
        assert pg.Pigpen(lexicon=[text]).all_moves() == (text, PASS)
    else:
        with pytest.raises(pg.PencilGamesError):
            pg.Pigpen(lexicon=[text])


@given(unfinished_plays(), made_up_words)
def test_a_real_word_is_one_in_the_games_lexicon(play, letters):
    assert set(play.game.legal_moves(play.state)) <= {*play.game.lexicon, PASS}
    if letters not in play.game.lexicon:
        assert why_refused(play.state, letters) == "not-a-word"


@given(pigpen_plays())
def test_the_mover_marks_one_free_cell_for_each_letter(play):
    for before, move, after in play.plies:
        placed = pigpen.placements(before, move)
        assert "".join(letter for _, letter in placed) == move.strip("-")
        assert sorted(marked_cells(after) - marked_cells(before)) == sorted(placed)
        assert all(after.mark_at(*cell) == before.turn for cell in placed)


@given(unfinished_plays(), st.text(LETTERS, min_size=2, max_size=9))
def test_a_word_that_needs_a_taken_cell_is_refused(play, word):
    # The other word keeps the game open.
    state = with_lexicon(play, [word, word_to_the_end(play, play.state.turn, word)])
    start = state.next_grid
    lap = [g for g in [start, *grids_after(start)[:-1]] if g in state.active_grids]
    if any(state.mark_at(*cell) for cell in zip(lap, word)):
        assert why_refused(state, word) == "cell-taken"
    elif len(word) <= len(lap):
        assert word in pigpen.legal_moves(state)


@given(pigpen_plays())
def test_letters_go_into_consecutive_active_grids_and_after_9_comes_1(play):
    for ply, grids in words_of(play):
        active = ply.before.active_grids
        for grid, following in itertools.pairwise(grids[: len(active)]):
            assert following == next(g for g in grids_after(grid) if g in active)


@given(pigpen_plays())
def test_a_word_may_be_played_twice(play):
    for ply, (state, model) in enumerate(play.beside_the_model()):
        legal = play.game.legal_moves(state)
        for word in set(play.moves[:ply]) - {PASS}:
            assert (word in legal) == bool(model.allows(word))


# Where a word starts


@given(pigpen_games())
def test_the_first_word_starts_in_grid_1(game):
    state = game.initial_state()
    assert state.next_grid == 1
    for word in set(game.legal_moves(state)[:20]) - {PASS}:
        assert pigpen.placements(state, word)[0] == (1, word[0])


@given(pigpen_plays())
def test_a_word_starts_where_the_last_ended_or_else_in_the_next_active_grid(play):
    start = 1
    for ply, grids in words_of(play):
        assert grids[0] == start
        onward = [grids[-1], *grids_after(grids[-1])]
        start = next((g for g in onward if g in ply.after.active_grids), None)
        assert ply.after.next_grid == start


# Winning and retiring grids


@given(pigpen_plays())
def test_three_marks_in_a_line_win_a_grid(play):
    for grid in GRIDS:
        cells = cells_of(play.state, grid)
        winners = [player for player in "XO" if lines_of(cells, player)]
        assert [play.state.owner(grid)] == (winners or [None])


@given(pigpen_plays())
@example(ONE_WORD_WINS_EVERY_GRID)
def test_one_word_wins_every_grid_where_it_makes_a_line(play):
    for ply, grids in words_of(play):
        mover = ply.before.turn
        lined = {grid for grid in grids if lines_of(cells_of(ply.after, grid), mover)}
        won = {g for g in ply.before.active_grids if ply.after.owner(g) == mover}
        assert won == lined


@given(pigpen_plays())
def test_a_grid_is_retired_when_it_is_won_or_full(play):
    for state in play.states:
        assert state.active_grids == tuple(
            grid
            for grid, cells in zip(GRIDS, state.grids)
            if "." in cells and not state.owner(grid)
        )


@given(pigpen_plays())
def test_a_retired_grid_never_receives_a_letter(play):
    grids = {grid: {} for grid in GRIDS}
    for before, move, after in play.plies:
        for grid, letter in pigpen.placements(before, move):
            assert not PigpenModel.retired(grids[grid])
            grids[grid][letter] = before.turn
        assert after.grids == tuple(map(written, grids.values()))


@given(pigpen_plays())
def test_a_full_grid_with_no_line_is_nobodys_and_blocks_its_lines(play):
    for grid in GRIDS:
        cells = cells_of(play.state, grid)
        if len(cells) == 9 and not lines_of(cells, "X") + lines_of(cells, "O"):
            assert play.state.owner(grid) is None
            assert not any(grid in line for line in play.state.winning_lines)


# Words that come round again


@given(unfinished_plays(lapping=True), made_up_words)
def test_a_word_may_lap_and_skips_the_grids_it_has_just_retired(play, letters):
    word = word_to_the_end(play, play.state.turn, letters)
    _, grids = play.model.spell(word, play.state.turn)
    state = with_lexicon(play, [word])
    assert word in pigpen.legal_moves(state)
    assert pigpen.placements(state, word) == tuple(zip(grids, word))


@given(pigpen_games(lapping=True), st.text(LETTERS, min_size=9, max_size=9))
def test_a_word_cannot_reuse_a_cell_it_has_just_marked(game, lap):
    word = lap + lap[0]
    state = with_lexicon(Play(game), [lap, word])
    assert why_refused(state, word) == "cell-taken"


@given(pigpen_plays(lapping=True))
def test_with_one_active_grid_every_letter_goes_into_it(play):
    for ply, grids in words_of(play):
        if len(ply.before.active_grids) == 1:
            assert grids == [ply.before.next_grid] * len(ply.move)


@given(unfinished_plays(), made_up_words, st.sampled_from(LETTERS))
def test_a_word_is_illegal_if_no_grid_is_left_for_its_last_letter(play, letters, last):
    word = word_to_the_end(play, play.state.turn, letters)
    state = with_lexicon(play, [word, word + last])
    assert why_refused(state, word + last) == "no-grid-left"


@given(pigpen_plays(lapping=False))
def test_without_lapping_no_word_marks_a_grid_twice(play):
    for _, grids in words_of(play):
        assert len(set(grids)) == len(grids)


# Passing


@given(unfinished_plays(lapping=True), made_up_words)
def test_the_only_move_is_the_pass_when_only_the_opponent_has_a_word(play, letters):
    mover = play.state.turn
    word = word_to_the_end(play, other(mover), letters)
    if not play.model.spell(word, mover):
        assert pigpen.legal_moves(with_lexicon(play, [word])) == (PASS,)


@given(pigpen_plays(passing="forced"))
def test_a_player_who_has_a_word_may_not_pass(play):
    for ply, _ in words_of(play):
        assert why_refused(ply.before, PASS) == "pass-not-allowed"


@given(pigpen_plays())
@example(WITH_A_FORCED_PASS)
def test_a_pass_changes_only_the_turn(play):
    for before in play.states:
        if PASS in play.game.legal_moves(before):
            after = play.game.apply_move(before, PASS)
            assert after.turn is before.turn.opponent
            for kept in ("grids", "next_grid", "first_line"):
                assert getattr(after, kept) == getattr(before, kept)


@given(pigpen_plays(passing="free"))
def test_with_free_passing_the_pass_is_legal_on_every_turn(play):
    for state in play.states:
        assert (PASS in play.game.legal_moves(state)) == (not play.game.outcome(state))


@given(unfinished_plays(passing="free"))
def test_with_free_passing_two_passes_in_a_row_end_the_game(play):
    once = play.game.apply_move(play.state, PASS)
    if play.moves[-1:] != (PASS,):
        assert not play.game.outcome(once)
        once = play.game.apply_move(once, PASS)
    assert play.game.outcome(once).reason == "two-passes"


# The end of the game


@given(unfinished_plays(lapping=True), made_up_words)
def test_the_game_ends_when_every_grid_is_retired(play, letters):
    word = word_to_the_end(play, play.state.turn, letters)
    end = pigpen.apply_move(with_lexicon(play, [word]), word)
    assert (end.active_grids, end.next_grid) == ((), None)
    assert pigpen.outcome(end).reason == "all-retired"


@given(pigpen_plays(passing="forced"))
@example(WITH_A_FORCED_PASS)
def test_the_game_ends_as_soon_as_neither_player_has_a_word(play):
    model = play.model
    assert bool(play.outcome) == (not model.words_for("X") and not model.words_for("O"))
    if play.outcome and play.state.active_grids:
        assert play.outcome.reason == "no-words"


@given(pigpen_plays(passing="forced"))
@example(INVENTORS_PUZZLE)
def test_a_line_on_the_main_grid_does_not_end_the_game(play):
    for state, model in play.beside_the_model():
        if model.lines_made and any(map(model.allows, model.words)):
            assert not play.game.outcome(state)


# Scoring


@given(pigpen_plays(scoring="basic"))
def test_basic_scoring_gives_a_point_for_each_claimed_space(play):
    owners = list(main_grid(play.state).values())
    assert pigpen.scores(play.state) == (owners.count("X"), owners.count("O"))


@given(pigpen_plays(scoring="advanced"))
@example(INVENTORS_PUZZLE)
@example(ONE_WORD_WINS_EVERY_GRID)
def test_advanced_scoring_adds_5_for_the_first_line_and_3_for_each_later_one(play):
    # Lines are paid one at a time, so the first two earn 5 + 3 even in one word.
    awards, bonus, paid = iter([5] + [3] * 7), {"X": 0, "O": 0}, set()
    for before, _, after in play.plies:
        for line in set(lines_of(main_grid(after), before.turn)) - paid:
            bonus[before.turn] += next(awards)
            paid.add(line)
        x, o = pigpen.scores(after, "basic")
        assert pigpen.scores(after) == (x + bonus["X"], o + bonus["O"])


@given(pigpen_plays(finished=True))
def test_more_points_wins_and_equal_points_draw(play):
    x, o = pigpen.scores(play.state)
    assert play.outcome.scores == (x, o)
    assert play.outcome.winner == ("X" if x > o else "O" if o > x else None)


# All of the rules together


def assert_agrees_with_the_model(play):
    for state, model in play.beside_the_model():
        assert_agrees(play.game, state, model)
        for scoring in ("basic", "advanced"):
            assert pigpen.scores(state, scoring) == model.scores(scoring)
        assert len(state.winning_lines) == len(model.lines_made)
        assert main_grid(state) == dict.fromkeys(LETTERS) | model.main_grid()
        assert state.active_grids == tuple(
            number for number, grid in model.grids.items() if not model.retired(grid)
        )


@given(pigpen_plays())
def test_every_position_agrees_with_the_slow_model(play):
    assert_agrees_with_the_model(play)


# As examples of the test above, these would fail first and leave nothing to shrink.
@pytest.mark.parametrize("play", [ONE_WORD_WINS_EVERY_GRID, WITH_A_FORCED_PASS])
def test_rare_positions_agree_with_the_slow_model(play):
    assert_agrees_with_the_model(play)
