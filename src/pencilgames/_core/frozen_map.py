"""A mapping that immutable values, such as records, can hold."""

from collections.abc import Iterator, Mapping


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
