from playwright.sync_api import expect

import pencilgames as pg
from pencilgames.analysis import review
from pencilgames.records import Record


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
            "alt", f"The board after {shown} of 3 moves"
        )
