"""Each of these games has one fault, and the check must name it."""

import itertools
import random

import pytest

import pencilgames as pg
from pencilgames import Player
from pencilgames.records import Record
from pencilgames.testing import CheckError, check_game
from tests.support.games import Encore, FullEncore, Nim, game_id

GOOD = FullEncore()
ticks = itertools.count()


def broken(base=FullEncore, **members):
    return type("Broken", (base,), members)()


def late(name, fault):
    """A method that goes wrong only well into the game."""

    def method(self, state, *rest):
        good = getattr(GOOD, name)(state, *rest)
        return fault(good, state) if state[0] == 5 else good

    return broken(**{name: method})


class Box:
    """A state that can be changed."""

    def __init__(self, *items):
        self.items = list(items)

    def __getitem__(self, index):
        return self.items[index]

    def __eq__(self, other):
        return self.items == other.items

    def __hash__(self):
        return 0


class Forgetful(Box):
    def __eq__(self, other):
        return True

    __hash__ = Box.__hash__


class Anonymous(Box):
    __eq__, __hash__ = object.__eq__, object.__hash__


def boxed(kind):
    return broken(
        Nim,
        initial_state=lambda self: kind(10, Player.X),
        apply_move=lambda self, state, move: kind(*Nim().apply_move(state, move)),
    )


def mutate(self, state, move):
    state.items = list(Nim().apply_move(state, move))
    return state


def lenient(self, state, move):
    return GOOD.apply_move(state, move) if move in GOOD.legal_moves(state) else state


def plays_on(self, state, move):
    return state if move == "1" and not state[0] else GOOD.apply_move(state, move)


def swapped(good, state):
    return [*good, (state, {"1": "2", "2": "1", "3": "3"})]


FAULTS = [
    ("five methods", object()),
    ("five methods", Nim),
    ("initial_state returns", broken(initial_state=lambda self: 1 / 0)),
    (
        "initial_state is always",
        broken(Nim, initial_state=lambda s: (9 + next(ticks), Player.X)),
    ),
    ("hashable", broken(Nim, initial_state=lambda self: [10, Player.X])),
    ("picklable", broken(Nim, initial_state=lambda self: (10, Player.X, lambda: 0))),
    ("equals its copy", boxed(Anonymous)),
    ("equal states play alike", boxed(Forgetful)),
    (
        "changes a state",
        broken(Nim, initial_state=lambda s: Box(10, Player.X), apply_move=mutate),
    ),
    ("returns a Player", late("current_player", lambda good, state: str(good))),
    (
        "sequence of distinct strings",
        late("legal_moves", lambda good, state: set(good)),
    ),
    ("sequence of distinct strings", late("legal_moves", lambda good, state: good * 2)),
    ("sequence of distinct strings", late("legal_moves", lambda good, state: [1, 2])),
    (
        "fixed order",
        late("legal_moves", lambda good, state: good[:: (-1) ** (next(ticks) % 2)]),
    ),
    ("empty exactly when", late("legal_moves", lambda good, state: ())),
    ("empty exactly when", late("outcome", lambda good, state: pg.Outcome(None))),
    ("Outcome or None", late("outcome", lambda good, state: False)),
    ("accepts every legal move", late("apply_move", lambda good, state: 1 / 0)),
    ("the same state", late("apply_move", lambda good, state: (next(ticks), good[1]))),
    ("raises IllegalMoveError", broken(apply_move=lenient)),
    ("raises IllegalMoveError", broken(apply_move=plays_on)),
    (
        "raises IllegalMoveError",
        broken(apply_move=lambda s, state, m: (state[0] - int(m), Player.X)),
    ),
    (
        "every game ends",
        broken(Nim, apply_move=lambda s, state, m: Nim().apply_move((9, state[1]), m)),
    ),
    ("name is a string", broken(name=7)),
    ("not that of a built-in", broken(name="pigpen")),
    ("JSON values", broken(options={"sticks": {10}})),
    ("come together", broken(Nim, format_state=FullEncore.format_state)),
    ("parse_move raises", broken(parse_move=lambda self, text: text)),
    (
        "parse_move returns",
        broken(parse_move=lambda s, text: GOOD.parse_move(text) + " "),
    ),
    ("parse_state raises", broken(parse_state=lambda self, text: int(text))),
    ("reads back", late("format_state", lambda good, state: "10 X")),
    ("reads back", late("format_state", lambda good, state: good + "\n")),
    ("finite number", late("evaluate", lambda good, state: float("nan"))),
    ("finite number", late("evaluate", lambda good, state: random.random())),
    ("fixed list", broken(Nim, all_moves=lambda self: ("1", "2", "3", "3"))),
    ("every legal move", broken(Nim, all_moves=lambda self: ("1", "2"))),
    ("known_moves keeps", broken(known_moves=lambda self, words: set())),
    ("fixed shape", late("observe", lambda good, state: good * 2)),
    ("fixed shape", broken(observe=lambda self, state: [[[state[0]]]])),
    ("fixed shape", broken(observe=lambda self, state: [[[0], [0, 1]]])),
    ("holds everything", broken(observe=lambda self, state: [[[1]]])),
    ("identity", broken(symmetries=lambda self, state: [])),
    (
        "same mover",
        broken(
            symmetries=lambda s, state: [
                *GOOD.symmetries(state),
                *GOOD.symmetries((state[0], state[1].opponent)),
            ]
        ),
    ),
    ("commutes", late("symmetries", swapped)),
]


@pytest.mark.parametrize(("promise", "game"), FAULTS, ids=[name for name, _ in FAULTS])
def test_a_fault_is_named(promise, game):
    with pytest.raises(CheckError) as caught:
        check_game(game, max_plies=50)
    assert promise in caught.value.promise


def test_the_moves_reach_the_fault():
    with pytest.raises(AssertionError) as caught:
        check_game(late("evaluate", lambda good, state: float("inf")))
    assert Record(GOOD, caught.value.moves).state[0] == 5
    assert f"after the moves {list(caught.value.moves)}" in str(caught.value)


@pytest.mark.parametrize("game", [Nim(), Encore(), GOOD, boxed(Box)], ids=game_id)
def test_sound_games_pass(game):
    check_game(game)
