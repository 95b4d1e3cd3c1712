"""Letting the copies of an object in one process share something, such as an engine."""

import os
import weakref
from typing import Any


class SharedByCopies:
    """A base class for objects that are shared, not duplicated, when they are copied.

    Copying or unpickling such an object in the same process returns the object itself.
    Another process builds one instance from the same arguments, and shares that. So a
    pickle holds nothing that the object has gathered since it was made.
    """

    def __init__(self, *arguments: object, only_copies: bool = False) -> None:
        """Keep the arguments with which another process can build this object.

        With `only_copies`, the original is not shared. Its first copy is a new
        instance, which all the later copies share.
        """
        self._arguments = arguments
        self._key = os.urandom(16)
        if not only_copies:
            _by_key[self._key] = self

    def __reduce__(self) -> tuple[Any, ...]:
        return _find, (self._key, type(self), *self._arguments)


_by_key = weakref.WeakValueDictionary[bytes, SharedByCopies]()


def _find(key: bytes, kind: type[SharedByCopies], *arguments: object) -> SharedByCopies:
    """Return this process's shared object for a key, building it if there is none."""
    shared = _by_key.get(key)
    if shared is None:
        shared = kind(*arguments)
        shared._key = key
        _by_key[key] = shared
    return shared
