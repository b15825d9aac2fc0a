"""An attention network on entities, trained with PPO. It fits any game without a change.

python examples/attention.py holy_roller

Every card, die or place is a token, and the tokens attend to each other. An action is then scored
from its own row and from the tokens that `action_targets` points at.
"""

import argparse

import torch
from torch import nn
from torch.distributions import Categorical

from tablezoo_training import evaluate, make_vec_env

GAMES, STEPS, MINIBATCH = 128, 16, 256
WIDTH, HEADS, LAYERS = 32, 2, 1
LEARNING_RATE, ENTROPY, CLIP, LAMBDA = 2e-3, 0.01, 0.2, 0.8
BY_ACTION = ("actions", "action_ids", "action_targets")


def tables_of(game):
    """The names of the tables of entities, in the order in which `action_targets` counts them."""
    return [name for name in game.observation_layouts if name not in ("position", "actions")]


def tensors(observations):
    """A copy without the padding that follows the longest list of legal actions."""
    longest = int((observations["action_ids"] >= 0).sum(1).max())
    return {
        name: torch.tensor(part[:, :longest] if name in BY_ACTION else part)
        for name, part in observations.items()
    }


class Embedding(nn.Module):
    """A linear layer over standardised inputs, which learns much more quickly than a plain one."""

    def __init__(self, sample):
        super().__init__()
        self.linear = nn.Linear(sample.shape[1], WIDTH)
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("spread", sample.std(0).clamp(min=0.1))

    def forward(self, inputs):
        # Scaling the weights comes to the same as scaling the inputs, and is far less work.
        weight = self.linear.weight / self.spread
        return nn.functional.linear(inputs, weight, self.linear.bias - weight @ self.mean)


def sample_rows(game, seed):
    """For the position, the actions and each table, the rows that random play meets."""
    batch = game.batch(16, seed, skip_forced=True)
    samples = {name: [] for name in game.observation_layouts}
    for _ in range(400):
        seen = batch.observations
        samples["position"].append(torch.tensor(seen["position"]))
        samples["actions"].append(torch.tensor(batch.packed_actions.actions))
        for name in tables_of(game):
            samples[name].append(torch.tensor(seen[name][seen[name][..., 0] > 0]))
        batch.step(batch.actions("random"))
    # A table may stay empty under some options, and two blank rows still give it statistics.
    blank = {name: torch.zeros(2, rows[0].shape[1]) for name, rows in samples.items()}
    return {name: torch.cat([blank[name], *rows]) for name, rows in samples.items()}


class AttentionNetwork(nn.Module):
    def __init__(self, game, seed=0):
        super().__init__()
        self.tables = tables_of(game)
        samples = sample_rows(game, seed)
        self.embed = nn.ModuleDict({name: Embedding(rows) for name, rows in samples.items()})
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(WIDTH, HEADS, WIDTH, 0.0, batch_first=True, norm_first=True)
            for _ in range(LAYERS)
        )
        # An action's row, the position, and each of its targets, which keep their order.
        inputs = (2 + game.observation_parts["action_targets"][1]) * WIDTH
        self.score = nn.Sequential(
            nn.ReLU(), nn.Linear(inputs, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU(),
            nn.Linear(32, 1),
        )  # fmt: skip
        self.value = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, 64), nn.ReLU(), nn.Linear(64, 1))

    def attend(self, seen):
        """The position's token, and then one for each entity, with zeros for the absent ones."""
        position = self.embed["position"](seen["position"])[:, None]
        tokens = torch.cat([position, *(self.embed[name](seen[name]) for name in self.tables)], 1)
        # A table's first column is `present`.
        flags = [torch.ones(len(tokens), 1), *(seen[name][..., 0] for name in self.tables)]
        present = torch.cat(flags, 1) > 0
        # Attention costs the square of the tokens, so skip the rows that no game here is using.
        used = present.any(0).nonzero().squeeze(1)
        attended = tokens.index_select(1, used)
        for layer in self.layers:
            attended = layer(attended, src_key_padding_mask=~present[:, used])
        return torch.zeros_like(tokens).index_copy(1, used, attended * present[:, used, None])

    def forward(self, seen):
        """A logit for each row of `actions`, and the value of each position."""
        tokens = self.attend(seen)
        game, place = (seen["action_ids"] >= 0).nonzero(as_tuple=True)
        # A target counts the rows of all tables end to end, and -1 stands for none.
        targets = seen["action_targets"][game, place]
        pointed = tokens[game[:, None], 1 + targets] * (targets >= 0)[..., None]
        rows = self.embed["actions"](seen["actions"][game, place])
        scores = self.score(torch.cat([rows, tokens[game, 0], pointed.flatten(1)], 1))
        logits = torch.full(seen["action_ids"].shape, -1e9)
        logits[game, place] = scores.squeeze(1)
        return logits, self.value(tokens[:, 0]).squeeze(1)


