"""Load a recorded Minari dataset, imitate it with masks, and compare the result with the script.

tablezoo record roil scripted --games 2000 --minari roil/scripted-v0
python examples/minari_dataset.py roil/scripted-v0
"""

import argparse

import minari
import torch
from torch import nn

from tablezoo_training import evaluate
from tablezoo_training.learn.torch_policy import TorchPolicy


def imitate(dataset, updates):
    inputs, actions = dataset.observation_space.shape[0], int(dataset.action_space.n)
    network = nn.Sequential(nn.Linear(inputs, 256), nn.ReLU(), nn.Linear(256, actions))
    optimizer = torch.optim.Adam(network.parameters(), lr=3e-3)
    for update in range(1, updates + 1):
        # Episodes are read as they are needed. Their last rows show the end, and have no action.
        episodes = dataset.sample_episodes(min(8, len(dataset)))
        seen = torch.cat([torch.tensor(each.observations[:-1]) for each in episodes])
        masks = torch.cat([torch.tensor(each.infos["action_mask"][:-1]) for each in episodes])
        taken = torch.cat([torch.tensor(each.actions) for each in episodes])
        loss = nn.functional.cross_entropy(network(seen).masked_fill(masks == 0, -1e9), taken)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if update in (1, updates) or update % 200 == 0:
            print(f"update {update}: loss {loss.item():.3f}")
    return TorchPolicy(network, "imitation")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", help="the id that was given to tablezoo record --minari")
    parser.add_argument("--updates", type=int, default=1000)
    parser.add_argument("--games", type=int, default=500, help="for the evaluation")
    flags = parser.parse_args(arguments)

    dataset = minari.load_dataset(flags.dataset)
    print(f"{dataset.total_episodes} episodes, {dataset.total_steps} steps")
    torch.manual_seed(0)
    dataset.set_seed(0)
    game = dataset.recover_environment().game
    # The dataset's own seed would deal the very games that were imitated.
    seed = dataset.storage.metadata["tablezoo"]["seed"] + 1
    for policy in (imitate(dataset, flags.updates), "scripted"):
        print(evaluate(game, policy, games=flags.games, seed=seed))


if __name__ == "__main__":
    main()
