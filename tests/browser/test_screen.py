"""The playground's game fits one screen, and stands still."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.test_playground import NEW_GAME, visit
from tests.support.games import PUZZLE

BUTTONS = [NEW_GAME, "#erase", "#play", "#hint", "#undo", "#review"]
PARTS = [*BUTTONS, "#move", "#board svg", "#position", "#messages"]


def boxes_on(page):
    return {part: page.locator(part).bounding_box() for part in PARTS}


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size]
        and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (390, 720)])
def test_everything_shows_on_arrival_and_never_moves(page, site, width, height):
    page.set_viewport_size({"width": width, "height": height})
    visit(page, site)
    status = page.locator("#status")
    expect(status).to_contain_text("X to move")
    boxes = boxes_on(page)
    for part in PARTS:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    header = page.locator(".md-header").bounding_box()
    for one, other in itertools.combinations([header, *boxes.values()], 2):
        assert not overlap(one, other)
    assert boxes["#board svg"]["height"] > height / 2

    def click_where_it_was(part):
        box = boxes[part]
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    pigpen = "level=person&scoring=advanced&moves=" + "+".join(PUZZLE.split())
    for link, words in [
        ("game=puzzle&seed=7&moves=", "Clue 1"),
        ("game=chess", "X to move, from grid 1"),
        ("game=ox-layers&level=person&moves=M2", "in layer T"),
        (pigpen, "O wins"),
        ("game=tictactoe&level=person&moves=1+4+2+5+3", "X wins"),
    ]:
        page.evaluate("link => { location.hash = link }", link)
        expect(status).to_contain_text(words)
        assert boxes_on(page) == boxes

    click_where_it_was("#undo")
    expect(status).to_contain_text("X to move")
    expect(page.locator("#review")).to_be_disabled()
    for part in "#hint", "#play", "#undo", "#hint", "#play", "#review":
        click_where_it_was(part)
    expect(page.locator("#preview")).to_contain_text("blunder")
    expect(status).to_contain_text("X played 3. X wins")
    assert boxes_on(page) == boxes
