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
# A search is suspected of going round a cycle once its depth exceeds the number of
# states in its table by this margin. The check gets so many nodes for each ply.
_CYCLE_MARGIN = 5
_CYCLE_NODES_FOR_A_PLY = 100
_LONGEST_STATE_TO_PRINT = 200


def images(game: Game[S], state: S) -> list[S]:
    """Return a state, followed by every state that is symmetric to it."""
    return [state, *(image for image, _ in symmetries_of(game, state))]


def raise_if_endless(game: Game[S], start: S, max_nodes: int) -> None:
    """Raise `SearchLimitError` if a position is found that can follow from itself.

    The search is depth-first from `start`, and gives up after `max_nodes` moves.
    """
    rng = Random(0)

    def moves_from(state: S) -> list[str]:
        moves = list(game.legal_moves(state))
        return rng.sample(moves, len(moves))

    # The line that is being followed, with the moves still to try in each position.
    line = {start: moves_from(start)}
    finished: set[S] = set()
    for _ in range(max_nodes):
        # Backtrack to the latest position that still has a move to try.
        state = next(reversed(line))
        while not line[state]:
            del line[state]
            finished.add(state)
            if not line:
                return
            state = next(reversed(line))
        after = game.apply_move(state, line[state].pop())
        if after in line:
            raise _repeated(after) from None
        if after not in finished:
            line[after] = moves_from(after)


def _repeated(state: object) -> SearchLimitError:
    """Return the error that says that play has come back to this position."""
    shown = printable(repr(state))[:_LONGEST_STATE_TO_PRINT]
    return SearchLimitError(
        f"play repeats a position, {shown}, so the game may never end: "
        f"{HOW_TO_END_A_GAME}"
    )


