"""A review's note on one move, and how it is put into words."""

from collections.abc import Mapping

import attrs

from pencilgames._core.protocol import Outcome, Player


@attrs.frozen(kw_only=True)
class Note:
    """What one move did to a game. `str(note)` says it in a sentence.

    Each argument is also an attribute.

    Args:
        number: The move's place in the game, counting from 1.
        player: Who made it.
        move: The move.
        before: Who would have won with best play before the move. This is `None` for
            a draw, and where no win is proved.
        after: Who would win with best play after the move, or `None` in the same way.
        better: For a blunder, a move that keeps the earlier result.
        is_proved: Whether both results are proved. If not, the move is not judged.
        plies: The plies still to play after the move, as `solve` counts them, or
            `None` if counting them is too hard.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.analysis import review
        >>> from pencilgames.records import Record
        >>> note = review(Record(TicTacToe(), ["1", "2"]))[-1]
        >>> note.is_blunder, note.better
        (True, '5')
    """

    number: int
    player: Player
    move: str
    before: Player | None
    after: Player | None
    better: str | None
    is_proved: bool
    plies: int | None = None
    # The end of the sentence, if another move would end the game much better.
    _advice: str = attrs.field(default="", alias="_advice", repr=False, eq=False)
    # Whether `better` is a move that the game avoids, which the sentence must not name.
    _hides_better: bool = attrs.field(
        default=False, alias="_hides_better", repr=False, eq=False
    )

    @property
    def is_blunder(self) -> bool:
        """Whether the move is proved to have made the result worse for its player."""
        return self.is_proved and is_worse_for(self.player, self.before, self.after)

    def __str__(self) -> str:
        return sentence_of(self, {player: player for player in Player})


def is_worse_for(player: Player, before: Player | None, after: Player | None) -> bool:
    """Whether a change of winner, where `None` is a draw, is bad for a player."""
    return Outcome(after).value(player) < Outcome(before).value(player)


def sentence_of(note: Note, names: Mapping[Player, str]) -> str:
    """Put a note into words, with these names for the players."""
    before = f"a win for {names[note.before]}" if note.before else "a draw"
    after = f"a win for {names[note.after]}" if note.after else "a draw"
    if not note.is_proved:
        if note.before:
            known = f"{before} is proved before it, but no win is proved after it"
        elif note.after:
            known = f"{after} is proved after it, but no win is proved before it"
        else:
            known = "no win is proved before or after it"
        return f"{note.move} is not judged: {known}."
    if note.is_blunder:
        better = "another word" if note._hides_better else note.better
        return (
            f"{note.move} is a blunder: it turns {before} into {after}, "
            f"where {better} would not (proved)."
        )
    verb = "leaves" if note.after is note.player.opponent else "keeps"
    return f"{note.move} {verb} {after} (proved){note._advice}."
