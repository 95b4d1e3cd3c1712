import io
import json
import re
from xml.etree import ElementTree

import attrs
import pytest

import pencilgames as pg
from pencilgames import drawing
from pencilgames.drawing import Cell, Diagram, Line, Panel
from pencilgames.records import Record
from tests.support.games import BUILT_IN, PUZZLE, Nim, after, game_id

NASTY = "</text><script>&\x1b[2J\x00\ud800"


class DrawnNim(Nim):
    def diagram(self, state):
        return Diagram.from_rows(
            ["|" * state[0] + "." * (10 - state[0])], caption=NASTY
        )


def cells_in(diagram):
    panels = diagram.to_dict()["panels"]
    return [cell for panel in panels for row in panel["rows"] for cell in row]


def highlighted(diagram):
    return [(c["name"], c["order"]) for c in cells_in(diagram) if c["highlight"]]


@pytest.mark.parametrize("game", BUILT_IN, ids=game_id)
def test_a_games_diagram_is_what_its_states_print_and_draw(game):
    state = game.apply_move(game.initial_state(), game.all_moves()[0])
    diagram = game.diagram(state)
    assert isinstance(game, pg.extras.Drawn)
    assert (diagram.to_text(), diagram.to_svg()) == (str(state), state.to_svg())
    assert {type(cell["mark"]) for cell in cells_in(diagram)} == {str, type(None)}
    assert json.loads(json.dumps(diagram.to_dict())) == diagram.to_dict()
    with pytest.raises(pg.ArgumentError):
        game.diagram((1, "X"))


def test_a_diagram_as_data():
    diagram = Diagram.from_rows(["X."], caption="O to move.").with_highlights([(0, 1)])
    cell = {"label": "", "highlight": None, "order": 0, "mark": None}
    row = [
        cell | {"name": "0,0", "text": "X", "mark": "X"},
        cell | {"name": "0,1", "text": ".", "highlight": "picked"},
    ]
    panel = {"heading": "", "is_next": False, "is_closed": False, "owner": None}
    assert diagram.to_dict() == {
        "panels": [{"rows": [row], **panel}],
        "caption": "O to move.",
        "notes": [],
        "last_move": None,
        "lines": [],
        "title": "The position",
    }


def test_a_records_diagram_marks_the_last_move():
    assert highlighted(Record(pg.OXLayers(), ["T5", "M1"]).diagram()) == [("M1", 0)]
    assert highlighted(Record(DrawnNim(), ["2"]).diagram()) == [("0,8", 0), ("0,9", 0)]
    assert highlighted(Record(DrawnNim()).diagram()) == []
    # BID wins a grid, whose empty cells then print as dots. They are not marked.
    words = Record(pg.Pigpen(), PUZZLE.split()[:-1])
    marked = [f"{g},{c}" for g, c in pg.pigpen.placements(words.undo().state, "BID")]
    assert sorted(highlighted(words.diagram()), key=lambda each: each[1]) == list(
        zip(marked, (1, 2, 3))
    )


def test_a_game_with_no_diagram_shows_its_states_text():
    record = Record(Nim(), ["2"])
    assert record.diagram().to_text() == str(record.state)
    assert "monospace" in record.to_svg()


def test_a_state_that_draws_itself_goes_on_doing_so():
    class State(tuple):
        def to_svg(self):
            return "<svg>mine</svg>"

    class Game(DrawnNim):
        def initial_state(self):
            return State(super().initial_state())

    assert Record(Game()).to_svg() == "<svg>mine</svg>"
    assert Record(Game()).diagram().panels


def test_a_forfeit_is_in_the_caption():
    record = Record(pg.TicTacToe(), ["5"]).forfeit("O")
    assert record.diagram().caption == "X wins, as O forfeits (resignation)."


def test_any_rectangle_with_any_text_lines_up():
    wide = Panel([[Cell("a", "山"), Cell("b", "100")]], heading="a long, long heading")
    tall = Panel([[Cell("c", "X")], [Cell("d", "#", highlight="last")]])
    assert Diagram([wide, tall], notes=["one\ntwo"]).to_text().splitlines() == [
        "+- a long, long heading +-----------------------+",
        "|   山   100            |   X                   |",
        "|                       |  [#  ]                |",
        "+-----------------------+-----------------------+",
        "one",
        "two",
    ]


