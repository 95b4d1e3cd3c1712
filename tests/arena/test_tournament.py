import functools
import multiprocessing
import subprocess
import sys
import threading
import time
import typing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import pencilgames as pg
from pencilgames.arena import play, tournament
from pencilgames.bots import AlphaBetaBot, MCTSBot, RandomBot
from tests.support import bots
from tests.support.games import Encore, Nim
from tests.support.processes import ROOT, eventually, has_ended, posix_only, python

GAME = pg.OXLayers()
FIELD = {"random": RandomBot(), "mcts": MCTSBot(simulations=5), "broken": bots.raises}


pytestmark = pytest.mark.filterwarnings("ignore:.* workers share")


@pytest.fixture(autouse=True)
def no_worker_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def test_a_round_robin_swaps_seats_and_plays_each_opening_from_both():
    seen = []
    result = tournament(GAME, FIELD, games=6, seed=1, on_game=seen.append)
    assert tuple(seen) == result.records
    assert list(Counter(r.players for r in result.records).values()) == [3] * 6
    assert len({record.seed for record in result.records}) == 18
    for one, other in zip(result.records[::2], result.records[1::2]):
        assert one.players == other.players[::-1]
        assert one.moves[:2] == other.moves[:2]


@pytest.mark.parametrize(("plies", "distinct"), [(0, 2), (4, 11)])
def test_openings_keep_deterministic_bots_from_repeating(plies, distinct):
    field = {"first": bots.first, "last": bots.last}
    result = tournament(GAME, field, games=11, seed=1, opening_plies=plies)
    assert len({record.moves for record in result.records}) == distinct


def test_an_opening_never_ends_the_game():
    field = {"a": bots.raises, "b": bots.raises}
    result = tournament(pg.TicTacToe(), field, games=20, seed=1, opening_plies=99)
    assert all(record.forfeited for record in result.records)


def test_any_game_can_be_played_again_from_its_record():
    result = tournament(GAME, FIELD, games=2)
    assert tournament(GAME, FIELD, games=2, seed=result.seed) == result
    for record in result.records:
        x, o = (FIELD[name] for name in record.players)
        again = play(
            GAME,
            x,
            o,
            seed=record.seed,
            opening=record.moves[:2],
            players=record.players,
            on_error="forfeit",
        )
        assert again == record


@pytest.mark.parametrize("game", [Encore(), pg.Pigpen(lexicon=["bad", "egg", "hi"])])
def test_the_records_are_the_same_wherever_they_are_played(game):
    options = {
        "games": 7,
        "seed": 5,
        "start": game.apply_move(
            game.initial_state(), game.legal_moves(game.initial_state())[0]
        ),
    }
    expected = tournament(game, FIELD, **options)
    for workers in (1, 3):
        assert tournament(game, FIELD, workers=workers, **options) == expected
    for kind in (ThreadPoolExecutor, ProcessPoolExecutor):
        with kind(2) as executor:
            assert tournament(game, FIELD, executor=executor, **options) == expected


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_every_start_method(method, tmp_path):
    script = tmp_path / "run.py"
    script.write_text(f"""
import multiprocessing, pencilgames as pg
from pencilgames.arena import tournament
from tests.support import bots

def mine(game, state, rng):
    return rng.choice(game.legal_moves(state))

if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    field = {{"mine": mine, "first": bots.first}}
    here = tournament(pg.Pigpen(), field, games=6, seed=1)
    print(tournament(pg.Pigpen(), field, games=6, seed=1, workers=2) == here)
    field["first"] = bots.dies
    print(tournament(pg.Pigpen(), field, games=2, workers=1).standing("first").forfeits)
""")
    assert python(script) == "True\n2\n"


@pytest.mark.parametrize(
    ("in_file", "message"),
    [(False, "pencilgames[cloudpickle]"), (True, "if __name__ == '__main__'")],
)
def test_what_spawn_cannot_start_is_explained(in_file, message, tmp_path):
    script = """
import multiprocessing, sys, pencilgames as pg
from pencilgames.arena import tournament
sys.modules["cloudpickle"] = None
multiprocessing.set_start_method("spawn", force=True)
def mine(game, state, rng): ...
try:
    tournament(pg.TicTacToe(), {"mine": mine, "too": mine}, workers=1)
except pg.PencilGamesError as error:
    print(error)
"""
    (tmp_path / "run.py").write_text(script)
    assert message in (python(tmp_path / "run.py") if in_file else python("-c", script))


