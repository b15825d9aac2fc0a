"""Train Tianshou's PPO from nothing, and compare the result with the script.

python examples/tianshou_training.py holy_roller
"""

import argparse

import numpy as np
import torch
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.reinforce import DiscreteActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.trainer import OnPolicyTrainerParams

from tablezoo_training import ActionNetwork, evaluate
from tablezoo_training.learn.tianshou import ActionActor, ActionCritic, as_policy, make_envs

FACTS = {"observation": "actions", "reward": "score"}


def train(flags):
    torch.manual_seed(flags.seed)
    np.random.seed(flags.seed)
    envs = make_envs(flags.game, 32, seed=flags.seed, **FACTS)
    network = ActionNetwork.for_game(flags.game)
    ppo = PPO(
        policy=DiscreteActorPolicy(actor=ActionActor(network), action_space=envs.action_space[0]),
        critic=ActionCritic(network),
        optim=AdamOptimizerFactory(lr=2e-3),
        gamma=1.0,
        gae_lambda=0.9,
        ent_coef=0.01,
    )
    collector = Collector(ppo, envs, VectorReplayBuffer(2048, len(envs)))
    settings = OnPolicyTrainerParams(
        training_collector=collector,
        max_epochs=-(-flags.steps // 2048),
        epoch_num_steps=2048,
        collection_step_num_env_steps=2048,
        batch_size=256,
        update_step_num_repetitions=2,
    )
    ppo.run_training(settings)
    print(f"{collector.collect_step} steps, {collector.collect_episode} games")
    return as_policy(ppo)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="holy_roller")
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=500, help="for the evaluation")
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args(arguments)

    # Rivals are scripted. In a cooperative game each policy plays the same deals as a whole team.
    for policy in (train(flags), "scripted"):
        print(evaluate(flags.game, policy, games=flags.games, seed=flags.seed))


if __name__ == "__main__":
    main()
