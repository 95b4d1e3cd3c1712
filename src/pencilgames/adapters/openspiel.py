"""Our games in OpenSpiel, and OpenSpiel's bots in our arena."""

from collections.abc import Callable
from random import Random
from typing import Any

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, missing_extra, quote
from pencilgames._core.protocol import Bot, Game
from pencilgames.bots._clock import game_in_progress

try:
    import pyspiel
except ImportError as error:
    raise missing_extra("adapters.openspiel", "openspiel") from error

from pencilgames.adapters._spiel_game import MAX_GAME_LENGTH, SpielGame, SpielState

__all__ = ["as_bot", "load"]


def load(game: Game[Any], *, max_game_length: int = MAX_GAME_LENGTH) -> "pyspiel.Game":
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
    return SpielGame(game, max_game_length)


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
            shared between games, and can't go to a worker.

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
    if not (isinstance(bot, pyspiel.Bot) or callable(bot)):
        raise ArgumentError(f"expected an OpenSpiel bot or its maker, not {quote(bot)}")
    return _SpielBot(bot)


def _with_history(game: SpielGame, state: Any) -> SpielState:
    """The state, reached by playing the game's moves if the arena knows them."""
    match = game_in_progress()
    if match is None or match.state is not state:
        return SpielState(game, state)
    position = SpielState(game, match.start)
    for move in match.moves:
        position.apply_action(game.numbered.actions[move])
    return position


class _SpielBot:
    def __init__(self, source: Any) -> None:
        self._source = source
        self._loaded: SpielGame | None = None

    def __call__(self, game: Any, state: Any, rng: Random) -> str:
        if self._loaded is None or self._loaded.numbered.game != game:
            self._loaded = SpielGame(game, MAX_GAME_LENGTH)
        position, bot = _with_history(self._loaded, state), self._source
        if not isinstance(bot, pyspiel.Bot):
            bot = bot(self._loaded, position.current_player(), rng.getrandbits(31))
        # The C++ search bots' own `step` lets go of the GIL, and then crashes on any
        # game written in Python. The base class reaches the same code and keeps it.
        step = pyspiel.Bot.step if isinstance(bot, pyspiel.Bot) else type(bot).step
        return self._loaded.numbered.move(step(bot, position))

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._source, pyspiel.Bot):
            raise TypeError("as_bot needs a function that builds the OpenSpiel bot")
        return _SpielBot, (self._source,)

    def __deepcopy__(self, memo: object) -> "_SpielBot":
        return _SpielBot(self._source)

    def __repr__(self) -> str:
        name = getattr(self._source, "__name__", type(self._source).__name__)
        return f"as_bot({name})"
