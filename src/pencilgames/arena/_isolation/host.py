"""What runs inside a bot's process.

The referee sends pickled requests, and gets one line of JSON for each. JSON is used
that way round so that nothing a bot does can make the referee run code.
"""

import contextlib
import io
import json
import os
import pickle
import random
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from pencilgames._core.protocol import Player
from pencilgames.arena import _blame
from pencilgames.arena._isolation import pipes
from pencilgames.arena._isolation.limits import Limits, limit_memory
from pencilgames.arena._match import Answer, Match, seat_generator
from pencilgames.arena._seats import call_bot
from pencilgames.bots import _clock
from pencilgames.bots._base import prepare
from pencilgames.bots._loading import UnloadedBot, unpickler

_LONGEST_MOVE = 2**16
_SPARE_BYTES = 4 * 2**20
is_importing_main = False


class Parcel(NamedTuple):
    """All that a process needs to load its bot."""

    setup: bytes
    bot: bytes
    limits: Limits
    main_script: dict[str, str]


def serve_in_fork(requests: int, replies: int, output: int | None) -> NoReturn:
    if sys.platform != "win32":
        os.setsid()
    if output is not None:
        for number, name in ((1, "stdout"), (2, "stderr")):
            os.dup2(output, number)
            raw = io.FileIO(number, "w", closefd=False)
            stream = io.TextIOWrapper(
                raw, "utf-8", "backslashreplace", write_through=True
            )
            setattr(sys, name, stream)
        os.close(output)
    _serve(requests, replies)


def serve_in_new_interpreter(replies: int) -> NoReturn:
    if sys.platform == "win32":
        import msvcrt

        replies = msvcrt.open_osfhandle(replies, 0)
    os.set_inheritable(replies, False)
    _serve(os.dup(0), replies)


def _serve(requests: int, replies: int) -> NoReturn:
    _set_up_process()
    own_pid, host = os.getpid(), _Host()
    # A bot's fork must not hold the pipe open, or the bot's end would go unseen.
    pipes.keep_private(replies)
    with open(requests, "rb") as incoming:
        while True:
            try:
                method, arguments = pickle.load(incoming)
            except (EOFError, OSError):
                os._exit(0)
            answer, seconds = host.handle(method, arguments)
            # After os.fork() both processes return here, and only one may answer.
            if os.getpid() != own_pid:
                os._exit(0)
            for stream in (sys.stdout, sys.stderr):
                with contextlib.suppress(Exception):
                    stream.flush()
            pipes.write(replies, f"{json.dumps([answer, seconds])}\n".encode())


def _set_up_process() -> None:
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    sys.stdin = open(nothing)  # noqa: SIM115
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


class _Host:
    """One bot, with its own copy of the game that it is playing."""

    def handle(self, method: str, arguments: Sequence[Any]) -> Answer:
        try:
            request: Callable[..., Answer | None] = getattr(self, method)
            return request(*arguments) or ("", 0.0)
        except BaseException as error:
            return _blame.raised(error), 0.0

    def load(self, parcel: Parcel) -> None:
        if parcel.main_script:
            _import_main(parcel.main_script)
        self._limits = parcel.limits
        self._setup = pickle.loads(parcel.setup)
        # Any tables that the game builds on first use are not the bot's to pay for.
        self._setup.game.legal_moves(self._setup.start)
        _blame.spare_memory.append(bytes(_SPARE_BYTES))
        limit_memory(parcel.limits.memory_mb)
        self._make = unpickler(parcel.bot)
        if isinstance(source := self._make(), UnloadedBot):
            self._make = source.load(self._setup.game)

    def begin(self, players: tuple[str, str], seed: int, seat: str) -> None:
        self._match = _clock.only_game = Match(self._setup, (), players, seed)
        self._rng = seat_generator(seed, Player(seat))
        _seed_global_generators(f"{seed} {seat} globals")
        self._bot = self._make()
        prepare(self._bot, self._setup.game)

    def move(self, kept: int, new_moves: Sequence[str]) -> Answer:
        if not kept:
            self._match.go_back_to(self._setup)
        for move in new_moves:
            self._match.play(move)
        # A fork may have inherited the game of a bot that runs tournaments itself.
        _clock.playing.set(self._match)
        answer, seconds = call_bot(
            self._bot, self._match, self._rng, "forfeit-all", self._limits.move_seconds
        )
        return answer[:_LONGEST_MOVE] if type(answer) is str else answer, seconds


def _seed_global_generators(seed: str) -> None:
    """Give each game its own stream, which copies of one process would not have."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed([random.getrandbits(32) for _ in range(4)])


def _import_main(main_script: dict[str, str]) -> None:
    from multiprocessing import spawn

    global is_importing_main
    is_importing_main = True
    spawn.prepare(main_script)
    is_importing_main = False
