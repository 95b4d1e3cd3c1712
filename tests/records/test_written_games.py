"""Games as people write them down."""

import json
from pathlib import Path

import attrs
import pytest

import pencilgames as pg
from pencilgames.records import Record
from tests.support.games import FORCED_PASS, Encore, Nim, after

PIGPEN = pg.Pigpen()
FREE = pg.Pigpen(passing="free")
LAYERS = pg.OXLayers()
CLASSIC = pg.TicTacToe()
KNOWN = json.loads(Path(__file__).with_name("written-games.json").read_text("utf-8"))


@pytest.mark.parametrize("case", KNOWN["cases"], ids=lambda case: case["name"])
def test_the_known_cases(case):
    game = pg.make_game(case["game"], **case.get("options", {}))
    if "error_names" in case:
        with pytest.raises(pg.PencilGamesError, match=case["error_names"]):
            Record.from_text(case["text"], game)
    elif case["name"] == "rows from a spreadsheet":
        with pytest.raises(pg.NotationError, match=case["or_error_names"]):
            Record.from_text(case["text"], game)
    else:
        record = Record.from_text(case["text"], game)
        assert list(record.moves) == case["moves"]
        assert list(record.players) == case.get("players", ["X", "O"])


@pytest.mark.parametrize(
    "text",
    [
        "7. BEIGE\n8. FIG\n9. BAD",
        "7. BEIGE FIG 8. BAD",
        "1... BEIGE 2. FIG BAD",
        "1. BEIGE 1\u2026 FIG 2. BAD",
        "BEIGE 2. FIG 3. BAD",
        "1: BEIGE 2: FIG 3: BAD",
        "Move 1: BEIGE\nMove 2: FIG\nMove 3: BAD",
        "1,BEIGE,FIG\r\n2,BAD,\r\n",
        "1 - BEIGE\n2 - FIG\n3 - BAD",
        "1.) BEIGE\n2.) FIG\n3.) BAD",
        "Turn 1: BEIGE\nTurn 2: FIG\nTurn 3: BAD",
        "1. BEIGE - FIG\n2. BAD",
        "* BEIGE\n+ FIG\n\u2022 BAD",
        "\ufeff**1.** **BEIGE**\r**2.** _fig_\r**3.** `ba\u00add`",
        "Moves: BEIGE -> FIG => BAD.",
        "X> BEIGE\nO plays FIG\nx: BAD",
        "BEIGE O: FIG X: BAD",
        "X: BEIGE FIG\nX: BAD",
        "Player X: BEIGE\nPlayer O: FIG\nPlayer X: BAD",
        "1 March 2026, 19:30 :)\nX | O\n--|--\n1. BEIGE | FIG\n2. BAD",
        '[Event "Dad"]\n1. BEIGE {bad; see move 2} FIG [egg (or 1. ace)] 2. BAD <ace>',
        "BEIGE (a note\nof 2) FIG # egg\nBAD",
        "1. (BEIGE) 2. (FIG) 3. (BAD)",
        "Dad\n1. [BEIGE, FIG]\n2. [BAD]",
        "[BEIGE (egg), FIG, BAD]",
        "\uff11\uff0e BEIGE\u00a0FIG \uff08egg\uff09 \uff12\uff0e BAD",
    ],
)
def test_a_text_with_one_meaning(text):
    record = Record.from_text(text, FREE)
    assert record.moves == ("BEIGE", "FIG", "BAD")
    assert record.players == ("X", "O")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("BEIGE \u2013 FIG", "BEIGE -- FIG"),
        ("\u2014 BEIGE", "-- BEIGE"),
        ("1. BEIGE \u2013\n2. FIG", "BEIGE -- FIG"),
        ("1. \u2013 FIG", "-- FIG"),
        ("1. BEIGE \u2013 pass\n2. FIG \u2013 BAD", "BEIGE -- FIG BAD"),
        ("1,BEIGE,FIG\n2,\u2014,BAD", "BEIGE FIG -- BAD"),
        ("- BEIGE\n- --\n- FIG", "BEIGE -- FIG"),
    ],
)
def test_a_dash_that_is_a_pass(text, moves):
    assert Record.from_text(text, FREE).moves == tuple(moves.split())


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Ann: BEIGE Bo: FIG ann: BAD", ("Ann", "Bo")),
        ("1. Mary Ann: BEIGE Bo: FIG\n2. BAD", ("Mary Ann", "Bo")),
        ("Player 1: BEIGE\nPlayer 2: FIG\nBAD", ("Player 1", "Player 2")),
        ("**Zoë:** BEIGE\n**O\u2019Neil**: FIG\nBAD", ("Zoë", "O\u2019Neil")),
        ("1. BEIGE Bo: FIG\n2. BAD", ("X", "Bo")),
        ("\u2013 Big Ed: BEIGE\n\u2013 FIG\n\u2013 BAD", ("Big Ed", "O")),
        ("BEIGE\n山田: FIG\nX: BAD", ("X", "山田")),
    ],
)
def test_names_become_the_players(text, players):
    record = Record.from_text(text, PIGPEN)
    assert record.moves == ("BEIGE", "FIG", "BAD")
    assert record.players == players


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1. BEIGE FIG\n3. BAD", "line 2: move 3: number 2 is due"),
        ("1. BEIGE FIG\n2. BAD\n3. EGG", "line 3: move 4: the second move of number 2"),
        ("1. BEIGE\n2. FIG BAD", "line 2: move 3: number 3 is due"),
        ("1. BEIGE FIG BAD", "line 1: move 3: .* has no number"),
        ("1. BEIGE\n1. FIG", "line 2: move 2: number 2 is due"),
        ("1. BEIGE\n2.\n3. FIG", "line 2: move 2: no move follows '2'"),
        ("1. BEIGE\n2. (pass)\n3. FIG", "line 2: move 2: no move follows '2'"),
        ("2. FIG\n1. BEIGE", "line 2: move 2: number 3 is due"),
        ("Dad\n5. BEIGE", "line 2: move 2: the number 5 doesn't count"),
        ("Ann: BEIGE\nBo: FIG\nCy: BAD", "line 3: move 3: X is played by 'Ann'"),
        ("Ann: BEIGE\nAnn: FIG", "line 2: move 2: 'Ann' plays X"),
        ("Ann: BEIGE\nBo:", "line 2: move 2: no move follows 'Bo'"),
        ("X: BEIGE FIG BAD\nO: EGG", "line 2: move 4: a label covers one move"),
        ("Player O: BEIGE", "line 1: move 1: this move is labelled O"),
        ("1. BEIGE (bad\n2. FIG", r"line 1: move 2: the bracket \( is never closed"),
        ("BEIGE\nbad) FIG", r"line 2: move 3: the bracket \) closes nothing"),
        ("1. BEIGE \u2013 FIG\n2. BAD \u2013", "line 2: move 4: this dash may"),
        ("\u2013 BEIGE\n\u2013 FIG", "line 1: move 1: this dash may"),
        ("1. \u2013 BEIGE\n2. \u2013 FIG", "line 1: move 1: this dash may"),
        ("BEIGE FIG\n- BAD", "line 2: move 3: '-' is not a move"),
        ("[BEIGE, FIG] (bad)", "line 1: move 3: these brackets are unlike"),
        ("BEIGE " + "(" * 11 + ")" * 11, "line 1: move 2: brackets may be 10 deep"),
        ("BEIGE - FIG", "line 1: move 2: '-' is not a move"),
        ("Tuesday\nBEIGE", "line 1: move 1: .*put # before a title"),
    ],
)
def test_what_disagrees_with_the_moves_is_refused(text, error):
    with pytest.raises(pg.NotationError, match=f"^{error}"):
        Record.from_text(text, FREE)


