import re
from xml.etree import ElementTree

import pytest

import pencilgames as pg
from pencilgames import pigpen
from pencilgames.records import Record
from tests.support.games import PUZZLE, Nim, after

GAME = pg.Pigpen()


def cells_of(svg):
    """The fill and the texts of each cell."""
    return {
        int(group.get("data-cell")): (
            group[0].get("fill"),
            [each.text for each in group if each.text],
        )
        for group in ElementTree.fromstring(svg).iterfind("*[@data-cell]")
    }


def test_every_letter_can_be_read_and_the_last_word_is_numbered():
    cells = cells_of(Record(GAME, PUZZLE.split()[:-1]).to_svg())
    assert "".join(texts[-1] for _, texts in cells.values()) == "ABCDEFGHI" * 9
    assert sorted(texts for fill, texts in cells.values() if fill != "none") == [
        ["1", "B"],
        ["2", "I"],
        ["3", "D"],
    ]


def test_each_players_grids_have_a_fill_of_their_own():
    svg = after(GAME, PUZZLE).to_svg()
    fills = re.findall(r'width="120" height="120" fill="(#\w+)"', svg)
    assert sorted(map(fills.count, set(fills))) == [4, 5]


@pytest.mark.parametrize(
    ("moves", "strokes"), [("T1 T4 M1 T7 B1", 0), ("T1 T4 M1 T5 M2 T6", 1)]
)
def test_a_line_is_struck_through_only_within_a_layer(moves, strokes):
    svg = after(pg.OXLayers(), moves).to_svg()
    assert (svg.count('width="34"'), svg.count('stroke-width="2.5"')) == (3, strokes)


@pytest.mark.parametrize(
    ("game", "cell", "number"),
    [(GAME, (2, "c"), 11), (pg.OXLayers(), "b1", 18), (pg.TicTacToe(), "5", 4)],
)
def test_highlighting(game, cell, number):
    state = game.initial_state()
    cells = cells_of(state.to_svg(highlight=[cell]))
    assert [
        at for at, (fill, _) in cells.items() if fill not in ("none", "#5c6168")
    ] == [number]
    for wrong in (["Z9"], [(0, "A")], "5"):
        with pytest.raises(pg.ArgumentError):
            state.to_svg(highlight=wrong)


@pytest.mark.parametrize("game", [Nim(), pg.OXLayers()])
def test_names_tags_and_notes_stay_text(game):
    text = "</title><script>alert(1)</script>"
    record = Record(
        game,
        game.legal_moves(game.initial_state())[:1],
        players=(text, "o"),
        tags={text: text},
    )
    assert record.to_html([text]).count("<script>") == 1
    assert not re.search("<script|<style|https?:", record._repr_html_())
    assert record._repr_html_().count("<details") == 2
    assert ElementTree.fromstring(record.to_svg()).tag.endswith("svg")
    with pytest.raises(pg.ArgumentError, match="one for each"):
        record.to_html([])


def test_a_trace_of_any_letters():
    start = GAME.initial_state()
    assert pigpen.trace(start, "") == pigpen.Trace((), None, None)
    assert pigpen.trace(start, " ç").cells == ((1, "C"),)
    assert pigpen.trace(start, "a b") == pigpen.Trace(((1, "A"),), None, "bad-letter")
    assert pigpen.trace(start, "a" * 10**6).blocked == (1, "A")
    assert pigpen.trace(after(GAME, PUZZLE), "a").reason == "no-grid-left"
