"""Moves, positions and names as people type and paste them."""

import pytest

import pencilgames as pg
from pencilgames.testing import CheckError, check_bot
from tests.support.games import after

PIGPEN, LAYERS, CLASSIC = pg.Pigpen(passing="free"), pg.OXLayers(), pg.TicTacToe()


@pytest.mark.parametrize(
    ("game", "move", "texts"),
    [
        (PIGPEN, "FACADE", ["façade", "\u201cFacade\u201d,", "3. facade.", "1)facade"]),
        (PIGPEN, "BAD", ["[bad]", "**BAD**", "bad\u200b", "X plays BAD", "2... 'bad'"]),
        (PIGPEN, "--", ["pass", "(PASS)", "\u2013", "\u2014", '"--"', "4. --"]),
        (LAYERS, "T5", ["t 5", "T-5", "(T5)", "1. T5", "\uff34\uff15", "t5;"]),
        (CLASSIC, "5", ["5.", "(5)", "1. 5", "'5'", "\uff15"]),
    ],
)
def test_parse_move_is_lenient_and_apply_move_is_not(game, move, texts):
    for text in texts:
        assert game.parse_move(text) == move
        with pytest.raises(pg.IllegalMoveError):
            game.apply_move(game.initial_state(), text)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (PIGPEN, "bad egg"),
        (PIGPEN, "hi-fi"),
        (PIGPEN, "he'd"),
        (PIGPEN, "b\u0430d"),
        (LAYERS, "T5 M1"),
        (LAYERS, "pass"),
        (CLASSIC, "1.5"),
        (CLASSIC, "-5"),
        (CLASSIC, "5,1"),
        (CLASSIC, "()"),
    ],
)
def test_text_with_no_single_meaning_is_refused(game, text):
    with pytest.raises(pg.NotationError):
        game.parse_move(text)


def test_check_bot_is_as_strict_as_the_referee():
    with pytest.raises(CheckError, match="a bot's move is legal"):
        check_bot(lambda game, state, rng: f"({game.legal_moves(state)[0]})", CLASSIC)


@pytest.mark.parametrize(
    ("game", "moves"), [(PIGPEN, "BEIGE"), (LAYERS, ""), (CLASSIC, "9 3")]
)
@pytest.mark.parametrize(
    "paste",
    [
        '"{}"'.format,
        "Position: {}".format,
        "X to move.\n**position:** `{}`\nResult: unfinished".format,
        "<pigpen.State '{}'>".format,
        "\u201c{}\u201d.".format,
        lambda text: text.replace("...", "\u2026").replace("-", "\u2013"),
        lambda text: text.replace(" ", "\u00a0").replace("/", " / "),
    ],
)
def test_a_pasted_position(game, moves, paste):
    state = after(game, moves)
    assert game.parse_state(paste(game.format_state(state))) == state


@pytest.mark.parametrize(
    ("game", "names"),
    [
        (pg.Pigpen(), ["Pigpen", "pig-pen", "Pigpen tic-tac-toe"]),
        (LAYERS, ["ox_layers", "O-X Layers", "OXLayers", "o\u2013x layers"]),
        (CLASSIC, ["tic-tac-toe", "Tic Tac Toe", "noughts and crosses"]),
    ],
)
def test_a_games_name(game, names):
    assert {pg.make_game(name) for name in names} == {game}


def test_an_unknown_game_gets_the_nearest_name():
    with pytest.raises(pg.ArgumentError, match=r"did you mean pigpen\?"):
        pg.make_game("pigpin")
