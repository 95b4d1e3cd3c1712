"""Train a small network to play O-X Layers, and then measure it as a bot."""

import sys
from random import Random
from typing import Any

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import pencilgames as pg
from pencilgames import analysis, arena, bots
from pencilgames.adapters.arrays import Encoder
from pencilgames.adapters.pettingzoo import env

GAME = pg.OXLayers()
ENCODER = Encoder(GAME)
STEPS = int(sys.argv[1]) if sys.argv[1:] else 600_000


class AgainstABot(gymnasium.Env[Any, Any]):
    """Seats an opponent, so that the learner sees a game for one player."""

    def __init__(self, opponents: list[pg.Bot[Any]]) -> None:
        self.both, self.opponents, self.rng = env(GAME), opponents, Random()
        self.observation_space = self.both.observation_space("player_0")["observation"]
        self.action_space = self.both.action_space("player_0")

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        super().reset(seed=seed)
        self.rng.seed(int(self.np_random.integers(2**32)))
        self.both.reset()
        self.learner = self.rng.choice(self.both.possible_agents)
        self.opponent = self.rng.choice(self.opponents)
        self.let_the_opponent_move()
        return self.both.state(), {}

    def step(self, action: Any) -> Any:
        if not self.action_masks()[action]:  # Only a learner with no masks does this.
            return self.both.state(), -1.0, True, False, {}
        self.both.step(action)
        self.let_the_opponent_move()
        reward, is_over = self.both.rewards[self.learner], self.is_over()
        return self.both.state(), reward, is_over, False, {}

    def action_masks(self) -> Any:
        """MaskablePPO calls this, and never tries an illegal move."""
        return self.both.observe(self.learner)["action_mask"].astype(bool)

    def is_over(self) -> bool:
        return bool(self.both.terminations[self.learner])

    def let_the_opponent_move(self) -> None:
        while self.both.agent_selection != self.learner and not self.is_over():
            move = self.opponent(GAME, self.both.game_state, self.rng)
            self.both.step(ENCODER.action(move))


def as_bot(model: MaskablePPO) -> pg.Bot[Any]:
    """A bot that plays the legal move which the network likes best."""

    def network(game: Any, state: Any, rng: Random) -> str:
        planes, mask = ENCODER.observe(state), ENCODER.mask(state).astype(bool)
        action, _ = model.predict(planes, action_masks=mask, deterministic=True)
        return ENCODER.move(int(action))

    return network


def train() -> MaskablePPO:
    torch.set_num_threads(1)  # The network is too small to gain from more.
    opponents = [bots.RandomBot(), bots.AlphaBetaBot(depth=1)]
    games = make_vec_env(lambda: AgainstABot(opponents), n_envs=64, seed=1)
    model = MaskablePPO(
        "MlpPolicy",
        games,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=lambda left: 2e-3 * left,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=1,
    )
    return model.learn(STEPS)


if __name__ == "__main__":
    bot = as_bot(train())
    for name, other in (
        ("random", bots.RandomBot()),
        ("easy", bots.opponent("easy", GAME)),
    ):
        match = arena.tournament(
            GAME, {"network": bot, name: other}, games=1000, seed=1
        )
        print(
            f"Against {name}, the network scores {match.standing('network').score:.1%}."
        )
        print(arena.compare(GAME, bot, other, names=("network", name), seed=1))
    for name, pupil in ("The network", bot), ("RandomBot", bots.RandomBot()):
        print(f"{name} makes {analysis.exam(pupil, GAME).errors} errors in the exam.")
