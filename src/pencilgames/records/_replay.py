"""A game as pictures: one for any position, and pages that step through them all."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pencilgames._core.page import escaped, page
from pencilgames._drawing import svg
from pencilgames._grids.states import Drawable, diagram_after

_STYLE = """
main { display: flex; flex-wrap: wrap; gap: 0 2rem; }
main > div { flex: 0 1 424px; } ol { flex: 1 1 16rem; margin-top: 0; }
output { white-space: nowrap; }
img { max-width: 100%; } button { font: inherit; padding: .3rem .7rem; }
li { margin: .2rem 0; } li button { padding: .1rem .4rem; }
[aria-current="true"] { font-weight: bold; outline: 2px solid #d9a400; }
"""
_SCRIPT = """
const frames = [...document.images];
const moves = [...document.querySelectorAll("li button")];
let at = 0;
function show(wanted) {
  at = Math.max(0, Math.min(moves.length, wanted));
  frames.forEach((frame, n) => { frame.hidden = n !== at; });
  moves.forEach((move, n) => move.setAttribute("aria-current", n + 1 === at));
  document.querySelector("output").value = `Move ${at} of ${moves.length}`;
}
const steps = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
for (const key in steps) {
  document.getElementById(key).onclick = () => show(at + steps[key]);
}
moves.forEach((move, n) => { move.onclick = () => show(n + 1); });
onkeydown = (event) => {
  if (!(event.key in steps) || event.altKey || event.metaKey) return;
  event.preventDefault();
  show(at + steps[event.key]);
};
show(0);
"""
_BUTTONS = {"Home": "Start", "ArrowLeft": "Back", "ArrowRight": "Next", "End": "End"}


def picture(states: Sequence[Any], moves: Sequence[str]) -> str:
    """Draw the last state, with the last move marked if the game can show it."""
    state = states[-1]
    if isinstance(state, Drawable):
        return svg.to_svg(diagram_after(states, moves))
    return (
        str(state.to_svg()) if hasattr(state, "to_svg") else svg.text_to_svg(str(state))
    )


class Replay(NamedTuple):
    """All that a page says about a game. Every string is shown as plain text."""

    title: str
    result: str
    tags: Mapping[str, str]
    states: Sequence[Any]
    moves: Sequence[str]
    notes: Sequence[str]

    def page(self) -> str:
        """A whole document, which shows the last position if its script doesn't run."""
        last = len(self.moves)
        frames = [
            self._image(n, "" if n == last else " hidden") for n in range(last + 1)
        ]
        buttons = [
            f'<button id="{key}">{label}</button>' for key, label in _BUTTONS.items()
        ]
        items = [_list_item(move, note) for move, note in zip(self.moves, self.notes)]
        return page(
            self.title,
            _STYLE,
            f"{self._summary()}\n<main><div>",
            f"<p>{' '.join(buttons)} <output></output></p>",
            *frames,
            "<p>The arrow keys, Home and End step through the game too.</p>",
            f"</div><ol>{''.join(items)}</ol></main>",
            f"<script>{_SCRIPT}</script>",
        )

    def fragment(self) -> str:
        """The same with no script or style, both of which a notebook would strip."""
        labels = [
            "The start",
            *(f"{n}. {move}" for n, move in enumerate(self.moves, 1)),
        ]
        steps = [
            f"<details{' open' * (n == len(self.moves))}>"
            f"<summary>{escaped(label)}</summary>{self._image(n)}</details>"
            for n, label in enumerate(labels)
        ]
        return (
            f"<div><b>{escaped(self.title)}</b>{self._summary()}{''.join(steps)}</div>"
        )

    def _summary(self) -> str:
        lines = [self.result, *(f"{name}: {text}" for name, text in self.tags.items())]
        return f"<p>{'<br>'.join(map(escaped, lines))}</p>"

    def _image(self, plies: int, attributes: str = "") -> str:
        # As an image, even the SVG of a user's game can run no script.
        drawing = picture(self.states[: plies + 1], self.moves[:plies])
        data = base64.b64encode(drawing.encode()).decode()
        alt = f"The board after {plies} of {len(self.moves)} moves"
        return f'<img alt="{alt}" src="data:image/svg+xml;base64,{data}"{attributes}>'


def _list_item(move: str, note: str) -> str:
    # A note that starts with its move reads on from the button.
    rest = note.removeprefix(f"{move} ")
    return f"<li><button>{escaped(move)}</button> {escaped(rest)}</li>"
