"""MAPPO with memory. One actor plays every seat, as a team or against itself.

python examples/mappo.py holy_roller
python examples/mappo.py roil

Each seat has its own GRU state and sees only its own observation. The critic sees all seats'.
"""

import argparse
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.distributions import Categorical

import tablezoo
from tablezoo_training import evaluate

GAMES, STEPS = 512, 16  # a rollout: games at once, and decisions in each
MINIBATCH = 64  # games, each with all its steps, since memory is trained through time
WIDTH = 64
LEARNING_RATE, ENTROPY, CLIP, LAMBDA = 2e-3, 0.01, 0.2, 0.85


class Decisions(NamedTuple):
    """All but `rows` begin with the axes [step, game]."""

    positions: Tensor
    legal: Tensor  # which places of the padded table of actions are in use
    rows: Tensor  # the facts of each legal action, without padding, in the order of `legal`
    seats: Tensor
    starts: Tensor  # it is this seat's first decision of a game

    @classmethod
    def of(cls, observations, seats, starts):
        """One step of some games. It copies, because a batch reuses its arrays."""
        legal = observations["action_ids"] >= 0
        parts = observations["position"], legal, seats, starts
        positions, in_use, seats, starts = (torch.tensor(part)[None] for part in parts)
        return cls(positions, in_use, torch.tensor(observations["actions"][legal]), seats, starts)


class Standardise(nn.Module):
    """Facts differ widely in spread, and learning is much quicker once they do not."""

    def __init__(self, sample):
        super().__init__()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("spread", sample.std(0).clamp(min=0.1))

    def forward(self, inputs):
        return (inputs - self.mean) / self.spread


def first_layer(sample, width):
    return nn.Sequential(Standardise(sample), nn.Linear(sample.shape[1], width))


class Actor(nn.Module):
    """Scores each legal action from its row, the position, and what the seat remembers."""

    def __init__(self, positions, rows):
        super().__init__()
        self.position = nn.Sequential(first_layer(positions, WIDTH), nn.ReLU())
        self.gru = nn.GRUCell(WIDTH, WIDTH)
        self.context = nn.Linear(2 * WIDTH, WIDTH)
        self.row = first_layer(rows, WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, decisions, memory):
        """A distribution over each decision's rows, and the memory [game, seat] afterwards."""
        present, recalled = self.position(decisions.positions), []
        games = torch.arange(len(memory))
        for seen, seats, starts in zip(present, decisions.seats, decisions.starts, strict=True):
            # Only the seat to move reads and writes its memory, so no seat learns another's cards.
            recalled.append(self.gru(seen, memory[games, seats] * ~starts[:, None]))
            memory = memory.index_put((games, seats), recalled[-1])
        context = self.context(torch.cat([present, torch.stack(recalled)], -1))

        step, game, place = decisions.legal.nonzero(as_tuple=True)
        context = context.flatten(0, 1).index_select(0, step * len(games) + game)
        scores = self.score(self.row(decisions.rows) + context).squeeze(1)
        logits = torch.full((*decisions.seats.shape, int(place.max()) + 1), -1e9)
        logits[step, game, place] = scores
        return Categorical(logits=logits, validate_args=False), memory


class Critic(nn.Module):
    """Every seat's value, from the central state: all seats' positions, end to end."""

    def __init__(self, positions, players):
        super().__init__()
        self.players = players
        self.layers = nn.Sequential(
            first_layer(positions.repeat(1, players), 2 * WIDTH), nn.ReLU(),
            nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, players),
        )  # fmt: skip

    def forward(self, central_states, movers):
        # The table is turned to put the mover first, so what is learned serves every seat.
        seats = torch.arange(self.players)
        positions = central_states.view(len(movers), self.players, -1)
        turned = positions[
            torch.arange(len(movers))[:, None], (movers[:, None] + seats) % len(seats)
        ]
        return self.layers(turned.flatten(1)).gather(1, (seats - movers[:, None]) % len(seats))


def make_networks(game, seed):
    """Their inputs are standardised by what random play meets."""
    batch, positions, rows = game.batch(16, seed, skip_forced=True), [], []
    for _ in range(500):
        positions.append(torch.tensor(batch.observations["position"]))
        rows.append(torch.tensor(batch.packed_actions.actions))
        batch.step(batch.actions("random"))
    positions = torch.cat(positions)
    return Actor(positions, torch.cat(rows)), Critic(positions, game.players)


class Rollout(NamedTuple):
    decisions: Decisions
    memory: Tensor  # as it was before the first step
    central_states: Tensor
    choices: Tensor
    log_chances: Tensor
    advantages: Tensor  # of the seat that moved
    returns: Tensor  # of every seat


