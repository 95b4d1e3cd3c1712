"""A game that is written down in any of the manual's forms is read back exactly."""

import contextlib

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.records import Record
from pencilgames.testing import records

GAMES = [pg.TicTacToe(), pg.OXLayers(), pg.Pigpen(), pg.Pigpen(passing="free")]
# Making a game's strategy plays many games, so each is made only once.
GAME_RECORDS = st.deferred(lambda: st.one_of([records(game) for game in GAMES]))
NAMES = [("Ann", "Dad"), ("Zoë", "Bo"), ("Big Ed", "Player 2")]
# All of these but the first could be played at Pigpen or at O-X Layers.
NOTES = ["(a good move, see 3)", "(bad)", "[egg]", "{T1}", "(pass)"]
TITLES = ["", "Dad\n", "Tuesday at the club\n\n", "T1\n", "# 1. Ann: {x\n"]


@st.composite
def written_moves(draw, record, has_labels):
    """Each move with its label and its note, and the names that the labels give."""
    names = draw(st.sampled_from([("X", "O"), *NAMES])) if has_labels else None
    wrapping = draw(st.sampled_from(["{}", '"{}"', "**{}**", "({})", "[{}]"]))
    may_have_notes = wrapping[0] not in "(["
    texts = []
    for move, state in zip(record.moves, record.history()):
        spellings = ["--", "pass"] if move == "--" else [move, move.lower()]
        text = wrapping.format(draw(st.sampled_from(spellings)))
        if names:
            text = f"{names[record.game.current_player(state) == 'O']}: {text}"
        if may_have_notes and draw(st.booleans()):
            text += f" {draw(st.sampled_from(NOTES))}"
        texts.append(text)
    return texts, names


@st.composite
def written_games(draw, min_lines=1):
    """A record, its title, its lines, and whether each line has a number or a label."""
    record = draw(GAME_RECORDS)
    has_labels = draw(st.booleans())
    texts, names = draw(written_moves(record, has_labels))
    has_numbers_for_moves = isinstance(record.game, pg.TicTacToe)
    marks = ["{}. ", "{}) ", "{}: "] + (
        [] if has_numbers_for_moves else ["{} ", "{}\t"]
    )
    numbering = draw(st.sampled_from(marks) | st.sampled_from(["", "- ", "* "]))
    is_numbered = "{}" in numbering
    # A name of two words has to start its line.
    has_long_names = names == NAMES[-1]
    per_line = 1 if has_long_names else draw(st.integers(1, 2))
    separator = draw(st.sampled_from([" ", ", ", "; ", " / ", " -> ", "\t"]))
    first = 1 if has_numbers_for_moves else draw(st.sampled_from([1, 1, 9]))
    lines = [
        numbering.format(number) + separator.join(texts[at : at + per_line])
        for number, at in enumerate(range(0, len(texts), per_line), first)
    ]
    assume(len(lines) >= min_lines)
    title = draw(st.sampled_from(TITLES)) if is_numbered and first == 1 else ""
    x, o = names or "XO"
    players = x, (o if len(texts) > 1 else "O")
    record = Record(record.game, record.moves, players=players)
    return record, title, lines, is_numbered or (has_labels and per_line == 1)


@given(written_games(), st.sampled_from(["\n", "\r\n", "\n\n", " # so\n"]))
def test_a_written_game_comes_back_with_its_names(written, line_end):
    record, title, lines, _ = written
    assert Record.from_text(title + line_end.join(lines), record.game) == record


@given(written_games(min_lines=3), st.data())
def test_a_line_that_is_left_out_of_the_middle_is_noticed(written, data):
    record, title, lines, is_checked = written
    assume(is_checked)
    del lines[data.draw(st.integers(1, len(lines) - 2))]
    with pytest.raises(
        (pg.NotationError, pg.IllegalMoveError), match=r"line \d+: move"
    ):
        Record.from_text(title + "\n".join(lines), record.game)


@given(
    st.sampled_from(GAMES),
    st.text() | st.text("125 .:)([\n#-\u2013\u200b*>XOT") | st.text("BAD1. \n:-(){}<"),
)
def test_any_text_gives_a_record_that_can_be_stored_or_our_error(game, text):
    with contextlib.suppress(pg.NotationError, pg.IllegalMoveError):
        record = Record.from_text(text, game)
        assert Record.from_json(record.to_json()) == record
