import asyncio
import contextvars
import functools
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import attrs
import pytest

import pencilgames as pg
from pencilgames import analysis, arena, bots, solver
from pencilgames.pigpen import _rules
from pencilgames.pigpen._search.tree import Tree
from pencilgames.records import Record
from tests.support import bots as test_bots
from tests.support.games import Nim, random_plies

FOR_EVER = [
    bots.AlphaBetaBot(seconds=1000),
    bots.AlphaBetaBot(depth=50),
    bots.MCTSBot(seconds=1000),
    bots.MCTSBot(simulations=10**9, rollout=bots.AlphaBetaBot(seconds=1000)),
    bots.ExpertBot(seconds=1000),
    bots.PerfectBot(max_nodes=10**12),
    bots.opponent("expert", pg.Pigpen()),
]


class SetLater(threading.Event):
    """Is set by being asked so many times, and counts how often it is asked after."""

    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


def already_set():
    return SetLater(0)


@pytest.mark.parametrize("looks", [0, 300])
@pytest.mark.parametrize("bot", FOR_EVER, ids=repr)
def test_a_stopped_bot_gives_a_legal_move_at_once(bot, looks):
    game, stop = pg.Pigpen(), SetLater(looks)
    state = game.apply_move(game.initial_state(), "BI")
    with bots.clock(stop=stop):
        assert bot(game, state, Random(0)) in game.legal_moves(state)
    assert -30 < stop.looks < 0


@pytest.mark.parametrize("bot", FOR_EVER, ids=repr)
def test_a_bot_that_is_out_of_time_gives_a_legal_move(bot):
    game = pg.Pigpen(lapping=False)
    with bots.clock(seconds=0.01):
        assert bot(game, game.initial_state(), Random(0)) in game.lexicon


ENGINE = """
import sys
answers = {"ugi": "ugiok", "isready": "readyok", "stop": sys.argv[1]}
for line in sys.stdin:
    print(answers.get(line.strip(), ""), flush=True)
"""


@pytest.mark.parametrize(("on_stop", "move"), [("bestmove 7", "7"), ("info", "1")])
def test_an_engine_is_told_to_stop(on_stop, move, monkeypatch):
    monkeypatch.setattr(
        "pencilgames.bots._ugi_process._SECONDS_TO_STOP", 0.2 if move == "1" else 60
    )
    bot, game = bots.UGIBot([sys.executable, "-c", ENGINE, on_stop]), pg.TicTacToe()
    with bot._engine():
        pass  # It is running before the clock starts.
    with bots.clock(stop=SetLater(8)):
        assert bot(game, game.initial_state(), Random(0)) == move


def test_time_left_under_each_kind_of_clock():
    stop = threading.Event()
    with bots.clock(stop=stop):
        assert bots.time_left() is None
        with bots.clock(seconds=500), bots.clock(seconds=1000):
            assert 400 < bots.time_left() <= 500
            with ThreadPoolExecutor(1) as other_thread:
                assert other_thread.submit(bots.time_left).result() is None
            stop.set()
            assert bots.time_left() == 0
        assert bots.time_left() == 0
    assert bots.time_left() is None


@pytest.mark.parametrize("question", [solver.solve, solver.analyze, solver.decide])
@pytest.mark.parametrize("game", [pg.Pigpen(), pg.OXLayers()], ids=repr)
def test_the_solver_obeys_the_users_clock(question, game):
    state = game.apply_move(game.initial_state(), game.all_moves()[0])
    for clock in bots.clock(stop=already_set()), bots.clock(seconds=1e-9):
        with clock, pytest.raises(solver.SearchLimitError, match="clock ran out"):
            question(game, state)


def test_the_solver_ignores_a_referees_clock():
    answers = []

    def solves(game, state, rng):
        answers.append((solver.decide(game, state).move, bots.time_left()))

    analysis.exam(solves, pg.TicTacToe(), count=1, move_seconds=1e-9)
    assert [left for move, left in answers if move] == [0]


def test_a_clock_inside_a_move_keeps_the_game_in_view():
    def counts(game, state, rng):
        with bots.clock(seconds=100):
            return str(len(bots.moves_played()) + 1)

    assert arena.play(pg.TicTacToe(), counts, counts).moves == tuple("1234567")


def test_a_game_that_is_played_under_a_clock_obeys_it():
    with bots.clock(stop=already_set()):
        record = arena.play(pg.Pigpen(), bots.MCTSBot(seconds=1000), test_bots.first)
    assert record.outcome


def reads_the_clock_in_a_thread(game, state, rng):
    with ThreadPoolExecutor(1) as executor:
        raise RuntimeError(executor.submit(bots.time_left).result())


@pytest.mark.processes
def test_the_threads_of_a_bot_with_its_own_process_see_only_its_own_clock():
    field = dict.fromkeys("ab", reads_the_clock_in_a_thread)
    with bots.clock(seconds=100):
        result = arena.tournament(pg.TicTacToe(), field, games=1, move_seconds=500)
    assert 400 < float(result.records[0].forfeited.error.split()[-1]) <= 500


@pytest.mark.parametrize(
    "arguments",
    [{"seconds": 0}, {"seconds": float("nan")}, {"seconds": "1"}, {"stop": True}],
)
def test_a_wrong_clock_is_refused(arguments):
    with pytest.raises(pg.ArgumentError):
        bots.clock(**arguments)


