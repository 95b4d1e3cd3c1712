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
from pencilgames.arena._processes.machine import BYTES_PER_MB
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

# A longer move is cut to so many characters before it is sent to the referee.
_LONGEST_MOVE = 2**16
# The size of `_faults.spare_memory`.
_SPARE_BYTES = 4 * BYTES_PER_MB
_STDIN = 0
_STDOUT = 1
_STDERR = 2
# The field of /proc/self/statm that counts the pages of data and stack.
_DATA_PAGES_FIELD = 5
# The score that makes a process the first that Linux kills when memory runs out.
_HIGHEST_OOM_SCORE = "1000"
# The answer to `begin` from a process that should be replaced after this game.
LAST_GAME = "last game"
# True while the user's main script is imported, when it must not start a run again.
is_importing_main = False


def serve_in_fork(requests: int, replies: int, output: int | None) -> NoReturn:
    """Run a bot's forked process. The arguments are its ends of the pipes."""
    if sys.platform != "win32":
        os.setsid()
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, _STDIN)
    if output is not None:
        sys.stdout = _redirect(_STDOUT, output)
        sys.stderr = _redirect(_STDERR, output)
        os.close(output)
    _serve(requests, replies)


def _redirect(descriptor: int, pipe: int) -> io.TextIOWrapper:
    """Point a file descriptor at a pipe, and return an unbuffered text stream on it."""
    os.dup2(pipe, descriptor)
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, "utf-8", errors="backslashreplace", write_through=True)


def serve_in_new_interpreter(requests: str, replies: str) -> NoReturn:
    """Run a bot's new interpreter. The arguments are its pipes' numbers, as text."""
    _serve(_inherited_pipe(requests), _inherited_pipe(replies))


def _inherited_pipe(number: str) -> int:
    """Return an inherited pipe's file descriptor, which our children won't inherit."""
    end = int(number)
    if sys.platform == "win32":
        import msvcrt

        end = msvcrt.open_osfhandle(end, 0)  # There, the number is a handle.
    os.set_inheritable(end, False)
    return end


def _serve(requests: int, replies: int) -> NoReturn:
    """Answer each request by calling a method of `Host`, until the pipe closes."""
    _set_up_process()
    own_pid = os.getpid()
    host = Host()
    # If the bot forked and its child held this pipe open, the referee would not see the
    # pipe close when the bot's process ends.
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
    """Make printing safe in a bot's process, and leave signals to the referee."""
    watcher.is_in_watched_group = True
    sys.stdout = _SafeStream(sys.stdout)
    sys.stderr = _SafeStream(sys.stderr)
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

    The copy only follows the moves. The referee in the parent process decides.
    The requests are `load` once, `begin` for each game, and `move` for each turn.
    """

    _seat: Seat

    def load(self, request: LoadRequest) -> None:
        """Load the game and the bot, and limit this process's memory."""
        sys.argv[:] = request.argv
        if request.main_script:
            _import_main(request.main_script)
        for module, path in request.game_files.items():
            if module not in sys.modules:
                run_file(Path(path), module)
        self._limits = request.limits
        self._setup = pickle.loads(request.setup)
        # Have the game build any lazy tables now, before the bot's limits apply.
        self._setup.game.legal_moves(self._setup.start)
        _faults.spare_memory.append(bytes(_SPARE_BYTES))
        _limit_memory(request.limits.memory_mb)
        self._make_bot = unpickler(request.bot)
        bot = self._make_bot()
        if isinstance(bot, LazyBot):
            self._make_bot = bot.load(self._setup.game, is_alone=True)
            # Loading may leave a bot that will never play, which `freeze` would keep.
            gc.collect()
        # A fork inherits all of its parent's objects, and collecting garbage among so
        # many would make a move late.
        gc.freeze()

    def begin(self, seed: int, player_name: str) -> Answer:
        """Start a game, with a fresh copy of the bot in the seat "X" or "O"."""
        # The last game's bot is freed first, so that the new one has room.
        if hasattr(self, "_seat"):
            del self._seat
        player = Player(player_name)
        self._replica = Referee(self._setup)
        rng = seat_rng(seed, player)
        seed_global_generators(seed, player)
        # This clock sets no time limit. It lets the bot see the game as it is set up.
        with Clock(game=self._replica, for_every_thread=True):
            self._seat = Seat(
                self._make_bot(),
                self._setup.game,
                rng,
                on_error="always-forfeit",
                move_seconds=self._limits.move_seconds,
            )
        factory = self._make_bot
        if isinstance(factory, Rerunner) and factory.has_left_much_behind():
            return Answer(LAST_GAME)
        return Answer("")

    def move(self, new_moves: Sequence[str]) -> Answer:
        """Play the moves made since the last request, and ask the bot for its move."""
        for played in new_moves:
            self._replica.play(played)
        move_or_fault, seconds = self._seat.timed_answer(self._replica, is_alone=True)
        if type(move_or_fault) is str:
            move_or_fault = move_or_fault[:_LONGEST_MOVE]
        return Answer(move_or_fault, seconds)


def _limit_memory(megabytes: int | None) -> None:
    """Let this process allocate only so much more. Only Linux enforces such a limit."""
    if sys.platform == "linux" and megabytes:
        import resource

        with contextlib.suppress(OSError, ValueError, OverflowError):
            fields = Path("/proc/self/statm").read_text().split()
            used = int(fields[_DATA_PAGES_FIELD]) * resource.getpagesize()
            limit = used + megabytes * BYTES_PER_MB
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if hard != resource.RLIM_INFINITY:
                limit = min(limit, hard)
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
            # If the whole machine runs out, a bot is then ended before the referee.
            Path("/proc/self/oom_score_adj").write_text(_HIGHEST_OOM_SCORE)


def _import_main(main_script: dict[str, str]) -> None:
    """Import the parent process's main script, so that pickles can refer to it."""
    from multiprocessing import spawn

    global is_importing_main
    is_importing_main = True
    spawn.prepare(main_script)
    is_importing_main = False
