"""The game or puzzle on the playground's board. It is always passed as its link."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlencode

import pencilgames as pg
from pencilgames import bots, pigpen
from pencilgames.analysis import review
from pencilgames.drawing import Diagram
from pencilgames.puzzles import Puzzle, make_puzzle
from pencilgames.records import Record

SETTINGS = {
    "game": ("pigpen", "ox-layers", "tictactoe", "puzzle"),
    "level": (*bots.LEVELS, "person"),
    "you": ("X", "O"),
    "scoring": ("basic", "advanced"),
}
HOW_TO_PLAY = {
    "pigpen": "Type a word of the letters A to I, such as BEIGE, or click its "
    "letters. Each letter marks its cell in the next grid along. Three in a line win a "
    "grid, and more grids win.",
    "ox-layers": "Make three in a line, within a layer or through all three. The row "
    "that you play in picks your opponent's layer. Click a cell, or type it, as in T5.",
    "tictactoe": "Make three in a line. Click a cell, or type its number.",
    "puzzle": "Each clue is one word of a game of Pigpen. Play the words in order, for "
    "both sides. The last one ends the game.",
}
LONGEST_LINK = 2000


def parts_of(link: str) -> dict[str, str]:
    """Split a link into its named parts, and refuse it if it is damaged."""
    if len(link) > LONGEST_LINK:
        raise pg.ArgumentError("it is too long")
    try:
        parts = dict(parse_qsl(link, keep_blank_values=True, strict_parsing=True))
    except ValueError:
        raise pg.ArgumentError("a part of it has no =") from None
    if is_cut(parts):
        raise pg.ArgumentError("it has been cut short or changed")
    if unknown := set(parts) - {"size", "moves", "seed", *SETTINGS}:
        raise pg.ArgumentError(f"it has an unknown part, {min(unknown)[:40]!r}")
    return parts


def is_cut(parts: dict[str, str]) -> bool:
    """Whether a link that this page made has lost its end, where the moves are."""
    if "size" in parts:
        return "moves" not in parts or parts["size"] != str(len(parts["moves"]))
    # Version 0.4.0 gave no size until the first move. It gave every setting before a
    # puzzle's seed, which a link that was written by hand has no need to do.
    return parts.keys() == {*SETTINGS, "seed"}


class Table:
    """The settings and the game that a link holds."""

    def __init__(self, link: str) -> None:
        given = parts_of(link)
        self.settings = {
            name: given.get(name, each[0]) for name, each in SETTINGS.items()
        }
        for name, choices in SETTINGS.items():
            if self.settings[name] not in choices:
                raise pg.ArgumentError(f"{name} must be one of {', '.join(choices)}")
        self.name = self.settings["game"]
        self.level = self.settings["level"]
        self.you = self.settings["you"]
        self.puzzle = None
        if self.name == "puzzle":
            if "seed" not in given:
                raise pg.ArgumentError("it has no seed to say which puzzle it is")
            self.settings["seed"] = given["seed"]
            self.puzzle = puzzle_of(given["seed"])
            self.level = "person"
        self.game = (
            pg.Pigpen(scoring=self.settings["scoring"])
            if self.name in ("pigpen", "puzzle")
            else pg.make_game(self.name)
        )
        self.record = Record(self.game, given.get("moves", "").split())

    def link(self) -> str:
        """The size of the moves comes first, to show when a link has lost its end."""
        moves = " ".join(self.record.moves)
        return urlencode({"size": len(moves)} | self.settings | {"moves": moves})

    def is_bots_turn(self) -> bool:
        is_mine = self.level == "person" or self.record.state.turn == self.you
        return not is_mine and not self.record.outcome

    def status(self) -> str:
        """The last move and what comes next, which a screen reader announces."""
        record = self.record
        state = record.state
        last = (
            f"{state.turn.opponent} played {record.moves[-1]}. " if record.moves else ""
        )
        if record.outcome:
            return f"{last}{record.outcome}."
        if self.is_bots_turn():
            return f"{last}{state.turn} is thinking…"
        if isinstance(state, pigpen.State):
            return f"{last}{state.turn} to move, from grid {state.next_grid}."
        return last + self.game.diagram(state).caption

    def view(self, typed: str = "", message: str = "") -> dict[str, Any]:
        record = self.record
        state = record.state
        diagram, preview = draw(record, "" if self.is_bots_turn() else typed)
        status = self.status()
        if self.is_bots_turn() or record.outcome:
            preview = ""
        elif not typed and list(self.game.legal_moves(state)) == [pigpen.PASS]:
            preview = "No word fits, so type pass."
        elif not typed and needs_an_obscure_word(record):
            preview = "Only unusual words fit here. They are under Moves that fit."
        moves = record.moves
        if self.puzzle:
            status = puzzle_status(self.puzzle, record)
            moves = clued(self.puzzle, moves)
        # The sentences under a board would change its size, so the page shows them.
        board = Diagram(diagram.panels, lines=diagram.lines, title=diagram.title)
        return {
            "link": self.link(),
            "svg": board.to_svg(),
            "how": HOW_TO_PLAY[self.name],
            "status": status,
            "score": " ".join(diagram.notes),
            "preview": message or preview,
            "fitting": " ".join(bots.moves_to_offer(self.game, state)),
            "moves": moves,
            "spells": self.game.name == "pigpen",
            "bot_to_move": self.is_bots_turn(),
            "is_over": bool(record.outcome),
            # A puzzle that has ended wrongly can still be told which word is wrong.
            "has_hint": record.moves != self.puzzle.answer
            if self.puzzle
            else not record.outcome,
        }

    def refuse(self, typed: str, reason: str) -> dict[str, Any]:
        return self.view(typed) | {"preview": "", "refusal": reason}


@functools.lru_cache(maxsize=4)
def puzzle_of(seed: str) -> Puzzle:
    if not re.fullmatch("[0-9]{1,9}", seed):
        raise pg.ArgumentError(f"the seed must be a number, not {seed[:40]!r}")
    return make_puzzle(seed=int(seed))


def needs_an_obscure_word(record: Record[Any]) -> bool:
    game = record.game
    if not isinstance(game, pg.Pigpen):
        return False
    return game.known_moves("common").isdisjoint(game.legal_moves(record.state))


def clued(puzzle: Puzzle, moves: Sequence[str]) -> list[str]:
    pairs = itertools.zip_longest(puzzle.clues, moves)
    return [": ".join(filter(None, pair)) for pair in pairs]


def puzzle_status(puzzle: Puzzle, record: Record[Any]) -> str:
    played = len(record.moves)
    if record.moves == puzzle.answer:
        return f"Solved! {record.outcome}."
    if record.outcome or played >= len(puzzle.clues):
        return "That is not the answer. Undo, or ask for a hint."
    used = Counter(map(len, record.moves))
    if used - Counter(puzzle.lengths):
        return "Those words don't fit the lengths. Undo, or ask for a hint."
    left = ", ".join(map(str, (Counter(puzzle.lengths) - used).elements()))
    clue = as_sentence(puzzle.clues[played])
    return f"Clue {played + 1}: {clue} Lengths left: {left}."


def as_sentence(clue: str) -> str:
    """Add a full stop, unless the clue ends in a mark of its own, as "Eureka!" does."""
    is_closed = clue.rstrip("\"'").endswith((".", "!", "?"))
    return clue if is_closed else f"{clue}."


def draw(record: Record[Any], typed: str) -> tuple[Diagram, str]:
    """Return the board with a half-typed move on it, and a sentence about that move."""
    state = record.state
    diagram = record.diagram()
    if not typed.strip():
        return diagram, ""
    move = ""
    refusal = ""
    try:
        move = record.game.parse_move(typed)
        move = record.apply_text(typed).moves[-1]
    except pg.PencilGamesError as error:
        refusal = f"{error}."
    if not isinstance(state, pigpen.State):
        return diagram.with_highlights([] if refusal else [move]), ""
    if move == pigpen.PASS:
        return diagram, refusal or "Press Enter to pass."
    path = pigpen.trace(state, move or typed)
    diagram = diagram.with_highlights(path.cells)
    if path.blocked:
        diagram = diagram.with_highlights([path.blocked], "blocked")
        grid, letter = path.blocked
        return diagram, f"Blocked: {letter} in grid {grid} is taken."
    word = "".join(letter for _, letter in path.cells)
    sentences = {
        "bad-letter": "Only the letters A to I can be played.",
        "no-grid-left": "There is no grid left for the next letter.",
        None: f"{word} fits so far, but is not in the word list."
        if refusal
        else f"{word} fits. Press Enter to play it.",
    }
    return diagram, sentences[path.reason]


def check_link(link: str) -> dict[str, str]:
    """Return the link to open, and any error in it or doubt about it."""
    try:
        table = Table(link)
    except pg.PencilGamesError as error:
        message = f"This link can't be opened: {error}."
        return {"link": Table("").link(), "error": message, "doubt": ""}
    # A few settings alone may be written by hand, or be the start of an old link.
    is_whole = not link or "moves" in parts_of(link)
    doubt = "This link may have been cut short, so check the game's settings."
    return {"link": table.link(), "error": "", "doubt": "" if is_whole else doubt}


def new_game(link: str, typed: str, settings: dict[str, str]) -> dict[str, Any]:
    seed = Random().randrange(1_000_000)
    return Table(urlencode(settings | {"seed": seed, "moves": ""})).view()


def show(link: str, typed: str, message: str = "") -> dict[str, Any]:
    return Table(link).view(typed, message)


def play(link: str, typed: str, text: str) -> dict[str, Any]:
    """Play `text`. What is `typed` is for the move after it."""
    table = Table(link)
    try:
        table.record = table.record.apply_text(text)
    except pg.PencilGamesError as error:
        return table.refuse(text, f"{error}.")
    return table.view(typed)


def undo(link: str, typed: str) -> dict[str, Any]:
    """Take back the last move that a person made, and any reply to it."""
    table = Table(link)
    try:
        player = None if table.level == "person" else table.you
        table.record = table.record.undo(player=player)
    except pg.ArgumentError:
        return table.refuse(typed, "There is no move of yours to undo.")
    return table.view(typed)


# The rest are searches. They run in another worker, and change nothing themselves.


def bot_move(link: str) -> str:
    table = Table(link)
    bot = bots.opponent(table.level, table.game)
    return bot(table.game, table.record.state, Random())


def find_hint(link: str) -> dict[str, str]:
    table = Table(link)
    if not table.puzzle:
        move = bots.hint(table.game, table.record.state)
        return {"move": move, "message": f"Try {move}. Press Enter to play it."}
    pairs = enumerate(itertools.zip_longest(table.record.moves, table.puzzle.answer), 1)
    number, (played, right) = next(each for each in pairs if len(set(each[1])) > 1)
    if played:
        return {"move": "", "message": f"Word {number}, {played}, is wrong."}
    return {"move": right, "message": f"Try {right}. Press Enter to play it."}


def review_game(link: str) -> dict[str, Any]:
    table = Table(link)
    notes = review(table.record, max_nodes=150_000)
    blunders = [
        f"move {n.number} ({n.player}, {n.move})" for n in notes if n.is_blunder
    ]
    is_whole = all(note.is_proved for note in notes)
    none = "There was no blunder." if is_whole else "No blunder was proved."
    found = f"Blunders: {', '.join(blunders)}." if blunders else none
    return {
        "notes": [f"{note.player}: {note}" for note in notes],
        "summary": f"{found} A blunder changes who wins with best play.",
    }
