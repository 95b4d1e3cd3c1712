"""Our games in OpenSpiel, and OpenSpiel's bots in our arena."""

import hashlib
import json
import math
import pickle
import urllib.parse
import weakref
from collections.abc import Callable
from random import Random
from typing import Any, Self

import attrs

from pencilgames._core.checks import check_count, check_that
from pencilgames._core.clock import game_in_progress
from pencilgames._core.errors import ArgumentError, missing_extra
from pencilgames._core.protocol import Bot, Game, O, Outcome, X
from pencilgames._registry import GAMES, make_game

try:
    import numpy as np
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame
except ImportError as _error:
    raise missing_extra("adapters.openspiel", "openspiel") from _error

from pencilgames.adapters.arrays import Encoder

__all__ = ["as_bot", "load"]

_MAX_GAME_LENGTH = 1000
_SEATS = {X: 0, O: 1}
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def load(game: Game[Any], *, max_game_length: int = _MAX_GAME_LENGTH) -> "pyspiel.Game":
    """Return a `pyspiel.Game` in which player 0 is X and player 1 is O.

    Action `n` is `game.all_moves()[n]`, and an illegal one raises `IllegalMoveError`.
    Both players observe the game's planes, from the mover's side. A state's
    `game_state` attribute is the game's own state.

    Args:
        game: A game with `all_moves` and `observe`.
        max_game_length: A bound on the plies of a game, which OpenSpiel asks for.

    Returns:
        The game, for OpenSpiel's algorithms.

    Raises:
        ArgumentError: The game lacks `all_moves` or `observe`.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.adapters.openspiel import load
        >>> state = load(TicTacToe()).new_initial_state()
        >>> state.apply_action(4)
        >>> state.legal_actions()
        [0, 1, 2, 3, 5, 6, 7, 8]
    """
    check_count("max_game_length", max_game_length)
    return _SpielGame(game, max_game_length)


def as_bot(
    bot: "Callable[[pyspiel.Game, int, int], pyspiel.Bot] | pyspiel.Bot",
) -> Bot[Any]:
    """Return an OpenSpiel bot as one of ours.

    The bot is asked for each move with `step`, and is not told of the other moves. In
    the arena, the state that it is given has the game's history.

    Args:
        bot: A function `(spiel_game, player, seed)` that builds the bot. It is called
            for each move, with a seed from our generator, so games are repeatable. A
            ready-made `pyspiel.Bot` works too, but keeps its own randomness, is
            shared between games, and can't go to a worker. If it was made for one seat,
            it may fail in the other.

    Returns:
        A bot for `play` and `tournament`.

    Raises:
        ArgumentError: `bot` is neither an OpenSpiel bot nor a function.

    Examples:
        >>> import pyspiel
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.adapters.openspiel import as_bot
        >>> from pencilgames.arena import play
        >>> bot = as_bot(
        ...     lambda game, seat, seed: pyspiel.make_uniform_random_bot(seat, seed)
        ... )
        >>> play(TicTacToe(), bot, bot).outcome is None
        False
    """
    is_right = isinstance(bot, pyspiel.Bot) or callable(bot)
    check_that("bot", bot, is_right, "an OpenSpiel bot or its maker")
    return _SpielBot(bot)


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
    parameter_specification={"rules": "", "max_game_length": _MAX_GAME_LENGTH},
    default_loadable=False,
)

# OpenSpiel restores a game from a string. A built-in game's string describes it in
# full; a user's game is looked up here, for as long as it is loaded.
_loaded = weakref.WeakValueDictionary[str, "_Loaded"]()


