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
LONGEST_MESSAGE = 200
NO_BOT = (
    "there is no function called bot. "
    "If your bot has another name, add the line bot = NAME at the end."
)

# A forfeit keeps its error only as a printed traceback, so these find the parts of one.
BETWEEN_CHAINED_ERRORS = re.compile(
    r"\n\n(?:During handling of the above|The above exception was) .*:\n\n"
)
MARGIN_OF_A_GROUP = re.compile(r"(?m)^  \| ")
# The type comes straight after the indented frames, or first if there are none.
ERROR_TYPE = re.compile(r"(?m)(?:\A|^  .*\n)(?:[\w<>]+\.)*(?P<name>\w+)(?::|$)")
USERS_LINE = re.compile(r'(?m)^  File "bot\.py", line (\d+)')


def example() -> str:
    return EXAMPLE


class Printed(io.TextIOBase):
    """Sends the page each print at once, since the bot may never return."""

    def __init__(self, report: Callable[..., None]) -> None:
        self.report = report
        self.due = 0.0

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
    rules = pg.make_game(game)
    printed = Printed(report)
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
                raise NameError(NO_BOT)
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
            return describe_error("".join(lines))
    return None


def describe_error(text: str, heading: str = "") -> dict[str, Any]:
    """Errors of one type on one line get one summary, and each its own message."""
    kind, message, line = read_traceback(text)
    heading = heading or kind
    return {
        "message": message.strip().partition("\n")[0][:LONGEST_MESSAGE],
        "summary": f"{heading} on line {line}" if line else heading,
        "text": text,
        "line": line,
    }


def read_traceback(text: str) -> tuple[str, str, int]:
    """Return the last error's type, its message, and its line in bot.py or else 0."""
    last_error = BETWEEN_CHAINED_ERRORS.split(text)[-1]
    last_error = MARGIN_OF_A_GROUP.sub("", last_error)
    # Only the first match counts, because a message can hold lines that look like it.
    kind = ERROR_TYPE.search(last_error)
    if not kind:
        return "An error", text, 0
    frames = last_error[: kind.end()]
    message = last_error[kind.end() :]
    lines = USERS_LINE.findall(frames)
    return kind["name"], message, int(lines[-1]) if lines else 0


def describe_game(record: Record[Any]) -> dict[str, Any]:
    seat = "XO"[record.players.index(YOU)]
    forfeit = record.forfeited
    game = {"record": record.to_dict(), "plies": len(record.moves)}
    if not (forfeit and forfeit.player == seat):
        return game | {"label": f"You as {seat}: {record.outcome}"}
    heading = "An illegal move" if forfeit.reason == "illegal-move" else ""
    label = f"You as {seat}: forfeit at move {len(record.moves) + 1}"
    return game | {"label": label, "error": describe_error(forfeit.error, heading)}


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
    score = f"{yours.score:.1%}"
    low, high = yours.elo_interval
    elo = f"{yours.elo:+.0f} Elo (95% interval: {low:+.0f} to {high:+.0f})"
    return {
        "rows": rows,
        "score": score,
        "sentence": f"Your bot scored {score}, or {elo}.",
    }