@torch.no_grad()
def collect(envs, network, seen):
    """Play on in every game. Returns the rollout, and the observations to go on with."""
    observations, steps = [], []
    for _ in range(STEPS):
        logits, values = network(seen)
        chances = Categorical(logits=logits)
        choices = chances.sample()
        actions = seen["action_ids"][torch.arange(len(choices)), choices]
        following, rewards, ended, _ = envs.step(actions.numpy())
        results = torch.tensor(rewards), torch.tensor(~ended)
        steps.append((choices, chances.log_prob(choices), values, *results))
        observations.append(seen)
        seen = tensors(following)
    choices, log_chances, values, rewards, goes_on = map(torch.stack, zip(*steps, strict=True))

    # Nothing is discounted, since a player that is paid for haste loses.
    returns, later = torch.empty_like(values), network(seen)[1]
    for step in reversed(range(STEPS)):
        returns[step] = rewards[step] + goes_on[step] * later
        later = torch.lerp(values[step], returns[step], LAMBDA)
    advantages = returns - values
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    parts = (part.flatten() for part in (choices, log_chances, advantages, returns))
    return (joined(observations), *parts), seen


def joined(observations):
    """The steps end to end, with their lists of actions padded to one length again."""
    return {
        name: nn.utils.rnn.pad_sequence(
            [seen[name].transpose(0, 1) for seen in observations], True, padding_value=-1
        ).transpose(1, 2).flatten(0, 1)
        for name in observations[0]
    }  # fmt: skip


def loss_of(network, seen, choices, log_chances, advantages, returns, entropy):
    """PPO's clipped loss."""
    logits, values = network(seen)
    chances = Categorical(logits=logits)
    ratio = (chances.log_prob(choices) - log_chances).exp()
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
    return (values - returns).square().mean() - gain.mean() - entropy * chances.entropy().mean()


def train(name, steps, seed=0, **options):
    """The network plays a whole team, or one seat against the script."""
    torch.manual_seed(seed)
    envs = make_vec_env(name, GAMES, seed=seed, observation="entities", reward="score", **options)
    network = AttentionNetwork(envs.game, seed)
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    seen = tensors(envs.reset())
    rollouts = -(-steps // (GAMES * STEPS))
    for number in range(rollouts):
        left = 1 - number / rollouts
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * left
        (observations, *parts), seen = collect(envs, network, seen)
        for chosen in torch.randperm(GAMES * STEPS).split(MINIBATCH):
            minibatch = {key: part[chosen] for key, part in observations.items()}
            optimizer.zero_grad()
            loss_of(network, minibatch, *(p[chosen] for p in parts), ENTROPY * left).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimizer.step()
        if number % 50 == 49:
            print(f"{(number + 1) * GAMES * STEPS:,} of {steps:,} steps", flush=True)
    return AttentionPolicy(network)


class AttentionPolicy:
    """The network's likeliest action."""

    name, observation = "attention", "entities"

    def __init__(self, network):
        self.network = network

    @torch.no_grad()
    def act_batch(self, observations, masks):
        seen = tensors(observations)
        best = self.network(seen)[0].argmax(1)
        return seen["action_ids"][torch.arange(len(best)), best].numpy()

    def act(self, view):
        observations = {key: part[None] for key, part in view.observation.items()}
        return self.act_batch(observations, view.mask[None])[0]


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="holy_roller")
    parser.add_argument("--steps", type=int, default=200_000)
    parser.add_argument("--games", type=int, default=200, help="for the evaluation")
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args(arguments)

    torch.set_num_threads(1)
    # Rivals are scripted. In a cooperative game each policy plays the same deals as a whole team.
    for policy in (train(flags.game, flags.steps, flags.seed), "scripted", "random"):
        result = evaluate(flags.game, policy, games=flags.games, seed=flags.seed, workers=1)
        print(f"{result}, mean score {result.mean_score:.1f}")


if __name__ == "__main__":
    main()
