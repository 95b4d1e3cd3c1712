import itertools
import json
import math
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.pigpen import Lexicon, reconstruct
from pencilgames.puzzles import Puzzle, make_puzzle, solve_puzzle
from pencilgames.puzzles._make import _has_no_rival
from pencilgames.records import Record
from tests.support.games import PUZZLE

INVENTORS, *TRIALS = json.loads(
    Path(__file__).with_name("trials.json").read_text("utf-8")
)["puzzles"]
WORDS = tuple(PUZZLE.split())
LENGTHS = sorted(map(len, WORDS))


def is_solved(trial):
    answer = tuple(trial["answer"].split())
    return next(solve_puzzle(trial["clues"], sorted(map(len, answer)))) == answer


def test_the_inventors_puzzle_in_unseen_wording():
    assert INVENTORS["answer"] == PUZZLE
    assert is_solved(INVENTORS)


def test_most_puzzles_in_unseen_wording():
    assert sum(map(is_solved, TRIALS)) >= 0.8 * len(TRIALS)


@pytest.mark.parametrize("blank", ["", "  ", None, "???", "zzyzx", "\N{CAT}"])
def test_the_rules_fill_in_for_a_clue_that_says_nothing(blank):
    clues = list(INVENTORS["clues"])
    clues[0] = clues[3] = clues[7] = blank
    assert next(solve_puzzle(clues, reversed(LENGTHS))) == WORDS


def test_every_answer_is_a_different_finished_game_with_those_lengths():
    games = list(itertools.islice(solve_puzzle(INVENTORS["clues"], LENGTHS), 10))
    assert len(set(games)) == 10
    for words in games:
        assert Record(pg.Pigpen(), words).outcome
        assert sorted(map(len, words)) == LENGTHS


def test_it_lists_just_what_reconstruct_does_with_the_likeliest_first():
    unsure = {2, 4, 8, 10}

    def scorer(clue, word):
        if int(clue) in unsure:
            return 2 ** (sum(map(ord, word + clue)) % 7)
        return word == WORDS[int(clue)]

    clues = list(map(str, range(11)))
    answers = solve_puzzle(clues, LENGTHS, scorer=scorer)
    games = list(answers)
    turns = [None if turn in unsure else word for turn, word in enumerate(WORDS)]
    finished = set(reconstruct(pg.Pigpen(), turns, LENGTHS, finished=True))
    assert answers.is_exact
    assert 3 < len(games) == len(finished)
    assert set(games) == finished < set(reconstruct(pg.Pigpen(), turns, LENGTHS))
    chances = [math.prod(map(scorer, clues, words)) for words in games]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1]


def test_a_users_bank_and_lexicon():
    game = pg.Pigpen(lexicon=Lexicon(["A" * 9, "BCBCBCBCB", "E" * 9]))
    bank = {"aaaaaaaaa": ["A long scream"], "EEEEEEEEE": "A squeak"}
    answers = solve_puzzle(["squeaking", "Screams", "?"], [9] * 3, game=game, bank=bank)
    assert next(answers) == ("E" * 9, "A" * 9, "BCBCBCBCB")
    clues = [f"secret{turn}" for turn in range(11)]
    bank = {word: [clue] for word, clue in zip(WORDS, clues)}
    assert next(solve_puzzle(clues, LENGTHS, bank=bank)) == WORDS


def test_a_pass_has_length_zero_and_no_clue():
    answers = solve_puzzle(
        ["A taxi", "", ""], [0, 3, 0], game=pg.Pigpen(passing="free")
    )
    assert next(answers) == ("CAB", "--", "--")


def test_the_avoided_word_is_not_offered():
    game = pg.Pigpen(passing="free")
    bank = {"HEBE": ["A shrub of New Zealand"]}
    answers = solve_puzzle([*bank["HEBE"], "", ""], [4, 0, 0], game=game, bank=bank)
    first_words = {words[0] for words in answers}
    assert first_words == {word for word in game.lexicon if len(word) == 4} - {"HEBE"}


