"""The exact search that works for any game.

A `Prover` asks whether one player can force a win within some number of plies. The
`Solver` asks both provers at ever greater depths.
"""

from collections.abc import Iterator
from random import Random
from typing import Generic

import attrs

from pencilgames._core.abilities import symmetries_of
from pencilgames._core.clock import Budget, SearchLimitError
from pencilgames._core.errors import HOW_TO_END_A_GAME, ArgumentError
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import refusing_nan
from pencilgames._text.display import printable

DEFAULT_MAX_NODES = 2_000_000
# The distance to a win that never comes. It is beyond any depth that can be searched.
NEVER = 10**9
_MOST_ENTRIES = 500_000
# A loop over a position's moves looks at the time this often.
_MOVES_BETWEEN_LOOKS = 4


def images(game: Game[S], state: S) -> list[S]:
    """The state, and the others that play alike."""
    return [state, *(image for image, _ in symmetries_of(game, state))]


def raise_if_endless(game: Game[S], start: S, max_nodes: int) -> None:
    """Try so many moves, in search of a position that can follow from itself."""
    rng = Random(0)

    def moves_from(state: S) -> list[str]:
        moves = list(game.legal_moves(state))
        return rng.sample(moves, len(moves))

    # The line that is being followed, with the moves still to try in each position.
    line, finished = {start: moves_from(start)}, set()
    for _ in range(max_nodes):
        while line and not line[state := next(reversed(line))]:
            finished.add(line.popitem()[0])
        if not line:
            return
        after = game.apply_move(state, line[state].pop())
        if after in line:
            raise _repeated(after) from None
        if after not in finished:
            line[after] = moves_from(after)


def _repeated(state: object) -> SearchLimitError:
    return SearchLimitError(
        f"play repeats a position, {printable(repr(state))[:200]}, so the game may "
        f"never end: {HOW_TO_END_A_GAME}"
    )


class Prover(Generic[S]):
    """Searches for one player's forced wins, and remembers what it has proved."""

    def __init__(self, game: Game[S], attacker: Player, budget: Budget) -> None:
        self._game, self._attacker, self._budget = game, attacker, budget
        evaluate = getattr(game, "evaluate", None)
        self._evaluate = refusing_nan(evaluate) if evaluate else None
        # For each state: the fewest and the most plies that the win can take, and
        # the move that last settled the question. Distances count from that state,
        # so an entry holds at whatever depth the state is met again.
        self.table: dict[S, tuple[int, int, str | None]] = {}

    def prove(self, state: S, depth: int) -> int:
        """Bound the plies that the attacker needs to win.

        A result up to `depth` is a win in at most that many plies. A greater one
        means that a win takes at least that many.
        """
        try:
            return self._search(state, depth, is_root=True)
        except RecursionError:
            raise SearchLimitError(
                "a line of play is longer than Python's recursion limit allows: "
                "start nearer the end, or raise it with sys.setrecursionlimit"
            ) from None

    def _search(self, state: S, depth: int, is_root: bool = False) -> int:
        game = self._game
        if outcome := game.outcome(state):
            return 0 if outcome.winner == self._attacker else NEVER
        if depth <= 0:
            return 1
        attacking = game.current_player(state) == self._attacker
        if depth == 1:
            return self._last_ply(state, attacking)
        least, most, hint = self.table.get(state) or (1, NEVER, None)
        if least > depth:
            return least
        if most <= depth:
            return most

        # The attacker needs one move that wins in time; the defender, one that doesn't.
        plies = 2 * NEVER if attacking else 0
        # Two plies from the end, sorting the attacker's moves costs more than it saves.
        in_any_order = attacking and depth == 2
        for move, after in self._options(state, hint, in_any_order, is_root):
            result = self._search(after, depth - 1) + 1
            if (result <= depth) == attacking:
                plies, hint = result, move
                break
            if (result < plies) == attacking:
                plies = result

        if len(self.table) >= _MOST_ENTRIES:
            self.table.clear()
        least, most = (least, plies) if plies <= depth else (plies, most)
        self.table[state] = least, most, hint
        return plies

    def _last_ply(self, state: S, attacking: bool) -> int:
        """Do what `_search` does at depth 1, where the table would only slow it."""
        game, attacker = self._game, self._attacker
        tried, plies = 0, 2 if attacking else 1
        for move in game.legal_moves(state):
            tried += 1
            if not tried % _MOVES_BETWEEN_LOOKS:
                self._budget.spend(0)
            outcome = game.outcome(game.apply_move(state, move))
            if (outcome is not None and outcome.winner == attacker) == attacking:
                plies = 1 if attacking else 2
                break
        self._budget.spend(tried)
        return plies

    def _options(
        self, state: S, hint: str | None, in_any_order: bool, is_root: bool
    ) -> Iterator[tuple[str, S]]:
        """Each move with the state that it leads to, the most promising first."""
        game, evaluate = self._game, self._evaluate
        # The move that settled a shallower search mostly settles this one too.
        if hint is not None:
            self._budget.spend(1)
            yield hint, game.apply_move(state, hint)
        moves = game.legal_moves(state)
        self._budget.spend(len(moves))
        options = []
        for tried, move in enumerate(moves, 1):
            if not tried % _MOVES_BETWEEN_LOOKS:
                self._budget.spend(0)
            if move != hint:
                after = game.apply_move(state, move)
                if in_any_order or game.outcome(after):
                    yield move, after
                else:
                    options.append((move, after))
        if is_root:
            options = self._without_images(options)
        if evaluate and len(options) > 1:
            mover = game.current_player(state)

            def worth(option: tuple[str, S]) -> float:
                self._budget.spend(0)
                value = evaluate(option[1])
                return value if game.current_player(option[1]) == mover else -value

            options.sort(key=worth, reverse=True)
        yield from options

    def _without_images(self, options: list[tuple[str, S]]) -> list[tuple[str, S]]:
        seen: set[S] = set()
        distinct = []
        for move, after in options:
            self._budget.spend(0)
            if after not in seen:
                distinct.append((move, after))
                seen.update(images(self._game, after))
        return distinct