@pytest.mark.parametrize("workers", [None, 1])
def test_each_game_has_fresh_copies(workers):
    stale = bots.GoesStale()
    result = tournament(
        GAME, {"a": stale, "b": stale}, games=4, opening_plies=0, workers=workers
    )
    assert not any(record.forfeited for record in result.records)
    assert stale.seen == []


def test_bots_that_cannot_be_pickled_are_copied_too():
    class Local(bots.GoesStale):
        pass

    field = {"local": Local(), "lambda": lambda *args: bots.first(*args)}
    result = tournament(GAME, field, games=4, opening_plies=0)
    assert not any(record.forfeited for record in result.records)


@pytest.mark.parametrize(
    ("bot", "options", "reason", "text"),
    [
        (bots.raises, {}, "error", 'raise RuntimeError("out of ideas")'),
        (bots.exits, {}, "error", "SystemExit: 3"),
        (bots.cheats, {}, "illegal-move", "'no such move' is not a cell"),
        (bots.returns_nothing, {}, "illegal-move", "must be a string, not None"),
        (bots.exits, {"workers": 2}, "error", "SystemExit: 3"),
        (bots.interrupts, {"workers": 2}, "error", "KeyboardInterrupt"),
        (bots.dies, {"workers": 2}, "crash", "code 7"),
        (bots.DiesLater(), {"move_seconds": 10**6}, "crash", "code 7"),
        pytest.param(
            bots.is_killed, {"workers": 1}, "crash", "code -9", marks=posix_only
        ),
        (bots.spins, {"move_seconds": 0.5, "workers": 4}, "timeout", "0.5 seconds"),
        (
            bots.spins_in_c,
            {"move_seconds": 0.5, "workers": 4},
            "timeout",
            "0.5 seconds",
        ),
    ],
)
def test_a_broken_bot_forfeits_its_own_games_and_nothing_else(
    bot, options, reason, text
):
    field = {"a": bots.first, "b": RandomBot(), "broken": bot}
    options = options | {"games": 2, "seed": 1, "opening_plies": 1}
    result = tournament(GAME, field, **options)
    healthy = tournament(
        GAME, field | {"broken": bots.first}, games=2, seed=1, opening_plies=1
    )
    for record, whole in zip(result.records, healthy.records, strict=True):
        if "broken" not in record.players:
            assert record == whole
            continue
        seat = record.players.index("broken")
        assert record.forfeited.player == "XO"[seat]
        assert record.forfeited.reason == reason
        assert text in record.forfeited.error
        survived = 2 if isinstance(bot, bots.DiesLater) else 0
        assert record.moves == whole.moves[: 2 - seat + survived]


def slow(game, state, rng):
    time.sleep(0.02)
    return bots.first(game, state, rng)


def test_on_an_executor_a_late_move_forfeits_once_it_arrives():
    with ThreadPoolExecutor(2) as executor:
        field = {"a": slow, "b": slow}
        result = tournament(GAME, field, games=2, executor=executor, move_seconds=0.001)
    assert [record.outcome.reason for record in result.records] == ["timeout"] * 2


@posix_only
def test_processes_that_a_bot_starts_end_with_it(tmp_path):
    path = tmp_path / "pids"
    field = {"a": bots.first, "b": bots.LeavesAChild(path)}
    tournament(GAME, field, games=1, move_seconds=1)
    pids = path.read_text().split()
    assert eventually(lambda: len(pids) == 2 and all(map(has_ended, pids)))


