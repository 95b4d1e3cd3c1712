import re

import pytest
from playwright.sync_api import expect

import pencilgames as pg
from pencilgames.analysis import review
from pencilgames.arena import tournament
from pencilgames.bots import RandomBot
from pencilgames.records import Record
from tests.support.games import PUZZLE
from tests.support.pages import paste_at_the_prompt
from tests.support.processes import ROOT


def test_the_copy_button_leaves_out_prompts_and_output(page, site):
    page.goto(f"{site}reference/lines/")
    page.locator(".language-pycon button").click()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "from pencilgames.lines import winning_lines",
        "winning_lines((3, 3), 3)[:2]",
        "len(winning_lines((4, 4, 4), 4))",
    ]


def test_only_the_playground_loads_python(page, site):
    page.goto(site)
    assert not [url for url in page.requests if "playground/" in url]


def test_a_replay_steps_by_button_and_by_key(page, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    record = Record(
        pg.TicTacToe(), ["1", "2", "5"], players=(name, "b"), tags={name: name}
    )
    (path := tmp_path / "replay.html").write_text(
        record.to_html(review(record)), "utf-8"
    )
    page.goto(path.as_uri())
    expect(page.locator("h1")).to_have_text(f"{name} (X) v b (O)")
    expect(page.locator("li").nth(1)).to_contain_text("2 is a blunder")
    for act, shown in (
        (lambda: page.click("text=Next"), 1),
        (lambda: page.keyboard.press("End"), 3),
        (lambda: page.keyboard.press("ArrowRight"), 3),
        (lambda: page.keyboard.press("ArrowLeft"), 2),
        (lambda: page.click("li button"), 1),
    ):
        act()
        expect(page.locator("img:visible")).to_have_attribute(
            "alt", re.compile(rf"The board after {shown} of 3 moves\W+X at \d")
        )


def test_every_copied_example_can_be_pasted_at_the_prompt(page, site):
    copied = 0
    for path in sorted((ROOT / "site").glob("**/index.html")):
        if "language-pycon" in path.read_text("utf-8"):
            page.goto(f"{site}{path.relative_to(ROOT / 'site')}")
            for code in page.locator(".language-pycon code").all():
                paste_at_the_prompt(code.get_attribute("data-copy"))
                copied += 1
    assert copied > 100


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("path", ["", "reference/arena/"])
def test_each_use_is_one_click_from_the_top(page, site, width, path):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(site + path)
    for name in ("Import it", "API reference", "Write a bot"):
        expect(page.locator(".md-tabs a", has_text=name)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("arena.tournament", "#pencilgames.arena.tournament"),
        ("tournament", "#pencilgames.arena.tournament"),
        ("Record.undo", "#pencilgames.records.Record.undo"),
        ("pg.make_game", "#pencilgames.make_game"),
        ("--resume FILE", "/commands/"),
        ("tournament --resume", "/commands/#pencilgames-tournament"),
        ("--opening-plies", "/commands/"),
    ],
)
def test_search_finds_flags_and_names(page, site, query, first):
    page.goto(f"{site}records/")
    page.locator(".md-search__input").press_sequentially(query)
    found = page.locator(".md-search-result a").first
    expect(found).to_have_attribute(
        "href", re.compile(re.escape(first) + r"(#[\w-]+)?$")
    )
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(re.escape(first)))


def test_the_playgrounds_form_is_not_in_the_index():
    index = (ROOT / "site/search/search_index.json").read_text("utf-8")
    assert "real library in your browser" in index
    assert "Run 20 games" not in index


@pytest.mark.parametrize("width", [390, 700, 1280])
@pytest.mark.parametrize("size", [3, 24])
def test_every_number_of_the_standings_can_be_read(page, tmp_path, width, size):
    field = {
        f"mcts:simulations=400,seconds=1,vocabulary={n}": RandomBot()
        for n in range(size)
    }
    result = tournament(pg.TicTacToe(), field, games=2, seed=77, times=True)
    (path := tmp_path / "standings.html").write_text(result.to_html(), "utf-8")
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(path.as_uri())
    expect(page.locator("p").first).to_have_text(
        f"{size * (size - 1)} games of tictactoe, with seed 77."
    )
    boxes = page.locator("td, text").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert [
        b for b in boxes if b["left"] < 0 or b["right"] > width or b["height"] < 13
    ] == []
    assert all(name in page.locator("svg").text_content() for name in field)


def test_a_replays_board_stays_in_view_on_a_phone(page, tmp_path):
    record = Record(pg.Pigpen(), PUZZLE.split())
    (path := tmp_path / "replay.html").write_text(
        record.to_html(["A note. " * 20] * 11), "utf-8"
    )
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(path.as_uri())
    page.locator("li button").last.click()
    expect(page.locator("img:visible")).to_be_in_viewport(ratio=1)
    page.click("#Home")
    page.click("#ArrowRight")
    expect(page.locator("#note")).to_contain_text("BIGHEADED A note.")
    expect(page.locator("#note")).to_be_in_viewport()


def test_a_class_of_thirty_has_a_grid_on_a_desktop(page, tmp_path):
    field = {f"student number {n}": RandomBot() for n in range(30)}
    result = tournament(pg.TicTacToe(), field, games=2, seed=1)
    (path := tmp_path / "standings.html").write_text(result.to_html(), "utf-8")
    page.goto(path.as_uri())
    expect(page.locator("#cross-table th").last).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280


@pytest.mark.parametrize("width", [390, 900])
def test_a_result_on_the_open_page_is_scrolled_to(page, site, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{site}reference/records/")
    page.locator(".md-header__button[for=__search]").click()
    page.locator(".md-search__input").press_sequentially("Record.undo")
    page.locator(".exact-matches a").first.click()
    expect(page.locator("body")).not_to_have_attribute("data-md-scrolllock", "")
    expect(page.locator('[id="pencilgames.records.Record.undo"]')).to_be_in_viewport()


def test_search_outlasts_a_failed_download(page, site):
    page.goto(f"{site}records/", wait_until="networkidle")
    page.route("**/search_index.json", lambda route: route.abort(), times=1)
    page.locator(".md-search__input").press_sequentially("--resume", delay=50)
    expect(page.locator(".exact-matches a").first).to_be_visible()
