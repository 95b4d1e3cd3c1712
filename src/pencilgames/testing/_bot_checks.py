"""Checking a bot on ordinary and awkward positions."""

import pickle
import random
from collections import defaultdict

from pencilgames._core.abilities import standard_spelling
from pencilgames._core.checks import check_count, check_is_bot
from pencilgames._core.playouts import Position, random_game
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.bots._copying import copier
from pencilgames.testing._positions import many_positions
from pencilgames.testing._promises import promise, require

_FORCED_MOVES_TO_TRY = 60


def check_bot(
    bot: Bot[S],
    game: Game[S],
    *,
    games: int = 2,
    seed: int = 0,
    repeatable: bool = True,
) -> None:
    """Check that a bot plays legal moves, repeatably, and leaves the state alone.

    It is shown every position of some random games, and awkward ones found in many
    more: a single legal move, which includes a forced pass, and a choice of two.

    Args:
        bot: The bot to check.
        game: The game that it plays.
        games: How many whole games to show it.
        seed: Chooses the positions and the bot's generators.
        repeatable: Whether one seed must give one move. Turn this off for a bot that
            reads the clock.

    Raises:
        CheckError: It names the promise, and gives the moves that reach the fault.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.bots import RandomBot
        >>> from pencilgames.testing import check_bot
        >>> check_bot(RandomBot(), TicTacToe())
    """
    check_count("games", games)
    check_is_bot("bot", bot)
    with promise("a bot can be copied", ()):
        fresh = copier("bot", bot)
    rng = random.Random(seed)
    for moves, state in _positions(game, games, rng):
        bot_seed = rng.getrandbits(32)
        copy = pickle.loads(pickle.dumps(state))
        legal = list(game.legal_moves(state))
        with promise("a bot returns a move in every unfinished position", moves):
            move = fresh()(game, state, random.Random(bot_seed))
        with promise("a bot leaves the state and its legal moves as they are", moves):
            require(state == copy, "{} became {}", copy, state)
            require(list(game.legal_moves(state)) == legal, "the legal moves changed")
        with promise("a bot's move is legal", moves):
            require(isinstance(move, str), "it returned {}", move)
            game.apply_move(state, move)
            require(standard_spelling(game, move) in legal, "it played {}", move)
        if repeatable:
            with promise("a bot plays the same move for the same seed", moves):
                again = fresh()(game, state, random.Random(bot_seed))
                require(again == move, "it played {}, then {}", move, again)


def _positions(game: Game[S], games: int, rng: random.Random) -> list[Position[S]]:
    """Choose the positions to show a bot, with the earliest first.

    They are those of some random games, and some in which only one or two moves are
    legal.
    """
    chosen = [each for _ in range(games) for each in random_game(game, rng)]
    narrow: defaultdict[str | None, list[Position[S]]] = defaultdict(list)
    for moves, state in many_positions(game, rng):
        legal = game.legal_moves(state)
        if len(legal) in (1, 2):
            forced_move = legal[0] if len(legal) == 1 else None
            narrow[forced_move].append((moves, state))
    # The protocol doesn't say which move is a pass, so each forced move gets a turn.
    kinds = sorted(narrow.values(), key=len, reverse=True)
    chosen += [kind[0] for kind in kinds[:_FORCED_MOVES_TO_TRY]]
    unfinished = {moves: state for moves, state in chosen if not game.outcome(state)}
    return sorted(unfinished.items(), key=lambda position: len(position[0]))