def test_an_exam_with_a_clock():
    game, late = pg.TicTacToe(), 1e-9
    result = analysis.exam(bots.PerfectBot(), game, count=3, move_seconds=late)
    assert [miss.error for miss in result.missed] == [
        f"no move within {late} seconds"
    ] * 3
    assert analysis.exam(bots.PerfectBot(), game, count=3, move_seconds=500).errors == 0
    positions = analysis.solved_positions(game)[:3]
    assert {miss.state for miss in result.missed} == {each.state for each in positions}


def test_a_task_loses_the_deadline_when_the_block_ends_but_not_the_stop():
    async def outlasts(block_has_ended):
        seen = [bots.time_left(), await asyncio.to_thread(bots.time_left)]
        await block_has_ended.wait()
        game = pg.TicTacToe()
        found = bots.AlphaBetaBot(depth=2).search(game, game.initial_state(), Random(0))
        return seen, bots.time_left(), found.depth

    async def run(clock):
        block_has_ended = asyncio.Event()
        with clock:
            task = asyncio.create_task(outlasts(block_has_ended))
            await asyncio.sleep(0.1)
        block_has_ended.set()
        return await task

    assert asyncio.run(run(bots.clock(seconds=1e-9)))[1:] == (None, 2)
    assert asyncio.run(run(bots.clock(stop=already_set()))) == ([0, 0], 0, 0)


def test_a_copied_context_has_the_clock_only_while_its_block_lasts():
    with bots.clock(seconds=100):
        context = contextvars.copy_context()
        assert 0 < context.run(bots.time_left) <= 100
        inner = bots.clock(seconds=1000)
        context.run(inner.__enter__)
    assert 100 < context.run(bots.time_left) <= 1000
    context.run(inner.__exit__, None, None, None)
    assert context.run(bots.time_left) is None


@pytest.mark.parametrize("bot", FOR_EVER, ids=repr)
def test_stopping_starts_no_thread(bot, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    game = pg.Pigpen(lapping=False)
    with bots.clock(stop=SetLater(50)):
        assert bot(game, game.initial_state(), Random(0)) in game.lexicon


@pytest.mark.parametrize(
    "work",
    [
        lambda: analysis.review(Record(pg.Pigpen(), ["BI", "AIA"])),
        lambda: analysis.review(Record(pg.OXLayers(), ["T5"])),
        lambda: analysis.level_openings(pg.Pigpen(lapping=False)),
        lambda: analysis.level_openings(Nim(30)),
        lambda: analysis.solved_positions(Nim(30)),
    ],
    ids=range(5),
)
def test_analysis_obeys_the_users_clock(work):
    for clock in bots.clock(stop=SetLater(3)), bots.clock(seconds=1e-9):
        with clock, pytest.raises(solver.SearchLimitError, match="clock ran out"):
            work()


@functools.cache
def large_game():
    rng = Random(0)
    words = {
        "".join(rng.choices("ABCDEFGHI", k=rng.randint(2, 12))) for _ in range(9000)
    }
    return pg.Pigpen(lexicon=words)


def test_the_rules_never_see_the_clock():
    game, stop = large_game(), already_set()

    def plays_on(_):
        looks = stop.looks
        assert all(game.symmetries(state) for state, _, _ in random_plies(game, 1))
        raise LookupError(looks - stop.looks)

    stop.looks = 100
    with bots.clock(stop=stop), pytest.raises(LookupError, match=r"^0$"):
        bots.AlphaBetaBot(evaluate=plays_on)(game, game.initial_state(), Random(0))


@pytest.mark.parametrize("bot", FOR_EVER[:-1], ids=repr)
@pytest.mark.parametrize("looks", [0, 20])
def test_a_stopped_bot_keeps_to_its_vocabulary_in_a_large_lexicon(bot, looks):
    game = large_game()
    known = game.legal_moves(game.initial_state())[-3:]
    bot = attrs.evolve(bot, vocabulary=known)
    with bots.clock(stop=SetLater(looks)):
        assert bot(game, game.initial_state(), Random(0)) in known


def test_the_experts_search_is_exact_where_most_words_lap(monkeypatch):
    monkeypatch.setattr("pencilgames.pigpen._search.tree._MOST_LAPPING", 1)
    game = pg.Pigpen()
    for seed in range(10):
        for state, _, _ in list(random_plies(game, seed))[-4:]:
            assert solver.decide(game, state).winner == solver.solve(game, state).winner


@pytest.mark.parametrize("bot", FOR_EVER, ids=repr)
def test_a_large_lexicon_makes_no_bot_late(bot, monkeypatch):
    # Time passes only in the steps whose cost grows with the lexicon.
    def ticking(function):
        def counted(*arguments):
            now[0] += 1e-5
            return function(*arguments)

        return counted

    game, now = large_game(), [0.0]
    states = [state for state, _, _ in random_plies(game, 1)][::2]
    monkeypatch.setattr(_rules, "spell", ticking(_rules.spell))
    monkeypatch.setattr(Tree, "after", ticking(Tree.after))
    for name, module in list(sys.modules.items()):
        if name.startswith("pencilgames") and hasattr(module, "perf_counter"):
            monkeypatch.setattr(module, "perf_counter", lambda: now[0])
    for state in states:
        legal, began = game.legal_moves(state), now[0]
        with bots.clock(seconds=0.25):
            assert bot(game, state, Random(0)) in legal
        assert now[0] - began <= 0.25