@attrs.frozen
class Solution:
    """What best play gives from a position. Each argument is also an attribute.

    Args:
        winner: Who can force a win, or `None` for a draw.
        plies: The moves still to play when the winner hurries and the loser delays.
            In a draw, those played when each side takes the first of its best moves.
        best_moves: Every move that keeps the winner and, unless it is a draw, the
            plies, in the order of `legal_moves`. A finished game has none.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.solver import solve
        >>> game = TicTacToe()
        >>> solution = solve(game, game.initial_state())
        >>> print(solution.winner, solution.plies)
        None 9
    """

    winner: Player | None
    plies: int
    best_moves: tuple[str, ...]


class Solver(Generic[S]):
    """Asks of each player, at ever greater depths, whether they can force a win."""

    def __init__(self, game: Game[S], budget: Budget) -> None:
        self._game, self._budget = game, budget
        self._provers = {player: Prover(game, player, budget) for player in Player}

    def solve(self, state: S) -> Solution:
        if outcome := self._game.outcome(state):
            return Solution(outcome.winner, 0, ())
        winner, plies = self._first_win(state, list(Player))
        best_moves = tuple(self._best_moves(state, winner, plies))
        if winner is None:
            return Solution(None, self._length_of_draw(state), best_moves)
        # The win found may not be the fastest. Finding the best moves has filled the
        # table, so it is now cheap to ask for a faster one.
        while (faster := self._provers[winner].prove(state, plies - 1)) < plies:
            plies = faster
            best_moves = tuple(self._best_moves(state, winner, plies))
        return Solution(winner, plies, best_moves)

    def decide(self, state: S) -> tuple[Player | None, str]:
        """Return the winner from an unfinished position, and a move that keeps it."""
        winner, plies = self._first_win(state, list(Player))
        if winner in (None, self._game.current_player(state)):
            return winner, self._a_best_move(state, winner, plies)
        return winner, self._game.legal_moves(state)[0]

    def stubborn_moves(self, state: S, winner: Player | None) -> Iterator[str]:
        yield from self.solve(state).best_moves

    def _first_win(self, state: S, players: list[Player]) -> tuple[Player | None, int]:
        """Which of these players can force a win, and a bound on the plies it takes."""
        mover = None if self._game.outcome(state) else self._game.current_player(state)
        at_least, endless = dict.fromkeys(players, 0), None
        while True:
            player = min(at_least, key=at_least.__getitem__)
            depth, prover = at_least[player], self._provers[player]
            if depth >= NEVER and endless:
                raise endless
            if depth >= NEVER:
                return None, 0
            # Most games are won on the winner's own move, so try only those depths.
            depth += depth % 2 != (player == mover)
            at_least[player] = prover.prove(state, depth)
            if at_least[player] <= depth:
                return player, at_least[player]
            # A line with more plies than there are states goes round in a circle, and
            # the opponent can hold this player off for ever.
            if at_least[player] < NEVER and len(prover.table) + 5 < depth:
                try:
                    raise_if_endless(self._game, state, 100 * depth)
                except SearchLimitError as error:
                    at_least[player], endless = NEVER, error

    def _a_best_move(self, state: S, winner: Player | None, plies: int) -> str:
        for move in self._best_moves(state, winner, plies):
            return move
        raise ArgumentError(
            "no move keeps the result, so the game's symmetries are wrong or its equal "
            "states don't play alike: testing.check_game can find where"
        )

    def _best_moves(self, state: S, winner: Player | None, plies: int) -> Iterator[str]:
        game = self._game
        mover = Player(game.current_player(state))
        known: dict[S, bool] = {}
        for move in game.legal_moves(state):
            self._budget.spend(0)
            after = game.apply_move(state, move)
            if after not in known:
                if winner is None:
                    is_best = self._first_win(after, [mover.opponent])[0] is None
                elif winner is mover:
                    is_best = self._provers[winner].prove(after, plies - 1) < plies
                else:
                    is_best = self._provers[winner].prove(after, plies - 2) > plies - 2
                known.update(dict.fromkeys(images(game, after), is_best))
            if known[after]:
                yield move

    def _length_of_draw(self, state: S) -> int:
        line = {state}
        while not self._game.outcome(state):
            state = self._game.apply_move(state, self._a_best_move(state, None, 0))
            if state in line:
                raise _repeated(state)
            line.add(state)
        return len(line) - 1
