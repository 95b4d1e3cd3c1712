"""A MkDocs hook that writes each command's `--help` into the reference."""

from typing import Any

from pencilgames.cli._main import COMMANDS, parser_of

MARKER = "<!-- commands -->"


def section(name: str) -> str:
    parser = parser_of(name)
    # The text is not to depend on the terminal that builds the site.
    plain, parser.color = parser.formatter_class, False
    parser.formatter_class = lambda prog: plain(prog, width=76)
    return f"## pencilgames {name}\n\n```text\n{parser.format_help()}```\n"


def on_page_markdown(markdown: str, **_: Any) -> str:
    if MARKER not in markdown:
        return markdown
    return markdown.replace(MARKER, "\n".join(map(section, COMMANDS)))
