"""Play a game: against a bot, against a friend, or watch two bots."""

import contextlib
import functools
import sys
import textwrap
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeAlias

from pencilgames._core.errors import (
    ArgumentError,
    IllegalMoveError,
    NotationError,
    PencilGamesError,
    quote,
)
from pencilgames._core.explainer import explainer_of, rules_explainer_of
from pencilgames._core.protocol import Game, O, Player, X
from pencilgames._system.tracebacks import summary
from pencilgames._system.user_code import OwnImports
from pencilgames._text.display import printable
from pencilgames._text.typed import unwrap_move
from pencilgames.arena._options import new_seed
from pencilgames.arena._referee import Seat, play_turn, seat_rng, seed_global_generators
from pencilgames.bots import LEVELS, hint, moves_to_offer
from pencilgames.bots._base import BuiltInBot
from pencilgames.bots._loading import load_here
from pencilgames.bots._names import BotName, parse_bot_name, parse_stored_name
from pencilgames.bots._tact import TactfulBot
from pencilgames.cli._inputs import bot_names, game_options, stored_records
from pencilgames.cli._inputs.moves import read_openings, with_cure
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._printing.boards import board, ending
from pencilgames.cli._printing.reviews import print_review
from pencilgames.cli._saving import game_file
from pencilgames.cli._saving.game_file import Destination, GameFile, open_game_file
from pencilgames.cli._saving.outputs import check_outputs, is_same_file
from pencilgames.cli._terminal import ask
from pencilgames.records import Record
from pencilgames.records._record import changed

# Every command contains a letter after I, so it can't be mistaken for a Pigpen word.
_COMMANDS = "rules, moves, hint, undo, resign, quit, help"
_Turn: TypeAlias = Callable[[Record[Any]], Record[Any]]
EPILOG = f"""\
{bot_names.HELP}

At the prompt, type a move or one of: {_COMMANDS}.

examples:
  pencilgames play pigpen --level easy
  pencilgames play pigpen --o human --level hard --openings level   (you play as O)
  pencilgames play ox-layers --o human                              (two people)"""


def add_arguments(parser: Parser) -> None:
    game_options.add_game(parser, optional=True)
    purpose, levels = "of the opponent (default: medium)", ",".join(LEVELS)
    parser.add(f"--level {{{levels}}}", purpose, type=str.lower, choices=LEVELS)
    parser.add("--x PLAYER", "human (default) or a bot")
    purpose = "the opponent (default), a bot, or human; add --level to play as O"
    parser.add("--o PLAYER", purpose)
    parser.add("--seed N", "make the bots repeatable", type=int)
    purpose = "the usual start favours X, so type --openings level for a fair game"
    purpose += ", or give a FILE with an opening on each line"
    parser.add("--openings FILE|level", purpose)
    parser.add("--resume FILE", "go on with an unfinished game, in its FILE")
    stored_records.add_reading_arguments(parser)
    game_file.add_arguments(parser, "--save", "save the game, finished or not")
    game_options.add_game_options(parser)


def run(args: Arguments) -> None:
    save = Destination(args.save, args.mode)
    if args.resume is not None and is_same_file(args.save or args.resume, args.resume):
        save = Destination(args.resume, "resume")
    record, stored_text = _game_to_play(args)
    names, bots = _read_players(args, record)
    inputs = [args.openings, *game_options.files_of(args, args.records_game)]
    inputs += [path for name in bots.values() for path in name.files]
    check_outputs({"save": save.path}, inputs)
    seed = record.seed if args.seed is None else args.seed
    record = changed(record, players=names, seed=new_seed() if seed is None else seed)
    if args.openings is not None:
        openings = read_openings(args.openings, record)
        opening = Random(f"{record.seed} opening").choice(openings)
        print(printable(f"The game opens with {' '.join(opening)}."))
        record = functools.reduce(Record.apply_move, opening, record)
    with open_game_file(save, record, may_share=True) as file:
        if save.mode == "resume":
            file.adopt(record, stored_text)
        turns = {player: _load(name, record, player) for player, name in bots.items()}
        record = _play_and_save(record, turns, file)
    if len(bots) < 2 and record.outcome and record.moves:
        with contextlib.suppress(EOFError):
            if ask("Review the game? [y/N] ").lower().startswith("y"):
                print_review(record)


def _play_and_save(
    record: Record[Any], bots: Mapping[Player, _Turn], file: GameFile
) -> Record[Any]:
    """Play until the game is over or a person leaves, and return it as it stands."""
    try:
        if len(bots) < 2:
            print(
                f"{rules_explainer_of(record.game).summary()}\n{_help(record)}".lstrip()
            )
        if not bots:
            print("Two people are playing. For O against a bot, add --level.")
        with contextlib.suppress(EOFError):
            while not record.outcome:
                player = record.game.current_player(record.state)
                if player in bots:
                    record = bots[player](record)
                else:
                    record = _persons_turn(record, player, has_bot=bool(bots))
                if file.can_change_games:
                    file.save(record)
                if player in bots:
                    print(printable(f"{player} plays {record.moves[-1]}"), flush=True)
        print(f"\n{board(record)}\n{ending(record)}")
    finally:
        file.save(record)
    return record