def test_an_illegal_move_keeps_its_reason_and_names_its_line():
    with pytest.raises(pg.IllegalMoveError, match=r"^line 3: move 2: EDGE") as caught:
        Record.from_text("BEIGE\n\nedge", PIGPEN)
    assert caught.value.reason == "cell-taken"


@pytest.mark.parametrize("rest", ["HE", "X: HE", "11. HE", "10.\n11. HE"])
def test_a_missing_forced_pass_is_named(rest):
    numbered = (f"{n}. {move}" for n, move in enumerate(FORCED_PASS.split(), 1))
    text = "\n".join(numbered) if rest[0] == "1" else FORCED_PASS
    with pytest.raises(pg.PencilGamesError, match=r"move 10: .* O must pass here"):
        Record.from_text(f"{text}\n{rest}", PIGPEN)


def test_labels_follow_the_start_and_turns_that_do_not_alternate():
    start = after(LAYERS, "T5")
    record = Record.from_text("1... Bo: M1 2. X: top 1", LAYERS, start=start)
    assert record == Record(LAYERS, ["M1", "T1"], start=start, players=("X", "Bo"))
    assert Record.from_text("X: 2\nX: 1\nO: 1", Encore()).moves == ("2", "1", "1")
    with pytest.raises(pg.NotationError, match="labelled O"):
        Record.from_text("X: 2\nO: 1", Encore())


