"""Answering UGI commands with one bot."""

import sys
import time
from typing import Any

from pencilgames._core.errors import IllegalMoveError, PencilGamesError
from pencilgames._core.protocol import O, Player, X
from pencilgames._system.tracebacks import summary
from pencilgames.arena._options import new_seed
from pencilgames.arena._referee import Seat, play_turn, seat_rng
from pencilgames.bots._base import prepare
from pencilgames.bots._copying import BotFactory
from pencilgames.cli._engine.channel import Channel
from pencilgames.cli._engine.go import Go, limited_bot, read_go, split_at
from pencilgames.cli._inputs.games import read_position
from pencilgames.records import Record

# What UCI engines answer when they have no move to give.
_NO_MOVE = "0000"
_RESULTS = {X: "p1win", O: "p2win", None: "draw"}
# The time for a search that is to go on until it is stopped.
_ENDLESS_SECONDS = 1e9


class Server:
    """Answers UGI commands for one bot, and keeps the position that was last sent."""

    def __init__(
        self,
        setup: Record[Any],
        make_bot: BotFactory,
        takes_any_time: bool,
        seed: int | None,
        channel: Channel,
    ) -> None:
        """Start a first game from `setup`, which is the position called `startpos`.

        `takes_any_time` is whether the time in `go` may replace the bot's own budget.
        That is so for a built-in bot, unless the user gave a budget in its name.
        """
        self._setup = setup
        self._game = setup.game
        self._make_bot = make_bot
        self._takes_any_time = takes_any_time
        self._seed = seed
        self._channel = channel
        self._start_game()

    def _start_game(self) -> None:
        seed = new_seed() if self._seed is None else self._seed
        self._rngs = {player: seat_rng(seed, player) for player in Player}
        # The record is `None` after a position that could not be read.
        self._record: Record[Any] | None = self._setup
        self._bot = self._make_bot()
        prepare(self._bot, self._game)

    def answer(self, command: str, words: list[str]) -> list[str]:
        """Obey a command, and return the lines of the reply. Ignore an unknown one."""
        try:
            match command:
                case "isready":
                    return ["readyok"]
                case "uginewgame":
                    self._start_game()
                case "position":
                    self._set_position(words)
                case "query":
                    return self._query(words[0] if words else "")
                case "go":
                    return self._search(read_go(words))
        except PencilGamesError as error:
            reply = [f"info string {error}"]
            if command == "go":
                reply.append(f"bestmove {_NO_MOVE}")
            return reply
        return []

    def _set_position(self, words: list[str]) -> None:
        """Set up the position that the words after `position` describe."""
        self._record = None
        start_words, moves = split_at("moves", words)
        match start_words:
            case ["startpos"]:
                start = self._setup.start
            case ["fen", *fields]:
                start = read_position(self._game, " ".join(fields))
            case _:
                raise PencilGamesError("a position is startpos, or fen and its fields")
        self._record = Record(self._game, start=start)
        for number, move in enumerate(moves, 1):
            try:
                self._record = self._record.apply_move(move)
            except IllegalMoveError as error:
                # A match runner asks us how the game stands, and needs it to end.
                if not self._record.outcome:
                    mover = self._game.current_player(self._record.state)
                    self._record = self._record.forfeit(mover, reason="illegal-move")
                raise PencilGamesError(f"move {number}: {error}") from None

    def _query(self, question: str) -> list[str]:
        """Answer `query gameover`, `query p1turn` or `query result`."""
        # A match runner waits for ever unless a game with no position is over.
        answers = {"gameover": "true", "p1turn": "false", "result": "none"}
        record = self._record
        if record is not None:
            if record.outcome:
                answers["result"] = _RESULTS[record.outcome.winner]
            else:
                answers["gameover"] = "false"
            if self._game.current_player(record.state) is X:
                answers["p1turn"] = "true"
        return [f"response {answers.get(question, 'unknown')}"]

    def _search(self, go: Go) -> list[str]:
        """Have the bot choose a move. Return any `info` lines, and then `bestmove`."""
        record = self._record
        if record is None or record.outcome:
            raise PencilGamesError("there is no position with a move to play")
        player = self._game.current_player(record.state)
        legal = self._game.legal_moves(record.state)
        allowed = [move for move in go.search_moves if move in legal] or legal
        seconds = go.seconds_for(player)

        info: list[str] = []
        settings = go.settings_for(self._bot, info)
        if self._takes_any_time and hasattr(self._bot, "seconds"):
            if seconds:
                settings["seconds"] = seconds
            elif go.is_infinite:
                settings["seconds"] = _ENDLESS_SECONDS
        bot = limited_bot(self._bot, settings, allowed, info)
        seat = Seat(bot, self._game, self._rngs[player])

        with self._channel.searching(go.is_infinite) as stop:
            began = time.monotonic()
            after = play_turn(record, seat, seconds, stop)
            if seconds and time.monotonic() - began > seconds:
                limit = f"{1000 * seconds:.0f} ms"
                info.append(f"info string the bot took longer than {limit}")
            if go.is_infinite:
                stop.wait()

        if after.forfeited:
            print(after.forfeited.error, file=sys.stderr)
            raise PencilGamesError(summary(after.forfeited.error))
        move = after.moves[-1]
        if move not in allowed:
            info.append(
                f"info string the bot chose {move}, which searchmoves leaves out"
            )
            move = allowed[0]
        return [*info, f"bestmove {move}"]
