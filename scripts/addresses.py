"""A hook for hatch and for MkDocs, which gives the package's page and the manual links.

The repository's address is known only in its own workflows, so only they get them.
"""

import os
import re
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface

PICTURE = re.compile(r"(!\[[^\]]*\])\((?!https?:)([^)]*)\)(\n*)")
LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)([^)]*)\)")
FROM_A_CLONE = re.compile(r"(?s)From a clone.*?(?=!\[)")
INSTALL = "```sh\npip install pencilgames\n```\n\n"


def addresses(root: Path) -> tuple[str, str, str] | None:
    """The repository, its manual on GitHub Pages, and the commit being built."""
    names = "GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_SHA"
    server, repository, commit = (os.environ.get(name, "") for name in names)
    if not (server and repository and commit):
        return None
    if not is_the_workflows_own_checkout(root, server, repository):
        return None
    owner, _, name = repository.partition("/")
    host = f"{owner.lower()}.github.io"
    manual = f"https://{host}/" + ("" if name.lower() == host else f"{name}/")
    return f"{server}/{repository}", manual, commit


def is_the_workflows_own_checkout(root: Path, server: str, repository: str) -> bool:
    """Whether the running workflow belongs to the project that is being built.

    Someone else's workflow may build us too, from a copy that pip has cloned, or from
    a checkout of our repository that it has put in its own workspace.
    """
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if not workspace or Path(workspace).resolve() != root.resolve():
        return False
    git_config = root / ".git" / "config"
    remotes = git_config.read_text("utf-8") if git_config.is_file() else ""
    origin = re.search(rf"url = {re.escape(server)}/(\S+?)(?:\.git)?$", remotes, re.M)
    return origin is None or origin[1].lower() == repository.lower()


def page_with_links(readme: str, repository: str, manual: str, commit: str) -> str:
    [from_a_clone] = FROM_A_CLONE.findall(readme)
    page = readme.replace(from_a_clone, INSTALL).replace(
        "## The manual\n\n",
        f"## The manual\n\n[Read the manual online]({manual}).\n\n{from_a_clone}",
    )
    page = PICTURE.sub(rf"\1({repository}/raw/{commit}/\2)\3", page)
    return LINK.sub(rf"[\1]({repository}/blob/{commit}/\2)", page)


class PackagePage(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        readme = Path(self.root, "README.md").read_text("utf-8")
        # A link into the repository would be dead on PyPI, so only its text is kept.
        page = LINK.sub(r"\1", PICTURE.sub("", readme))
        metadata["urls"] = {}
        if known := addresses(Path(self.root)):
            repository, manual, commit = known
            page = page_with_links(readme, *known)
            metadata["urls"] = {
                "Documentation": manual,
                "Source": repository,
                "Issues": f"{repository}/issues",
                "Changelog": f"{repository}/blob/{commit}/CHANGELOG.md",
            }
        metadata["readme"] = {"content-type": "text/markdown", "text": page}


def on_config(config: Any) -> None:
    if known := addresses(Path(config.config_file_path).parent):
        repository, config.site_url, _ = known
        # With `repo_url`, the theme would make every page call GitHub for its stars.
        config.nav[-1]["Project"].append({"The repository": repository})
        config.copyright = f'<a href="{repository}">The repository</a>'
