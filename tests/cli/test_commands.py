from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.cli import main
from pencilgames.records import Record, read_records, write_records
from tests.support.games import FORCED_PASS, PUZZLE

pytestmark = pytest.mark.processes


def test_replay_gives_both_scorings_and_a_picture(run):
    out = run(f"replay pigpen {PUZZLE} --svg board.svg")
    assert out.endswith("Basic: X wins 5-4\nAdvanced: O wins 9-8\n")
    assert Path("board.svg").read_text() == Record(pg.Pigpen(), PUZZLE.split()).to_svg()


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        (f"pigpen {FORCED_PASS} --", "X 8 X 0"),
        ("pigpen beige -- --passing free defaced --", "X 2 - 1"),
        ("pigpen --passing free -- --", "X 1 - 2"),
        ("pigpen 'BEIGE DEFACED'", "X 2 - 0"),
        ("ox-layers --no-first-move-sends t5", "O -"),
        ("tictactoe --position 'X...O.... X' 9", "X...O...X O"),
    ],
)
def test_moves_passes_and_flags_mix(run, command, ending):
    assert f"{ending}\n" in run(f"replay {command}")


def test_a_lexicon_from_a_file(run):
    Path("words.csv").write_text("word,count\nabcd,1\nAbe,2\n")
    assert "O to move" in run("replay pigpen ABE --lexicon words.csv")
    error = run("replay pigpen ABE --lexicon words.csv --lowercase-only", fails=True)
    assert "not a word" in error


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "give a command"),
        ("dance", "tournament"),
        ("replay", "give a GAME"),
        ("replay chess", "ox-layers"),
        ("replay pigpen BEIGE EDGE", "move 2: EDGE needs E in grid 5, which X holds"),
        ("replay pigpen --no-lapping CABBAGEHEAD", "move 1"),
        ("replay pigpen --scoring best", "'basic', 'advanced'"),
        ("replay pigpen --lexicon comon", "standard, common"),
        ("replay pigpen --lexicon .", "pencilgames: .: "),
        ("replay pigpen --lowercase-only", "goes with --lexicon"),
        ("replay pigpen --svg --", "needs a value"),
        ("replay pigpen --svg no/folder.svg", "No such file"),
        ("replay ox-layers --scoring basic", "its options: --no-first-move-sends"),
        ("replay tictactoe --position 'XX....... O'", "grid: X has 2 marks"),
        ("replay tictactoe '\x1b[2J\n'", r"\x1b"),
        ("replay --file missing.jsonl", "missing.jsonl: No such file"),
        ("replay pigpen BAD --file x", "takes no moves"),
        ("analyze pigpen --max-nodes 1000", "no exact answer within 1,000 nodes"),
        ("reconstruct BEIGE EDGE", "no game fits"),
        ("reconstruct ZEBRA", "not in the lexicon: ZEBRA"),
        ("reconstruct BAD --lengths 3,3", "one entry for each turn"),
        ("reconstruct BAD --lengths three", "takes numbers"),
        ("play pigpen --o clever", "random, alphabeta, mcts, perfect"),
        ("play pigpen --o mcts:200", "simulations=, seconds="),
        ("play pigpen --o mcts:simulations=many", "can't be 'many'"),
        ("play pigpen --o alphabeta:depth=0", "1 or more"),
        ("play tictactoe --o mcts:vocabulary=common", "for a game of words"),
        ("play pigpen --o none.py:bot", "can't load none.py:bot"),
        ("play pigpen --o math:pi", "not callable"),
        ("play pigpen --save no/folder", "No such file"),
        ("play pigpen --x perfect:max_nodes=9", "move 1: X's bot failed"),
        ("tournament pigpen random", "two or more"),
        ("tournament pigpen a.py:x b.py:x", "; can't load b.py:x"),
    ],
)
def test_an_error_is_one_line(run, command, message):
    assert message in run(command, fails=True)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [("chess", 2), ("pigpen --scoring best", 2), ("pigpen ZZ", 1)],
)
def test_exit_codes(arguments, code):
    assert main(["replay", *arguments.split()]) == code


def test_the_version(run):
    assert run("--version") == f"{pg.__version__}\n"


def test_analyze(run):
    assert run("analyze tictactoe 1").endswith(
        "Draw: 5\nX wins in 6 plies: 2 3 4 6 7 8 9\n"
    )
    assert "nothing to analyze" in run("analyze tictactoe 1 4 2 5 3")


def test_reconstruct(run):
    out = run("reconstruct pigpen beige 'b?g,egg' --lengths 3,5 --limit 2")
    assert out == "BEIGE BAG\nBEIGE BEG\n"
    assert run("reconstruct any --lexicon common").count("\n") > 170


