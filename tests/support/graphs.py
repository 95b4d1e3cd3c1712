"""Games given as small graphs, which count the work that a search does in them."""

from collections import Counter

import pencilgames as pg

ENDINGS = {
    "X wins": pg.Outcome(pg.Player.X),
    "O wins": pg.Outcome(pg.Player.O),
    "draw": pg.Outcome(None),
}


class Graph(pg.Game):
    """A state is an ending, or a name that starts with the player to move.

    `edges` gives each state's moves and where they lead. Play starts at its first key.
    """

    def __init__(self, edges):
        self.edges = edges
        self.tried = Counter()

    def initial_state(self):
        return next(iter(self.edges))

    def current_player(self, state):
        return pg.Player.O if state.startswith("O") else pg.Player.X

    def legal_moves(self, state):
        return tuple(self.edges.get(state, ()))

    def apply_move(self, state, move):
        self.tried[state] += 1
        return self.edges[state][move]

    def outcome(self, state):
        return ENDINGS.get(state)


class ScoredGraph(Graph):
    """The same with `evaluate`. `leads` says how far X is ahead in each state."""

    def __init__(self, edges, leads):
        super().__init__(edges)
        self.leads = leads

    def evaluate(self, state):
        lead = self.leads.get(state, 0.0)
        return lead if self.current_player(state) == "X" else -lead


def corridor(name, plies, ending):
    """Edges for a run of forced moves that starts at "O " + name."""
    states = [f"O {name}", *(f"{'OX'[n % 2]} {name} {n}" for n in range(1, plies))]
    return {state: {"on": to} for state, to in zip(states, [*states[1:], ending])}


class Tree(pg.Game):
    """A game that is too long to finish. A state is the moves played so far."""

    def __init__(self, width):
        self.moves = tuple(map(str, range(width)))
        self.tried = Counter()

    def initial_state(self):
        return ()

    def current_player(self, state):
        return pg.Player.O if len(state) % 2 else pg.Player.X

    def legal_moves(self, state):
        return () if self.outcome(state) else self.moves

    def apply_move(self, state, move):
        self.tried[len(state) + 1] += 1
        return (*state, move)

    def outcome(self, state):
        return ENDINGS["draw"] if len(state) == 20 else None