def _load(name: BotName, first: Record[Any], player: Player) -> _Turn:
    """Load a bot in this process, where it can use `input` and `breakpoint`."""
    game, imports = first.game, OwnImports()
    bot = name.make(game)
    bot = TactfulBot(bot) if isinstance(bot, BuiltInBot) else bot
    with imports:
        make = load_here(f"{first.players[player is O]} ({player})", bot, game)
        seed_global_generators(first.seed, player)
        seat = Seat(make(), game, seat_rng(first.seed, player))

    def take_turn(record: Record[Any]) -> Record[Any]:
        sys.stdout.flush()
        with imports:
            after = play_turn(record, seat)
        if after.forfeited:  # The game is left unfinished, so that it can be resumed.
            cause = f"{player}'s bot failed: {summary(after.forfeited.error)}"
            raise PencilGamesError(f"move {len(record.moves) + 1}: {cause}")
        return record.apply_move(after.moves[-1])

    return take_turn


def _persons_turn(record: Record[Any], player: Player, has_bot: bool) -> Record[Any]:
    """Prompt until the game changes. Raise `EOFError` if the person leaves."""
    game, state = record.game, record.state
    print(f"\n{board(record)}")
    explainer = explainer_of(game)
    legal = game.legal_moves(state)
    if notice := explainer.notice(legal):
        print(notice)
    while True:
        text = ask(f"{player}> ")
        if text in legal:
            # This comes first, since another game may have a move called "help".
            return record.apply_move(text)
        match unwrap_move(text).lower():
            case "quit" | "exit":
                raise EOFError
            case "" | "?" | "help":
                print(_help(record))
            case "rules":
                print(_rules_in_full(game))
            case "moves":
                moves = printable(" ".join(moves_to_offer(game, state)))
                print(textwrap.fill(moves, 79))
            case "hint":
                print(printable(f"Try {hint(game, state)}."))
            case "undo":
                try:
                    # Between two people, the last move is a person's whoever made it.
                    return record.undo(player=player if has_bot else None)
                except ArgumentError:
                    print("There is no move of yours to undo.")
            case "resign":
                return record.forfeit(player)
            case _:
                try:
                    return record.apply_text(explainer.in_full(text, legal))
                except (IllegalMoveError, NotationError) as error:
                    cause = with_cure(error, record, [text])
                    print(printable(f"{cause}. Try again, or type help."))


def _help(record: Record[Any]) -> str:
    legal = record.game.legal_moves(record.state)
    example = printable(explainer_of(record.game).example_move(legal))
    return f"Type {example},\nor one of: {_COMMANDS}."


def _rules_in_full(game: Game[Any]) -> str:
    explainer = rules_explainer_of(game)
    if not explainer.summary():
        return "This game's rules are its own. Type moves to see what can be played."
    paragraphs = [textwrap.fill(each, 79) for each in explainer.further_rules()]
    return "\n".join([explainer.summary(), *paragraphs])


def _game_to_play(args: Arguments) -> tuple[Record[Any], str]:
    """Return a new game or the one to resume, with the text that stores the latter."""
    if args.resume is None:
        if args.game is None:
            raise ArgumentError("give a GAME, or --resume FILE")
        if args.records_game is not None:
            raise ArgumentError("--game goes with --resume")
        if args.skip_damaged:
            raise ArgumentError("--skip-damaged goes with --resume")
        setup = game_options.read_setup(args, game_options.read_game(args.game, args))
        return changed(setup, players=("human", "medium")), ""
    if args.openings is not None:
        raise ArgumentError("--openings starts a game, so it doesn't go with --resume")
    reader = stored_records.reader_for(args.game, args, "--resume")
    unfinished = [
        (record, text)
        for record, text in reader.read_with_texts(args.resume)
        if not record.outcome and reader.is_of_the_game(record)
    ]
    if not unfinished:
        kind = f" of {reader.game_name}" if reader.game_name else ""
        raise PencilGamesError(f"{args.resume} has no unfinished game{kind}")
    return unfinished[-1]


def _read_players(
    args: Arguments, earlier: Record[Any]
) -> tuple[tuple[str, ...], dict[Player, BotName]]:
    given = {X: args.x, O: args.o}
    if args.level is not None:
        is_o = args.o is None and (args.resume is None or earlier.players[1] != "human")
        if not is_o and args.x is not None:
            raise ArgumentError("--level has no seat to fill: leave out --x or --o")
        given[O if is_o else X] = args.level
    names, bots = {}, {}
    for player, stored in zip(Player, earlier.players):
        if (typed := given[player]) is not None:
            names[player], spec = bot_names.split_name(typed)
            name = None if spec.lower() == "human" else parse_bot_name(spec)
        else:
            names[player], name = stored, parse_stored_name(stored, earlier.game)
            if name is None and stored != "human":
                cure = f"give --{player.lower()} PLAYER"
                raise ArgumentError(f"{player} was played by {quote(stored)}: {cure}")
        if name is not None:
            bots[player] = name
    return tuple(names.values()), bots
