"""Writing a bot in the playground."""

import re
import runpy

import pytest
from playwright.sync_api import expect

from tests.browser.test_playground import type_move, visit
from tests.support.processes import ROOT

CODE = ".cm-content"
FAILS_IN_TWO_WAYS = """\
def bot(game, state, rng):
    print("hi")
    if game.current_player(state) == "X":
        return [][rng.randrange(99)]
    return f"nowhere{next(numbers)}"
numbers = iter(range(99))
"""


def paste(page, code):
    page.click(CODE)
    page.evaluate("text => navigator.clipboard.writeText(text)", code)
    page.keyboard.press("Control+A")
    page.keyboard.press("Control+V")


def saved(page):
    return page.evaluate("localStorage.getItem('pencilgames-bot')")


def take_over(page):
    page.bring_to_front()
    page.click("text=Edit here")


def test_a_run_is_repeatable_and_shows_the_previous_score(page, site):
    page.set_viewport_size({"width": 390, "height": 664})
    visit(page, site)
    page.select_option("#run-form [name=level]", "easy")
    page.select_option("#run-form [name=game]", "ox-layers")
    page.click("#run")
    standings = page.locator("#standings")
    expect(standings).to_contain_text("95% interval")
    [score] = re.findall(r"scored (\S+%)", standings.text_content())
    page.click("#run")
    expect(standings).to_contain_text(f"The previous run scored {score}.")
    expect(standings).to_contain_text(f"Your bot scored {score}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.select_option("#which", index=2)
    for words in ("a random opening move", "a random opening move", "by your bot"):
        before = page.locator("#ply").text_content()
        page.click("#next")
        expect(page.locator("#ply")).not_to_have_text(before)
        expect(page.locator("#ply")).to_contain_text(words)

    page.fill("#run-form [name=seed]", "7")
    page.reload()
    for name, value in {"game": "ox-layers", "level": "easy", "seed": "7"}.items():
        expect(page.locator(f"#run-form [name={name}]")).to_have_value(value)


def test_errors_are_grouped_marked_and_opened_in_the_viewer(page, site):
    visit(page, site)
    paste(page, FAILS_IN_TWO_WAYS)
    page.select_option("#run-form [name=level]", "easy")
    page.click("#run")
    expect(page.locator("#run-status")).to_contain_text("forfeited 20 of 20")
    expect(page.locator("#run-error strong")).to_have_text(
        [
            "IndexError on line 4 (10 games): list index out of range",
            re.compile(r"An illegal move \(10 games\): .*nowhere0"),
        ]
    )
    expect(page.locator(".error-line")).to_contain_text("randrange")
    expect(page.locator("#which option").first).to_contain_text("forfeit at move 3")
    page.click("text=Game 4, move 4")
    expect(page.locator("#ply")).to_have_text(
        re.compile("Move 3 of 3.*your bot forfeits")
    )
    expect(page.locator("#run-error pre").last).to_contain_text("nowhere1")
    assert page.locator("#which").evaluate("list => list.selectedIndex") == 3

    paste(page, "\ndef bot(:")
    page.click("#run")
    expect(page.locator("#run-error strong")).to_contain_text("SyntaxError on line 2: ")
    expect(page.locator(".error-line")).to_have_text("def bot(:")


def test_stop_keeps_the_prints_and_the_finished_games(page, site):
    visit(page, site)
    paste(
        page,
        "from pencilgames.bots import moves_played\ngames = []\n"
        "def bot(game, state, rng):\n"
        "    games.append(len(moves_played()) < 4)\n"
        "    if sum(games) == 3:\n"
        "        for n in range(9000): print('line', n)\n"
        "        print('last words', end='')\n"
        "        while True: pass\n"
        "    return game.legal_moves(state)[0]\n",
    )
    page.select_option("#run-form [name=level]", "easy")
    page.click("#run")
    expect(page.locator("#printed")).to_contain_text("line 8999\nlast words")
    expect(page.locator("#printed-cut")).to_be_visible()
    type_move(page, "bad")
    expect(page.locator("#moves li")).to_have_count(2)
    page.click("#stop")
    expect(page.locator("#run-status")).to_have_text("Stopped.")
    expect(page.locator("#which option")).to_have_count(2)
    expect(page.locator("#standings")).to_contain_text("Your bot scored")

    paste(page, "while True: print('again')")
    page.click("#run")
    expect(page.locator("#printed-cut")).to_be_visible()
    page.click("#stop")
    expect(page.locator("#run-status")).to_have_text("Stopped.")


def test_workers_are_refused_in_words(page, site):
    visit(page, site)
    paste(
        page,
        "import pencilgames as pg; from pencilgames import arena, bots\n"
        "field = dict.fromkeys('ab', bots.RandomBot())\n"
        "arena.tournament(pg.Pigpen(), field, workers=2)",
    )
    page.click("#run")
    expect(page.locator("#run-error")).to_contain_text("can't start processes")


def test_indenting_and_leaving_the_editor(page, site):
    visit(page, site)
    paste(page, "if a:\n\tb")
    assert saved(page) == "if a:\n    b"
    page.keyboard.press("Control+A")
    page.keyboard.press("Tab")
    assert saved(page) == "    if a:\n        b"
    page.keyboard.press("Control+Z")
    assert saved(page) == "if a:\n    b"
    expect(page.locator(".cm-lineNumbers")).to_contain_text("2")
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#run-form [name=game]")).to_be_focused()


def test_one_tab_edits_at_a_time(page, site):
    visit(page, site)
    paste(page, 'print("mine")')
    other = page.context.new_page()
    visit(other, site)
    expect(other.locator("#read-only")).to_be_visible()
    expect(other.locator("#reset")).to_be_disabled()
    paste(other, "refused")
    other.keyboard.press("Control+C")
    assert other.evaluate("navigator.clipboard.readText()") == 'print("mine")'

    take_over(other)
    expect(page.locator("#read-only")).to_be_visible()
    paste(other, "theirs")
    other.keyboard.type(" = 1")
    expect(page.locator(CODE)).to_have_text("theirs = 1")
    take_over(page)
    page.keyboard.type("#")
    for code in ("theirs = 1", 'print("mine")'):
        page.keyboard.press("Control+Z")
        assert saved(page) == code

    # This is how a keystroke looks when it arrives after the other tab has taken over.
    expect(other.locator(CODE)).to_have_text('print("mine")')
    other.evaluate("localStorage.setItem('pencilgames-bot', 'late')")
    expect(page.locator(CODE)).to_have_text("late")

    page.reload()
    expect(page.locator(CODE)).to_have_text("late")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw Error() } }")
    paste(page, "unsaved")
    expect(page.locator("#unsaved")).to_be_visible()
    take_over(other)
    paste(other, "saved")
    expect(page.locator("#read-only")).to_be_visible()
    expect(page.locator(CODE)).to_have_text("unsaved")
    take_over(page)
    expect(page.locator(CODE)).to_have_text("saved")
    page.keyboard.press("Control+Z")
    expect(page.locator(CODE)).to_have_text("unsaved")
    with page.expect_event("dialog") as leaving:
        page.close(run_before_unload=True)
    assert leaving.value.type == "beforeunload"
    leaving.value.dismiss()


