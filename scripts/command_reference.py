"""A MkDocs hook that writes the reference of the commands from their parsers.

Each flag gets a heading of its own, so that a link or the search can lead to it.
argparse has no public way to list a parser's arguments, so this uses its private names.
"""

import argparse
import html
import itertools
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from pencilgames.cli._main import COMMANDS, parser_of

MARKER = "<!-- commands -->"


def on_page_markdown(markdown: str, **_: Any) -> str:
    if MARKER not in markdown:
        return markdown
    blocks = [block for command in COMMANDS for block in section(command)]
    return markdown.replace(MARKER, "\n\n".join(blocks))


def section(command: str) -> Iterator[str]:
    """Yield the blocks of Markdown that describe one command."""
    parser = parser_of(command)
    # Since Python 3.14, argparse would colour its text if the build ran in a terminal.
    parser.color = False
    yield f"## pencilgames {command}"
    yield prose(parser.description)
    yield f"`{usage(parser)}`"
    for group in parser._action_groups:
        arguments = [each for each in group._group_actions if each.dest != "help"]
        if arguments:
            yield f"### {group.title.capitalize()}"
        for argument in arguments:
            yield entry(command, parser, argument)
    yield "### Notes and examples"
    yield from notes(parser.epilog)


def usage(parser: argparse.ArgumentParser) -> str:
    """Return a command's usage on one line, without the list of its flags."""
    formatter = parser._get_formatter()
    formatter.add_usage(None, parser._get_positional_actions(), [], prefix="")
    return " ".join([*formatter.format_help().split(), "[options]"])


def entry(
    command: str, parser: argparse.ArgumentParser, argument: argparse.Action
) -> str:
    """Return an argument's heading and its help."""
    heading = parser._get_formatter()._format_action_invocation(argument)
    # docs/search.js reads the command from a flag's anchor, such as "play--level".
    name = (
        argument.option_strings[0] if argument.option_strings else f"-{argument.dest}"
    )
    purpose = (argument.help or "") % vars(argument)
    return f"#### `{heading}` {{ #{command}{name} .argument }}\n\n{prose(purpose)}"


def notes(epilog: str) -> Iterator[str]:
    """Yield the end of a command's help as prose, with its indented lines as code."""
    # A line that starts with a capital starts a new sentence, and so a new paragraph.
    for paragraph in re.split(r"\n\n|\n(?=[A-Z])", epilog):
        runs = itertools.groupby(paragraph.splitlines(), lambda line: line[0] == " ")
        for is_indented, lines in runs:
            text = textwrap.dedent("\n".join(lines))
            if is_indented:
                yield f"```{{ .text .wrapped }}\n{text}\n```"
            else:
                yield prose(text[0].upper() + text[1:])


def prose(text: str) -> str:
    """Escape plain text, so that Markdown shows it as it is."""
    return re.sub(r"[\\`*_\[\]]", r"\\\g<0>", html.escape(text, quote=False))
