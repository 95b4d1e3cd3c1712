"""The package's page, with and without the repository's address."""

import re

import pytest

pytest.importorskip("hatchling")

from scripts.addresses import PackagePage, addresses
from tests.support.processes import ROOT

pytestmark = pytest.mark.extras
SERVER = "https://git.example"


def metadata_in(monkeypatch, repository, workspace=ROOT):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(workspace))
    monkeypatch.setenv("GITHUB_SERVER_URL", SERVER)
    monkeypatch.setenv("GITHUB_REPOSITORY", repository)
    monkeypatch.setenv("GITHUB_SHA", "abc")
    metadata = {}
    PackagePage(str(ROOT), {}).update(metadata)
    return metadata["readme"]["text"], metadata["urls"]


def test_with_no_address_there_is_no_link(monkeypatch):
    page, urls = metadata_in(monkeypatch, "")
    assert "](" not in page
    assert "pip install pencilgames\n" not in page
    assert urls == {}


def test_with_an_address_the_page_opens_with_the_install_line_and_the_tour(monkeypatch):
    page, urls = metadata_in(monkeypatch, "Us/games")
    opening = page.partition("## A tour")[0]
    assert re.findall(r"```sh\n(.*)", opening) == ["pip install pencilgames"]
    assert f"({SERVER}/Us/games/raw/abc/docs/pictures/pigpen-opening.svg)" in opening
    assert urls["Documentation"] == "https://us.github.io/games/"
    for link in set(re.findall(r"\]\(([^)#]*)", page)) - {urls["Documentation"]}:
        assert (
            ROOT / re.fullmatch(rf"{SERVER}/Us/games/\w+/abc/(.+)", link)[1]
        ).exists()


def test_an_owners_own_site_has_no_path(monkeypatch):
    metadata_in(monkeypatch, "Us/us.github.io")
    assert addresses(ROOT)[1] == "https://us.github.io/"


def test_an_install_inside_another_projects_workflow_gets_no_links(
    monkeypatch, tmp_path
):
    for workspace in (tmp_path, ROOT.parent, ""):
        page, urls = metadata_in(monkeypatch, "Them/app", workspace)
        assert "Them/app" not in page
        assert urls == {}


@pytest.mark.parametrize(
    ("origin", "is_ours"), [("us/games.git", True), ("Us/game", False)]
)
def test_a_checkout_in_the_workspace_must_be_of_the_workflows_repository(
    monkeypatch, tmp_path, origin, is_ours
):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/config").write_text(
        f'[remote "origin"]\n\turl = {SERVER}/{origin}\n'
    )
    metadata_in(monkeypatch, "Us/games", tmp_path)
    assert (addresses(tmp_path) is not None) == is_ours
