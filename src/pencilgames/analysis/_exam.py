"""Counting a bot's errors on solved positions."""

from collections import Counter
from collections.abc import Mapping
from typing import Generic

import attrs

from pencilgames._core.checks import (
    check_given,
    check_is_bot,
    check_seconds,
    check_type,
)
from pencilgames._core.protocol import Bot, Game, Player, S
from pencilgames._system.tracebacks import summary
from pencilgames._text.display import count_of, printable
from pencilgames.analysis._solved_positions import solved_positions
from pencilgames.arena._referee import Seat, play_turn, seat_rng
from pencilgames.bots._copying import copier
from pencilgames.records import Record

_MISSES_TO_PRINT = 5
_MOVES_TO_PRINT = 6
# The first and last ply of each stage of a game but the final one, which has no end.
_STAGES = ((0, 2), (3, 6), (7, 10))
_FINAL_STAGE = "ply 11 and later"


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
        moves = " ".join(self.moves) or "no moves"
        goal = "win" if self.winner else "draw"
        return printable(f"After {moves}, it {did}. To {goal}: {shown}{more}")


@attrs.frozen(kw_only=True, repr=False)
class ExamResult(Generic[S]):
    """How a bot did in an exam. It prints as the counts and the first few misses.

    Each argument is also an attribute.

    Args:
        total: How many positions the bot was shown.
        missed: The positions that it got wrong, with the latest in the game first.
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
        lines = score_lines(self)
        lines += [str(miss) for miss in self.missed[:_MISSES_TO_PRINT]]
        if self.errors > _MISSES_TO_PRINT:
            lines.append(f"It missed {self.errors - _MISSES_TO_PRINT} more.")
        return "\n".join(lines)


def score_lines(result: ExamResult[S]) -> list[str]:
    """Return the opening lines of an exam's report: the score, and errors by stage."""
    errors = count_of(result.errors, "error")
    score = f"{errors} in {count_of(result.total, 'position')}."
    failures = [miss for miss in result.missed if not miss.played]
    if failures:
        score += f" In {len(failures)} of them it gave no legal move."
    if not (result.errors and result.stages):
        return [score]
    by_stage = [
        f"{wrong} of {shown} at {stage}"
        for stage, (wrong, shown) in result.stages.items()
    ]
    return [score, f"By stage: {', '.join(by_stage)}."]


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

    For other games and options the positions are found first, which takes longer.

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
            miss = Miss(
                moves=position.moves,
                state=position.state,
                winner=position.winner,
                right_moves=position.right_moves,
                played=played,
                error=after.forfeited.error if after.forfeited else "",
            )
            missed.append(miss)
    missed.sort(key=lambda miss: len(miss.moves), reverse=True)
    # Sorting the plies puts the stages in the order of the game.
    plies = sorted(len(position.moves) for position in positions)
    shown = Counter(_stage(ply) for ply in plies)
    wrong = Counter(_stage(len(miss.moves)) for miss in missed)
    stages = {stage: (wrong[stage], total) for stage, total in shown.items()}
    return ExamResult(total=len(positions), missed=tuple(missed), stages=stages)


def _stage(ply: int) -> str:
    """Name the stage of the game that a ply is in, such as "plies 3 to 6"."""
    for first, last in _STAGES:
        if ply <= last:
            return f"plies {first} to {last}"
    return _FINAL_STAGE
