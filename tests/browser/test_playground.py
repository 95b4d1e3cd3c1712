import re

from playwright.sync_api import expect

from pencilgames.puzzles import make_puzzle
from tests.support.games import PUZZLE


def visit(page, site, link=""):
    page.goto(f"{site}playground/#{link}")
    expect(page.locator("#loading")).to_be_hidden()


def type_move(page, text):
    expect(page.locator("#move")).to_be_editable()
    page.fill("#move", text)
    page.press("#move", "Enter")


def set_code(page, code):
    page.click("#editor")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(code)


def test_pigpen_against_a_bot_at_phone_width(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    visit(page, site)
    preview, moves = page.locator("#preview"), page.locator("#moves li")
    page.locator("#move").press_sequentially("bei")
    expect(preview).to_contain_text("BEI fits so far")
    expect(page.locator('#board [stroke-dasharray="1 4"]')).to_have_count(3)
    type_move(page, "beige")
    expect(moves).to_have_count(2)
    page.click("#hint")
    expect(preview).to_contain_text("Try ")
    assert "HEBE" not in page.locator("#fitting").text_content().split()
    played = moves.all_text_contents()
    page.reload()
    expect(moves).to_have_text(played)
    page.click("#undo")
    expect(moves).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_links_and_two_people(page, site):
    visit(page, site, "level=person&moves=BEIGE")
    page.fill("#move", "ed")
    expect(page.locator("#preview")).to_have_text("Blocked: E in grid 5 is taken.")
    type_move(page, "<b>")
    expect(page.locator("#preview")).to_contain_text("is not a word")
    for link in (
        "moves=<img src=x onerror=alert(1)>",
        "game=chess",
        "game=puzzle&seed=x",
        "code=print(1)",
    ):
        page.evaluate("link => { location.hash = link }", link)
        expect(page.locator("#link-error")).to_contain_text("can't be opened")
        expect(page.locator("#moves li")).to_have_count(0)
    words = "+".join(PUZZLE.split()[:-1])
    page.evaluate(f"location.hash = 'level=person&scoring=advanced&moves={words}'")
    expect(page.locator("#moves li")).to_have_count(10)
    type_move(page, "he")
    expect(page.locator("#status")).to_have_text("O wins 9-8.")
    page.click("#review")
    expect(page.locator("#moves li").last).to_contain_text("(proved)")


def test_the_other_games_by_keyboard_and_by_mouse(page, site):
    visit(page, site)
    page.focus("#settings [name=game]")
    for key in ("o", "Tab", "e", "Tab", "o", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("game=ox-layers&level=expert&you=O"))
    expect(page.locator("#moves li")).to_have_count(1)
    expect(page.locator("#move")).to_be_focused()
    page.evaluate("location.hash = 'game=tictactoe&level=person'")
    expect(page.locator("#board [data-cell]")).to_have_count(9)
    page.click('#board [data-cell="4"]')
    expect(page.locator("#moves li")).to_have_text(["5"])


def test_a_puzzle_is_solved_on_the_board(page, site):
    puzzle, status = make_puzzle(seed=7), page.locator("#status")
    visit(page, site, "game=puzzle&seed=7")
    expect(page.locator("#moves li")).to_have_text(list(puzzle.clues))
    type_move(page, "ad")
    expect(page.locator("#moves li").first).to_have_text(f"{puzzle.clues[0]}: AD")
    page.click("#hint")
    expect(page.locator("#preview")).to_have_text("Word 1, AD, is wrong.")
    page.click("#undo")
    for number, word in enumerate(puzzle.answer, 1):
        expect(status).to_contain_text(f"Clue {number}: ")
        type_move(page, word)
    expect(status).to_contain_text("Solved!")
    page.click("text=New game")
    expect(status).to_contain_text("Clue 1: ")


def test_writing_a_bot(page, site):
    visit(page, site)
    status = page.locator("#run-status")
    page.click("#run")
    expect(page.locator("#standings")).to_contain_text("95% interval")
    page.select_option("#which", index=3)
    page.click("#next")
    expect(page.locator("#ply")).to_contain_text("Move 1 of")

    set_code(page, "def bot(game, state, rng): print('hi'); return 1 / 0")
    page.click("#run")
    expect(page.locator("#run-error")).to_contain_text('File "bot.py", line 1, in bot')
    expect(page.locator("#printed")).to_contain_text("hi")

    set_code(page, "while True: pass")
    page.click("#run")
    expect(status).to_have_text("Running…")
    type_move(page, "bad")
    expect(page.locator("#moves li")).to_have_count(2)
    page.click("#stop")
    expect(status).to_have_text("Stopped.")

    set_code(
        page,
        "import pencilgames as pg; from pencilgames import arena, bots; "
        "field = dict.fromkeys('ab', bots.RandomBot()); "
        "arena.tournament(pg.Pigpen(), field, workers=2)",
    )
    page.click("#run")
    expect(page.locator("#run-error")).to_contain_text("can't start processes")

    page.reload()
    expect(page.locator("#editor")).to_contain_text("workers=2")
    expect(status).to_be_empty()
    page.focus("#editor")
    for key in ("Tab", "Escape", "Tab"):
        expect(page.locator("#editor")).to_be_focused()
        page.keyboard.press(key)
    expect(page.locator("#run-form [name=game]")).to_be_focused()


def test_a_site_with_no_runtime_says_so(page, site):
    page.context.route("**/runtime/*", lambda route: route.fulfill(status=404))
    page.goto(f"{site}playground/")
    expect(page.locator("#loading")).to_contain_text(
        "missing from this copy of the manual"
    )