def test_captions_and_labels_stay_text():
    cell = Cell(NASTY, NASTY, label=NASTY)
    diagram = Diagram([Panel([[cell]], heading=NASTY)], caption=NASTY, title=NASTY)
    theme = drawing.Theme(paper='"><script>')
    picture = ElementTree.fromstring(diagram.to_svg(theme=theme).encode())
    assert not [each for each in picture.iter() if "script" in each.tag]
    assert sum("<script>" in (each.text or "") for each in picture.iter()) == 5
    assert diagram.to_text().replace("\n", "").isprintable()
    assert Record(DrawnNim(), ["1"]).to_html().count("<script>") == 1


def test_every_colour_comes_from_the_theme():
    game = pg.Pigpen()
    diagram = Record(game, PUZZLE.split()[:-1]).diagram()
    diagram = diagram.with_highlights(["1,A"]).with_highlights(["1,B"], "blocked")
    svg = diagram.to_svg(theme=drawing.DARK)
    used = set(re.findall(r'(?:fill|stroke)="([^"]+)"', svg)) - {"none"}
    assert used | {drawing.DARK.closed_panel} == set(attrs.astuple(drawing.DARK))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Diagram.from_rows([]),
        lambda: Diagram.from_rows([""]),
        lambda: Diagram.from_rows("XO."),
        lambda: Diagram.from_rows(None),
        lambda: Diagram.from_rows(["XO", "X"]),
        lambda: Diagram.from_rows([[1, 2]]),
        lambda: Diagram.from_rows(["X"], caption=None),
        lambda: Diagram.from_rows(["X"]).with_highlights(["9,9"]),
        lambda: Diagram.from_rows(["X"]).with_highlights("0,0"),
        lambda: Diagram.from_rows(["X"]).to_svg(theme="dark"),
        lambda: Diagram(["XO"]),
        lambda: Diagram([Panel([[Cell("a", "X"), Cell("a", "O")]])]),
        lambda: Diagram([], lines=[Line("X", ["a"])]),
        lambda: drawing.Theme(x=None),
    ],
)
def test_a_wrong_argument_is_refused(make):
    with pytest.raises(pg.ArgumentError):
        make()


@pytest.mark.extras
@pytest.mark.parametrize(
    "diagram",
    [pg.Pigpen().diagram(after(pg.Pigpen(), PUZZLE)), Diagram.from_rows(["X..O"])],
    ids=["pigpen", "rows"],
)
@pytest.mark.parametrize("theme", [drawing.LIGHT, drawing.DARK], ids=["light", "dark"])
def test_cairosvg_draws_the_picture(diagram, theme):
    try:
        import cairosvg
    except OSError:
        pytest.skip("the cairo library is not installed")
    from PIL import Image, ImageColor

    png = cairosvg.svg2png(diagram.to_svg(theme=theme).encode())
    colours = {
        colour
        for _, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors(10**6)
    }
    assert set(map(ImageColor.getrgb, (theme.paper, theme.x, theme.o))) <= colours


def test_a_picture_says_where_the_marks_are():
    def described(svg):
        return ElementTree.fromstring(svg).find("{*}desc").text

    record = Record(pg.TicTacToe(), ["5", "1", "9"])
    assert described(record.to_svg()) == "X at 5 and 9; O at 1."
    assert 'moves. X at 5 and 9; O at 1."' in record.to_html()
    assert described(Record(pg.Pigpen(), ["BE"]).to_svg()).startswith(
        "1: X at 1,B. 2 start: X at 2,E. 3: no marks."
    )
    assert described(Record(pg.OXLayers(), ["T5"]).to_svg()) == (
        "T top: X at T5. M next: no marks. B bottom: no marks."
    )
    assert described(drawing.Diagram.from_rows(["<.#"]).to_svg()) == "< at 0,0."
    assert record.to_svg(theme=drawing.DARK) == record.diagram().to_svg(
        theme=drawing.DARK
    )


def test_a_changed_cell_with_a_label_is_the_last_move():
    class Edges(Nim):
        def diagram(self, state):
            cells = [
                drawing.Cell(n, "-" if state[0] < int(n) else ".", label=n)
                for n in "123"
            ]
            return drawing.Diagram([drawing.Panel([cells])])

    [cells] = Record(Edges(3), ["1"]).diagram().panels[0].rows
    assert [cell.highlight for cell in cells] == [None, None, "last"]
