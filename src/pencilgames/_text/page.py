"""A whole HTML page that loads nothing from outside."""

import html

from pencilgames._text.display import printable

_POLICY = (
    "default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)
_STYLE = """
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { max-width: 60rem; margin: 1rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; }
"""


def escaped(text: str) -> str:
    """Escape someone's text, so that a page shows it as it is."""
    return html.escape(printable(text))


def page(title: str, style: str, *parts: str) -> str:
    """Build a whole HTML document from a plain-text title, CSS, and parts in HTML."""
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>{_STYLE}{style}</style>"
    )
    return "\n".join([head, f"<h1>{escaped(title)}</h1>", *parts, "</html>\n"])
