"""MaskablePPO with its own `MlpPolicy`, as a user would run it on `make_vec_env`."""

from __future__ import annotations

from tablezoo.adapters.spaces import observation_space
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.policies.network import Weights

from ...sb3 import TableVecEnv
from ..learner import Setup
from ..sb3_learner import SB3Learner
from ..settings import FlatSettings

_ACTOR = {
    "first": "mlp_extractor.policy_net.0",
    "second": "mlp_extractor.policy_net.2",
    "logits": "action_net",
}


class FlatLearner(SB3Learner):
    def __init__(self, setup: Setup) -> None:
        plan, settings, game = setup.plan, setup.plan.settings, setup.paying_score("flat")
        assert isinstance(settings, FlatSettings)
        batch = LearnerBatch(
            game, settings.n_envs, plan.others, plan.seat, mix=setup.mix, threads=setup.threads
        )
        env = TableVecEnv(batch, plan.seed, observation_space(game), game.num_actions, batch.size)
        super().__init__(
            setup,
            "MlpPolicy",
            env,
            learning_rate=settings.learning_rate,
            ent_coef=settings.ent_coef,
            policy_kwargs={"net_arch": [settings.width] * 2},
        )

    def weights(self) -> Weights:
        held = self.model.policy.state_dict()
        return {
            f"{ours}.{part}": held[f"{theirs}.{part}"].cpu().numpy().copy()
            for ours, theirs in _ACTOR.items()
            for part in ("weight", "bias")
        }
