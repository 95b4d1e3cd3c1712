"""What the playground asks of the library. A game is always passed as its link."""

import contextlib
import io
import json
import linecache
import traceback
from collections.abc import Callable
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlencode

import pencilgames as pg
from pencilgames import pigpen
from pencilgames._boards.drawable import diagram_after, with_markers
from pencilgames._boards.svg import to_svg
from pencilgames._core.checks import check_choice
from pencilgames._core.errors import quote
from pencilgames.analysis import review
from pencilgames.arena import tournament
from pencilgames.bots import _opponents
from pencilgames.records import Record

SETTINGS = {
    "game": ("pigpen", "ox-layers", "tictactoe"),
    "level": (*_opponents.LEVELS, "person"),
    "you": ("X", "O"),
    "scoring": ("basic", "advanced"),
}
HOW_TO_PLAY = {
    "pigpen": "Type a word of the letters A to I, such as BEIGE. Each letter marks its "
    "cell in the next grid along. Three in a line win a grid, and more grids win.",
    "ox-layers": "Make three in a line, within a layer or through all three. The row "
    "that you play in picks your opponent's layer. Click a cell, or type it, as in T5.",
    "tictactoe": "Make three in a line. Click a cell, or type its number.",
}
CELL_NAMES = {
    "pigpen": list("ABCDEFGHI" * 9),
    "ox-layers": [f"{layer}{number}" for layer in "TMB" for number in range(1, 10)],
    "tictactoe": list("123456789"),
}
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
LONGEST_LINK = 2000
MOST_PRINTED = 20_000


class Table:
    """The settings and the game that a link holds."""

    def __init__(self, link: str) -> None:
        if len(link) > LONGEST_LINK:
            raise pg.ArgumentError("it is too long")
        given = dict(parse_qsl(link))
        if unknown := set(given) - {"moves", *SETTINGS}:
            raise pg.ArgumentError(f"it has an unknown part, {quote(min(unknown))}")
        self.settings = {
            name: given.get(name, each[0]) for name, each in SETTINGS.items()
        }
        for name, choices in SETTINGS.items():
            check_choice(name, self.settings[name], choices)
        self.name, self.level, self.you, scoring = self.settings.values()
        self.game = (
            pg.Pigpen(scoring=scoring)
            if self.name == "pigpen"
            else pg.make_game(self.name)
        )
        self.record = Record(self.game, given.get("moves", "").split())

    def link(self) -> str:
        return urlencode(self.settings | {"moves": " ".join(self.record.moves)})

    def is_bots_turn(self) -> bool:
        is_mine = self.level == "person" or self.record.state.turn == self.you
        return not is_mine and not self.record.outcome

    def view(self, typed: str = "", message: str = "") -> dict[str, Any]:
        record, state = self.record, self.record.state
        svg, preview = draw(record, "" if self.is_bots_turn() else typed)
        status = f"{state.turn} to move."
        if self.is_bots_turn():
            status = f"{state.turn} is thinking…"
        elif record.outcome:
            status = f"{record.outcome}."
        elif not typed and list(self.game.legal_moves(state)) == [pigpen.PASS]:
            preview = "No word fits, so type pass."
        elif not typed and _opponents.needs_an_obscure_word(self.game, state):
            preview = "Only unusual words fit here. They are under Moves that fit."
        return {
            "link": self.link(),
            "svg": svg,
            "how": HOW_TO_PLAY[self.name],
            "status": status,
            "preview": message or preview,
            "fitting": " ".join(_opponents.offerable(self.game.legal_moves(state))),
            "moves": record.moves,
            "cell_names": CELL_NAMES[self.name],
            "spells": self.name == "pigpen",
            "bot_to_move": self.is_bots_turn(),
            "is_over": bool(record.outcome),
        }


def draw(record: Record[Any], typed: str) -> tuple[str, str]:
    """Return the board with a half-typed word on it, and a sentence about that word."""
    state, diagram = record.state, diagram_after(record.history(), record.moves)
    if not (typed.strip() and isinstance(state, pigpen.State)):
        return to_svg(diagram), ""
    if typed.strip().lower() in ("pass", pigpen.PASS):
        return to_svg(diagram), "Press Enter to pass."
    path = pigpen.trace(state, typed)
    diagram = with_markers(diagram, state, path.cells, "highlight")
    if path.blocked:
        diagram = with_markers(diagram, state, [path.blocked], "blocked")
        grid, letter = path.blocked
        return to_svg(diagram), f"Blocked: {letter} in grid {grid} is taken."
    word = "".join(letter for _, letter in path.cells)
    sentences = {
        "bad-letter": "Only the letters A to I can be played.",
        "no-grid-left": "There is no grid left for the next letter.",
        None: f"{word} fits. Press Enter to play it."
        if word in record.game.legal_moves(state)
        else f"{word} fits so far, but is not in the word list.",
    }
    return to_svg(diagram), sentences[path.reason]


def example() -> str:
    return EXAMPLE


def check_link(link: str) -> dict[str, str]:
    try:
        return {"link": Table(link).link(), "error": ""}
    except pg.PencilGamesError as error:
        message = f"This link can't be opened: {error}. Here is a new game."
        return {"link": Table("").link(), "error": message}


def new_game(link: str, settings: dict[str, str]) -> dict[str, Any]:
    return Table(urlencode(settings)).view()


def show(link: str, typed: str = "") -> dict[str, Any]:
    return Table(link).view(typed)


def play(link: str, typed: str) -> dict[str, Any]:
    table = Table(link)
    try:
        table.record = table.record.apply_move(table.game.parse_move(typed))
    except pg.PencilGamesError as error:
        return table.view(typed, f"{error}.")
    return table.view()


def bot_move(link: str) -> dict[str, Any]:
    table = Table(link)
    bot = _opponents.bot_of_level(table.level, table.game)
    table.record = table.record.apply_move(
        bot(table.game, table.record.state, Random())
    )
    return table.view()


def give_hint(link: str, typed: str) -> dict[str, Any]:
    table = Table(link)
    move = _opponents.hint(table.game, table.record.state)
    return table.view(move, f"Try {move}.")


def undo(link: str) -> dict[str, Any]:
    """Take back the last move that a person made, and any reply to it."""
    table = Table(link)
    while table.record.moves:
        table.record = table.record.undo()
        if not table.is_bots_turn():
            return table.view()
    return Table(link).view(message="There is no move of yours to undo.")


def review_game(link: str) -> dict[str, Any]:
    table = Table(link)
    notes = review(table.record, max_nodes=150_000)
    view = table.view(
        message="A blunder is a move that changes who wins with best play."
    )
    return view | {
        "moves": [f"{note.player}: {_opponents.tactful(note)}" for note in notes]
    }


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
                "you": bot() if isinstance(bot, type) else bot,
                level: _opponents.bot_of_level(level, rules),
            }
            standings = tournament(
                rules, field, games=GAMES, on_game=count
            )._repr_html_()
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
    states, moves = record.history(), record.moves
    frames = [
        to_svg(diagram_after(states[: n + 1], moves[:n])) for n in range(len(states))
    ]
    seat = "XO"[record.players.index("you")]
    return {"label": f"{number}. You as {seat}: {record.outcome}", "frames": frames}


def answer(name: str, options: str, report: Callable[[str], None]) -> str:
    arguments = json.loads(options) | ({"report": report} if name == "run_bot" else {})
    return json.dumps({"result": globals()[name](**arguments)})