def errors_of(code):
    """Run a bot without a browser, and return the errors that the page would get."""
    run_bot = runpy.run_path(ROOT / "docs/playground/runner.py")["run_bot"]
    events = []
    error = run_bot(code, "tictactoe", "easy", "1", lambda **each: events.append(each))
    if error:
        return [error]
    return [event["game"]["error"] for event in events if "game" in event]


@pytest.mark.parametrize("start", ["if True:", "def bot(game, state, rng):"])
@pytest.mark.parametrize(
    ("statement", "kind", "message"),
    [
        (r"raise ValueError('one\nHint: two\nthree')", "ValueError", "one"),
        (r"assert 0, '\nX..\nXO'", "AssertionError", "X.."),
        (r"""raise OSError('a\n  File "bot.py", line 9\nb: c')""", "OSError", "a"),
        (r"raise TypeError from ValueError('one\ntwo')", "TypeError", ""),
        (r"raise type('Stuck', (Exception,), {})('a\nb')", "Stuck", "a"),
        (
            "raise ExceptionGroup('all', [OSError()])",
            "ExceptionGroup",
            "all (1 sub-exception)",
        ),
    ],
)
def test_an_errors_heading_is_its_type(start, statement, kind, message):
    error = errors_of(f"{start}\n    {statement}")[0]
    assert error["summary"] == f"{kind} on line 2"
    assert error["message"] == message


def test_a_bot_with_another_name_is_told_what_to_add():
    [error] = errors_of("def longest(game, state, rng): ...")
    assert "add the line bot = NAME" in error["message"]


def test_a_dataclass_runs_and_deep_recursion_is_named(page, site):
    visit(page, site)
    paste(
        page,
        "import dataclasses, functools, sys\nsys.setrecursionlimit(10**6)\n"
        "@dataclasses.dataclass\nclass Node:\n    parent: 'Node'\n"
        "@functools.cache\ndef deep(n): return max([n + 1], key=deep)\n"
        "def bot(game, state, rng): return deep(0)\n",
    )
    page.click("#run")
    expect(page.locator("#run-status")).to_contain_text("recursion went too deep")
