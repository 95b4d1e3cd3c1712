"""Play a game: against a bot, against a friend, or watch two bots."""

import argparse
import contextlib
import sys
from collections.abc import Iterator
from typing import Any, cast

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._core.protocol import Bot, O, Player, X
from pencilgames._core.tracebacks import summary
from pencilgames.arena._isolation.limits import Limits
from pencilgames.arena._isolation.pool import Pool, RemoteSeat
from pencilgames.arena._match import Match, Seat, new_seed
from pencilgames.arena._venue import LOAD_SECONDS
from pencilgames.bots._base import BuiltInBot
from pencilgames.bots._names import name_of, parse_bot_name, parse_built_in_name
from pencilgames.bots._opponents import LEVELS, HebeFilter, unfiltered_level
from pencilgames.cli import _arguments, _bots, _saving
from pencilgames.cli._prompt import COMMANDS, Person
from pencilgames.cli._report import board, ending, print_review
from pencilgames.cli._signals import StopSignals
from pencilgames.extras import FullGame
from pencilgames.records import Record, read_records

EPILOG = f"{_bots.HELP}\n\nAt the prompt, type a move or one of: {COMMANDS}."


def add_arguments(parser: _arguments.Parser) -> None:
    _arguments.add_game(parser, optional=True)
    add = parser.add_argument
    add(
        "--level",
        type=str.lower,
        choices=LEVELS,
        help="of the opponent (default: medium)",
    )
    add("--x", metavar="PLAYER", help="human (default) or a bot")
    add("--o", metavar="PLAYER", help="human or a bot (default: the opponent)")
    add("--seed", type=int, metavar="N", help="make the bots repeatable")
    add("--resume", metavar="FILE", help="go on with the last unfinished game in FILE")
    _saving.add_arguments(parser, "--save", "save the game, finished or not")
    _arguments.add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    saved, at = _games_to_save(args)
    earlier, game = saved[at], cast(FullGame[Any], saved[at].game)
    names, bots = _read_players(args, earlier)
    seed = next(
        each for each in (args.seed, earlier.seed, new_seed()) if each is not None
    )
    match = Match(earlier, earlier.moves, (names[X], names[O]), seed)
    people = {X, O} - set(bots)
    person = Person(game, people)
    with (
        StopSignals() as signals,
        contextlib.closing(_saving.Saver(args.save, args, signals)) as saver,
        _bot_seats(match, bots) as seats,
    ):
        try:
            if people:
                print(person.help)
            with contextlib.suppress(EOFError):
                match.run(seats | dict.fromkeys(people, person))
            print(f"\n{board(match.record())}\n{ending(match.record())}")
        finally:
            saved[at] = match.record(earlier.tags)
            saver.records += saved
    if people and saved[at].outcome and match.moves:
        with contextlib.suppress(EOFError):
            if input("Review the game? [y/N] ").strip().lower().startswith("y"):
                print_review(saved[at])


def _games_to_save(args: argparse.Namespace) -> tuple[list[Record[Any]], int]:
    """Return the games that the file will hold, and the index of the one to play."""
    if args.resume is None:
        if args.game is None:
            raise ArgumentError("give a GAME, or --resume FILE")
        game = _arguments.read_game(args)
        usual = name_of(unfiltered_level("medium", game))
        start = _arguments.read_start(args, game)
        return [Record(game, start=start, players=("human", usual))], 0
    if args.position is not None or _arguments.given_options(args):
        raise ArgumentError("--resume takes no game options: a record has its own")
    records = list(read_records(args.resume))
    unfinished = [
        at
        for at, each in enumerate(records)
        if not each.outcome and args.game in (None, Abilities(each.game).name)
    ]
    if not unfinished:
        raise PencilGamesError(
            f"{args.resume} has no unfinished game of {args.game or 'any kind'}"
        )
    if args.save is None or _arguments.is_same_file(args.save, args.resume):
        args.save, args.append, args.force = args.resume, False, True
        return records, unfinished[-1]
    return [records[unfinished[-1]]], 0


def _read_players(
    args: argparse.Namespace, earlier: Record[Any]
) -> tuple[dict[Player, str], dict[Player, Bot[Any]]]:
    given = {X: args.x, O: args.o}
    if args.level is not None:
        is_o = args.o is None and (args.resume is None or earlier.players[1] != "human")
        if not is_o and args.x is not None:
            raise ArgumentError("--level has no seat to fill: leave out --x or --o")
        given[O if is_o else X] = args.level
    names, bots = {}, {}
    for player, stored in zip(Player, earlier.players):
        if (typed := given[player]) is not None:
            names[player], spec = _bots.split_name(typed)
            name = None if spec.lower() == "human" else parse_bot_name(spec)
        else:
            names[player], name = stored, parse_built_in_name(stored)
            if name is None and stored != "human":
                flag = f"--{player.lower()}"
                raise ArgumentError(
                    f"{player} was played by {quote(stored)}: give {flag} PLAYER"
                )
        if name is not None:
            bot = name.make(earlier.game)
            bots[player] = HebeFilter(bot) if isinstance(bot, BuiltInBot) else bot
    return names, bots


@contextlib.contextmanager
def _bot_seats(
    match: Match[Any], bots: dict[Player, Bot[Any]]
) -> Iterator[dict[Player, Seat]]:
    """Seat each bot in a process of its own. A bot's failure stops the game."""
    labels = {player: f"{match.players[player is O]} ({player})" for player in bots}
    field = {labels[player]: bot for player, bot in bots.items()}
    setup = Record(match.game, start=match.start)
    with Pool(setup, field, Limits(None, LOAD_SECONDS, None)) as pool:
        pool.load_all()
        remote = {
            player: RemoteSeat(pool, match, player, labels[player]) for player in bots
        }

        def check_for_failure() -> None:
            if forfeit := match.forfeit:
                match.forfeit = None
                raise PencilGamesError(
                    f"move {len(match.moves) + 1}: {forfeit.player}'s bot failed: "
                    f"{summary(forfeit.error)}"
                )

        def take_turn(match: Match[Any], player: Player) -> None:
            sys.stdout.flush()
            match.accept(player, pool.finish(remote[player].answer()))
            check_for_failure()
            print(f"{player} plays {match.moves[-1]}", flush=True)

        for seat in remote.values():
            pool.finish(seat.begin())
            check_for_failure()
        yield dict.fromkeys(bots, take_turn)
