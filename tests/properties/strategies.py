"""Games drawn move by move, so that a failure shrinks to a short one."""

import contextlib
import itertools

from hypothesis import strategies as st

import pencilgames as pg
from tests.properties.plays import Play
from tests.support.models import LETTERS, PigpenModel

# No game is this long. The limit makes one that never ends a failure, not a hang.
MOST_PLIES = 100
# One game of O-X Layers for each layer.
SENT_TO_A_FULL_LAYER = [
    "T3 T7 B3 T1 T4 M3 T9 B2 T8 B1 T2 T5 M1 T6 M2",
    "M2 T4 M9 B6 M1 T5 M4 M7 B4 M8 B5 M3 T6 M6",
    "B3 T8 B8 B6 M8 B9 B5 M6 M9 B1 T9 B2 T7 B7 B4 M7",
]

# Short words finish grids, long ones lap, and few letters make lines.
made_up_words = (
    st.text(LETTERS, min_size=2, max_size=4)
    | st.text(LETTERS, min_size=5, max_size=24)
    | st.builds(
        lambda letters, run: "".join(letter * run for letter in letters),
        st.lists(st.sampled_from("ABCEI"), min_size=2, max_size=4),
        st.integers(1, 9),
    )
)
made_up_lexicons = st.lists(made_up_words, min_size=1, max_size=30)
lexicons = st.sampled_from(["standard", "common"]) | made_up_lexicons

move_numbers = st.integers(1, 999)
# Zero stops a game, which is how shrinking cuts off its end.
move_numbers_or_stop = st.integers(0, 999)


def pigpen_options(**fixed):
    """Every option but the lexicon, with any value unless it is fixed."""
    values = {
        "scoring": ["basic", "advanced"],
        "lapping": [True, False],
        "passing": ["forced", "free"],
    }
    values |= {name: [value] for name, value in fixed.items()}
    choices = itertools.product(*values.values())
    return st.sampled_from([dict(zip(values, choice)) for choice in choices])


def pigpen_games(**fixed):
    return st.builds(
        lambda lexicon, options: pg.Pigpen(lexicon=lexicon, **options),
        lexicons,
        pigpen_options(**fixed),
    )


ox_games = st.builds(pg.OXLayers, first_move_sends=st.sampled_from([True, False]))
tictactoe_games = st.just(pg.TicTacToe())


def numbered_move(number, game, legal):
    """The legal move that a number names.

    Where it can, a number names the same move in every position. So the rest of a
    game survives when shrinking deletes one of its moves.
    """
    every = game.all_moves()
    named = every[(number - 1) % len(every)]
    return named if named in legal else legal[(number - 1) % len(legal)]


def prolonging(game, state, move):
    """The move, or if that would end the game, the first one that would not."""
    for each in itertools.chain([move], game.legal_moves(state)):
        if not game.outcome(game.apply_move(state, each)):
            return each
    return move


@st.composite
def played_on(draw, starts, *, finished=False):
    """Add legal moves to a play. Most go to the end, and all do if `finished`."""
    start = draw(starts)
    game, moves = start.game, list(start.moves)
    is_prolonged = draw(st.booleans())
    # Hypothesis can't print an example that it never finished drawing. A test meets
    # the same error again when it replays the moves.
    with contextlib.suppress(Exception):
        state = start.state
        while len(moves) < MOST_PLIES and (legal := game.legal_moves(state)):
            number = draw(move_numbers if finished else move_numbers_or_stop)
            if not number:
                break
            moves.append(numbered_move(number, game, legal))
            if is_prolonged:
                moves[-1] = prolonging(game, state, moves[-1])
            state = game.apply_move(state, moves[-1])
    return Play(game, moves)


def word_that_fits(model, player, letters):
    """Change each letter to the next free one, and stop if no grid is left."""
    grids, number, word, marked = dict(model.grids), model.start, "", set()
    for wanted in letters:
        number = number and model.active_from(grids, number)
        if number is None or (number in marked and not model.lapping):
            break
        at = LETTERS.index(wanted)
        letter = next(c for c in LETTERS[at:] + LETTERS if c not in grids[number])
        grids[number] = grids[number] | {letter: player}
        marked.add(number)
        word, number = word + letter, number + 1
    return word


@st.composite
def plays_of_invented_words(draw, options):
    """Invent each word to fit the board, and make the lexicon from them afterwards.

    Real words run out early. These reach full grids, laps of the last few grids and
    several lines on the main grid, and they owe nothing to the library's legal moves.
    """
    options = draw(options)
    model, words = PigpenModel(pg.Pigpen(lexicon=["AB"], **options)), []
    while not words or draw(move_numbers_or_stop):
        letters = draw(st.text(LETTERS, min_size=2, max_size=14))
        word = word_that_fits(model, model.turn, letters)
        if len(word) < 2:
            break
        words.append(word)
        model.words.append(word)
        model.play(word)
    return Play(pg.Pigpen(lexicon=words, **options), words)


def pigpen_plays(*, finished=False, **fixed):
    starts = pigpen_games(**fixed).map(Play)
    invented = plays_of_invented_words(pigpen_options(**fixed))
    return played_on(starts | invented, finished=finished)


def ox_plays(*, finished=False):
    return played_on(ox_games.map(Play), finished=finished)


def ox_plays_past_a_full_layer():
    """Hardly any drawn game fills a layer, so these start from ones that do."""
    openings = st.sampled_from(SENT_TO_A_FULL_LAYER).map(str.split)
    return played_on(st.builds(Play, ox_games, openings))


def tictactoe_plays(*, finished=False):
    return played_on(tictactoe_games.map(Play), finished=finished)


def any_plays(*, finished=False):
    return st.one_of(
        plays(finished=finished) for plays in (tictactoe_plays, ox_plays, pigpen_plays)
    )


@st.composite
def cut_short(draw, plays):
    """Plays that stop anywhere, for a test of one position."""
    play = draw(plays)
    taken_back = draw(st.integers(0, len(play.moves)))
    return Play(play.game, play.moves[: len(play.moves) - taken_back])
