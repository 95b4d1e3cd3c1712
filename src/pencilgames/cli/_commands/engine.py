"""Serve a bot over the Universal Game Interface (UGI)."""

import itertools
from typing import Any

from pencilgames.bots._loading import load_here
from pencilgames.bots._names import parse_bot_name
from pencilgames.cli import _flags
from pencilgames.cli._engine.channel import Channel, private_streams
from pencilgames.cli._engine.server import Server
from pencilgames.cli._inputs import bot_names, from_arguments
from pencilgames.cli._inputs.games import setup_at
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.records import Record

EPILOG = f"""\
{bot_names.HELP}

example:
  pencilgames engine pigpen alphabeta:seconds=1"""


def add_arguments(parser: Parser) -> None:
    _flags.add_game(parser)
    parser.add("bot BOT")
    parser.add("--seed N", "make the bot repeatable", type=int)
    _flags.add_game_options(parser)


def run(args: Arguments) -> None:
    game = from_arguments.read_game(args, args.game)
    setup = setup_at(game, args.position)
    _serve(setup, args.bot, args.seed)


def _serve(setup: Record[Any], bot_text: str, seed: int | None) -> None:
    """Answer UGI commands from stdin with the named bot, until `quit` or the end."""
    name, spec = bot_names.split_name(bot_text)
    parsed = parse_bot_name(spec)
    bot = parsed.make(setup.game)
    with private_streams() as (stdin, stdout):
        channel = Channel(stdin, stdout)
        server = None
        # The bot is loaded at the first command other than `ugi`. An empty command is
        # added at the end, so that a bot that can't be loaded is always reported.
        for command, words in itertools.chain(channel.commands(), [("", [])]):
            if command == "ugi":  # This must be answered before any slow loading.
                channel.say(f"id name {name}", "id author pencilgames", "ugiok")
                continue
            if server is None:
                make_bot = load_here(spec, bot, setup.game)
                server = Server(setup, make_bot, parsed.takes_any_time, seed, channel)
            channel.say(*server.answer(command, words))
