"""Letting the copies of an object in one process share something, such as an engine."""

import os
import weakref
from typing import Any


class SharedByCopies:
    """An object whose copies in one process are the object itself.

    Another process builds its own, once, from the same arguments. So a pickle holds
    nothing that the object has gathered since it was made.
    """

    def __init__(self, *arguments: object, only_copies: bool = False) -> None:
        """With `only_copies`, the original keeps to itself."""
        self._arguments, self._key = arguments, os.urandom(16)
        if not only_copies:
            _by_key[self._key] = self

    def __reduce__(self) -> tuple[Any, ...]:
        return _find, (self._key, type(self), *self._arguments)


_by_key = weakref.WeakValueDictionary[bytes, SharedByCopies]()


def _find(key: bytes, kind: type[SharedByCopies], *arguments: object) -> SharedByCopies:
    if (found := _by_key.get(key)) is None:
        found = _by_key[key] = kind(*arguments)
        found._key = key
    return found
