"""Train TorchRL's PPO from nothing, and compare the result with the script.

python examples/torchrl_training.py holy_roller
"""

import argparse

import torch
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.modules import MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

from tablezoo_training import ActionNetwork, evaluate
from tablezoo_training.learn.torchrl import as_policy, make_env

FACTS = {"observation": "actions", "reward": "score"}


def train(flags):
    torch.manual_seed(flags.seed)
    env = make_env(flags.game, 64, seed=flags.seed, **FACTS)
    network = ActionNetwork.for_game(env.game)
    actor = ProbabilisticActor(
        TensorDictModule(network, ["observation"], ["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(network.critic, [("observation", "position")])
    advantage = GAE(gamma=1.0, lmbda=0.9, value_network=critic)
    ppo = ClipPPOLoss(actor, critic, entropy_coeff=0.01, normalize_advantage=True)
    optimizer = torch.optim.Adam(ppo.parameters(), lr=2e-3)

    collector = Collector(env, actor, frames_per_batch=2048, auto_register_policy_transforms=True)
    rollouts, steps, games = iter(collector), 0, 0
    while steps < flags.steps:
        with torch.no_grad():
            rollout = advantage(next(rollouts)).reshape(-1)
        for _ in range(2):
            for rows in torch.randperm(len(rollout)).split(256):
                parts = ppo(rollout[rows])
                loss = parts["loss_objective"] + parts["loss_critic"] + parts["loss_entropy"]
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
        steps, games = steps + len(rollout), games + int(rollout["next", "done"].sum())
        print(f"{steps} steps, {games} games")
    collector.shutdown()
    return as_policy(actor)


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
