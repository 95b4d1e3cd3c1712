"""Play a game: against a bot, against a friend, or watch two bots."""

import contextlib
from collections.abc import Mapping
from random import Random
from typing import Any

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Player
from pencilgames._text.display import printable
from pencilgames.arena._options import new_seed
from pencilgames.bots import LEVELS
from pencilgames.bots._names import BotName
from pencilgames.cli import _flags
from pencilgames.cli._inputs import bot_names, from_arguments
from pencilgames.cli._inputs.games import file_of_game, setup_at
from pencilgames.cli._inputs.moves import read_openings
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._playing.bot_turns import BotTurn, load_bot
from pencilgames.cli._playing.players import HUMAN, choose_players
from pencilgames.cli._playing.prompt import (
    PROMPT_COMMANDS,
    persons_turn,
    print_introduction,
)
from pencilgames.cli._printing.boards import board, ending
from pencilgames.cli._printing.reviews import print_review
from pencilgames.cli._saving.game_file import Destination, GameFile, open_game_file
from pencilgames.cli._saving.outputs import check_outputs, is_same_file
from pencilgames.cli._terminal import ask
from pencilgames.records import Record
from pencilgames.records._record import changed

EPILOG = f"""\
{bot_names.HELP}

At the prompt, type a move or one of: {PROMPT_COMMANDS}.

examples:
  pencilgames play pigpen --level easy
  pencilgames play pigpen --o human --level hard --openings level   (you play as O)
  pencilgames play ox-layers --o human                              (two people)"""


def add_arguments(parser: Parser) -> None:
    _flags.add_game(parser, optional=True)
    levels = "{" + ",".join(LEVELS) + "}"
    purpose = "of the opponent (default: medium)"
    parser.add(f"--level {levels}", purpose, type=str.lower, choices=LEVELS)
    parser.add("--x PLAYER", "human (default) or a bot")
    purpose = "the opponent (default), a bot, or human; add --level to play as O"
    parser.add("--o PLAYER", purpose)
    parser.add("--seed N", "make the bots repeatable", type=int)
    purpose = "the usual start favours X, so type --openings level for a fair game"
    purpose += ", or give a FILE with an opening on each line"
    parser.add("--openings FILE|level", purpose)
    parser.add("--resume FILE", "go on with an unfinished game, in its FILE")
    _flags.add_record_reading(parser)
    _flags.add_saving(parser, "--save", "save the game, finished or not")
    _flags.add_game_options(parser)


def run(args: Arguments) -> None:
    destination = Destination(args.save, args.save_mode)
    stored_text = None  # The game as the destination holds it, if it is there already.
    if args.resume is None:
        if args.game is None:
            raise ArgumentError("give a GAME, or --resume FILE")
        if args.records_game is not None:
            raise ArgumentError("--game goes with --resume")
        if args.skip_damaged:
            raise ArgumentError("--skip-damaged goes with --resume")
        game = from_arguments.read_game(args, args.game)
        record = changed(setup_at(game, args.position), players=(HUMAN, "medium"))
    else:
        if args.openings is not None:
            message = "--openings starts a game, so it doesn't go with --resume"
            raise ArgumentError(message)
        reader = from_arguments.make_record_reader(args, args.game, "--resume")
        record, text = reader.read_last_unfinished(args.resume)
        if not args.save or is_same_file(args.save, args.resume):
            destination = Destination(args.resume, "resume")
            stored_text = text
    names, bots = choose_players(record, args.x, args.o, args.level)

    inputs = [args.openings, *args.lexicon]
    inputs += [file_of_game(args.game), file_of_game(args.records_game)]
    for bot in bots.values():
        inputs += bot.files
    check_outputs({"save": destination.path}, inputs)

    seed = record.seed if args.seed is None else args.seed
    if seed is None:
        seed = new_seed()
    record = changed(record, players=names, seed=seed)
    if args.openings is not None:
        record = _play_opening(record, args.openings)
    _play(record, bots, destination, stored_text)


def _play_opening(record: Record[Any], source: str) -> Record[Any]:
    """Announce and play the opening that the record's seed picks from `source`."""
    openings = read_openings(source, record)
    opening = Random(f"{record.seed} opening").choice(openings)
    print(printable(f"The game opens with {' '.join(opening)}."))
    for move in opening:
        record = record.apply_move(move)
    return record


def _play(
    record: Record[Any],
    bots: Mapping[Player, BotName],
    destination: Destination,
    stored_text: str | None,
) -> None:
    """Open the file, load the bots, play the game on from `record`, and offer a review.

    `stored_text` is the game's text in the file, if it is resumed there.
    """
    with open_game_file(destination, record, share_if_appending=True) as file:
        if stored_text is not None:
            file.adopt(record, stored_text)
        turns = {player: load_bot(bot, record, player) for player, bot in bots.items()}
        record = _take_turns(record, turns, file)
    has_person = len(bots) < len(Player)
    if has_person and record.outcome and record.moves:
        with contextlib.suppress(EOFError):
            if ask("Review the game? [y/N] ").lower().startswith("y"):
                print_review(record)


def _take_turns(
    record: Record[Any], bot_turns: Mapping[Player, BotTurn], file: GameFile
) -> Record[Any]:
    """Play and save each move until the game ends or a person leaves. Return the game.

    A seat that is not in `bot_turns` is a person's.
    """
    has_person = len(bot_turns) < len(Player)
    has_bot = bool(bot_turns)
    try:
        if has_person:
            print_introduction(record)
        if not has_bot:
            print("Two people are playing. For O against a bot, add --level.")
        with contextlib.suppress(EOFError):  # The person has left.
            while not record.outcome:
                player = record.game.current_player(record.state)
                if player in bot_turns:
                    record = bot_turns[player](record)
                else:
                    record = persons_turn(record, player, has_bot)
                if file.can_change_games:
                    file.save(record)
                # A bot's move is saved first, in case printing it fails.
                if player in bot_turns:
                    print(printable(f"{player} plays {record.moves[-1]}"), flush=True)
        print(f"\n{board(record)}\n{ending(record)}")
    finally:
        # This saves a game that was interrupted, and is the only save to a stream.
        file.save(record)
    return record
