"""The levels: bots for people to play against."""

from pencilgames._core.checks import check_choice, check_is_game
from pencilgames._core.protocol import Game, S
from pencilgames._core.word_customs import familiar_vocabulary
from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import SearchBot, prepare
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._tact import TactfulSearchBot

LEVELS: tuple[str, ...] = ("easy", "medium", "hard", "expert")
"""The levels that `opponent` takes, from the weakest to the strongest."""

_HARD_NODES = 30_000
# In a game of words, one node may score every word, so it takes much longer.
_HARD_NODES_WITH_WORDS = 8000


def opponent(level: str, game: Game[S]) -> SearchBot:
    """Make a bot for a person to play against.

    The bot plays only `moves_to_offer`. At Pigpen, below `"expert"`, it keeps to the
    `common` words where one fits.

    Args:
        level: One of `LEVELS`.
        game: The game that it will play.

    Returns:
        The bot, which has `search`.

    Raises:
        ArgumentError: The level is unknown, or `game` is not a game.

    Examples:
        >>> from pencilgames import TicTacToe, arena, bots
        >>> game = TicTacToe()
        >>> easy, expert = bots.opponent("easy", game), bots.opponent("expert", game)
        >>> print(arena.play(game, expert, easy, seed=1).outcome)
        X wins
    """
    check_choice("level", level, LEVELS)
    check_is_game(game)
    known = familiar_vocabulary(game)
    nodes = _HARD_NODES_WITH_WORDS if known else _HARD_NODES
    bots: dict[str, SearchBot] = {
        "easy": MCTSBot(simulations=8, vocabulary=known),
        # Few simulations make it beatable and repeatable. The time only caps the wait.
        "medium": MCTSBot(simulations=400, seconds=1, vocabulary=known),
        "hard": AlphaBetaBot(seconds=0.5, vocabulary=known, max_nodes=nodes),
        "expert": ExpertBot(),
    }
    bot = TactfulSearchBot(bots[level])
    # Load the bot's tables now, because a first move can't be stopped while they load.
    prepare(bot, game)
    return bot
