"""What runs inside a bot's process.

The referee sends pickled requests, and gets one line of JSON for each. JSON is used
that way round so that nothing a bot does can make the referee run code.
"""

import contextlib
import gc
import io
import json
import os
import pickle
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from pencilgames._core.clock import Clock
from pencilgames._core.protocol import Player
from pencilgames._system import pipes, watcher
from pencilgames._system.user_code import run_file
from pencilgames.arena import _faults
from pencilgames.arena._processes.sending import LoadRequest
from pencilgames.arena._referee import (
    Answer,
    Referee,
    Seat,
    seat_rng,
    seed_global_generators,
)
from pencilgames.bots._copying import unpickler
from pencilgames.bots._loading import LazyBot
from pencilgames.bots._rerunning import Rerunner

_LONGEST_MOVE = 2**16
_SPARE_BYTES = 4 * 2**20
_ERRORS = "backslashreplace"
# The answer to `begin` from a process that should be replaced after this game.
LAST_GAME = "last game"
is_importing_main = False


def serve_in_fork(requests: int, replies: int, output: int | None) -> NoReturn:
    if sys.platform != "win32":
        os.setsid()
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    if output is not None:
        for number, name in ((1, "stdout"), (2, "stderr")):
            os.dup2(output, number)
            raw = io.FileIO(number, "w", closefd=False)
            text = io.TextIOWrapper(raw, "utf-8", _ERRORS, write_through=True)
            setattr(sys, name, text)
        os.close(output)
    _serve(requests, replies)


def serve_in_new_interpreter(*numbers: str) -> NoReturn:
    ends = list(map(int, numbers))
    if sys.platform == "win32":
        import msvcrt

        ends = [msvcrt.open_osfhandle(handle, 0) for handle in ends]
    for end in ends:
        os.set_inheritable(end, False)
    _serve(*ends)


def _serve(requests: int, replies: int) -> NoReturn:
    _set_up_process()
    own_pid, host = os.getpid(), Host()
    # A bot's fork must not hold the pipe open, or the bot's end would go unseen.
    pipes.close_in_forks(replies)
    with open(requests, "rb") as incoming:
        while True:
            try:
                method, *arguments = pickle.load(incoming)
            except (EOFError, OSError):
                os._exit(0)
            try:
                answer = getattr(host, method)(*arguments) or Answer("")
            except BaseException as error:
                answer = Answer(_faults.raised(error))
            # After os.fork() both processes return here, and only one may answer.
            if os.getpid() != own_pid:
                os._exit(0)
            for stream in (sys.stdout, sys.stderr):
                with contextlib.suppress(Exception):
                    stream.flush()
            pipes.write(replies, f"{json.dumps(answer)}\n".encode())


def _set_up_process() -> None:
    watcher.is_in_watched_group = True
    sys.stdout, sys.stderr = _SafeStream(sys.stdout), _SafeStream(sys.stderr)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # When every process is told to end, a bot must not be seen to crash first.
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGHUP, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: None)
        os.register_at_fork(
            after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL)
        )


class _SafeStream:
    """An output stream on which printing can't fail, and which can't be closed."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with contextlib.suppress(OSError, ValueError, AttributeError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError, ValueError, AttributeError):
            self._stream.flush()

    close = flush

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class Host:
    """One bot, with its own copy of the game that it is playing.

    That replica only follows the moves. The referee in the parent process decides.
    The requests are `load` once, `begin` for each game, and `move` for each turn.
    """

    def load(self, request: LoadRequest) -> None:
        sys.argv[:] = request.argv
        if request.main_script:
            _import_main(request.main_script)
        for module, path in request.game_files.items():
            if module not in sys.modules:
                run_file(Path(path), module)
        self._limits = request.limits
        self._setup = pickle.loads(request.setup)
        # Any tables that the game builds on first use are not the bot's to pay for.
        self._setup.game.legal_moves(self._setup.start)
        _faults.spare_memory.append(bytes(_SPARE_BYTES))
        _limit_memory(request.limits.memory_mb)
        self._make_bot = unpickler(request.bot)
        if isinstance(bot := self._make_bot(), LazyBot):
            self._make_bot = bot.load(self._setup.game, is_alone=True)
            gc.collect()  # Or the freeze would keep a bot that will never play.
        # A fork inherits all of its parent's objects, and collecting garbage among so
        # many would make a move late.
        gc.freeze()

    def begin(self, seed: int, player: str) -> Answer:
        # The last game's bot goes first, so that the new one has room.
        vars(self).pop("_seat", None)
        self._replica, rng = Referee(self._setup), seat_rng(seed, Player(player))
        seed_global_generators(seed, Player(player))
        game, limit = self._setup.game, self._limits.move_seconds
        with Clock(game=self._replica, for_every_thread=True):
            self._seat = Seat(self._make_bot(), game, rng, "always-forfeit", limit)
        make = self._make_bot
        is_last = isinstance(make, Rerunner) and make.has_left_much_behind()
        return Answer(LAST_GAME if is_last else "")

    def move(self, new_moves: Sequence[str]) -> Answer:
        for played in new_moves:
            self._replica.play(played)
        move, seconds = self._seat.timed_answer(self._replica, is_alone=True)
        return Answer(move[:_LONGEST_MOVE] if type(move) is str else move, seconds)


def _limit_memory(megabytes: int | None) -> None:
    """Let this process allocate only so much more. Only Linux enforces such a limit."""
    if sys.platform == "linux" and megabytes:
        import resource

        with contextlib.suppress(OSError, ValueError, OverflowError):
            pages = int(Path("/proc/self/statm").read_text().split()[5])
            limit = pages * resource.getpagesize() + (megabytes << 20)
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            limit = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
            # If the whole machine runs out, a bot is then ended before the referee.
            Path("/proc/self/oom_score_adj").write_text("1000")


def _import_main(main_script: dict[str, str]) -> None:
    from multiprocessing import spawn

    global is_importing_main
    is_importing_main = True
    spawn.prepare(main_script)
    is_importing_main = False
