import random

import pytest

import pencilgames as pg
from pencilgames._core.clock import Budget, OutOfTimeError
from pencilgames.arena import play
from pencilgames.bots import AlphaBetaBot, ExpertBot, MCTSBot, PerfectBot, RandomBot
from pencilgames.pigpen import Lexicon
from pencilgames.records import Record
from pencilgames.solver import decide
from pencilgames.solver._book import book_move
from pencilgames.solver._searches import new_search
from pencilgames.testing import check_bot
from tests.support import bots
from tests.support.games import (
    BUILT_IN,
    EVERY_OPTION,
    Encore,
    FullEncore,
    Nim,
    after,
    game_id,
    random_plies,
)

VARIANTS = [
    pg.Pigpen(lexicon=lexicon, scoring=scoring)
    for lexicon in ("standard", "common")
    for scoring in ("basic", "advanced")
]
# With this long, what it plays doesn't depend on the machine.
PATIENT = ExpertBot(seconds=1000)


def winning_move(game, state, nodes):
    """What the bot plays, provided that the proof fits a small budget."""
    if move := book_move(game, state):
        return move
    winner, move = new_search(game, Budget(nodes)).decide(state)
    assert winner == "X"
    return move


@pytest.mark.parametrize("game", VARIANTS, ids=game_id)
def test_at_pigpen_x_always_has_a_book_move_or_a_small_proof(game):
    rng = random.Random(0)
    for _ in range(100):
        state = game.initial_state()
        while moves := game.legal_moves(state):
            move = (
                winning_move(game, state, 2000)
                if state.turn == "X"
                else rng.choice(moves)
            )
            state = game.apply_move(state, move)
        assert game.outcome(state).winner == "X"


