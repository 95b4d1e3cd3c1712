"""Values that many owners can hold at once, such as all the copies of one bot."""

import os
import weakref
from collections.abc import Iterator, Mapping
from typing import Any


class FrozenMap(Mapping[str, str]):
    """A dict that can't be changed, and so can be hashed. It can be pickled too."""

    def __init__(self, items: Mapping[str, str]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: str) -> str:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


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
