"""What every other package builds on. Nothing here knows any particular game.

- `protocol` has `Game`, `Player` and `Outcome`.
- `errors` has the library's errors, and `checks` raises them for bad arguments.
- `clock` has the clock, and the budgets of time and nodes that are made from it.
- `abilities` finds a game's optional methods, `knowledge` its data and its own search,
  `word_customs` the words that people know or avoid, and `explainer` its wording.
- `search` has the interfaces through which the tools call a game's own search.
- `playouts` plays a game on from a position, and `frozen_map` is a hashable dict.
"""
