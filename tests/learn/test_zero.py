"""The compiled PPO of the recipe `zero`, held against torch and against replayed games."""

import numpy as np
import pytest
import torch

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.policies.action_network import Shape, flatten, input_sizes, unflatten
from tablezoo_training.learn.recipes.settings import load_settings
from tablezoo_training.learn.recipes.zero import optimiser
from tablezoo_training.learn.recipes.zero.ppo import PPO
from tablezoo_training.learn.recipes.zero.steps import LAST
from tests.policies.networks import random_zero_weights, zero_outputs

WIDTHS = {"context_width": 64, "hidden_width": 96, "last_width": 32}
WIDTHS |= {"critic_width": 128, "critic_last_width": 32}


def new_ppo(name="roil", others=None, threads=1, self_share=1.0, options=None, **settings):
    game = tablezoo.load(name, reward="score", **options or {})
    settings = {"n_envs": 6, "n_steps": 20, "gamma": 0.98, "ent_coef": 0.05, **WIDTHS, **settings}
    settings = load_settings(name, None, "zero", **settings)
    batch = LearnerBatch(game, settings.n_envs, others, threads=threads, observe=False)
    batch.reseed(3)
    ppo = PPO(batch, settings, random_zero_weights(game))
    ppo.numbers.self_share, ppo.numbers.barrier_coef = self_share, 0.02
    return ppo


def facts_of(ppo, step):
    position, row = input_sizes(ppo.batch.game)
    facts = ppo.buffer.facts[step["shard"], step["start"] :]
    return facts[:position], facts[position:][: step["count"] * row].reshape(-1, row)


def torch_loss(ppo, weights, chosen):
    numbers, loss = ppo.numbers, 0
    for step in ppo.steps[chosen]:
        logits, value = zero_outputs(weights, *map(torch.tensor, facts_of(ppo, step)))
        chances = torch.distributions.Categorical(logits=logits)
        ratio = (chances.logits[step["choice"]] - step["log_chance"]).exp()
        advantage = (step["advantage"] - numbers.advantage_mean) * numbers.advantage_scale
        clipped = ratio.clamp(1 - numbers.clip_range, 1 + numbers.clip_range)
        loss -= torch.min(ratio * advantage, clipped * advantage)
        loss += (value - step["value"] - step["advantage"]) ** 2 / 2
        loss -= numbers.ent_coef * chances.entropy() + numbers.barrier_coef * chances.logits.mean()
    return loss


def as_parameters(ppo):
    return {
        k: torch.tensor(w, requires_grad=True) for k, w in unflatten(ppo.network.weights).items()
    }


@pytest.mark.parametrize(("name", "threads"), [("roil", 1), ("root", 2)])
def test_the_gradient_is_torchs(name, threads):
    ppo = new_ppo(name, threads=threads)
    chosen = ppo.collect()
    # As if the policy had moved on since, so that some ratios are clipped.
    ppo.steps["log_chance"] += np.random.default_rng(0).normal(0, 0.3, len(ppo.steps))
    ppo.numbers.advantage_mean, ppo.numbers.advantage_scale = 0.05, 30.0
    ours = ppo.network.weights.copy()
    first = Shape.over(ours).context_1.start
    ours[first:] = ppo.gradient(chosen).sum(axis=0)[first:]
    weights = as_parameters(ppo)
    torch_loss(ppo, weights, chosen).backward()
    for layer, found in unflatten(ours).items():
        wanted = weights[layer].grad.numpy()
        # A softmax ignores that bias.
        if layer != "logit.bias":
            assert abs(wanted).max() > 0.1
            np.testing.assert_allclose(found, wanted, atol=2e-3, rtol=1e-3, err_msg=layer)


def test_leaving_out_negligible_actions_does_not_push_all_logits_one_way():
    ppo = new_ppo("root")
    chosen = ppo.collect()
    ppo.numbers.advantage_scale, ppo.numbers.ent_coef = 1e-3, 0
    ppo.numbers.barrier_coef = 0
    total = ppo.gradient(chosen).sum(axis=0)
    layer = Shape.over(ppo.network.weights).logit
    assert abs(total[layer.start]) < 1e-7 and total[layer.rows :][: layer.inputs].any()


