"""How a game explains itself to a person at the terminal."""

from collections.abc import Sequence
from typing import Generic

from pencilgames._core.abilities import has_built_in_rules
from pencilgames._core.protocol import Game, S


class Explainer(Generic[S]):
    """The wording for any game. A built-in game's `_explainer` method gives its own.

    The first three methods are about typing a move, so they hold under house rules. The
    others describe the usual rules, so get them from `rules_explainer_of`.
    """

    def example_move(self, legal: Sequence[str]) -> str:
        """Say what to type, in words that can follow "Type"."""
        return ", such as ".join(["a move", *legal[:1]])

    def in_full(self, typed: str, legal: Sequence[str]) -> str:
        """Complete a move that the prompt lets a person shorten."""
        return typed

    def notice(self, legal: Sequence[str]) -> str:
        """Anything that a person should be told before choosing among these moves."""
        return ""

    def summary(self) -> str:
        """Up to three lines on how to move and who wins. By default there are none."""
        return ""

    def further_rules(self) -> list[str]:
        """The paragraphs of the rules that the summary leaves out."""
        return []

    def result_as_it_stands(self, state: S) -> str:
        """Who would win if the game stopped here, in a game that keeps a score."""
        return ""

    def report(self, state: S) -> str:
        """The board and the result, if the game has a report of its own."""
        return ""


def explainer_of(game: Game[S]) -> Explainer[S]:
    """The explainer of a built-in game, also through a subclass or a wrapper."""
    make = getattr(game, "_explainer", None)
    explainer = make() if callable(make) else None
    return explainer if isinstance(explainer, Explainer) else Explainer()


def rules_explainer_of(game: Game[S]) -> Explainer[S]:
    """The game's explainer, unless house rules may have made its account untrue."""
    return explainer_of(game) if has_built_in_rules(game) else Explainer()
