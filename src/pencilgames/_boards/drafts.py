"""Building a frozen state at the speed of a plain object.

A frozen attrs class sets each field through `object.__setattr__`, which costs more
than all the rules of a move. A draft has the same slots but is not frozen. A game
fills one in by plain assignment, and then freezes it by assigning its `__class__`.
"""

from collections.abc import Callable
from typing import Any


def draft_of(frozen: Any) -> Callable[[], Any]:
    """Return a class whose instances can become instances of `frozen`."""
    return type("Draft", frozen.__bases__, {"__slots__": frozen.__slots__})