@posix_only
def test_workers_end_when_their_parent_is_killed(tmp_path):
    path = tmp_path / "pids"
    script = f"""
import pencilgames as pg
from pencilgames.arena import tournament
from tests.support import bots
field = {{"a": bots.first, "b": bots.LeavesAChild({str(path)!r})}}
tournament(pg.OXLayers(), field, workers=2)
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as parent:
        started = eventually(
            lambda: path.exists() and len(path.read_text().split()) == 4
        )
        parent.kill()
    assert started
    assert eventually(lambda: all(map(has_ended, path.read_text().split())))


class Faulty(Nim):
    def apply_move(self, state, move):
        if state[0] == 4:
            raise ZeroDivisionError("a fault in the rules")
        return super().apply_move(state, move)


class Fickle(Nim):
    def apply_move(self, state, move):
        raise pg.IllegalMoveError(move, "a fault in the rules")


@pytest.mark.parametrize("workers", [None, 1])
@pytest.mark.parametrize(
    "bot", [bots.first, AlphaBetaBot(depth=9)], ids=["played", "searched"]
)
@pytest.mark.parametrize(
    ("game", "error"), [(Faulty(), ZeroDivisionError), (Fickle(), pg.IllegalMoveError)]
)
def test_an_error_in_the_game_is_raised(game, error, bot, workers):
    with pytest.raises(error, match="a fault in the rules"):
        tournament(game, {"a": bot, "b": bot}, opening_plies=0, workers=workers)


def test_an_error_in_on_game_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        tournament(GAME, FIELD, workers=2, on_game=lambda record: 1 / 0)


@pytest.mark.parametrize("bot", [threading.Lock().acquire, bots.CannotBeLoaded()])
def test_a_bot_that_cannot_reach_a_worker_is_refused_up_front(bot):
    seen, field = [], FIELD | {"odd": bot}
    with pytest.raises(pg.ArgumentError, match=r"'odd' can't be sent .* top level"):
        tournament(GAME, field, workers=2, on_game=seen.append)
    with (
        ProcessPoolExecutor(1) as executor,
        pytest.raises(pg.ArgumentError, match="'odd' can't be sent"),
    ):
        tournament(GAME, field, executor=executor, on_game=seen.append)
    assert seen == []


def test_a_bot_that_cannot_be_copied_is_refused_up_front():
    bot = bots.GoesStale()
    bot.lock = threading.Lock()
    with pytest.raises(pg.ArgumentError, match="'odd' can't be copied"):
        tournament(GAME, FIELD | {"odd": bot})


@pytest.mark.parametrize(
    "options",
    [
        {"bots": {"alone": bots.first}},
        {"bots": [bots.first, bots.last]},
        {"bots": {1: bots.first, 2: bots.last}},
        {"games": 0},
        {"workers": 0},
        {"workers": 1, "executor": object()},
        {"executor": "dask"},
        {"move_seconds": 0},
        {"opening_plies": -1},
        {"seed": 1.5},
        {"on_game": []},
        {"start": GAME.parse_state("X..O..O../X...#..../X........ O -")},
    ],
)
def test_bad_arguments(options):
    with pytest.raises(pg.ArgumentError):
        tournament(GAME, **({"bots": FIELD} | options))


class Remembers(typing.NamedTuple):
    seen: list

    def __call__(self, game, state, rng):
        assert not self.seen or state not in self.seen
        self.seen.append(state)
        return bots.first(game, state, rng)


def test_a_bot_that_looks_immutable_is_copied_too():
    mine = Remembers([])
    field = {"mine": mine, "random": RandomBot()}
    result = tournament(pg.TicTacToe(), field, games=4, opening_plies=0)
    assert result.standing("mine").forfeits == 0
    assert mine.seen == []


def breaks_late(game, state, move):
    if state[0] < 3:
        raise LookupError("a fault of the rules")
    return Nim.apply_move(game, state, move)


@pytest.mark.parametrize("method", [breaks_late, functools.partialmethod(breaks_late)])
def test_a_games_error_is_its_own_whatever_its_function_is_called(method):
    game = type("Broken", (Nim,), {"apply_move": method})(6)
    field = {"deep": AlphaBetaBot(depth=9), "random": RandomBot()}
    with pytest.raises(LookupError, match="of the rules"):
        tournament(game, field, games=1, opening_plies=0)


def test_a_bots_error_is_its_own_whatever_its_function_is_called():
    def evaluate(game, state, rng):
        raise RuntimeError("a fault of the bot")

    game = type("Broken", (Nim,), {"apply_move": breaks_late})(6)
    field = {"mine": evaluate, "random": RandomBot()}
    [record] = tournament(game, field, games=1, opening_plies=0).records
    assert record.forfeited.error.endswith("a fault of the bot\n")