def test_replay_a_file(run):
    lost = Record(pg.OXLayers(), ["T5"], players=("a\x1b[2J", "b"))
    write_records("games", [Record(pg.TicTacToe()), lost.forfeit("O", error="x\n\x07")])
    out = run("replay --file games")
    assert "Game 2: a\\x1b[2J (X) v b (O)\nMoves: T5" in out
    assert out.endswith("X wins, as O forfeits (resignation)\n  x\n  \\x07\n")
    assert "Game 1" not in run("replay --file games --number 2 --svg board.svg")
    assert Path("board.svg").read_text() == lost.forfeit("O").to_svg()
    assert "no game 3" in run("replay --file games --number 3", fails=True)
    refusal = run("replay --file games --svg board.svg", fails=True)
    assert "--number" in refusal
    assert "Game 1" not in refusal
    assert "not pigpen" in run("replay pigpen --file games", fails=True)
    Path("games").write_text("{\n" + Path("games").read_text())
    assert "games: line 1: not JSON" in run("replay --file games", fails=True)
    assert "Game 2" in run("replay --file games --skip-damaged")


def test_a_person_plays(run):
    typed = "bat\nmoves\nundo\nbeige\nhint\nundo\nhelp\ncab\nresign\n"
    out = run("play pigpen --seed 1 --save game", typed)
    for expected in ("a letter outside A to I", "ABACA", "no move of yours", "Try "):
        assert expected in out
    [record] = read_records("game")
    assert (record.moves[0], len(record.moves)) == ("CAB", 2)
    assert record.moves[1] in pg.pigpen.Lexicon.bundled("common")
    assert record.outcome == pg.Outcome("O", reason="resignation")


@pytest.mark.parametrize("leaving", ["", "quit\n5\n"])
def test_two_people_play_and_leaving_keeps_the_game(run, leaving):
    run("play tictactoe --o human --save game", f"1\n2\nundo\n3\n{leaving}")
    [record] = read_records("game")
    assert (record.moves, record.outcome) == (("1", "3"), None)


def test_no_command_can_be_a_word(run):
    commands = run("play pigpen").split("one of: ")[1].split(".")[0].split(", ")
    assert len(commands) == 7
    assert all(command.strip("abcdefghi") for command in commands)


@pytest.mark.parametrize(
    ("command", "games"),
    [
        ("play tictactoe --x random --o random --save", 1),
        ("tournament tictactoe random random --games 2 --out", 2),
    ],
)
def test_a_file_is_never_overwritten_unasked(run, command, games):
    run(f"{command} games")
    before = list(read_records("games"))
    assert "--append" in run(f"{command} games", fails=True)
    run(f"{command} games --append")
    assert list(read_records("games"))[:-games] == before
    run(f"{command} games --force")
    assert len(list(read_records("games"))) == games


def test_one_seed_gives_one_file_on_any_number_of_workers(run):
    command = "tournament ox-layers random mcts:simulations=9 random --games 6 --seed 1"
    outs = [run(f"{command} --workers {n} --out {n}") for n in (1, 3)]
    assert outs[0] == outs[1]
    assert "random #2" in outs[0]
    assert Path("1").read_text() == Path("3").read_text()


def test_students_bots_keep_apart(run):
    for student, index in (("ann", 0), ("bo", -1), ("cy", 99)):
        Path(student).mkdir()
        Path(student, "helper.py").write_text(f"INDEX = {index}")
        Path(student, "bot.py").write_text(
            "import helper\n"
            "class Bot:\n"
            "    def __call__(self, game, state, rng):\n"
            "        return game.legal_moves(state)[helper.INDEX]\n"
        )
    field = "ann/bot.py:Bot bo/bot.py:Bot cy/bot.py:Bot tests.support.bots:dies"
    out = run(f"tournament tictactoe {field} --games 2 --opening-plies 0 --out games")
    assert next(read_records("games")).moves == ("1", "9", "2", "8", "3")
    assert "First forfeit by cy/bot.py:Bot: IndexError" in out
    assert "(bot.py, line 4)" in run("play tictactoe --x cy/bot.py:Bot", fails=True)


def test_analyze_falls_back_on_who_wins(run):
    moves = " ".join(PUZZLE.split()[:6])
    out = run(f"analyze pigpen {moves} --max-nodes 9000")
    assert "\nX wins: " in out
    assert "plies" not in out


def test_review(run):
    write_records("games", [Record(pg.TicTacToe(), ["1", "2"], players=("a\x1b", "b"))])
    out = run("review games")
    assert out == run("review --file games --number 1")
    assert out == (
        "Game 1: a\\x1b (X) v b (O)\n"
        "  1. a\\x1b (X): 1 keeps a draw (proved).\n"
        "  2. b (O): 2 is a blunder: it turns a draw into a win for a\\x1b, "
        "where 5 would not (proved).\n"
        "Result: unfinished\n"
    )


def test_exam(run):
    assert run("exam tictactoe perfect --count 20") == "0 errors in 20 positions.\n"
    out = run("exam tictactoe random --all")
    assert out.count("\nAfter ") == int(out.split()[0]) > 5
