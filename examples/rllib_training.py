"""Train RLlib's PPO from nothing, and compare the result with the script.

python examples/rllib_training.py holy_roller
python examples/rllib_training.py roil --self-play --env-runners 8 --ray HEAD:6379
"""

import argparse

from tablezoo_training import evaluate
from tablezoo_training.learn.rllib import as_policy, masked_ppo, running_ray

FACTS = {"observation": "actions", "reward": "score"}


def train(flags):
    config = (
        masked_ppo(flags.game, self_play=flags.self_play, **FACTS)
        .env_runners(num_env_runners=flags.env_runners, num_envs_per_env_runner=16)
        .training(train_batch_size_per_learner=2048, minibatch_size=256, num_epochs=2)
        .training(lr=2e-3, gamma=1.0, lambda_=0.9, entropy_coeff=0.01)
        .debugging(seed=flags.seed)
    )
    algorithm, steps, games = config.build_algo(), 0, 0
    while steps < flags.steps:
        sampled = algorithm.train()["env_runners"]
        steps = int(sampled["num_env_steps_sampled_lifetime"])
        games += int(sampled.get("num_episodes", 0))
        print(f"{steps} steps, {games} games")
    policy = as_policy(algorithm)
    algorithm.stop()
    return policy


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="holy_roller")
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=500, help="for the evaluation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--self-play", action="store_true", help="an agent in every seat")
    parser.add_argument("--env-runners", type=int, default=0, help="processes that play")
    parser.add_argument("--ray", metavar="ADDRESS", help="by default, Ray runs on this machine")
    flags = parser.parse_args(arguments)

    with running_ray(flags.ray):
        learned = train(flags)
    # Rivals are scripted. In a cooperative game each policy plays the same deals as a whole team.
    for policy in (learned, "scripted"):
        print(evaluate(flags.game, policy, games=flags.games, seed=flags.seed))


if __name__ == "__main__":
    main()
