"""Solved positions, and counting a bot's errors on them."""

import contextlib
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Generic

import attrs

from pencilgames._core.checks import (
    check_count,
    check_given,
    check_is_bot,
    check_is_game,
    check_seconds,
    check_seed,
    check_type,
)
from pencilgames._core.clock import Budget, SearchLimitError, under_the_users_clock
from pencilgames._core.errors import ArgumentError
from pencilgames._core.knowledge import SolvedLine, knowledge_of
from pencilgames._core.playouts import random_game
from pencilgames._core.protocol import Bot, Game, Player, S
from pencilgames._core.search import Search
from pencilgames._system.tracebacks import summary
from pencilgames._text.display import count_of, printable
from pencilgames.arena._referee import Seat, play_turn, seat_rng
from pencilgames.bots._copying import copier
from pencilgames.records import Record
from pencilgames.solver._searches import new_search, winner_from

_USUAL_COUNT = 200
_NODES_FOR_A_GAME = 10_000
_MISSES_TO_PRINT = 5
_MOVES_TO_PRINT = 6

_FROM_ONE_GAME = 2
# A small game runs out of positions, which shows as this many games with none new.
_MOST_BARREN_GAMES = 100


@attrs.frozen(kw_only=True)
class Miss(Generic[S]):
    """A position that a bot got wrong. Each argument is also an attribute.

    Args:
        moves: The moves that reach the position from the start.
        state: The position.
        winner: Who wins from it with best play, or `None` for a draw.
        right_moves: Every move that keeps that result.
        played: The bot's move, or `None` if it failed to give a legal one.
        error: What went wrong, if it failed.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.analysis import exam
        >>> from pencilgames.bots import RandomBot
        >>> miss = exam(RandomBot(), TicTacToe()).missed[0]
        >>> miss.played in miss.right_moves
        False
    """

    moves: tuple[str, ...]
    state: S
    winner: Player | None
    right_moves: tuple[str, ...]
    played: str | None
    error: str = ""

    def __str__(self) -> str:
        shown = " ".join(self.right_moves[:_MOVES_TO_PRINT])
        more = " ..." if len(self.right_moves) > _MOVES_TO_PRINT else ""
        if self.played:
            did = f"played {self.played}"
        else:
            did = f"failed ({summary(self.error)})"
        return printable(
            f"After {' '.join(self.moves) or 'no moves'}, it {did}. "
            f"To {'win' if self.winner else 'draw'}: {shown}{more}"
        )


@attrs.frozen(kw_only=True, repr=False)
class ExamResult(Generic[S]):
    """How a bot did in an exam. It prints as the counts and the first few misses.

    Each argument is also an attribute.

    Args:
        total: How many positions the bot was shown.
        missed: Those that it got wrong, with the nearest to the game's end first.
        stages: For each stage of the game, such as `"plies 3 to 6"`, the number of
            errors and the number of positions. A position's ply is how many moves have
            been played.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.analysis import exam
        >>> from pencilgames.bots import PerfectBot
        >>> print(exam(PerfectBot(), TicTacToe()))
        0 errors in 250 positions.
    """

    total: int
    missed: tuple[Miss[S], ...]
    stages: Mapping[str, tuple[int, int]] = attrs.field(factory=dict, hash=False)

    @property
    def errors(self) -> int:
        """How many positions the bot got wrong."""
        return len(self.missed)

    def __repr__(self) -> str:
        return f"ExamResult(total={self.total}, errors={self.errors})"

    def __str__(self) -> str:
        lines = [*score_lines(self), *map(str, self.missed[:_MISSES_TO_PRINT])]
        if self.errors > _MISSES_TO_PRINT:
            lines.append(f"It missed {self.errors - _MISSES_TO_PRINT} more.")
        return "\n".join(lines)


def score_lines(result: ExamResult[S]) -> list[str]:
    errors, stages = result.errors, result.stages.items()
    score = f"{count_of(errors, 'error')} in {count_of(result.total, 'position')}."
    if failures := sum(not miss.played for miss in result.missed):
        score += f" In {failures} of them it gave no legal move."
    parts = (f"{wrong} of {shown} at {name}" for name, (wrong, shown) in stages)
    return [score, f"By stage: {', '.join(parts)}."] if errors and stages else [score]