@pytest.mark.parametrize("sends", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_at_ox_layers_x_beats_every_defence_with_small_proofs(sends):
    game = pg.OXLayers(first_move_sends=sends)
    waiting = {game.initial_state()}
    while waiting:
        moved = {game.apply_move(s, winning_move(game, s, 20_000)) for s in waiting}
        waiting = {game.apply_move(s, m) for s in moved for m in game.legal_moves(s)}
        assert not any(map(game.outcome, waiting))


@pytest.mark.parametrize("game", [*VARIANTS, pg.OXLayers()], ids=game_id)
def test_it_wins_as_x(game):
    assert play(game, PATIENT, AlphaBetaBot(depth=2), seed=1).outcome.winner == "X"


@pytest.mark.parametrize("game", [*EVERY_OPTION[::2], Nim(), FullEncore()], ids=game_id)
def test_with_little_time_it_still_plays_legally(game):
    # Finding the awkward positions costs more than playing them, so both clocks share.
    def hurried(game, state, rng):
        assert ExpertBot(seconds=1e-9)(game, state, rng) in game.legal_moves(state)
        return ExpertBot(seconds=0.004)(game, state, rng)

    check_bot(hurried, game, games=1, repeatable=False)


@pytest.mark.parametrize("game", [*BUILT_IN, Encore(9)], ids=game_id)
def test_it_keeps_the_result(game):
    for seed in range(4):
        for state, _, _ in list(random_plies(game, seed))[-3:]:
            found = PATIENT.search(game, state, random.Random(0))
            winner = decide(game, state).winner
            assert decide(game, game.apply_move(state, found.move)).winner == winner
            assert found.score == 1e12 * pg.Outcome(winner).value(
                game.current_player(state)
            )


def test_in_a_lost_position_it_holds_out():
    game = pg.TicTacToe()
    assert PATIENT(game, after(game, "1 2 5"), random.Random(0)) == "9"


def test_in_a_lost_pigpen_position_it_leaves_fewer_right_answers_than_chance():
    game, chosen, usual = pg.Pigpen(), [], []

    def share_of_wins(state):
        later = [game.apply_move(state, move) for move in game.legal_moves(state)]
        return (
            sum(decide(game, s).winner == state.turn for s in later) / len(later)
            if later
            else 1
        )

    for seed in range(25):
        state = list(random_plies(game, seed))[-4][0]
        moves = game.legal_moves(state)
        if 1 < len(moves) <= 8 and decide(game, state).winner == state.turn.opponent:
            shares = {
                move: share_of_wins(game.apply_move(state, move)) for move in moves
            }
            chosen.append(shares[PATIENT(game, state, random.Random(0))])
            usual.append(sum(shares.values()) / len(shares))
            assert chosen[-1] == min(shares.values())
    assert sum(chosen) < sum(usual)


@pytest.mark.parametrize("passing", ["forced", "free"])
def test_it_keeps_to_its_vocabulary(passing):
    game, common = pg.Pigpen(passing=passing), Lexicon.bundled("common")
    bot = ExpertBot(seconds=0.01, vocabulary="common")
    for seed in range(4):
        for state, _, _ in random_plies(game, seed):
            legal = game.legal_moves(state)
            known = [move for move in legal if move in common or move == "--"]
            assert bot(game, state, random.Random(0)) in (known or legal)


@pytest.mark.parametrize("game", [*BUILT_IN, Encore()], ids=game_id)
@pytest.mark.parametrize(
    "bot",
    [
        AlphaBetaBot(depth=3),
        MCTSBot(simulations=40),
        MCTSBot(simulations=9, rollout=bots.first),
        PerfectBot(),
        PATIENT,
    ],
    ids=lambda bot: type(bot).__name__,
)
def test_a_search_gives_the_bots_move_and_a_line_that_can_be_played(game, bot):
    for state, _, _ in list(random_plies(game, 2))[-3:]:
        found = bot.search(game, state, random.Random(1))
        assert found.move == found.line[0] == bot(game, state, random.Random(1))
        assert Record(game, found.line, start=state).moves == found.line
        assert found.depth >= len(found.line)
        assert found.nodes > 0 or book_move(game, state)


def test_with_no_time_to_decide_it_still_checks_that_its_guess_does_not_lose(
    monkeypatch,
):
    def out_of_time(*_):
        raise OutOfTimeError

    game, first_guesses_that_lose = pg.Pigpen(), 0
    for seed in range(30):
        state = list(random_plies(game, seed))[-4][0]
        if len(game.legal_moves(state)) > 25:
            continue  # These few would take most of the time.
        search = new_search(game, Budget())
        losing = {
            move
            for move in game.legal_moves(state)
            if decide(game, game.apply_move(state, move)).winner == state.turn.opponent
        }
        first_guess = next(search.guesses(state)).line[0]
        assert losing == {m for m in game.legal_moves(state) if search.loses(state, m)}
        with monkeypatch.context() as patch:
            patch.setattr(type(search), "decide", out_of_time)
            patch.setattr("pencilgames.bots._expert._SHARE_FOR_LOOKAHEAD", 0)
            patch.setattr("pencilgames.bots._expert._MOST_MOVES_TO_CHECK", 500)
            move = PATIENT(game, state, random.Random(0))
        if losing != set(game.legal_moves(state)):
            assert move not in losing
            first_guesses_that_lose += first_guess in losing
    assert first_guesses_that_lose


def test_a_guess_has_a_line_too():
    game = pg.Pigpen(lapping=False)
    found = ExpertBot(seconds=0.1).search(game, game.initial_state(), random.Random(0))
    assert Record(game, found.line).moves[0] == found.move
    assert abs(found.score) < 20


def test_alpha_betas_score_is_the_evaluation_at_the_end_of_its_line():
    game = pg.OXLayers()
    for seed in range(10):
        start = list(random_plies(game, seed))[2][0]
        found = AlphaBetaBot(depth=2).search(game, start, random.Random(0))
        assert found.score == game.evaluate(Record(game, found.line, start=start).state)


def test_an_authors_evaluation_replaces_the_games():
    game = pg.TicTacToe()
    bot = AlphaBetaBot(
        depth=1, evaluate=lambda state: -7.0 * (state.grids[0][7] == "X")
    )
    found = bot.search(game, game.initial_state(), random.Random(0))
    assert (found.move, found.score, found.depth, found.nodes) == ("8", 7.0, 1, 9)


def test_an_authors_bot_plays_the_playouts():
    game = pg.TicTacToe()
    bot = MCTSBot(simulations=9, rollout=PerfectBot())
    found = bot.search(game, after(game, "1"), random.Random(0))
    assert (found.move, found.nodes) == ("5", 9)


@pytest.mark.parametrize(
    "make",
    [
        lambda: AlphaBetaBot(evaluate=1),
        lambda: MCTSBot(rollout=RandomBot),
        lambda: ExpertBot(seconds=None),
    ],
)
def test_bad_arguments(make):
    with pytest.raises(pg.ArgumentError):
        make()


def test_it_takes_a_win_in_one():
    game = pg.Pigpen()
    words = "GIED BI BIFFED FAFFED BAGGIE BAA CACHE CHAD HIGH CEDI"
    record = Record(game, words.split())
    move = PATIENT(game, record.state, random.Random(0))
    assert record.apply_move(move).outcome.winner == "X"


@pytest.mark.parametrize("bot", [AlphaBetaBot(depth=9), MCTSBot(), PATIENT], ids=repr)
def test_a_search_with_one_legal_move_gives_the_real_score(bot):
    game = pg.Pigpen()
    words = "BEEFED HAED ADAGE BACCHIAC GIGHE BIGGED BAH ACID FAE CHI FIGGED CHI"
    state = Record(game, words.split()).state
    assert len(game.legal_moves(state)) == 1
    assert bot.search(game, state, random.Random(0)).score == -1e12
