"""The classes that OpenSpiel wants from a game written in Python."""

import hashlib
import json
import math
import pickle
import weakref
from typing import Any, Self
from urllib.parse import quote, unquote

import attrs
import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from pencilgames._core.errors import ArgumentError
from pencilgames._registry import GAMES, make_game
from pencilgames.adapters._actions import Numbered

MAX_GAME_LENGTH = 1000

_TYPE = pyspiel.GameType(
    short_name="pencilgames",
    long_name="A game from pencilgames",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"rules": "", "max_game_length": MAX_GAME_LENGTH},
    default_loadable=False,
)

# OpenSpiel restores a game from a string. A built-in game's string describes it in
# full; a user's game is looked up here, for as long as it is loaded.
_loaded: "weakref.WeakValueDictionary[str, Numbered]" = weakref.WeakValueDictionary()


def _describe(game: Any) -> str:
    """A string for the rules, free of the marks that OpenSpiel parses."""
    if type(game) in GAMES.values():
        return f"{game.name}:{quote(json.dumps(game.options, separators=(',', ':')))}"
    try:
        digest = hashlib.sha256(pickle.dumps(game)).hexdigest()[:16]
    except Exception:
        digest = f"{id(game):x}"
    return f"own:{quote(type(game).__name__)}-{digest}"


def _restore(parameters: dict[str, Any]) -> "SpielGame":
    rules = parameters["rules"]
    name, _, options = rules.partition(":")
    if numbered := _loaded.get(rules):
        game = numbered.game
    elif name in GAMES:
        game = make_game(name, **json.loads(unquote(options or "{}")))
    else:
        raise ArgumentError(f"call load(game) before restoring {rules!r}")
    return SpielGame(game, parameters["max_game_length"])


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: Any, max_game_length: int) -> None:
        rules = _describe(game)
        self.numbered = _loaded.get(rules) or _loaded.setdefault(rules, Numbered(game))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.numbered.moves),
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=max_game_length,
        )
        super().__init__(
            _TYPE, info, {"rules": rules, "max_game_length": max_game_length}
        )

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self.numbered.game.initial_state())

    def action_to_string(self, player: int, action: int) -> str:
        return self.numbered.move(action)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        if params:
            raise ArgumentError("an observer takes no parameters")
        if kind is None or (kind.public_info and not kind.perfect_recall):
            return _Observer(self.numbered)
        return IIGObserverForPublicInfoGame(kind, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.numbered.game, self.max_game_length())


@attrs.frozen
class _Position:
    """A state and its mover. OpenSpiel clones by deep copy, which this makes free."""

    state: Any
    player: int

    def __deepcopy__(self, memo: object) -> Self:
        return self


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, state: Any) -> None:
        super().__init__(game)
        self._enter(game.numbered, state)

    def _enter(self, numbered: Numbered, state: Any) -> None:
        is_over = numbered.game.outcome(state) is not None
        player = int(pyspiel.PlayerId.TERMINAL) if is_over else numbered.mover(state)
        self._position = _Position(state, player)

    @property
    def _numbered(self) -> Numbered:
        # Not an attribute, since OpenSpiel copies and serialises all of those.
        numbered: Numbered = self.get_game().numbered
        return numbered

    @property
    def game_state(self) -> Any:
        return self._position.state

    def current_player(self) -> int:
        return self._position.player

    def is_terminal(self) -> bool:
        return self._position.player < 0

    def returns(self) -> list[float]:
        return self._numbered.returns(self.game_state)

    def _legal_actions(self, player: int) -> list[int]:
        return self._numbered.legal_actions(self.game_state)

    def _apply_action(self, action: int) -> None:
        numbered = self._numbered
        move = numbered.move(action)
        self._enter(numbered, numbered.game.apply_move(self.game_state, move))

    def _action_to_string(self, player: int, action: int) -> str:
        return self._numbered.move(action)

    def __str__(self) -> str:
        return str(self.game_state)

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialize, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()


def _deserialize(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


class _Observer:
    def __init__(self, numbered: Numbered) -> None:
        self._numbered = numbered
        self.tensor = np.zeros(math.prod(numbered.shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(numbered.shape)}

    def set_from(self, state: SpielState, player: int) -> None:
        self.dict["observation"][...] = self._numbered.observe(state.game_state)

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state)


# OpenSpiel releases what it is given after Python has shut down, which only a class
# survives. So the factory is a class.
class _Factory:
    def __new__(cls, parameters: dict[str, Any]) -> Any:
        return _restore(parameters)


pyspiel.register_game(_TYPE, _Factory)
