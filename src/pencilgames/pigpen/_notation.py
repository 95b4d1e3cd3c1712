"""Reading and writing Pigpen moves and positions."""

from pencilgames._base import notation
from pencilgames._base.errors import IllegalMoveError, quote
from pencilgames._base.grid import FULL, HAS_LINE
from pencilgames._base.notation import field_error, read_choice
from pencilgames._base.protocol import O, Player, X
from pencilgames.pigpen._state import Rules, State
from pencilgames.pigpen._tables import GRIDS, LETTERS, PASS, RETIRED, claims, mini_grid

_FIELDS = ("grids", "turn", "start grid", "first line", "passes")


def read_move(move: object) -> str:
    word = notation.move_text(move)
    if word == PASS:
        return word
    if not word.isalpha():
        message = f"{quote(move)} is not a move: give one word, or {PASS} to pass"
        raise IllegalMoveError(move, message, reason="unreadable")
    if stray := word.lstrip(LETTERS + LETTERS.lower()):
        message = f"{quote(word)} has {quote(stray[0])}, a letter outside A to I"
        raise IllegalMoveError(move, message, reason="bad-letter")
    if len(word) == 1:
        message = f"{quote(word)} is not a word: a word has two or more letters"
        raise IllegalMoveError(move, message, reason="not-a-word")
    return word


def format_state(state: State) -> str:
    grids = notation.write_grids(*state._x_and_o(), 9)
    start, first_line = state.next_grid or "-", state.first_line or "-"
    return f"{grids} {state.turn} {start} {first_line} {state.passes}"


def parse_state(text: str, rules: Rules) -> State:
    grids, turn, start, first_line, passes = notation.split_fields(text, _FIELDS)
    x, o = notation.read_grids("grids", grids, 9)
    board = [_read_grid(number, x, o) for number in GRIDS]
    state = State(
        board=tuple(board),
        route=_read_route(start, board),
        turn=Player(read_choice("turn", turn, "XO")),
        first_line=_read_first_line(first_line, board),
        passes=int(read_choice("passes", passes, "012")),
        rules=rules,
    )
    _check_turns(state)
    return state


def _read_grid(number: int, x: int, o: int) -> int:
    marks = [each >> 9 * (number - 1) & FULL for each in (x, o)]
    notation.find_winner(f"grids: grid {number}", marks[0], marks[1])
    return mini_grid(*marks)


def _read_route(start: str, board: list[int]) -> tuple[int, ...]:
    active = [index for index, grid in enumerate(board) if grid not in RETIRED]
    if read_choice("start grid", start, "123456789-") == "-":
        if active:
            raise field_error("start grid", "'-' is for when every grid is retired")
        return ()
    if int(start) - 1 not in active:
        raise field_error("start grid", f"grid {start} is retired")
    first = active.index(int(start) - 1)
    return (*active[first:], *active[:first])


def _read_first_line(text: str, board: list[int]) -> Player | None:
    owners = [player for player, won in zip(Player, claims(board)) if HAS_LINE[won]]
    if read_choice("first line", text, "XO-") == "-":
        if owners:
            raise field_error("first line", f"'-', but {owners[0]} has a line of grids")
        return None
    if text not in owners:
        raise field_error("first line", f"{text} has no line on the main grid")
    return Player(text)


def _check_turns(state: State) -> None:
    """Check that turns of two or more letters, and passes, could give these marks."""
    x, o = state._x_and_o()
    free = state._rules.passing == "free"
    for player, marks in ((X, x), (O, o)):
        if marks.bit_count() == 1:
            raise field_error("grids", f"{player} has one mark, but a word makes two")
    if o and not x and not free:
        raise field_error("grids", "O has marks and X has none, but X moves first")
    if state.passes and not free:
        raise field_error("passes", "must be 0 unless passing is free")
    if state.passes and not state._route:
        raise field_error("passes", "nobody can pass once every grid is retired")
    if not x | o:
        if state.next_grid != 1:
            raise field_error("start grid", "the first word starts in grid 1")
        if state.turn is not (O if state.passes == 1 else X):
            raise field_error("turn", "X moves first on an empty board")
