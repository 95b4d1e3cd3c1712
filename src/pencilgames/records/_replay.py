"""A game as pictures: one for any position, and pages that step through them all."""

import base64
from collections.abc import Sequence
from typing import NamedTuple

from pencilgames._core.abilities import users_diagram
from pencilgames._core.protocol import Game, S
from pencilgames._grids.states import Drawable, cells_in_order, diagram_in
from pencilgames._text.page import escaped, page
from pencilgames.drawing import LIGHT, Diagram, Theme
from pencilgames.drawing._diagram import description_of, with_last_move

_STYLE = """
main { display: flex; gap: 2rem; }
main > div { flex: 0 1 424px; align-self: flex-start; position: sticky; top: 0; }
main > div { background: Canvas; } main > div p { margin: .4rem 0; }
#note { display: none; min-height: 3.6em; }
@media (max-width: 40rem) {
  main { display: block; } main > div { border-bottom: 1px solid GrayText; }
  img { max-height: 50vh; } img + p { display: none; } #note { display: block; }
}
ol { flex: 1 1 16rem; margin-top: 0; }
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
  document.getElementById("note").textContent = moves[at - 1]?.parentNode.textContent;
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


def state_diagram(game: Game[S], state: S) -> Diagram:
    """Return the game's diagram of a state, or else one that has only its text."""
    draw = users_diagram(game)
    if draw and isinstance(own := draw(state), Diagram):
        return own
    if isinstance(state, Drawable):
        return diagram_in(game, state)
    return Diagram((), notes=[str(state)])


def last_diagram(game: Game[S], states: Sequence[S], moves: Sequence[str]) -> Diagram:
    """Return the diagram of the last of a game's states, with the last move marked."""
    after = state_diagram(game, states[-1])
    if not (moves and after.panels):
        return after
    before = state_diagram(game, states[-2])
    in_order = cells_in_order(states[-2], moves[-1])
    return with_last_move(before, after, moves[-1], in_order)


def picture(state: object, diagram: Diagram, theme: Theme = LIGHT) -> str:
    """Return a diagram as SVG, or the state's own SVG if a user's state has one."""
    if not isinstance(state, Drawable) and hasattr(state, "to_svg"):
        return str(state.to_svg())
    return diagram.to_svg(theme=theme)


class Replay(NamedTuple):
    """A game's title, pictures and moves, which can be written as HTML.

    Every string is shown as plain text.
    """

    title: str
    # The result, and then the tags.
    about: Sequence[str]
    # The start, and the state after each move, each with its diagram.
    frames: Sequence[tuple[object, Diagram]]
    moves: Sequence[str]

    def page(self, notes: Sequence[str]) -> str:
        """Write an HTML page that steps through the game, with a note for each move.

        If its script doesn't run, the page shows the last position.
        """
        last = len(self.moves)
        frames = [self._image(plies, " hidden") for plies in range(last)]
        frames.append(self._image(last))
        buttons = (f'<button id="{k}">{text}</button>' for k, text in _BUTTONS.items())
        items = map(_list_item, self.moves, notes)
        return page(
            self.title,
            _STYLE,
            f"{self._summary()}\n<main><div>",
            f"<p>{' '.join(buttons)} <output></output></p>",
            *frames,
            "<p>The arrow keys, Home and End step through the game too.</p>",
            '<p id="note" aria-hidden="true"></p>',
            f"</div><ol>{''.join(items)}</ol></main>",
            f"<script>{_SCRIPT}</script>",
        )

    def fragment(self) -> str:
        """Write the replay for a notebook, which would strip any script or style."""
        steps = ""
        for plies in range(len(self.moves) + 1):
            label = f"{plies}. {self.moves[plies - 1]}" if plies else "The start"
            tag = "<details open>" if plies == len(self.moves) else "<details>"
            summary = f"<summary>{escaped(label)}</summary>"
            steps += f"{tag}{summary}{self._image(plies)}</details>"
        return f"<div><b>{escaped(self.title)}</b>{self._summary()}{steps}</div>"

    def _summary(self) -> str:
        return f"<p>{'<br>'.join(map(escaped, self.about))}</p>"

    def _image(self, plies: int, attributes: str = "") -> str:
        state, diagram = self.frames[plies]
        # As an image, even the SVG of a user's game can run no script.
        data = base64.b64encode(picture(state, diagram).encode()).decode()
        alt = f"The board after {plies} of {len(self.moves)} moves. "
        alt += escaped(description_of(diagram))
        return f'<img alt="{alt}" src="data:image/svg+xml;base64,{data}"{attributes}>'


def _list_item(move: str, note: str) -> str:
    # A note that starts with its move reads on from the button.
    rest = note.removeprefix(f"{move} ")
    return f"<li><button>{escaped(move)}</button> {escaped(rest)}</li>"
