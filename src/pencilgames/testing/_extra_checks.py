"""Checking whichever extras a game has."""

import json
import math
from collections.abc import Sequence
from typing import Any

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import NotationError
from pencilgames._registry import GAMES, make_game
from pencilgames.testing._promises import promise, require

_NONSENSE = ("", "no such \N{SNOWMAN} thing")


class ExtraChecks:
    """Checks the game as a whole at once, and then each state that it is shown."""

    def __init__(self, game: Any) -> None:
        self._game = game
        with promise("name is a string", ()):
            self._can = can = Abilities(game)
            require(can.name and isinstance(can.name, str), "it is {}", can.name)
        self._shape: tuple[int, ...] | None = None
        self._moves_by_observation: dict[tuple[int, ...], list[str]] = {}
        self._all_moves: set[str] | None = None
        self._check_identity()
        self._check_parsers()
        if can.all_moves:
            with promise("all_moves is a fixed list of distinct strings", ()):
                listed = list(game.all_moves())
                self._all_moves = set(listed)
                require(all(isinstance(m, str) for m in listed), "it has {}", listed)
                require(len(self._all_moves) == len(listed), "a move repeats")
                require(list(game.all_moves()) == listed, "two calls differ")
        if can.known_moves and self._all_moves:
            with promise("known_moves keeps the words that it is given", ()):
                word = listed[0]
                require(word in game.known_moves([word]), "it dropped {}", word)

    def _check_identity(self) -> None:
        game, name = self._game, self._can.name
        with promise("options is a mapping of JSON values", ()):
            options = self._can.options
            reread = json.loads(json.dumps(options, allow_nan=False))
            require(reread == options, "{} comes back from JSON as {}", options, reread)
        if name in GAMES and not isinstance(game, GAMES[name]):
            with promise("name is not that of a built-in game", ()):
                require(False, "its records would be read as the built-in {}", name)
        if type(game) in GAMES.values():
            with promise("name and options rebuild the game", ()):
                require(make_game(name, **reread) == game, "the rebuilt game differs")

    def _check_parsers(self) -> None:
        can = self._can
        with promise("format_state and parse_state come together", ()):
            together = bool(can.format_state) == bool(can.parse_state)
            require(together, "the game has only one of them")
        for name, parse in (
            ("parse_move", can.parse_move),
            ("parse_state", can.parse_state),
        ):
            for text in _NONSENSE if parse else ():
                with promise(f"{name} raises NotationError for unreadable text", ()):
                    try:
                        getattr(self._game, name)(text)
                    except NotationError:
                        continue
                    require(False, "it accepted {}", text)

    def check(
        self, state: Any, legal: list[str], sample: list[str], moves: list[str]
    ) -> None:
        game, can = self._game, self._can
        if can.parse_move:
            with promise("parse_move returns a legal move as it is", moves):
                for move in sample:
                    parsed = game.parse_move(move)
                    require(parsed == move, "{} became {}", move, parsed)
        if can.format_state:
            with promise("parse_state reads back format_state's one line", moves):
                text = game.format_state(state)
                require(text.splitlines() == [text], "it wrote {}", text)
                require(game.parse_state(text) == state, "{} is another state", text)
        if can.evaluate and legal:
            with promise("evaluate gives a state one finite number", moves):
                value = game.evaluate(state)
                require(math.isfinite(value), "it gave {}", value)
                require(game.evaluate(state) == value, "two calls differ")
        if self._all_moves is not None:
            with promise("all_moves has every legal move", moves):
                missing = sorted(set(legal) - self._all_moves)
                require(not missing, "it lacks {}", missing)
        if can.observe:
            self._check_observation(state, legal, moves)
        if can.symmetries:
            self._check_symmetries(state, legal, sample, moves)

    def _check_observation(
        self, state: Any, legal: list[str], moves: list[str]
    ) -> None:
        with promise("observe gives zeros and ones in one fixed shape", moves):
            shape, values = _flatten(self._game.observe(state))
            self._shape = self._shape or shape
            require(shape == self._shape, "it was {}, and is {}", self._shape, shape)
            require(set(values) <= {0, 1}, "it has the values {}", set(values))
        with promise("an observation holds everything that affects play", moves):
            before = self._moves_by_observation.setdefault(values, legal)
            require(before == legal, "one has the moves {} and {}", before, legal)

    def _check_symmetries(
        self, state: Any, legal: list[str], sample: list[str], moves: list[str]
    ) -> None:
        game = self._game
        with promise("symmetries starts with the identity", moves):
            images = list(game.symmetries(state))
            first, mapping = images[0]
            require(first == state, "the first image is {}", first)
            require(all(mapping[m] == m for m in legal), "its map changes a move")
        with promise("an image has the same mover, winner and moves", moves):
            status = _status(game, state)
            for image, mapping in images:
                mapped = sorted(mapping[move] for move in legal)
                listed = sorted(game.legal_moves(image))
                require(mapped == listed, "the moves of {} differ", image)
                require(_status(game, image) == status, "{} differs", image)
        for move in sample[:3]:
            with promise("a symmetry commutes with apply_move", [*moves, move]):
                after = [
                    image for image, _ in game.symmetries(game.apply_move(state, move))
                ]
                for image, mapping in images:
                    result = game.apply_move(image, mapping[move])
                    require(result in after, "{} is no image of the new state", result)


def _status(game: Any, state: Any) -> object:
    """The winner of a finished game, in a list, or else the player to move."""
    outcome = game.outcome(state)
    return [outcome.winner] if outcome else game.current_player(state)


def _flatten(planes: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The shape of nested sequences, and their values in order."""
    shape: list[int] = []
    level: Sequence[Any] = [planes]
    while hasattr(level[0], "__len__") and not isinstance(level[0], str):
        lengths = set(map(len, level))
        require(len(lengths) == 1 and min(lengths), "rows have the lengths {}", lengths)
        shape += lengths
        level = [item for row in level for item in row]
    require(shape, "it gave {}", planes)
    return tuple(shape), tuple(level)
