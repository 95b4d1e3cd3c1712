"""The strongest bot: a book, then proof, then the best guess that time allows."""

import contextlib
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

# The proof comes first, but leaves this share of the time for a guess.
_SHARE_FOR_GUESS = 0.4
# Under a short clock few proofs can be finished, so the guess gets a larger share, up
# to a limit in seconds.
_SHORT_SHARE_FOR_GUESS = 0.85
_SHORT_SECONDS_FOR_GUESS = 0.08
# This share of a guess's time goes on looking ahead, and the rest on checking that the
# guessed move doesn't lose.
_SHARE_FOR_LOOKAHEAD = 0.5
# With more legal moves than this, a check seldom finishes, so it is given no time.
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
        search = _MoveSearch(turn)
        result = search.result()
        free_later_if_stopped(search, turn.budget)
        return result

    def _prepare(self, game: Any) -> None:
        super()._prepare(game)
        # These calls load the book and the search's tables, which are then cached.
        book_move(game, game.initial_state())
        new_search(game, Budget())


def _budget_for_proof(budget: Budget) -> Budget:
    """Return the first part of a move's budget, which leaves time for a guess.

    Of 1 s, the guess is left 0.4 s. Of 0.15 s it is left 0.08 s.
    """
    seconds = budget.seconds_left()
    at_least = min(_SHORT_SHARE_FOR_GUESS * seconds, _SHORT_SECONDS_FOR_GUESS)
    seconds_for_guess = max(_SHARE_FOR_GUESS * seconds, at_least)
    return budget.with_deadline(budget.deadline - seconds_for_guess)


class _MoveSearch(Generic[S]):
    """The search for one move, which divides its time between proof and a guess.

    The stages share one search, so that each can use what the earlier ones proved.
    """

    def __init__(self, turn: Turn[S]) -> None:
        self._turn = turn
        self._game = turn.limited
        self._state = turn.state
        self._budget = turn.budget
        self._mover = turn.game.current_player(turn.state)
        self._has_own_search = bool(knowledge_of(turn.game).make_search)
        # A game's own search needs the full rules, and applies the vocabulary itself.
        searched_game = turn.game if self._has_own_search else turn.limited
        self._search = new_search(searched_game, turn.budget, turn.known)
        self._proof_budget = _budget_for_proof(turn.budget)
        # The moves that `_win_in_one` has yet to try. They are reversed because
        # Pigpen's pass is its last move, and the one that can end a young game.
        self._may_win_at_once = reversed(turn.limited.legal_moves(turn.state))

    def result(self) -> SearchResult:
        """Choose the move: a win in one, or else a proved move, or else a guess."""
        first_look = self._budget.share_of_time(_SHARE_FOR_A_WIN_IN_ONE)
        if found := self._win_in_one(first_look):
            return found
        # The search's `Budget.spend` raises if the proof's time ends before it does.
        with contextlib.suppress(OutOfTimeError, SearchLimitError):
            return self._proved_move(self._proof_budget)
        if self._has_own_search:
            return self._checked_guess(cast(FastSearch[S], self._search))
        if getattr(self._game, "evaluate", None):
            return AlphaBeta(self._turn).run()
        return PlayoutSearch(self._turn).run()

    def _win_in_one(self, stage: Budget) -> SearchResult | None:
        """Look for a move that wins at once, until the time of `stage` runs out.

        A second call carries on from where the first one stopped.
        """
        for move in self._may_win_at_once:
            self._budget.spent += 1
            outcome = self._game.outcome(self._game.apply_move(self._state, move))
            if outcome and outcome.winner == self._mover:
                return SearchResult(move, WIN, (move,), 1, self._budget.spent)
            if stage.is_out_of_time():
                break
        return None

    def _proved_move(self, stage: Budget) -> SearchResult:
        """Prove the result within `stage`, and choose among the moves that keep it.

        If the proof is not finished, the search's error is raised. Once it is, no guess
        is needed, so the choice may take all of the move's time.
        """
        with self._budget.shortened_to(stage):
            winner, move = self._search.decide(self._state)
        if winner != self._mover:
            move = self._hardest_to_answer(winner, move)
        elif found := self._win_in_one(self._budget):
            return found
        score = WIN * Outcome(winner).value(self._mover)
        return SearchResult(move, score, (move,), 1, self._budget.spent)

    def _checked_guess(self, search: FastSearch[S]) -> SearchResult:
        """Guess a move, and guess again for as long as the guess is proved to lose.

        Showing that one move loses is far cheaper than deciding the position. Any time
        that is left goes on finishing the proof.
        """
        refuted: set[str] = set()
        guess = self._look_ahead(search)
        with contextlib.suppress(OutOfTimeError):
            # The search repeats a refuted move only when all of its moves lose.
            while guess.line[0] not in refuted:
                if not search.loses(self._state, guess.line[0]):
                    break
                refuted.add(guess.line[0])
                guess = self._look_ahead(search)
            return self._proved_move(self._budget)
        return SearchResult(
            move=guess.line[0],
            score=guess.score,
            line=guess.line,
            depth=guess.depth,
            nodes=self._budget.spent,
        )

    def _look_ahead(self, search: FastSearch[S]) -> Guess:
        """Return the search's best guess, leaving time to check it if that may work."""
        may_check = len(self._game.legal_moves(self._state)) <= _MOST_MOVES_TO_CHECK
        stage = self._budget.share_of_time(_SHARE_FOR_LOOKAHEAD if may_check else 1)
        guesses: list[Guess] = []
        with contextlib.suppress(OutOfTimeError), self._budget.shortened_to(stage):
            for guess in search.guesses(self._state):
                guesses.append(guess)
        return guesses[-1]

    def _hardest_to_answer(self, winner: Player | None, any_move: str) -> str:
        """In a drawn or lost position, return the move with the fewest right replies.

        If there is no time to find a candidate, `any_move` is returned.
        """
        shares: dict[str, float] = {}
        with contextlib.suppress(OutOfTimeError, SearchLimitError):
            for move in self._search.stubborn_moves(self._state, winner):
                shares[move] = 1.0  # The move is still a candidate if time runs out.
                shares[move] = self._share_of_right_replies(move, winner)
        return min(shares, key=shares.__getitem__, default=any_move)

    def _share_of_right_replies(self, move: str, winner: Player | None) -> float:
        """Estimate the fraction of the replies to a move that keep `winner` winning.

        A `winner` of `None` is a draw. If the opponent has no reply, the result is 1.
        """
        game = self._game
        after = game.apply_move(self._state, move)
        replies = list(game.legal_moves(after))
        if not replies or game.current_player(after) == self._mover:
            return 1.0
        sample = self._turn.rng.sample(replies, min(len(replies), _REPLIES_TO_SAMPLE))
        states = (game.apply_move(after, reply) for reply in sample)
        winners = [winner_from(game, state, self._search) for state in states]
        return winners.count(winner) / len(sample)