class Prover(Generic[S]):
    """Searches for one player's forced wins, and remembers what it has proved."""

    def __init__(self, game: Game[S], attacker: Player, budget: Budget) -> None:
        self._game = game
        self._attacker = attacker
        self._budget = budget
        evaluate = getattr(game, "evaluate", None)
        self._evaluate = refusing_nan(evaluate) if evaluate else None
        # The transposition table. For each state it has the fewest and the most plies
        # that the win can take, and the move that last settled the question. Distances
        # count from that state, so an entry holds at whatever depth it is met again.
        self.table: dict[S, tuple[int, int, str | None]] = {}

    def prove(self, state: S, depth: int) -> int:
        """Return a bound on the number of plies that the attacker needs to win.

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
        """Bound the plies that the attacker needs to win, as `prove` describes."""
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
        # Until one is found, the attacker keeps the lowest result and the defender the
        # highest. A result can be a little over `NEVER`, so the attacker starts higher.
        plies = 2 * NEVER if attacking else 0
        # Two plies from the end, sorting the attacker's moves costs more than it saves.
        in_any_order = attacking and depth == 2
        for move, after in self._options(state, hint, in_any_order, is_root):
            result = self._search(after, depth - 1) + 1
            wins_in_time = result <= depth
            if wins_in_time == attacking:
                plies = result
                hint = move
                break
            is_better = result < plies if attacking else result > plies
            if is_better:
                plies = result

        if len(self.table) >= _MOST_ENTRIES:
            self.table.clear()
        if plies <= depth:
            most = plies
        else:
            least = plies
        self.table[state] = (least, most, hint)
        return plies

    def _last_ply(self, state: S, attacking: bool) -> int:
        """Return 1 if the attacker is sure to win on the next ply, and otherwise 2.

        This is `_search` at depth 1, where the table would only slow it down.
        """
        game = self._game
        attacker = self._attacker
        tried = 0
        # The attacker needs one move that wins; the defender, one that doesn't lose.
        plies = 2 if attacking else 1
        for move in game.legal_moves(state):
            tried += 1
            if not tried % _MOVES_BETWEEN_LOOKS:
                self._budget.spend(0)
            outcome = game.outcome(game.apply_move(state, move))
            attacker_wins = outcome is not None and outcome.winner == attacker
            if attacker_wins == attacking:
                plies = 1 if attacking else 2
                break
        self._budget.spend(tried)
        return plies

    def _options(
        self, state: S, hint: str | None, in_any_order: bool, is_root: bool
    ) -> Iterator[tuple[str, S]]:
        """Yield each move with the state that it leads to, the most promising first.

        The `hint` comes first, then the moves that end the game, then the rest by their
        evaluation. `in_any_order` skips that sorting. At the root, only one of each set
        of symmetric moves is sorted and yielded.
        """
        game = self._game
        evaluate = self._evaluate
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
                _, after = option
                value = evaluate(after)
                return value if game.current_player(after) == mover else -value

            options.sort(key=worth, reverse=True)
        yield from options

    def _without_images(self, options: list[tuple[str, S]]) -> list[tuple[str, S]]:
        """Drop each move whose state is equal or symmetric to an earlier move's."""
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
    """The exact solver, which asks at ever greater depths who can force a win."""

    def __init__(self, game: Game[S], budget: Budget) -> None:
        self._game = game
        self._budget = budget
        self._provers = {player: Prover(game, player, budget) for player in Player}

    def solve(self, state: S) -> Solution:
        """Return the winner with best play, the plies it takes and every best move."""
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
        """Yield the moves that keep a draw, or that hold out longest in a loss."""
        yield from self.solve(state).best_moves

    def _first_win(self, state: S, players: list[Player]) -> tuple[Player | None, int]:
        """Return which of `players` can force a win, and the most plies that it takes.

        If none of them can, the result is `(None, 0)`.
        """
        mover = None if self._game.outcome(state) else self._game.current_player(state)
        # The fewest plies in which each player might still win.
        at_least = dict.fromkeys(players, 0)
        endless_error = None
        while True:
            player = min(at_least, key=at_least.__getitem__)
            depth = at_least[player]
            if depth >= NEVER:
                if endless_error:
                    raise endless_error
                return None, 0
            # Most games are won on the winner's own move, so try only those depths:
            # odd ones for the mover, and even ones for the opponent.
            parity = 1 if player == mover else 0
            if depth % 2 != parity:
                depth += 1
            prover = self._provers[player]
            plies = prover.prove(state, depth)
            if plies <= depth:
                return player, plies
            at_least[player] = plies
            # A line with more plies than there are states goes round in a circle, and
            # the opponent can hold this player off for ever.
            if plies < NEVER and len(prover.table) + _CYCLE_MARGIN < depth:
                try:
                    raise_if_endless(self._game, state, _CYCLE_NODES_FOR_A_PLY * depth)
                except SearchLimitError as error:
                    at_least[player] = NEVER
                    endless_error = error

    def _a_best_move(self, state: S, winner: Player | None, plies: int) -> str:
        """Return the first of `_best_moves`. If there is none, the game is faulty."""
        for move in self._best_moves(state, winner, plies):
            return move
        raise ArgumentError(
            "no move keeps the result, so the game's symmetries are wrong or its equal "
            "states don't play alike: testing.check_game can find where"
        )

    def _best_moves(self, state: S, winner: Player | None, plies: int) -> Iterator[str]:
        """Yield the moves that keep the result, which is a draw or a win in `plies`.

        The winner's move must still win that soon, and the loser's must last that long.
        """
        game = self._game
        mover = Player(game.current_player(state))
        known: dict[S, bool] = {}
        for move in game.legal_moves(state):
            self._budget.spend(0)
            after = game.apply_move(state, move)
            if after not in known:
                if winner is None:
                    later_winner, _ = self._first_win(after, [mover.opponent])
                    is_best = later_winner is None
                elif winner is mover:
                    is_best = self._provers[winner].prove(after, plies - 1) < plies
                else:
                    is_best = self._provers[winner].prove(after, plies - 2) > plies - 2
                known.update(dict.fromkeys(images(game, after), is_best))
            if known[after]:
                yield move

    def _length_of_draw(self, state: S) -> int:
        """Count the plies left in a draw, if each side plays its first best move."""
        line = {state}
        while not self._game.outcome(state):
            state = self._game.apply_move(state, self._a_best_move(state, None, 0))
            if state in line:
                raise _repeated(state)
            line.add(state)
        return len(line) - 1
