"""Running the bot in the playground's editor."""

import contextlib
import io
import linecache
import traceback
from collections.abc import Callable
from typing import Any

import pencilgames as pg
from pencilgames import bots
from pencilgames.arena import tournament
from pencilgames.records import Record

EXAMPLE = """\
def bot(game, state, rng):
    # Try each move, and play the one that leaves the opponent worst off.
    me = game.current_player(state)

    def worth(move):
        after = game.apply_move(state, move)
        outcome = game.outcome(after)
        if outcome:
            return 1000 * outcome.value(me)
        return -game.evaluate(after)

    return max(game.legal_moves(state), key=worth)
"""
GAMES = 20
MOST_PRINTED = 20_000


def example() -> str:
    return EXAMPLE


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def run_bot(
    code: str, game: str, level: str, report: Callable[[str], None]
) -> dict[str, Any]:
    """Play the user's bot against a built-in one."""
    rules, printed, names = pg.make_game(game), Printed(), {"__name__": "bot"}
    played: list[Record[Any]] = []

    def count(record: Record[Any]) -> None:
        played.append(record)
        report(f"Played {len(played)} of {GAMES} games…")

    report("Running…")
    # This lets a traceback quote the user's lines.
    linecache.cache["bot.py"] = (
        len(code),
        None,
        code.splitlines(keepends=True),
        "bot.py",
    )
    status, standings, error = "Your code has an error.", "", ""
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            exec(compile(code, "bot.py", "exec"), names)
            bot: Any = names.get("bot")
            if not callable(bot):
                raise NameError("define a function called bot")
            field = {
                "your bot": bot() if isinstance(bot, type) else bot,
                level: bots.opponent(level, rules),
            }
            standings = str(tournament(rules, field, games=GAMES, on_game=count))
            status = "Finished."
        except BaseException as failure:
            frames = failure.__traceback__ and failure.__traceback__.tb_next
            error = "".join(traceback.format_exception(type(failure), failure, frames))
    forfeits = [each.forfeited for each in played if each.forfeited]
    return {
        "status": f"Your bot forfeited {len(forfeits)} games." if forfeits else status,
        "error": forfeits[0].error if forfeits else error,
        "printed": printed.getvalue(),
        "standings": standings,
        "games": [describe(number, record) for number, record in enumerate(played, 1)],
    }


def describe(number: int, record: Record[Any]) -> dict[str, Any]:
    moves = record.moves
    frames = [Record(record.game, moves[:n]).to_svg() for n in range(len(moves))]
    frames.append(record.to_svg())
    seat = "XO"[record.players.index("your bot")]
    return {"label": f"{number}. You as {seat}: {record.outcome}", "frames": frames}