class _Loaded(Encoder[Any]):
    """An encoder that also shows the game that it was made for."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.game = game


def _describe(game: Any) -> str:
    """Return a string that identifies a game, for OpenSpiel to restore it by.

    It has none of the brackets, commas and equals signs that OpenSpiel would parse.
    """
    if type(game) in GAMES.values():
        options = json.dumps(game.options, separators=(",", ":"))
        return f"{game.name}:{urllib.parse.quote(options)}"
    try:
        digest = hashlib.sha256(pickle.dumps(game)).hexdigest()[:16]
    except Exception:
        digest = f"{id(game):x}"
    return f"own:{urllib.parse.quote(type(game).__name__)}-{digest}"


# OpenSpiel releases what it is given after Python has shut down, which only a class
# survives. So the function that restores a game is a class.
class _Restore:
    def __new__(cls, parameters: dict[str, Any]) -> Any:
        rules = parameters["rules"]
        name, _, options = rules.partition(":")
        if loaded := _loaded.get(rules):
            game = loaded.game
        elif name in GAMES:
            game = make_game(name, **json.loads(urllib.parse.unquote(options or "{}")))
        else:
            raise ArgumentError(f"call load(game) before restoring {rules!r}")
        return _SpielGame(game, parameters["max_game_length"])


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: Any, max_game_length: int) -> None:
        rules = _describe(game)
        self.encoder = _loaded.get(rules) or _Loaded(game)
        _loaded[rules] = self.encoder
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoder.moves),
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=max_game_length,
        )
        parameters = {"rules": rules, "max_game_length": max_game_length}
        super().__init__(_TYPE, info, parameters)

    def new_initial_state(self) -> "_SpielState":
        return _SpielState(self, self.encoder.game.initial_state())

    def action_to_string(self, player: int, action: int) -> str:
        return self.encoder.move(action)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        if params:
            raise ArgumentError("an observer takes no parameters")
        if kind is None or (kind.public_info and not kind.perfect_recall):
            return _Observer(self.encoder)
        return IIGObserverForPublicInfoGame(kind, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return _SpielGame, (self.encoder.game, self.max_game_length())


@attrs.frozen
class _Position:
    """One of our states, with its OpenSpiel player number and its outcome.

    OpenSpiel clones a state by deep copy. This is immutable, so its copy is itself.
    """

    state: Any
    player: int
    outcome: Outcome | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _SpielGame, state: Any) -> None:
        super().__init__(game)
        self._enter(game.encoder, state)

    def _enter(self, encoder: _Loaded, state: Any) -> None:
        outcome = encoder.game.outcome(state)
        player = _TERMINAL if outcome else _SEATS[encoder.game.current_player(state)]
        self._position = _Position(state, player, outcome)

    @property
    def _encoder(self) -> _Loaded:
        # It is a property because OpenSpiel copies and serialises every attribute.
        encoder: _Loaded = self.get_game().encoder
        return encoder

    @property
    def game_state(self) -> Any:
        return self._position.state

    def current_player(self) -> int:
        return self._position.player

    def is_terminal(self) -> bool:
        return self._position.player < 0

    def returns(self) -> list[float]:
        outcome = self._position.outcome
        return [float(outcome.value(seat)) if outcome else 0.0 for seat in (X, O)]

    def _legal_actions(self, player: int) -> list[int]:
        actions: list[int] = self._encoder.mask(self.game_state).nonzero()[0].tolist()
        return actions

    def _apply_action(self, action: int) -> None:
        encoder = self._encoder
        move = encoder.move(action)
        self._enter(encoder, encoder.game.apply_move(self.game_state, move))

    def _action_to_string(self, player: int, action: int) -> str:
        return self._encoder.move(action)

    def __str__(self) -> str:
        return str(self.game_state)

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialize, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()


def _deserialize(game: _SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


class _Observer:
    def __init__(self, encoder: _Loaded) -> None:
        self._encoder = encoder
        shape = encoder.observe(encoder.game.initial_state()).shape
        self.tensor = np.zeros(math.prod(shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(shape)}

    def set_from(self, state: _SpielState, player: int) -> None:
        self.dict["observation"][...] = self._encoder.observe(state.game_state)

    def string_from(self, state: _SpielState, player: int) -> str:
        return str(state)


def _step_with_the_gil(bot: Any, state: Any) -> Any:
    """Ask an OpenSpiel MCTS bot for its move, without releasing the GIL.

    This replaces `pyspiel.MCTSBot.step`, which releases it and then crashes the
    interpreter on any game that is written in Python. The base class's method reaches
    the same code and keeps the GIL.
    """
    step = pyspiel.Bot.step if isinstance(state, _SpielState) else _usual_step
    return step(bot, state)


pyspiel.register_game(_TYPE, _Restore)
_usual_step = pyspiel.MCTSBot.step
pyspiel.MCTSBot.step = _step_with_the_gil


def _with_history(game: _SpielGame, state: Any) -> _SpielState:
    """Make an OpenSpiel state of ours, with its history if the arena knows it."""
    match = game_in_progress()
    if match is None or match.state is not state:
        return _SpielState(game, state)
    position = _SpielState(game, match.start)
    for move in match.moves:
        position.apply_action(game.encoder.action(move))
    return position


class _SpielBot:
    def __init__(self, source: Any) -> None:
        self._source = source
        self._loaded: _SpielGame | None = None

    def __call__(self, game: Any, state: Any, rng: Random) -> str:
        if self._loaded is None or self._loaded.encoder.game != game:
            self._loaded = _SpielGame(game, _MAX_GAME_LENGTH)
        position = _with_history(self._loaded, state)
        bot = self._source
        if not isinstance(bot, pyspiel.Bot):
            bot = bot(self._loaded, position.current_player(), rng.getrandbits(31))
        # OpenSpiel's random bot would crash the interpreter by choosing from no moves.
        is_in_cpp = type(bot) is pyspiel.Bot
        if is_in_cpp and bot.provides_policy() and not bot.get_policy(position):
            raise ArgumentError(
                "this OpenSpiel bot has no move in this seat: give as_bot a "
                "function that builds it for the player that it is given"
            )
        return self._loaded.encoder.move(bot.step(position))

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._source, pyspiel.Bot):
            raise TypeError("as_bot needs a function that builds the OpenSpiel bot")
        return _SpielBot, (self._source,)

    def __deepcopy__(self, memo: object) -> "_SpielBot":
        return _SpielBot(self._source)

    def __repr__(self) -> str:
        name = getattr(self._source, "__name__", type(self._source).__name__)
        return f"as_bot({name})"
