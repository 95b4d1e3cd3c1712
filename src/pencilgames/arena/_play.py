"""One game between two bots."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pencilgames._core.checks import check_choice, check_is_bot
from pencilgames._core.protocol import Bot, Game, O, S, X
from pencilgames.arena._options import new_seed
from pencilgames.arena._referee import Referee, Seat, seat_rng
from pencilgames.records import Record
from pencilgames.records._format import Origin


def play(
    game: Game[S],
    x: Bot[S],
    o: Bot[S],
    *,
    seed: int | None = None,
    start: S | None = None,
    opening: Iterable[str] = (),
    players: Sequence[str] | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
) -> Record[S]:
    """Play one game between two bots, in this process.

    Args:
        game: The rules.
        x: The bot in X's seat.
        o: The bot in O's seat.
        seed: Gives each seat its own generator, and so fixes the game. Without one,
            a seed is drawn and kept in the record.
        start: The state to play from, if not the usual one.
        opening: Moves to play before the bots take over.
        players: X's name and O's. The default is the bots' own.
        on_error: With `"forfeit"`, a bot that raises or plays an illegal move loses.

    Returns:
        The finished game.

    Raises:
        IllegalMoveError: A move of the opening, or a bot's move, can't be played. Any
            error that a bot raises is passed on too, unless it forfeits.
        ArgumentError: A bot can't be called, or another argument is wrong.
        PencilGamesError: A game is not over after 10,000 plies.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import play
        >>> from pencilgames.bots import RandomBot
        >>> record = play(OXLayers(), RandomBot(), RandomBot(), seed=1)
        >>> print(record.outcome)
        O wins
    """
    check_choice("on_error", on_error, ("raise", "forfeit"))
    check_is_bot("x", x)
    check_is_bot("o", o)
    if players is None:
        players = (_name(x), _name(o))
    if seed is None:
        seed = new_seed()
    record = Record(game, opening, start=start, players=players, seed=seed)
    referee = Referee(record)
    seats = {
        X: Seat(x, game, seat_rng(seed, X), on_error),
        O: Seat(o, game, seat_rng(seed, O), on_error),
    }
    referee.run(seats)
    opening_plies = len(record.moves) if record.moves else None
    return referee.record(origin=Origin(opening_plies=opening_plies))


def _name(bot: object) -> str:
    """A bot's default name: its `__name__`, or else its repr or its class's name.

    A repr with a memory address is not used, so that equal games have equal records.
    """
    if hasattr(bot, "__name__"):
        return str(bot.__name__)
    return type(bot).__name__ if " at 0x" in repr(bot) else repr(bot)