def exam(
    bot: Bot[S],
    game: Game[S],
    *,
    count: int | None = None,
    seed: int = 0,
    move_seconds: float | None = None,
) -> ExamResult[S]:
    """Show a bot solved positions, and count the moves that throw a result away.

    In each position the player to move can win or draw, but at least half of the legal
    moves don't. The library has 250 for each built-in game and each of Pigpen's four
    variants, which run from the opening to the end of the game.

    For other games and options they are found first, which takes longer.

    Args:
        bot: The bot. A fresh copy plays each position, in this process. An error or
            an illegal move counts as a miss.
        game: The game.
        count: How many positions to show. The default is all that are shipped, or else
            200. A very small game may not have so many.
        seed: Fixes the bot's generators, and any positions that have to be found.
        move_seconds: The bot's clock in each position. A late move counts as a miss,
            once it arrives.

    Returns:
        The number of errors, and the positions that were missed.

    Raises:
        ArgumentError: The bot can't be called or copied, or no position was found in
            which the choice matters.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.analysis import exam
        >>> from pencilgames.bots import AlphaBetaBot
        >>> shallow, deep = (exam(AlphaBetaBot(depth=n), OXLayers()) for n in (1, 4))
        >>> deep.errors < shallow.errors
        True
    """
    check_is_bot("bot", bot)
    check_type("seed", seed, int, "a whole number")
    check_given(check_seconds, move_seconds=move_seconds)
    make_bot = copier("bot", bot)
    positions = solved_positions(game, count=count, seed=seed)
    missed: list[Miss[S]] = []
    for number, position in enumerate(positions):
        player = game.current_player(position.state)
        rng = seat_rng(seed * len(positions) + number, player)
        seat = Seat(make_bot(), game, rng, move_seconds=move_seconds)
        after = play_turn(Record(game, position.moves), seat)
        played = None if after.forfeited else after.moves[-1]
        if played not in position.right_moves:
            error = after.forfeited.error if after.forfeited else ""
            fields = attrs.asdict(position, recurse=False)
            missed.append(Miss(**fields, played=played, error=error))
    missed.sort(key=lambda miss: -len(miss.moves))
    shown = Counter(map(_stage, sorted(len(each.moves) for each in positions)))
    wrong = Counter(_stage(len(miss.moves)) for miss in missed)
    stages = {stage: (wrong[stage], total) for stage, total in shown.items()}
    return ExamResult(total=len(positions), missed=tuple(missed), stages=stages)


@attrs.frozen(kw_only=True)
class SolvedPosition(Generic[S]):
    """A position of the exam, with its answer. Each argument is also an attribute.

    Args:
        moves: The moves that reach the position from the start.
        state: The position.
        winner: Who wins from it with best play, or `None` for a draw.
        right_moves: Every move that keeps that result.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.analysis import solved_positions
        >>> game = TicTacToe()
        >>> position = solved_positions(game)[0]
        >>> set(position.right_moves) < set(game.legal_moves(position.state))
        True
    """

    moves: tuple[str, ...]
    state: S
    winner: Player | None
    right_moves: tuple[str, ...]


def solved_positions(
    game: Game[S], *, count: int | None = None, seed: int = 0
) -> tuple[SolvedPosition[S], ...]:
    """List the positions that `exam` shows, to tune or to test a bot in your own way.

    Args:
        game: The game.
        count: As for `exam`.
        seed: Fixes any positions that have to be found.

    Returns:
        The positions, each with its winner and its right moves. The mover is never
            lost in one, since no move would then be wrong.

    Raises:
        ArgumentError: No position was found in which the choice matters.
        SearchLimitError: A `bots.clock` ran out while they were being found.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.analysis import solved_positions
        >>> len(solved_positions(Pigpen()))
        250
    """
    check_is_game(game)
    check_seed(seed)
    check_given(check_count, count=count)
    lines = knowledge_of(game).solved_lines()[:count]
    if len(lines) < (count or 1):
        with under_the_users_clock() as time:
            lines = _find_solved_lines(game, count or _USUAL_COUNT, seed, time)
    if not lines:
        raise ArgumentError("no position was found in which the choice of move matters")
    return tuple(
        SolvedPosition(state=Record(game, line.moves).state, **line._asdict())
        for line in lines
    )


def _stage(ply: int) -> str:
    for first, last in ((0, 2), (3, 6), (7, 10)):
        if ply <= last:
            return f"plies {first} to {last}"
    return "ply 11 and later"


def _find_solved_lines(
    game: Game[S], count: int, seed: object, time: Budget
) -> list[SolvedLine]:
    """Take the earliest positions that the budget can solve, from random games."""
    rng, barren = Random(f"{seed} exam"), 0
    seen: set[S] = set()
    lines: list[SolvedLine] = []
    while len(lines) < count and barren < _MOST_BARREN_GAMES:
        positions = list(random_game(game, rng))[:-1]
        search, found = new_search(game, time.with_nodes(_NODES_FOR_A_GAME)), []
        with contextlib.suppress(SearchLimitError):
            for moves, state in reversed(positions):
                if state not in seen and (answer := right_answer(game, state, search)):
                    found.append((state, SolvedLine(moves, *answer)))
        for state, line in found[-_FROM_ONE_GAME:]:
            seen.add(state)
            lines.append(line)
        barren = 0 if found else barren + 1
    return lines[:count]


def right_answer(
    game: Game[S], state: S, search: Search[S]
) -> tuple[Player | None, tuple[str, ...]] | None:
    """The winner and the moves that keep it, if at most half of the moves do."""
    legal, (winner, _) = game.legal_moves(state), search.decide(state)
    if winner not in (None, game.current_player(state)):
        return None
    right = []
    for move in legal:
        if winner_from(game, game.apply_move(state, move), search) == winner:
            right.append(move)
            if 2 * len(right) > len(legal):
                return None
    return winner, tuple(right)
