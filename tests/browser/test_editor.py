"""Writing a bot in the playground."""

import re

from playwright.sync_api import expect

from tests.browser.test_playground import type_move, visit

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


def test_editing_and_two_tabs(page, site):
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

    newer = page.context.new_page()
    visit(newer, site)
    paste(newer, "newer = 1")
    page.bring_to_front()
    page.click(CODE)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(CODE)).to_have_text("newer = 1")
    assert saved(page) == "newer = 1"

    # A tab hears nothing of what it stores itself, so this is a change that it missed.
    page.evaluate("localStorage.setItem('pencilgames-bot', 'missed = 2')")
    page.keyboard.type("x")
    assert "missed = 2" in saved(page)
    assert "x" in saved(page)


def test_another_tabs_edit_keeps_the_selection_and_is_not_undone(page, site):
    visit(page, site)
    paste(page, "first = 1\nsecond = 2")
    page.keyboard.press("Shift+ArrowLeft")
    other = page.context.new_page()
    visit(other, site)
    other.click(CODE)
    other.keyboard.press("Control+Home")
    other.keyboard.type("the_")
    page.bring_to_front()
    expect(page.locator(CODE)).to_contain_text("the_first")
    page.keyboard.type("3")
    assert saved(page) == "the_first = 1\nsecond = 3"
    page.keyboard.press("Control+Z")
    assert saved(page) == "the_first = 1\nsecond = 2"

    page.evaluate("() => { Storage.prototype.setItem = () => { throw Error() } }")
    page.keyboard.type("4")
    expect(page.locator("#unsaved")).to_be_visible()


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
