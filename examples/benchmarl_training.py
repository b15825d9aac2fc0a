"""Train BenchMARL's MAPPO in every seat, and compare the result with the script.

python examples/benchmarl_training.py roil --out runs/benchmarl

All agents act at every step, and only the one whose turn it is counts.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from benchmarl.algorithms import MappoConfig
from benchmarl.environments import TaskClass
from benchmarl.experiment import Experiment, ExperimentConfig
from benchmarl.models import MlpConfig
from tensordict import TensorDict
from torchrl.data import Binary, Categorical, Composite, Unbounded
from torchrl.envs import EnvBase

import tablezoo
from tablezoo_training import evaluate

GROUP = "agents"


class Tables(EnvBase):
    """A batch of games as a multi-agent TorchRL environment, with all seats in one group."""

    def __init__(self, game, size, seed):
        super().__init__(batch_size=[size])
        self.game, self.batch = game, game.batch(size, seed, skip_forced=True)
        seats = [size, game.players]
        own = Composite(
            observation=Unbounded((*seats, game.observation_size)),
            action_mask=Binary(shape=(*seats, game.num_actions), dtype=torch.bool),
            shape=seats,
        )
        state = Unbounded((size, game.players * game.observation_size))
        self.observation_spec = Composite({GROUP: own, "state": state}, shape=[size])
        action = Composite(action=Categorical(game.num_actions, seats), shape=seats)
        self.action_spec = Composite({GROUP: action}, shape=[size])
        reward = Composite(reward=Unbounded((*seats, 1)), shape=seats)
        self.reward_spec = Composite({GROUP: reward}, shape=[size])
        self.done_spec = Binary(shape=(size, 1), dtype=torch.bool)

    def _set_seed(self, seed):
        self.batch.reset(seed)

    def _reset(self, tensordict=None, **_):
        # The batch has already dealt again wherever a game ended. Only a full reset is left to do.
        if tensordict is None or "_reset" not in tensordict:
            self.batch.reset(int(self.batch.seeds[0]))
        return self._shown()

    def _step(self, tensordict):
        actions = tensordict[GROUP, "action"].numpy()
        movers = np.arange(len(actions)), self.batch.players
        rewards, terminated, truncated = self.batch.step(actions[movers])
        shown = self._shown().set((GROUP, "reward"), torch.tensor(rewards)[..., None])
        # What is shown next belongs to a new game, so a truncated one must not take its value.
        ended = torch.tensor(terminated | truncated)[:, None]
        return shown.update({"done": ended, "terminated": ended.clone()})

    def rand_action(self, tensordict=None):
        # TorchRL's own ignores the masks, and its rollouts and checks would play illegal actions.
        shown = self._shown()
        masks = shown[GROUP, "action_mask"]
        actions = torch.rand(masks.shape).masked_fill(~masks, -1).argmax(-1)
        return (shown if tensordict is None else tensordict).set((GROUP, "action"), actions)

    def _shown(self):
        batch, seats = self.batch, [len(self.batch), self.game.players]
        # A central state is all seats' observations, end to end.
        state = torch.from_numpy(batch.central_states)
        # A seat that waits has one action, which is ignored and so teaches it nothing.
        masks = np.zeros((*seats, self.game.num_actions), bool)
        masks[..., 0] = True
        masks[np.arange(len(batch)), batch.players] = batch.masks
        own = TensorDict({"observation": state.view(*seats, -1), "action_mask": masks}, seats)
        return TensorDict({GROUP: own, "state": state}, self.batch_size)


def seats_spec(env, key):
    seats = env.full_observation_spec_unbatched[GROUP]
    return Composite({GROUP: Composite({key: seats[key]}, shape=seats.shape)})


class TablezooTask(TaskClass):
    """`TablezooTask("roil", {"players": 3})`: a game and its options, with the flat observation."""

    def get_env_fun(self, num_envs, continuous_actions, seed, device):
        return lambda: Tables(tablezoo.load(self.name, **self.config), num_envs, seed)

    def supports_continuous_actions(self):
        return False

    def supports_discrete_actions(self):
        return True

    def has_render(self, env):
        return False

    def max_steps(self, env):
        return env.game.options["max_steps"]

    def group_map(self, env):
        return {GROUP: [f"player_{seat}" for seat in range(env.game.players)]}

    def observation_spec(self, env):
        return seats_spec(env, "observation")

    def action_mask_spec(self, env):
        return seats_spec(env, "action_mask")

    def state_spec(self, env):
        return Composite(state=env.full_observation_spec_unbatched["state"])

    def action_spec(self, env):
        return env.full_action_spec_unbatched

    def info_spec(self, env):
        return None

    @staticmethod
    def env_name():
        return "tablezoo"


class BenchmarlPolicy:
    """The likeliest action of an experiment's actor, which must have no memory."""

    name, observation = "benchmarl", "flat"

    def __init__(self, experiment):
        self.actor, self.players = experiment.policy, len(experiment.group_map[GROUP])

    @torch.no_grad()
    def act_batch(self, observations, masks, seats):
        # The actor wants a row for every agent. Each gets the mover's, whose answer alone is read.
        parts = {"observation": observations, "action_mask": masks}
        parts = {name: np.repeat(part[:, None], self.players, 1) for name, part in parts.items()}
        inputs = TensorDict({GROUP: TensorDict(parts, [len(masks), self.players])}, [len(masks)])
        logits = self.actor(inputs)[GROUP, "logits"].numpy()[np.arange(len(masks)), seats]
        return np.where(masks, logits, -np.inf).argmax(1)

    def act(self, view):
        return self.act_batch(view.observation[None], view.mask[None], [view.seat])[0]


def train(name, steps, folder, seed=0, **options):
    algorithm = MappoConfig.get_from_yaml()
    algorithm.entropy_coef = 0.005
    # Rivals do not share a value, so only a team may share a critic.
    algorithm.share_param_critic = tablezoo.load(name, **options).cooperative
    model = MlpConfig.get_from_yaml()
    model.num_cells, model.activation_class = [64, 64], torch.nn.ReLU

    config = ExperimentConfig.get_from_yaml()
    config.max_n_frames, config.lr, config.gamma = steps, 2e-3, 1.0
    config.on_policy_n_envs_per_worker, config.on_policy_collected_frames_per_batch = 256, 4096
    config.on_policy_minibatch_size, config.on_policy_n_minibatch_iters = 512, 1
    # BenchMARL's own evaluation is self-play too, which says nothing of a rival's strength.
    config.evaluation, config.loggers, config.create_json = False, ["csv"], False
    Path(folder).mkdir(parents=True, exist_ok=True)
    config.save_folder = str(folder)

    task = TablezooTask(name, {"reward": "score", **options})
    experiment = Experiment(task, algorithm, model, seed=seed, config=config)
    experiment.run()
    return BenchmarlPolicy(experiment)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="holy_roller")
    parser.add_argument("--steps", type=int, default=500_000)
    parser.add_argument("--out", default="runs/benchmarl", help="each run gets a new folder in it")
    parser.add_argument("--games", type=int, default=1000, help="for the evaluation")
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args(arguments)

    # Rivals are scripted. In a cooperative game each policy plays the same deals as a whole team.
    for policy in (train(flags.game, flags.steps, flags.out, flags.seed), "scripted", "random"):
        result = evaluate(flags.game, policy, games=flags.games, seed=flags.seed, workers=1)
        print(f"{result}, mean score {result.mean_score:.1f}")


if __name__ == "__main__":
    main()
