"""The strongest bot: a book, then proof, then the best guess that time allows."""

import contextlib
from time import perf_counter
from typing import Any, Generic, cast

import attrs

from pencilgames._core.clock import Budget, OutOfTimeError, SearchLimitError
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.protocol import Outcome, Player, S
from pencilgames._core.search import WIN, FastSearch, Guess
from pencilgames.bots._alpha_beta import AlphaBeta
from pencilgames.bots._base import BuiltInSearchBot, SearchResult, Turn
from pencilgames.bots._clock import free_later_if_stopped
from pencilgames.bots._mcts import PlayoutSearch
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary
from pencilgames.solver._book import book_move
from pencilgames.solver._searches import new_search, winner_from

# Proof comes first, but it leaves some time for a guess. Under a short clock few
# proofs can be finished, so it leaves more.
_SHARE_FOR_GUESS = 0.4
_SHORT_SHARE_FOR_GUESS = 0.85
_SHORT_SECONDS_FOR_GUESS = 0.08
# Of that time, this much goes on looking ahead, and the rest on checking the guess.
_SHARE_FOR_LOOKAHEAD = 0.5
# With more moves than this a check is seldom finished, so looking ahead gets it all.
_MOST_MOVES_TO_CHECK = 50
_REPLIES_TO_SAMPLE = 32
_SHARE_FOR_A_WIN_IN_ONE = 0.2


@attrs.frozen(kw_only=True, repr=False)
class ExpertBot(BuiltInSearchBot):
    """The best bot that the library has, for any game.

    It plays from a book of proved wins where it can. Otherwise it tries to prove the
    result. If time runs short, it picks a move by an evaluation, and at Pigpen checks
    that the move doesn't lose. When it can't win, it picks the move that leaves the
    opponent the fewest right answers.

    Args:
        seconds: How long to think about each move. With 0.2 or more, it wins O-X Layers
            and Pigpen as X from the start, against any defence.
        vocabulary: The words that the bot knows, as for `RandomBot`.

    Raises:
        ArgumentError: The time is not a number above zero.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.arena import play
        >>> from pencilgames.bots import ExpertBot, MCTSBot
        >>> record = play(Pigpen(), ExpertBot(), MCTSBot(simulations=50))
        >>> print(record.outcome and record.outcome.winner)
        X
    """

    seconds: float = 1.0
    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)

    def _search(self, turn: Turn[S]) -> SearchResult:
        move = book_move(turn.game, turn.state)
        if move and move in turn.limited.legal_moves(turn.state):
            return SearchResult(move, WIN, (move,), 1, 0)
        result = (search := _MoveSearch(turn)).result()
        free_later_if_stopped(search, turn.budget)
        return result

    def _prepare(self, game: Any) -> None:
        super()._prepare(game)
        book_move(game, game.initial_state())
        new_search(game, Budget())


class _MoveSearch(Generic[S]):
    """The search for one move, which divides its time between proof and a guess."""

    def __init__(self, turn: Turn[S]) -> None:
        game, limited, known, state, _, budget = self._turn = turn
        self._game, self._state = limited, state
        self._mover = game.current_player(state)
        self._budget, self._deadline = budget, budget.deadline
        self._is_fast = bool(knowledge_of(game).make_search)
        self._search = new_search(game if self._is_fast else limited, budget, known)
        seconds = max(0.0, self._deadline - perf_counter())
        at_least = min(_SHORT_SHARE_FOR_GUESS * seconds, _SHORT_SECONDS_FOR_GUESS)
        budget.deadline -= max(_SHARE_FOR_GUESS * seconds, at_least)
        # Pigpen's pass is its last move, and the one that can end a young game.
        self._may_win_at_once = reversed(limited.legal_moves(state))

    def _time_after(self, share: float) -> float:
        """When this share of the time that is left will have passed."""
        return (now := perf_counter()) + share * (self._deadline - now)

    def _win_in_one(self, share: float) -> SearchResult | None:
        """Go on looking for one, with a share of the time that is left."""
        budget = Budget(deadline=self._time_after(share), stops=self._budget.stops)
        for move in self._may_win_at_once:
            self._budget.spent += 1
            outcome = self._game.outcome(self._game.apply_move(self._state, move))
            if outcome and outcome.winner == self._mover:
                return SearchResult(move, WIN, (move,), 1, self._budget.spent)
            if budget.is_out_of_time():
                break
        return None

    def result(self) -> SearchResult:
        if found := self._win_in_one(_SHARE_FOR_A_WIN_IN_ONE):
            return found
        with contextlib.suppress(OutOfTimeError, SearchLimitError):
            return self._proved()
        if not self._is_fast:
            self._budget.deadline = self._deadline
            kind = AlphaBeta if getattr(self._game, "evaluate", None) else PlayoutSearch
            return kind(self._turn).run()
        # Showing that one move loses is far cheaper than deciding the position.
        search, tried = cast(FastSearch[S], self._search), set()
        line, score, depth = self._look_ahead(search)
        with contextlib.suppress(OutOfTimeError):
            while line[0] not in tried and search.loses(self._state, line[0]):
                tried.add(line[0])
                line, score, depth = self._look_ahead(search)
            return self._proved()
        return SearchResult(line[0], score, line, depth, self._budget.spent)

    def _proved(self) -> SearchResult:
        winner, move = self._search.decide(self._state)
        if winner == self._mover and (found := self._win_in_one(1)):
            return found
        if winner != self._mover:
            move = self._hardest_to_answer(winner, move)
        score = WIN * Outcome(winner).value(self._mover)
        return SearchResult(move, score, (move,), 1, self._budget.spent)

    def _look_ahead(self, search: FastSearch[S]) -> Guess:
        may_check = len(self._game.legal_moves(self._state)) <= _MOST_MOVES_TO_CHECK
        share = _SHARE_FOR_LOOKAHEAD if may_check else 1
        self._budget.deadline = self._time_after(share)
        guesses: list[Guess] = []
        with contextlib.suppress(OutOfTimeError):
            for guess in search.guesses(self._state):
                guesses.append(guess)
        self._budget.deadline = self._deadline
        return guesses[-1]

    def _hardest_to_answer(self, winner: Player | None, any_move: str) -> str:
        self._budget.deadline = self._deadline
        shares: dict[str, float] = {}
        with contextlib.suppress(OutOfTimeError, SearchLimitError):
            for move in self._search.stubborn_moves(self._state, winner):
                shares[move] = 1.0  # It is still a candidate if time runs out here.
                shares[move] = self._share_of_right_replies(move, winner)
        return min(shares, key=shares.__getitem__, default=any_move)

    def _share_of_right_replies(self, move: str, winner: Player | None) -> float:
        game = self._game
        after = game.apply_move(self._state, move)
        replies = list(game.legal_moves(after))
        if not replies or game.current_player(after) == self._mover:
            return 1.0
        replies = self._turn.rng.sample(replies, min(len(replies), _REPLIES_TO_SAMPLE))
        states = (game.apply_move(after, reply) for reply in replies)
        results = [winner_from(game, each, self._search) for each in states]
        return results.count(winner) / len(replies)