@pytest.mark.parametrize(
    "text",
    [
        "Top 5, middle-9, BOTTOM 1",
        "1 T 5 M 9\n2 B 1",
        "T5\u2013M9 \u2014 B1",
        "1. T 5. 2. M 9. 3. B 1.",
    ],
)
def test_o_x_layers(text):
    assert Record.from_text(text, LAYERS).moves == ("T5", "M9", "B1")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1 5 3", "153"),
        ("1\n2\n3", "123"),
        ("1 5\n2", "152"),
        ("1 5\n3 9", "1539"),
        ("1 5 1\n2 9", "519"),
        ("Tuesday\n1 5 3\n2 9", "539"),
        ("2026\n1. 5 3", "53"),
        ("1.\n5\n2.\n3", "53"),
        ("1. 5 3. 2. 9", "539"),
        ("X plays 5. O plays 3.\nX plays 1.", "531"),
        ("5 (not 3) 9 (5)", "59"),
        ("1. (5) 2. (3)", "53"),
        ("1)5 2)3", "53"),
    ],
)
def test_where_moves_are_numbers(text, moves):
    assert Record.from_text(text, CLASSIC).moves == tuple(moves)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("(5 1) 9", "line 1: move 1: 5 1 could be moves"),
        ("1. 5 (3)\n2. 9", "line 1: move 2: 3 could be moves"),
        ("7\n1. 5 1", "line 1: move 1: 7 could be moves"),
        ("1 5\n2 3", "could be the moves 1 5 2 3, or with move numbers 5 3"),
        ("1. 5\n3. 9", "line 2: move 2: number 2 is due"),
        ("1. 5.\n3. 9.", "line 2: move 2: number 2 is due"),
        ("3. 6\n5. 9", "line 2: move 2: number 4 is due"),
    ],
)
def test_numbers_that_could_be_moves_are_refused(text, error):
    with pytest.raises(pg.NotationError, match=error):
        Record.from_text(text, CLASSIC)


@attrs.frozen
class Spelt(Nim):
    """It has no `parse_move`, and its moves take one stick however they are spelt."""

    moves: tuple = ()

    def legal_moves(self, state):
        return self.moves if state[0] else ()

    def apply_move(self, state, move):
        if move not in self.legal_moves(state):
            raise pg.IllegalMoveError(move, f"can't play {move!r}")
        return state[0] - 1, state[1].opponent


@pytest.mark.parametrize(
    "odd",
    ["(1, 2)", "a1#", "#1", "X:3", "1.", "-", "1,2", "take one", "é", "R'", "a>b"],
)
@pytest.mark.parametrize(
    "form", ["{0}\nplain\n{0}", "{0}, plain; {0}", "1. {0}\n2. plain (so)\n3. {0}"]
)
def test_a_legal_move_as_it_is_written_is_that_move(odd, form):
    if odd == "1." and form.startswith("1."):
        form = form.replace(". ", ") ")
    record = Record.from_text(form.format(odd), Spelt(moves=(odd, "plain")))
    assert record.moves == (odd, "plain", odd)


def test_a_long_text_is_refused_at_its_first_fault_or_at_the_limit():
    with pytest.raises(pg.IllegalMoveError, match="line 2: move 2"):
        Record.from_text("BEIGE\n" + "EDGE\n" * 800_000, PIGPEN)
    with pytest.raises(pg.NotationError, match="20,000 words and signs at most"):
        Record.from_text("BEIGE " + "(so) " * 10_000, PIGPEN)
    assert Record.from_text("# so\n" * 100_000 + "BEIGE", PIGPEN).moves == ("BEIGE",)


def test_bad_arguments():
    with pytest.raises(pg.ArgumentError, match="text must be a string"):
        Record.from_text(b"BEIGE", PIGPEN)
    with pytest.raises(pg.ArgumentError, match="expected a game"):
        Record.from_text("BEIGE", pg.Pigpen)


@pytest.mark.parametrize(("game", "move"), [(LAYERS, "T1"), (Nim(), "2")])
@pytest.mark.parametrize("form", ["{}: {}", "{} plays {}", "{}> {}"])
def test_apply_text_checks_a_label(game, move, form):
    assert Record(game).apply_text(form.format("x", move)).moves == (move,)
    with pytest.raises(pg.NotationError, match="labelled O, but it is X's turn"):
        Record(game).apply_text(form.format("o", move))
