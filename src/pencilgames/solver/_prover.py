"""Proving that a player can, or can't, force a win within some number of plies."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Generic

from pencilgames._core.abilities import Abilities, refusing_nan
from pencilgames._core.budget import Budget
from pencilgames._core.protocol import Game, Player, S

# The distance to a win that never comes. It is beyond any depth that can be searched.
NEVER = 10**9
_MOST_ENTRIES = 500_000


def symmetries_of(game: Game[S], state: S) -> Iterable[tuple[S, Mapping[str, str]]]:
    """The game's symmetries of a state, if it has that extra."""
    symmetries = Abilities(game).symmetries
    return symmetries(state) if symmetries else ()


def images(game: Game[S], state: S) -> list[S]:
    """The state, and the others that play alike."""
    return [state, *(image for image, _ in symmetries_of(game, state))]


class Prover(Generic[S]):
    """Searches for one player's forced wins, and remembers what it has proved."""

    def __init__(self, game: Game[S], attacker: Player, budget: Budget) -> None:
        self._game = game
        self._attacker = attacker
        self._budget = budget
        evaluate = Abilities(game).evaluate
        self._evaluate = refusing_nan(evaluate) if evaluate else None
        # For each state: the fewest and the most plies that the win can take, and
        # the move that last settled the question. Distances count from that state,
        # so an entry holds at whatever depth the state is met again.
        self._table: dict[S, tuple[int, int, str | None]] = {}

    def prove(self, state: S, depth: int) -> int:
        """Bound the plies that the attacker needs to win.

        A result up to `depth` is a win in at most that many plies. A greater one
        means that a win takes at least that many.
        """
        return self._search(state, depth, is_root=True)

    def _search(self, state: S, depth: int, is_root: bool = False) -> int:
        game = self._game
        if outcome := game.outcome(state):
            return 0 if outcome.winner == self._attacker else NEVER
        if depth <= 0:
            return 1
        attacking = game.current_player(state) == self._attacker
        if depth == 1:
            return self._last_ply(state, attacking)
        least, most, hint = self._table.get(state) or (1, NEVER, None)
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

        if len(self._table) >= _MOST_ENTRIES:
            self._table.clear()
        least, most = (least, plies) if plies <= depth else (plies, most)
        self._table[state] = least, most, hint
        return plies

    def _last_ply(self, state: S, attacking: bool) -> int:
        """Do what `_search` does at depth 1, where the table would only slow it."""
        game, attacker = self._game, self._attacker
        tried, plies = 0, 2 if attacking else 1
        for move in game.legal_moves(state):
            tried += 1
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
        for move in moves:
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
                value = evaluate(option[1])
                return value if game.current_player(option[1]) == mover else -value

            options.sort(key=worth, reverse=True)
        yield from options

    def _without_images(self, options: list[tuple[str, S]]) -> list[tuple[str, S]]:
        seen: set[S] = set()
        distinct = []
        for move, after in options:
            if after not in seen:
                distinct.append((move, after))
                seen.update(images(self._game, after))
        return distinct
