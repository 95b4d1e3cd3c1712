import re

import pytest
from playwright.sync_api import expect

import pencilgames as pg
from pencilgames.analysis import review
from pencilgames.arena import tournament
from pencilgames.bots import RandomBot
from pencilgames.cli._main import COMMANDS, parser_of
from pencilgames.records import Record
from tests.support.games import PUZZLE
from tests.support.pages import paste_at_the_prompt
from tests.support.processes import ROOT

FLAG = re.compile(r"--[\w-]+")


def test_the_copy_button_leaves_out_prompts_and_output(page, site):
    page.goto(f"{site}reference/lines/")
    page.locator(".language-pycon button").click()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "from pencilgames.lines import winning_lines",
        "winning_lines((3, 3), 3)[:2]",
        "len(winning_lines((4, 4, 4), 4))",
    ]


@pytest.mark.parametrize(
    ("language", "shown", "copied"),
    [
        ("pycon", ">>> if x:\n...     f()\n1\n", "if x:\n    f()\n\n"),
        ("pycon", ">>> for x in y: f()\n...\n1\n", "for x in y: f()\n\n"),
        ("python", "def f():\n    pass\n", "def f():\n    pass\n\n"),
        ("python", "f()\n", "f()"),
        ("console", "$ ls\nfile\n", "ls"),
    ],
)
def test_a_copied_block_keeps_its_blank_line(page, site, language, shown, copied):
    example = f'<div class="language-{language} highlight"><pre><code>{shown}</code>'
    built = (ROOT / "site/404.html").read_text("utf-8")
    body = built.replace("</article>", f"{example}</pre></div></article>")
    page.route(site, lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto(site)
    page.locator(".highlight button").click()
    assert page.evaluate("navigator.clipboard.readText()") == copied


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


FIRST_RESULTS = {
    "arena.tournament": "arena/#pencilgames.arena.tournament",
    "tournament": "arena/#pencilgames.arena.tournament",
    "Record.undo": "records/#pencilgames.records.Record.undo",
    "pg.make_game": "pencilgames/#pencilgames.make_game",
    "pg.Pigpen": "pigpen/#pencilgames.pigpen.Pigpen",
    "pg.pigpen": "pigpen/#pencilgames.pigpen",
    "pencilgames.OXLayers()": "ox_layers/#pencilgames.ox_layers.OXLayers",
    "pg.Pigpen.apply_move": "pigpen/#pencilgames.pigpen.Pigpen.apply_move",
    "--resume FILE": "commands/#play--resume",
    "tournament --resume": "commands/#tournament--resume",
    "--no-lapping": "commands/#play--lapping",
    "--opening-pl": "commands/#tournament--opening-plies",
}


def test_search_finds_flags_and_names(page, site):
    page.goto(f"{site}records/")
    for query, address in FIRST_RESULTS.items():
        page.fill(".md-search__input", query)
        expect(page.locator(".md-search-result a").first).to_have_attribute(
            "href", re.compile(f"/{re.escape(address)}$")
        )
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("--opening-plies N")
    expect(page.locator(":target")).to_be_in_viewport()


def test_search_matches_only_whole_flags(page, site):
    page.goto(f"{site}records/")
    page.fill(".md-search__input", "--game")
    expect(page.locator(".exact-matches a[href*='commands/'] h2")).to_have_text(
        [
            f"--game GAME in pencilgames {command}"
            for command in ("play", "replay", "review", "standings")
        ]
    )


def test_the_playgrounds_form_is_not_in_the_index():
    index = (ROOT / "site/search/search_index.json").read_text("utf-8")
    assert '"location":"playground/"' in index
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


def test_a_replays_board_covers_a_whole_line_of_the_notes_or_none(page, tmp_path):
    record = Record(pg.Pigpen(), PUZZLE.split())
    path = tmp_path / "replay.html"
    path.write_text(record.to_html(["A note. " * 20] * 11), "utf-8")
    page.goto(path.as_uri())
    for width in range(320, 900, 20):
        page.set_viewport_size({"width": width, "height": 700})
        board = page.locator("main > div").bounding_box()
        notes = page.locator("ol").bounding_box()
        is_beside = board["x"] + board["width"] <= notes["x"]
        assert is_beside or board["width"] == notes["width"], width
        assert notes["x"] + notes["width"] <= width


def test_the_reference_shows_what_a_user_would_write(page, site):
    page.goto(f"{site}reference/pencilgames/")
    expect(page.locator("article h2").first).to_contain_text("Game")
    page.goto(f"{site}reference/bots/")
    expect(page.locator("li", has_text="Replaces the playouts")).to_contain_text(
        "Callable[[Any], tuple[Mapping[str, float], float]] | None"
    )


def test_each_flag_in_a_commands_help_has_an_entry(page, site):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(f"{site}commands/")
    for command in COMMANDS:
        headings = page.locator(f"h4[id^='{command}--']").all_text_contents()
        usage = parser_of(command).format_usage()
        assert set(FLAG.findall(" ".join(headings))) == set(FLAG.findall(usage))
    expect(page.locator("#play--column + p")).to_contain_text("or * for all")
    expect(page.locator("#review--max-nodes + p")).to_contain_text(
        re.compile(r"default: \d")
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_class_of_thirty_has_a_grid_on_a_desktop(page, tmp_path):
    field = {f"student number {n}": RandomBot() for n in range(30)}
    result = tournament(pg.TicTacToe(), field, games=2, seed=1)
    (path := tmp_path / "standings.html").write_text(result.to_html(), "utf-8")
    page.goto(path.as_uri())
    expect(page.locator("#cross-table th").last).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280


WATCH_THE_WIDTH = """function watch() {
  window.widest = Math.max(window.widest ?? 0, innerWidth);
  requestAnimationFrame(watch);
}"""


@pytest.mark.parametrize("width", [390, 900])
def test_a_result_on_the_open_page_is_scrolled_to(chromium, site, width):
    # Only a mobile browser enlarges the page to fit what overflows the screen.
    screen = {"width": width, "height": 700}
    with chromium.new_context(viewport=screen, is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(f"{site}reference/records/")
        page.evaluate(WATCH_THE_WIDTH)
        locked = page.locator("body[data-md-scrolllock]")
        for name in ("Record.undo", "Record.from_text"):
            page.tap(".md-header__button[for=__search]")
            page.fill(".md-search__input", name)
            expect(locked).to_have_count(1)
            page.locator(".exact-matches a", has_text=name).tap()
            expect(locked).to_have_count(0)
            page.wait_for_function("document.getAnimations().length === 0")
            heading = page.locator(f'[id="pencilgames.records.{name}"]')
            header = page.locator(".md-header").bounding_box()
            assert 0 <= heading.bounding_box()["y"] - header["height"] < 50
        # A tap goes astray only now and then, but the cause shows every time.
        assert page.evaluate("widest") == width


def test_search_outlasts_a_failed_download(page, site):
    page.goto(f"{site}records/", wait_until="networkidle")
    page.route("**/search_index.json", lambda route: route.abort(), times=1)
    page.locator(".md-search__input").press_sequentially("--resume", delay=50)
    expect(page.locator(".exact-matches a").first).to_be_visible()
