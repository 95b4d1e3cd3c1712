"""Running the bot in the playground's editor, and describing its games."""

import contextlib
import io
import linecache
import re
import sys
import time
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any

import pencilgames as pg
from pencilgames import bots
from pencilgames.arena import TournamentResult, tournament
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
YOU = "your bot"
GAMES = 20
OPENING_PLIES = 2
# Printing faster than this would give the page no time to notice Stop.
SECONDS_FOR_A_PRINT = 5e-5
LONGEST_PRINT = 50_000


def example() -> str:
    return EXAMPLE


class Printed(io.TextIOBase):
    """Sends the page each print at once, since the bot may never return."""

    def __init__(self, report: Callable[..., None]) -> None:
        self.report, self.due = report, 0.0

    def write(self, text: str) -> int:
        self.due = max(self.due + SECONDS_FOR_A_PRINT, time.monotonic() - 0.05)
        while time.monotonic() < self.due:
            pass
        self.report(printed=text[-LONGEST_PRINT:])
        return len(text)


def run_bot(
    code: str, game: str, level: str, seed: str, report: Callable[..., None]
) -> dict[str, Any] | None:
    """Play the user's bot against a built-in one. Return any error that stops that."""
    rules, printed = pg.make_game(game), Printed(report)
    # Dataclasses and pickle look a class's module up by its name.
    sys.modules["bot"] = ModuleType("bot")
    names = vars(sys.modules["bot"])
    opponent = bots.opponent(level, rules)
    # This lets a traceback quote the user's lines.
    linecache.cache["bot.py"] = len(code), None, code.splitlines(True), "bot.py"
    report(running=True)
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            exec(compile(code, "bot.py", "exec"), names)
            bot: Any = names.get("bot")
            if not callable(bot):
                raise NameError("define a function called bot")
            tournament(
                rules,
                {YOU: bot() if isinstance(bot, type) else bot, level: opponent},
                games=GAMES,
                seed=int(float(seed)),
                opening_plies=OPENING_PLIES,
                on_game=lambda record: report(game=describe_game(record)),
            )
        except BaseException as error:
            frames = error.__traceback__ and error.__traceback__.tb_next
            lines = traceback.format_exception(type(error), error, frames)
            return describe_error("".join(lines), type(error).__name__)
    return None


def describe_error(text: str, kind: str = "") -> dict[str, Any]:
    """Errors of one type on one line get one summary, and each its own message."""
    line = int(([0, *re.findall(r'File "bot\.py", line (\d+)', text)])[-1])
    kind = kind or ["An error", *re.findall(r"(?m)^([\w.]+)(?::|$)", text)][-1]
    said = re.findall(rf"(?m)^(?:\w+\.)*{re.escape(kind)}(?:: (.*))?$", text)
    return {
        "message": [text.strip().split("\n")[-1], *said][-1][:200],
        "summary": f"{kind} on line {line}" if line else kind,
        "text": text,
        "line": line,
    }


def describe_game(record: Record[Any]) -> dict[str, Any]:
    seat, forfeit = "XO"[record.players.index(YOU)], record.forfeited
    game = {"record": record.to_dict(), "plies": len(record.moves)}
    if not (forfeit and forfeit.player == seat):
        return game | {"label": f"You as {seat}: {record.outcome}"}
    kind = "An illegal move" if forfeit.reason == "illegal-move" else ""
    label = f"You as {seat}: forfeit at move {len(record.moves) + 1}"
    return game | {"label": label, "error": describe_error(forfeit.error, kind)}


def frame(record: dict[str, Any], ply: int) -> dict[str, str]:
    """One position of a game, with a sentence about the move that led to it."""
    whole = Record.from_dict(record)
    shown = whole if ply == len(whole.moves) else Record(whole.game, whole.moves[:ply])
    caption = f"Move {ply} of {len(whole.moves)}"
    if ply:
        player = whole.game.current_player(whole.history()[ply - 1])
        who = (
            "a random opening move"
            if ply <= OPENING_PLIES
            else f"by {whole.players[player == 'O']}"
        )
        caption += f": {whole.moves[ply - 1]}, {who}"
    if shown.forfeited:
        caption += f". Then {whole.players[shown.forfeited.player == 'O']} forfeits"
    return {"svg": shown.to_svg(), "caption": f"{caption}."}


def standings(records: list[dict[str, Any]]) -> dict[str, Any]:
    result = TournamentResult(map(Record.from_dict, records))
    rows = [["Bot", "Won", "Drawn", "Lost", "Forfeits"]]
    for each in result.standings:
        counts = each.wins, each.draws, each.losses, each.forfeits
        rows.append([each.name, *map(str, counts)])
    yours = result.standing(YOU)
    score, (low, high) = f"{yours.score:.1%}", yours.elo_interval
    elo = f"{yours.elo:+.0f} Elo (95% interval: {low:+.0f} to {high:+.0f})"
    return {
        "rows": rows,
        "score": score,
        "sentence": f"Your bot scored {score}, or {elo}.",
    }