@pytest.mark.parametrize(
    ("clues", "lengths", "message"),
    [
        (["A tree", "Large"], [3, 6], "word 2 of 2, but the game is not over"),
        (["a", "b"], [2, 20], "don't have these lengths"),
        (["a"] * 10, [9] * 10, "more than the 81 cells"),
    ],
)
def test_when_nothing_fits_it_says_why(clues, lengths, message):
    with pytest.warns(UserWarning, match=message) as caught:
        assert list(solve_puzzle(clues, lengths)) == []
    assert [each.filename for each in caught] == [__file__]


def test_it_says_how_far_it_got():
    clues = [*WORDS[:4], "HAD", *WORDS[5:]]
    answers = solve_puzzle(clues, LENGTHS, scorer=lambda clue, word: clue == word)
    with pytest.warns(UserWarning, match="no game fits: it got as far as word 4 of 11"):
        assert list(answers) == []
    assert answers.furthest == WORDS[:4]
    assert answers.is_exact


def test_it_admits_to_a_budget_that_was_too_small():
    answers = solve_puzzle([""] * 11, LENGTHS, max_nodes=50)
    with pytest.warns(UserWarning, match="in the budget"):
        assert list(answers) == []
    assert not answers.is_exact


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clues": "a tree"}, "list of clues"),
        ({"clues": []}, "from 1 to 81"),
        ({"clues": itertools.repeat("a")}, "from 1 to 81"),
        ({"clues": [3]}, "clue 1 must be a string"),
        ({"clues": ["a" * 1001]}, "1,000"),
        ({"lengths": [3, 3]}, "one entry for each turn"),
        ({"lengths": [-1]}, "each length"),
        ({"lengths": None}, "list of numbers"),
        ({"game": pg.TicTacToe()}, "Pigpen game"),
        ({"bank": ["CAB"]}, "must map"),
        ({"bank": {"CAB": [1]}}, "must be strings"),
        ({"bank": {}, "scorer": max}, "not both"),
        ({"scorer": 1}, "callable"),
        ({"scorer": lambda *_: -1}, "gave -1"),
        ({"scorer": lambda *_: math.nan}, "gave nan"),
        ({"scorer": lambda *_: "1"}, "gave '1'"),
        ({"max_nodes": 0}, "max_nodes"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(options, message):
    with pytest.raises(pg.ArgumentError, match=message):
        solve_puzzle(**{"clues": ["A taxi"], "lengths": [3]} | options)


@pytest.mark.parametrize("twist", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_a_new_puzzle(seed, twist):
    puzzle = make_puzzle(seed=seed, twist=twist)
    assert puzzle == make_puzzle(seed=seed, twist=twist) != make_puzzle(seed=seed + 1)
    assert 11 <= len(set(puzzle.answer)) == len(puzzle.clues) <= 14
    assert set(puzzle.answer) <= set(Lexicon.bundled("common"))
    assert list(puzzle.lengths) == sorted(map(len, puzzle.answer))
    assert next(solve_puzzle(puzzle.clues, puzzle.lengths)) == puzzle.answer
    winners = {
        Record(pg.Pigpen(scoring=scoring), puzzle.answer).outcome.winner
        for scoring in ("basic", "advanced")
    }
    assert winners == {"X", "O"} or not twist


def test_a_puzzle_with_a_near_rival_is_not_set():
    clues = list(INVENTORS["clues"])
    assert _has_no_rival(pg.Pigpen(), Puzzle(clues, tuple(LENGTHS), WORDS))
    # GIF also fits in the place of GIG.
    clues[4] = "Looping image of a concert"
    assert not _has_no_rival(pg.Pigpen(), Puzzle(clues, tuple(LENGTHS), WORDS))


@pytest.mark.parametrize("options", [{"seed": "1"}, {"twist": "yes"}])
def test_make_puzzle_refuses_bad_arguments(options):
    with pytest.raises(pg.ArgumentError):
        make_puzzle(**options)
