import re
from random import Random

import pytest
from playwright.sync_api import expect

from pencilgames.puzzles import make_puzzle
from tests.support.games import PUZZLE


def visit(page, site, link=""):
    page.goto(f"{site}playground/#{link}")
    expect(page.locator("#loading")).to_be_hidden()


def type_move(page, text):
    expect(page.locator("#status")).not_to_contain_text("thinking")
    page.fill("#move", text)
    page.press("#move", "Enter")


def press_at_once(page, *buttons):
    """Press them all before the page can answer the first."""
    page.evaluate(
        "all => all.forEach(each => document.querySelector(each).click())", buttons
    )


NEW_GAME = "#settings button"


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
    expect(page.locator("#status")).to_have_text("X played HE. O wins 9-8.")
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
    page.click(NEW_GAME)
    expect(status).to_contain_text("Clue 1: ")


def test_presses_are_applied_in_order(page, site):
    visit(page, site, "level=expert")
    moves, preview = page.locator("#moves li"), page.locator("#preview")
    page.fill("#move", "bi")
    press_at_once(page, "#play", "#hint")
    expect(moves.first).to_have_text("BI")
    page.fill("#move", "ab")
    expect(moves).to_have_count(2)
    expect(page.locator("#move")).to_have_value("ab")

    page.fill("#move", page.locator("#fitting").text_content().split()[0])
    press_at_once(page, "#play", "#undo", "#undo", "#undo")
    expect(preview).to_have_text("There is no move of yours to undo.")
    expect(moves).to_have_count(0)

    type_move(page, "bi")
    expect(moves).to_have_count(2)
    press_at_once(page, "#hint", NEW_GAME)
    page.locator("#move").press_sequentially("ca")
    expect(preview).to_contain_text("CA fits so far")
    expect(moves).to_have_count(0)
    page.go_back()
    expect(moves).to_have_count(2)


def test_a_move_while_the_bot_thinks_is_refused_in_words_and_kept(page, site):
    visit(page, site, "level=easy")
    page.evaluate("""() => {
        for (const word of ["bi", "ad"]) {
            document.querySelector("#move").value = word;
            document.querySelector("#play").click();
        }
    }""")
    expect(page.locator("#moves li")).to_have_count(2)
    expect(page.locator("#preview")).to_contain_text("was still thinking")
    expect(page.locator("#move")).to_have_value("ad")
    page.fill("#move", "")
    expect(page.locator("#preview")).not_to_contain_text("was still thinking")


def test_a_search_that_never_ends_holds_nothing_up(page, site):
    def with_endless_review(route):
        text = route.fetch().text()
        route.fulfill(body=f"{text}\ndef review_game(link):\n    while True: pass\n")

    page.context.route("**/table.py", with_endless_review)
    visit(page, site, "game=tictactoe&level=easy&you=O&moves=1+4+2+5+3")
    page.click("#review")
    expect(page.locator("#preview")).to_have_text("Reviewing the game…")
    page.click(NEW_GAME)
    expect(page.locator("#moves li")).to_have_count(1)


@pytest.mark.parametrize("game", ["pigpen", "ox-layers", "tictactoe"])
def test_a_hint_is_marked_and_can_be_played(page, site, game):
    visit(page, site, f"game={game}&level=person")
    page.click("#hint")
    expect(page.locator('#board [stroke-dasharray="1 4"]').first).to_be_attached()
    hint = page.input_value("#move")
    page.click("#play")
    expect(page.locator("#status")).to_contain_text(f"X played {hint}. O to move")
    press_at_once(page, "#hint", "#play")
    expect(page.locator("#moves li")).to_have_count(2)
    if game == "ox-layers":
        expect(page.locator("#status")).to_contain_text("in layer")


def test_a_word_that_is_spelt_by_clicking_is_played_by_enter(page, site):
    visit(page, site, "level=person&moves=FIG")
    for cell in ("4,B", "5,A", "6,G"):
        page.click(f'#board [data-name="{cell}"]')
    page.click("#erase")
    expect(page.locator("#move")).to_have_value("BA")

    # The board is redrawn between the press and the release.
    page.hover('#board [data-name="6,D"]')
    page.mouse.down()
    page.fill("#move", "be")
    expect(page.locator("#preview")).to_contain_text("BE fits")
    page.mouse.up()
    expect(page.locator("#preview")).to_have_text("BED fits. Press Enter to play it.")
    page.keyboard.press("Enter")
    expect(page.locator("#moves li")).to_have_text(["FIG", "BED"])


def test_a_double_click_on_new_game_takes_one_back(page, site):
    visit(page, site, "level=person&moves=BAD")
    moves = page.locator("#moves li")
    for game, word in ("pigpen", "AD"), ("puzzle", "BI"):
        expect(moves).to_have_text(["BAD"])
        page.select_option("#settings [name=game]", game)
        page.dblclick(NEW_GAME)
        # The preview comes only after both clicks have been dealt with.
        page.fill("#move", word)
        expect(page.locator("#preview")).to_contain_text(f"{word} fits")
        page.go_back()
    expect(moves).to_have_text(["BAD"])


def test_a_review_is_announced_and_outlasts_a_hint(page, site):
    visit(page, site, "game=tictactoe&level=person&moves=1+2+5+3+9")
    page.click("#review")
    expect(page.locator("#preview[aria-live]")).to_contain_text("move 2 (O, 2)")
    page.click("#hint")
    expect(page.locator("#preview")).to_contain_text("The game is over")
    expect(page.locator("#moves li").nth(1)).to_contain_text("is a blunder")