@torch.no_grad()
def collect(batch, actor, critic, memory):
    """Play on in every game. Returns the rollout, and the memory to go on with."""
    first_memory, decisions, steps = memory, [], []
    for _ in range(STEPS):
        decisions.append(Decisions.of(batch.observations, batch.players, batch.episode_starts))
        central_states = torch.from_numpy(batch.central_states)
        values = critic(central_states, decisions[-1].seats[0])
        chances, memory = actor(decisions[-1], memory)
        choices = chances.sample()
        actions = batch.observations["action_ids"][np.arange(len(batch)), choices[0].numpy()]
        rewards, terminated, truncated = batch.step(actions)
        goes_on = torch.tensor(~(terminated | truncated))[:, None]
        chosen = choices[0], chances.log_prob(choices)[0]
        steps.append((central_states, *chosen, values, torch.tensor(rewards), goes_on))
    decisions = Decisions(*map(torch.cat, zip(*decisions, strict=True)))
    central_states, choices, log_chances, values, rewards, goes_on = map(
        torch.stack, zip(*steps, strict=True)
    )

    # Every seat has a reward and a value at every step, whoever moves. So each seat's return runs
    # through the others' turns, and a rollout may stop anywhere. Nothing is discounted.
    returns = torch.empty_like(values)
    later = critic(torch.from_numpy(batch.central_states), torch.tensor(batch.players))
    for step in reversed(range(STEPS)):
        returns[step] = rewards[step] + goes_on[step] * later
        later = torch.lerp(values[step], returns[step], LAMBDA)
    advantages = (returns - values).gather(2, decisions.seats[..., None]).squeeze(2)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    parts = central_states, choices, log_chances, advantages, returns
    return Rollout(decisions, first_memory, *parts), memory


def minibatches(rollout):
    """The games are independent of each other, so there is no need to shuffle them."""
    (positions, legal, rows, seats, starts), memory, *rest = rollout
    minibatch_of_row = legal.nonzero()[:, 1] // MINIBATCH
    for number, first in enumerate(range(0, len(memory), MINIBATCH)):
        games, own = slice(first, first + MINIBATCH), rows[minibatch_of_row == number]
        decisions = Decisions(
            positions[:, games], legal[:, games], own, seats[:, games], starts[:, games]
        )
        yield Rollout(decisions, memory[games], *(part[:, games] for part in rest))


def loss_of(minibatch, actor, critic, entropy):
    """PPO's clipped loss. The actor runs through the steps again, from the stored memory."""
    chances, _ = actor(minibatch.decisions, minibatch.memory)
    ratio = (chances.log_prob(minibatch.choices) - minibatch.log_chances).exp()
    clipped = ratio.clamp(1 - CLIP, 1 + CLIP)
    gain = torch.minimum(ratio * minibatch.advantages, clipped * minibatch.advantages)
    values = critic(minibatch.central_states.flatten(0, 1), minibatch.decisions.seats.flatten())
    error = (values - minibatch.returns.flatten(0, 1)).square()
    return error.mean() - gain.mean() - entropy * chances.entropy().mean()


def train(name, steps, seed=0, **options):
    torch.manual_seed(seed)
    game = tablezoo.load(name, observation="actions", reward="score", **options)
    actor, critic = make_networks(game, seed)
    parameters = [*actor.parameters(), *critic.parameters()]
    optimizer = torch.optim.Adam(parameters, fused=True)
    batch = game.batch(GAMES, seed, skip_forced=True)
    memory = torch.zeros(GAMES, game.players, WIDTH)
    rollouts = -(-steps // (GAMES * STEPS))
    for number in range(rollouts):
        left = 1 - number / rollouts
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * left
        rollout, memory = collect(batch, actor, critic, memory)
        for minibatch in minibatches(rollout):
            optimizer.zero_grad()
            loss_of(minibatch, actor, critic, ENTROPY * left).backward()
            nn.utils.clip_grad_norm_(parameters, 0.5)
            optimizer.step()
        if number % 50 == 49:
            print(f"{(number + 1) * GAMES * STEPS:,} of {steps:,} steps", flush=True)
    return RecurrentPolicy(actor)


class RecurrentPolicy:
    """The actor's likeliest action, with a memory for each seat of each game."""

    name, observation = "mappo", "actions"

    def __init__(self, actor):
        self.actor, self.memories = actor, {}

    def reset(self, seat, seed):
        self.memories = {}

    @torch.no_grad()
    def act_batch(self, observations, masks, games, seats, starts):
        keys = list(zip(games.tolist(), seats.tolist(), strict=True))
        for key, start in zip(keys, starts, strict=True):
            if start or key not in self.memories:
                self.memories[key] = np.zeros((1, WIDTH), np.float32)
        # Each row brings one memory, its own, so to the actor it is seat 0 of a game of its own.
        memory = torch.from_numpy(np.stack([self.memories[key] for key in keys]))
        chances, memory = self.actor(Decisions.of(observations, 0 * seats, starts), memory)
        # Training skipped the forced moves, so they must leave no trace here either.
        for row in np.flatnonzero(masks.sum(1) > 1):
            self.memories[keys[row]][:] = memory[row].numpy()
        return observations["action_ids"][np.arange(len(keys)), chances.mode[0].numpy()]

    def act(self, view):
        observations = {key: part[None] for key, part in view.observation.items()}
        told = np.array([0]), np.array([view.seat]), np.array([False])
        return self.act_batch(observations, view.mask[None], *told)[0]


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="holy_roller")
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--games", type=int, default=1000, help="for the evaluation")
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args(arguments)

    # The networks are so small that more threads only get in each other's way.
    torch.set_num_threads(1)
    # Rivals are scripted. In a cooperative game each policy plays the same deals as a whole team.
    for policy in (train(flags.game, flags.steps, flags.seed), "scripted", "random"):
        result = evaluate(flags.game, policy, games=flags.games, seed=flags.seed, workers=1)
        print(f"{result}, mean score {result.mean_score:.1f}")


if __name__ == "__main__":
    main()
