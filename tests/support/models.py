"""The rules read word for word, with no tables and no bits, and plain minimax."""

import copy
import functools
import itertools

LINES = ["ABC", "DEF", "GHI", "ADG", "BEH", "CFI", "AEI", "CEG"]
LETTERS = "ABCDEFGHI"


def other(player):
    return "O" if player == "X" else "X"


def lines_of(cells, player):
    return [line for line in LINES if all(cells.get(c) == player for c in line)]


def written(cells):
    return "".join(cells.get(letter, ".") for letter in LETTERS)


# Pigpen asks this for every letter of every word, so the answers are kept.
@functools.lru_cache(maxsize=100_000)
def winner_of(marks):
    return next((player for player in "XO" if lines_of(dict(marks), player)), None)


@functools.cache
def is_straight(a, b, c):
    return all(q - p == r - q for p, q, r in zip(a, b, c))


class RefusedError(Exception):
    """The rules do not allow the move."""


class TicTacToeModel:
    def __init__(self):
        self.cells, self.turn = {}, "X"

    def winner(self):
        return next((p for p in "XO" if lines_of(self.cells, p)), None)

    def legal_moves(self):
        free = [str(n) for n, c in enumerate(LETTERS, 1) if c not in self.cells]
        return [] if self.winner() else free

    def play(self, move):
        if move not in self.legal_moves():
            raise RefusedError(move)
        self.cells[LETTERS[int(move) - 1]] = self.turn
        self.turn = other(self.turn)

    def position(self):
        return f"{written(self.cells)} {self.turn}"


class LayersModel:
    def __init__(self, first_move_sends=True):
        self.first_move_sends = first_move_sends
        self.marks, self.turn, self.sent_to = {}, "X", None
        self.points = {
            f"{layer}{3 * row + column + 1}": (height, row, column)
            for height, layer in enumerate("TMB")
            for row in range(3)
            for column in range(3)
            if (layer, row, column) != ("M", 1, 1)
        }

    def winner(self):
        for player in "XO":
            held = [self.points[c] for c in self.points if self.marks.get(c) == player]
            if any(is_straight(*three) for three in itertools.combinations(held, 3)):
                return player
        return None

    def required_layer(self):
        free = [cell for cell in self.points if cell not in self.marks]
        has_room = any(cell[0] == self.sent_to for cell in free)
        return self.sent_to if has_room and not self.winner() else None

    def legal_moves(self):
        free = [cell for cell in self.points if cell not in self.marks]
        layer = self.required_layer()
        return [] if self.winner() else [c for c in free if layer in (None, c[0])]

    def play(self, move):
        if move not in self.legal_moves():
            raise RefusedError(move)
        if self.marks or self.first_move_sends:
            self.sent_to = "TMB"[self.points[move][1]]
        self.marks[move] = self.turn
        self.turn = other(self.turn)

    def position(self):
        marks = self.marks | {"M5": "#"}
        layers = "/".join(
            "".join(marks.get(f"{layer}{n}", ".") for n in range(1, 10))
            for layer in "TMB"
        )
        return f"{layers} {self.turn} {self.required_layer() or '-'}"


class PigpenModel:
    def __init__(self, game):
        self.words, self.scoring = sorted(game.lexicon), game.scoring
        self.lapping, self.free = game.lapping, game.passing == "free"
        self.grids = {number: {} for number in range(1, 10)}
        self.turn, self.start, self.passes = "X", 1, 0
        self.lines_made = []

    @staticmethod
    def retired(grid):
        return len(grid) == 9 or bool(winner_of(tuple(grid.items())))

    def active_from(self, grids, number):
        for step in range(9):
            candidate = (number - 1 + step) % 9 + 1
            if not self.retired(grids[candidate]):
                return candidate
        return None

    def spell(self, word, player):
        """The grids after a word and the ones that it marked, or None."""
        grids, number, marked = copy.copy(self.grids), self.start, []
        for letter in word:
            number = number and self.active_from(grids, number)
            if number is None or letter in grids[number]:
                return None
            if number in marked and not self.lapping:
                return None
            grids[number] = grids[number] | {letter: player}
            marked.append(number)
            number += 1
        return grids, marked

    def words_for(self, player):
        return [word for word in self.words if self.spell(word, player)]

    def legal_moves(self):
        if self.passes == 2:
            return []
        words = self.words_for(self.turn)
        if words:
            return [*words, "--"] if self.free else words
        return ["--"] if self.words_for(other(self.turn)) else []

    def allows(self, move):
        if move == "--":
            return move in self.legal_moves()
        return self.passes < 2 and move in self.words and self.spell(move, self.turn)

    def main_grid(self):
        return {
            LETTERS[number - 1]: player
            for number, grid in self.grids.items()
            if (player := winner_of(tuple(grid.items())))
        }

    def play(self, move):
        if not self.allows(move):
            raise RefusedError(move)
        if move == "--":
            self.passes += self.free
        else:
            self.grids, marked = self.spell(move, self.turn)
            self.start, self.passes = self.active_from(self.grids, marked[-1]), 0
            for line in lines_of(self.main_grid(), self.turn):
                if (self.turn, line) not in self.lines_made:
                    self.lines_made.append((self.turn, line))
        self.turn = other(self.turn)

    def scores(self, scoring):
        points = {p: list(self.main_grid().values()).count(p) for p in "XO"}
        if scoring == "advanced":
            for number, (player, _) in enumerate(self.lines_made):
                points[player] += 3 if number else 5
        return points["X"], points["O"]

    def winner(self):
        x, o = self.scores(self.scoring)
        return "X" if x > o else "O" if o > x else None

    def position(self):
        grids = "/".join(map(written, self.grids.values()))
        first = self.lines_made[0][0] if self.lines_made else "-"
        return f"{grids} {self.turn} {self.start or '-'} {first} {self.passes}"


def model_after(game, moves=()):
    """The model of a built-in game, with the same options, after some moves."""
    if game.name == "pigpen":
        model = PigpenModel(game)
    elif game.name == "ox-layers":
        model = LayersModel(game.first_move_sends)
    else:
        model = TicTacToeModel()
    for move in moves:
        model.play(move)
    return model


def assert_agrees(game, state, model, moves=None):
    """Compare a state with the model, whose legal moves the caller may already have."""
    moves = model.legal_moves() if moves is None else moves
    assert list(game.legal_moves(state)) == moves
    assert game.format_state(state) == model.position()
    assert (game.outcome(state) is None) == bool(moves)
    if not moves:
        assert game.outcome(state).winner == model.winner()


def minimax(game):
    """A function from a state to its winner, plies and best moves."""

    @functools.cache
    def solved(state):
        if outcome := game.outcome(state):
            return outcome.winner, 0, ()
        mover = game.current_player(state)
        results = {
            m: solved(game.apply_move(state, m)) for m in game.legal_moves(state)
        }

        def merit(move):
            winner, plies, _ = results[move]
            return (
                (0, 0)
                if winner is None
                else (1, -plies)
                if winner == mover
                else (-1, plies)
            )

        top = max(map(merit, results))
        best = tuple(move for move in results if merit(move) == top)
        return results[best[0]][0], results[best[0]][1] + 1, best

    return solved