def test_an_update_is_adams_on_standardised_facts():
    ppo = new_ppo(batch_size=1000, n_epochs=3, critic_rate=0.5)
    chosen, raw = ppo.collect(), as_parameters(ppo)
    ppo.update(chosen, 1e-3, np.random.default_rng(0))
    size = input_sizes(ppo.batch.game)[0]
    means, squares = torch.tensor(ppo.moments.means), torch.tensor(ppo.moments.squares)
    spreads = (squares - means**2).clamp(min=optimiser.LEAST_SPREAD**2).sqrt()
    parts = {"context_1": slice(size), "critic_1": slice(size), "row": slice(size, None)}
    standard = {name: weights.detach().clone() for name, weights in raw.items()}
    for layer, part in parts.items():
        standard[f"{layer}.bias"] += standard[f"{layer}.weight"] @ means[part]
        standard[f"{layer}.weight"] *= spreads[part]

    def for_raw_facts():
        weights = dict(standard)
        for layer, part in parts.items():
            scaled = weights[f"{layer}.weight"] = standard[f"{layer}.weight"] / spreads[part]
            weights[f"{layer}.bias"] = standard[f"{layer}.bias"] - scaled @ means[part]
        return weights

    rates = {name: 5e-4 if name.startswith(("critic", "value")) else 1e-3 for name in standard}
    groups = [{"params": [standard[name].requires_grad_()], "lr": lr} for name, lr in rates.items()]
    adam = torch.optim.Adam(groups)
    for count in (1, 2, 3):
        # Ours adds epsilon before the second moment's correction, and torch after it.
        for group in adam.param_groups:
            group["eps"] = optimiser.EPSILON / (1 - optimiser.BETAS[1] ** count) ** 0.5
        adam.zero_grad()
        (torch_loss(ppo, for_raw_facts(), chosen) / len(chosen)).backward()
        adam.step()
    for name, found in unflatten(ppo.network.weights).items():
        moved, wanted = (
            w - raw[name].detach().numpy() for w in (found, for_raw_facts()[name].detach().numpy())
        )
        if name != "logit.bias":
            assert np.linalg.norm(moved - wanted) < 0.02 * np.linalg.norm(wanted), name


def progress(state, seat):
    internals(state).call(Entry.PROGRESS, seat, value := np.zeros(1, np.float32))
    return state.returns()[seat] + 0.5 * value[0]


@pytest.mark.parametrize(("name", "options"), [("roil", {"players": 3}), ("holy_roller", {})])
def test_every_decision_is_learned_once_with_its_own_seats_reward(name, options):
    """One game is followed across rollouts, and then played again through the public API."""
    ppo, learned = new_ppo(name, options=options, n_envs=2, n_steps=7), []
    ppo.numbers.progress_weight, seed = 0.5, None
    while seed is None or ppo.batch.running.serials[0] == 1:
        complete = ppo.collect()
        seed = seed or int(ppo.batch.running.seeds[0])
        for step in ppo.steps[complete[complete < len(ppo.steps) // 2]]:
            after = ppo.steps[step["follower"]]
            future = after["value"] + ppo.settings.gae_lambda * after["advantage"]
            future *= 0.98 * (step["follower"] != LAST)
            assert step["advantage"] == pytest.approx(
                step["reward"] + future - step["value"], abs=1e-4
            )
            learned.append((step.copy(), *map(np.copy, facts_of(ppo, step))))

    game = ppo.batch.game.with_options(observation="actions")
    state, waiting, weights = game.new(seed), {}, unflatten(ppo.network.weights)

    def pay(side, seat):
        if side in waiting:
            step, before = waiting.pop(side)
            assert step["reward"] == pytest.approx(progress(state, seat) - before, abs=1e-5)
            assert (step["follower"] == LAST) == state.done

    while not state.done:
        legal, seat, choice = state.legal_actions(), state.player, 0
        if len(legal) > 1:
            seen = state.observe(seat)
            index = next(i for i, (_, p, _) in enumerate(learned) if (p == seen["position"]).all())
            step, position, rows = learned.pop(index)
            assert np.array_equal(rows, seen["actions"][: len(legal)])
            logits, value = zero_outputs(weights, position, rows)
            choice, side = step["choice"], 0 if game.cooperative else seat
            log_chance = logits[choice] - np.logaddexp.reduce(logits)
            assert (step["value"], step["log_chance"]) == pytest.approx(
                (value, log_chance), abs=1e-4
            )
            pay(side, seat)
            waiting[side] = step, progress(state, seat)
        state.apply(legal[choice])
    assert len(waiting) == (1 if game.cooperative else 3)
    for side in list(waiting):
        pay(side, side)
    assert len(learned) < 7, "only the next game's first steps are left"


def test_actions_are_drawn_by_their_chances():
    ppo, surprises = new_ppo(n_envs=64, n_steps=50), []
    weights = unflatten(ppo.network.weights)
    weights["logit.weight"] *= 30
    ppo.set_weights(flatten(weights))
    for step in ppo.steps[ppo.collect()]:
        logits = zero_outputs(weights, *facts_of(ppo, step))[0]
        chances = np.exp(logits - np.logaddexp.reduce(logits))
        surprises.append((chances.max(), step["choice"] == chances.argmax()))
    expected, found = np.mean(surprises, axis=0)
    assert 0.5 < expected < 0.9 and found == pytest.approx(expected, abs=0.03)


class Script:
    def __init__(self, game):
        self.act = tablezoo.policy("scripted", game).act


def test_rollouts_are_the_same_with_threads_a_python_opponent_or_a_buffer_that_must_grow():
    def rollouts(others, threads=1, room=None):
        ppo, found = new_ppo("roil", others, threads, self_share=0), []
        if room:
            ppo.buffer = ppo.buffer._replace(facts=np.zeros((threads, room), np.float32))
        for _ in range(3):
            steps = ppo.steps[ppo.collect()]
            found += [(s["choice"], s["advantage"], facts_of(ppo, s)[1].sum()) for s in steps]
        return found

    plain = rollouts("scripted")
    assert len(plain) > 300
    assert plain == rollouts("scripted", 2) == rollouts("scripted", 2, room=100)
    assert plain == rollouts(Script(tablezoo.load("roil")), room=100)