def test_no_key_or_anchor_loses_the_game(page, site):
    visit(page, site, "game=tictactoe&level=person&moves=5")
    expect(page.locator("#moves li")).to_have_count(1)
    address = page.url
    page.locator("#status").click()
    for key in "npf":
        page.keyboard.press(key)
    press_at_once(page, ".md-skip", "h1 .headerlink")
    assert page.url == address
    page.evaluate("location.hash = 'anywhere'")
    expect(page).to_have_url(address)
    assert page.locator("[id=playground]").count() == 1


@pytest.mark.parametrize(
    "file", ["*.wasm", "python_stdlib.zip", "pyodide.asm.mjs", "attrs.whl", "worker.js"]
)
def test_a_failed_download_can_be_tried_again(page, site, file):
    page.context.route(f"**/{file}", lambda route: route.abort())
    page.goto(f"{site}playground/")
    expect(page.locator("#loading")).to_contain_text("could not be downloaded")
    page.select_option("#settings [name=game]", "tictactoe")
    page.click(NEW_GAME)
    page.context.unroute(f"**/{file}")
    page.click("#retry")
    expect(page.locator("#board [data-cell]")).to_have_count(9)
    expect(page.locator("#settings [name=game]")).to_have_value("tictactoe")


@pytest.mark.parametrize("file", ["editor.js*", "play.js"])
def test_so_can_a_failed_script(page, site, file):
    page.context.route(f"**/{file}", lambda route: route.fulfill(status=404))
    page.goto(f"{site}playground/")
    expect(page.locator("#loading")).to_contain_text("could not be downloaded")
    page.select_option("#settings [name=level]", "hard")
    page.context.unroute(f"**/{file}")
    if file == "play.js":
        page.context.set_offline(True)
        page.click("#retry")
        expect(page.locator("#loading")).to_contain_text("still out of reach")
        page.context.set_offline(False)
    page.click("#retry")
    expect(page.locator("#settings [name=level]")).to_have_value("hard")
    expect(page.locator(".cm-content")).to_contain_text("def bot")
    expect(page.locator("#loading")).to_be_hidden()


PRESSES = """async ([presses, isSlow]) => {
    const part = (id) => document.querySelector(id);
    const pause = () => new Promise((resolve) => setTimeout(resolve, 60));
    const settle = async () => {
        do await pause(); while (part("#preview").textContent.startsWith("Looking"));
        await pause();
    };
    for (const press of presses) {
        if (press.startsWith("#")) part(press).dispatchEvent(
            new MouseEvent("click", {bubbles: true}));
        else {
            part("#move").value = press;
            part("#move").dispatchEvent(new Event("input"));
        }
        if (isSlow) await settle();
    }
}"""


def test_quick_presses_do_what_slow_ones_do(page, site):
    def with_a_plain_hint(route):
        plain = "bots.hint = lambda game, state: game.legal_moves(state)[0]"
        route.fulfill(body=f"{route.fetch().text()}\n{plain}\n")

    page.context.route("**/table.py", with_a_plain_hint)
    visit(page, site)
    choices = [*["#hint", "#play"] * 2, "#undo", "#erase", "ad", "bi", "x"]
    choices += ['#board [data-name="9,D"]']
    moves, box = page.locator("#moves li"), page.locator("#move")

    def press(presses, is_slow):
        page.evaluate("location.hash = 'level=person&moves=BAD+FIG'")
        expect(page).to_have_url(re.compile("size=7.*BAD.FIG$"))
        page.evaluate(PRESSES, [["", *presses], is_slow])

    for seed in range(6):
        presses = Random(seed).choices(choices, k=12)
        press(presses, is_slow=True)
        played, left = moves.all_text_contents(), box.input_value()
        press(presses, is_slow=False)
        expect(moves).to_have_text(played)
        expect(box).to_have_value(left)


def test_a_hint_replaces_the_box_and_play_waits_for_it(page, site):
    visit(page, site, "level=expert&moves=BAD+FIG")
    moves, preview = page.locator("#moves li"), page.locator("#preview")
    page.fill("#move", "zz")
    page.click("#hint")
    expect(preview).to_contain_text("Try ")
    assert f"Try {page.input_value('#move')}." in preview.text_content()
    press_at_once(page, "#play", "#undo", "#hint", "#play", "#undo")
    page.fill("#move", "ad")
    expect(preview).to_contain_text("AD fits")
    expect(moves).to_have_text(["BAD", "FIG"])


def test_the_preview_says_what_enter_will_do(page, site):
    visit(page, site, "level=person")
    preview = page.locator("#preview")
    page.fill("#move", "pass")
    expect(preview).to_contain_text("pass")
    expect(preview).not_to_contain_text("Press Enter")
    page.fill("#move", "façade")
    expect(preview).to_have_text("FACADE fits. Press Enter to play it.")


def test_a_damaged_link_is_never_opened_in_silence(page, site):
    visit(page, site, "level=person&moves=BAD+BEEF")
    expect(page).to_have_url(re.compile("size="))
    link = page.url.partition("#")[2]
    for damaged in link[:-1], link[:-8], link[:-15], link[:3], link.replace("s=", "s"):
        page.click(NEW_GAME)
        expect(page.locator("#link-error")).to_be_empty()
        page.evaluate("link => { location.hash = link }", damaged)
        expect(page.locator("#link-error")).to_contain_text("can't be opened")
    type_move(page, "bi")
    expect(page.locator("#link-error")).to_be_empty()
