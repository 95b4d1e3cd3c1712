"""Games as a user would write them, and ways to make every built-in one."""

import itertools
import random

import attrs

import pencilgames as pg
from pencilgames import IllegalMoveError, Outcome, Player

PUZZLE = "BIGHEADED FEEDBAG CICADA BEACHED GIG CHIEF BIG CHAFF IDEA BID HE"
FORCED_PASS = "FIGGED CADDIED CEDE BEEGAH DECAFF IGAD BAFF BEG CAB"

BUILT_IN = [pg.TicTacToe(), pg.OXLayers(), pg.Pigpen()]
EVERY_OPTION = [
    pg.TicTacToe(),
    pg.OXLayers(),
    pg.OXLayers(first_move_sends=False),
    *(
        pg.Pigpen(scoring=scoring, lapping=lapping, passing=passing)
        for scoring, lapping, passing in itertools.product(
            ("basic", "advanced"), (True, False), ("forced", "free")
        )
    ),
    pg.Pigpen(lexicon="common"),
    pg.Pigpen(lexicon=["ab", "cd", "ef", "gh", "ia", "abcabcabcabcd", "hide"]),
]


def game_id(game):
    options = getattr(game, "options", {}).values()
    parts = ["own" if isinstance(value, list) else str(value) for value in options]
    return "-".join([getattr(game, "name", type(game).__name__), *parts])


def after(game, moves):
    state = game.initial_state()
    for move in moves.split():
        state = game.apply_move(state, move)
    return state


def random_plies(game, seed):
    """Yield (state, move, next state) through a whole random game."""
    rng, state = random.Random(seed), game.initial_state()
    while moves := game.legal_moves(state):
        move = rng.choice(moves)
        following = game.apply_move(state, move)
        yield state, move, following
        state = following


def reachable(game, start=None):
    seen = {game.initial_state() if start is None else start: None}
    pending = list(seen)
    while pending:
        state = pending.pop()
        for move in game.legal_moves(state):
            following = game.apply_move(state, move)
            if following not in seen:
                seen[following] = None
                pending.append(following)
    return list(seen)


@attrs.frozen
class Nim(pg.Game):
    """Take one to three sticks; the last one wins. It has no extras."""

    sticks: int = 10

    def initial_state(self):
        return self.sticks, Player.X

    def current_player(self, state):
        return state[1]

    def legal_moves(self, state):
        return ("1", "2", "3")[: state[0]]

    def apply_move(self, state, move):
        if move not in self.legal_moves(state):
            raise IllegalMoveError(move, f"can't take {move!r}")
        return state[0] - int(move), self.next_player(state, move)

    def next_player(self, state, move):
        return state[1].opponent

    def outcome(self, state):
        return None if state[0] else Outcome(state[1].opponent)


class Encore(Nim):
    """Taking two earns another turn, so taking the last two loses."""

    def next_player(self, state, move):
        return state[1] if move == "2" else state[1].opponent


class Corridor(Nim):
    """One move at each step, for as long as one likes."""

    def legal_moves(self, state):
        return ("1",)[: state[0]]


class FullEncore(Encore):
    """The same with every extra."""

    name = "encore"

    @property
    def options(self):
        return {"sticks": self.sticks}

    def parse_move(self, text):
        if text.strip() not in self.all_moves():
            raise pg.NotationError(f"{text!r} is no move")
        return text.strip()

    def format_state(self, state):
        return f"{state[0]} {state[1]}"

    def parse_state(self, text):
        try:
            sticks, turn = text.split()
            return int(sticks), Player(turn)
        except ValueError:
            raise pg.NotationError(f"{text!r} is no position") from None

    def evaluate(self, state):
        return float(state[0] % 4)

    def all_moves(self):
        return "3", "1", "2"

    def observe(self, state):
        return [[[int(n == state[0]) for n in range(self.sticks + 1)]]]

    def symmetries(self, state):
        return [(state, {move: move for move in self.all_moves()})]


class TakeOrWait(Nim):
    """A player may also take nothing, so the game need never end."""

    def legal_moves(self, state):
        return ("0", "1") if state[0] else ()


class Treadmill(Nim):
    """No move ever changes the pile."""

    def legal_moves(self, state):
        return ("0", "00")


class Misere(pg.OXLayers):
    """O-X Layers in which whoever makes a line loses."""

    def outcome(self, state):
        usual = super().outcome(state)
        return usual and Outcome(usual.winner.opponent, reason="misere")
