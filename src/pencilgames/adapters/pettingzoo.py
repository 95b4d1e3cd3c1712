"""Any game with `all_moves` and `observe`, as a PettingZoo environment."""

import copy
from typing import Any

from pencilgames._core.abilities import declared_name, observation_high_of
from pencilgames._core.checks import check_choice
from pencilgames._core.errors import ArgumentError, game_over, missing_extra
from pencilgames._core.protocol import Game, O, X

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as _error:
    raise missing_extra("adapters.pettingzoo", "pettingzoo") from _error

from pencilgames.adapters.arrays import Encoder

__all__ = ["env"]

_AGENTS = ("player_0", "player_1")
_AGENT_OF = dict(zip((X, O), _AGENTS))
_RENDER_MODES = ("ansi", "human")


def env(game: Game[Any], *, render_mode: str | None = None) -> "AECEnv[str, Any, Any]":
    """Return an AEC environment in which `"player_0"` is X and `"player_1"` is O.

    Action `n` is `game.all_moves()[n]`, and an illegal one raises `IllegalMoveError`.
    An observation is a dict: `"observation"` holds the game's planes, from the mover's
    side, and `"action_mask"` is all zeros for the agent who is not to move. The only
    rewards are 1, 0 or -1 at the end. The environment's `game_state` attribute is the
    game's own state. `reset(seed=...)` seeds the action spaces, and
    `reset(options={"state": state})` starts from any unfinished state.

    Args:
        game: A game with `all_moves` and `observe`.
        render_mode: `render()` returns the board as text. With `"human"` it prints it
            instead, and does so after every step.

    Returns:
        The environment, already reset.

    Raises:
        ArgumentError: The game lacks `all_moves` or `observe`, or the mode is unknown.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.adapters.pettingzoo import env
        >>> environment = env(TicTacToe())
        >>> environment.step(4)
        >>> environment.observe("player_1")["action_mask"].tolist()
        [1, 1, 1, 1, 0, 1, 1, 1, 1]
    """
    if render_mode is not None:
        check_choice("render_mode", render_mode, _RENDER_MODES)
    return _Environment(game, render_mode)


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, game: Game[Any], render_mode: str | None) -> None:
        super().__init__()
        self._game = game
        self._encoder = Encoder(game)
        self.render_mode = render_mode
        self.metadata = {
            "name": declared_name(game),
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(_AGENTS)
        self.reset()
        actions = len(self._encoder.moves)
        shape = self.state().shape
        self.state_space = spaces.Box(0, observation_high_of(game), shape, np.int8)
        mask = spaces.Box(0, 1, (actions,), np.int8)
        both = spaces.Dict({"observation": self.state_space, "action_mask": mask})
        self.action_spaces: Any = {agent: spaces.Discrete(actions) for agent in _AGENTS}
        self.observation_spaces = {agent: copy.deepcopy(both) for agent in _AGENTS}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        game = self._game
        state = (options or {}).get("state")
        if state is None:
            state = game.initial_state()
        elif game.outcome(state):
            raise ArgumentError("the state to start from is a finished game")
        # The games have no chance in them, so only the spaces' samples can be seeded.
        if seed is not None:
            for number, space in enumerate(self.action_spaces.values()):
                space.seed(len(_AGENTS) * int(seed) + number)
        self.agents = list(_AGENTS)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self.agent_selection = _AGENTS[0]
        self._skip_agent_selection = None
        self._enter(state)

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if not self.agents:
            raise game_over(action)
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = self._encoder.move(action)
        self._enter(self._game.apply_move(self.game_state, move))
        if self.render_mode == "human":
            self.render()

    def _enter(self, state: Any) -> None:
        """Make a state the current one, and set the rewards and the agent to move."""
        self.game_state = state
        outcome = self._game.outcome(state)
        self.terminations = dict.fromkeys(_AGENTS, outcome is not None)
        rewards = (outcome.value(X), outcome.value(O)) if outcome else (0, 0)
        self.rewards = dict(zip(_AGENTS, map(float, rewards)))
        if outcome:
            self._accumulate_rewards()
            self.agent_selection = _AGENTS[1 - _AGENTS.index(self.agent_selection)]
        else:
            self.agent_selection = _AGENT_OF[self._game.current_player(state)]

    def observe(self, agent: str) -> dict[str, Any]:
        if agent == self.agent_selection:
            mask = self._encoder.mask(self.game_state)
        else:
            check_choice("agent", agent, _AGENTS)
            mask = np.zeros(len(self._encoder.moves), np.int8)
        return {"observation": self.state(), "action_mask": mask}

    def state(self) -> Any:
        return self._encoder.observe(self.game_state)

    def render(self) -> str | None:
        if self.render_mode != "human":
            return str(self.game_state)
        print(self.game_state)
        return None

    def __copy__(self) -> "_Environment":
        # PettingZoo keeps a game in lists and dicts, which two copies must not share.
        return copy.deepcopy(self)

    def close(self) -> None:
        """Release nothing. PettingZoo wants this method beside `render`."""
