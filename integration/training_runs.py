"""Run a training example at a tiny size, and check what came of it."""

import re

import torch

import lowball  # noqa: F401  (registers the example game)
from tablezoo_training import evaluate

GAMES = ["holy_roller", "roil"]


def run_example(example, line, monkeypatch, capsys):
    """The policy that the example evaluated, its result, and all that it printed."""
    evaluated = []

    def watched(game, policy, **settings):
        evaluated.append((policy, evaluate(game, policy, **settings)))
        return evaluated[-1][1]

    monkeypatch.setattr(example, "evaluate", watched)
    capsys.readouterr()
    example.main(line.split())
    (policy, result), (script, _) = evaluated
    printed = capsys.readouterr().out
    assert script == "scripted" and str(result) in printed
    return policy, result, printed


def check_training(example, line, monkeypatch, capsys):
    """The adapters raise on an illegal action, so a run that ends has taken none."""
    untrained, *_ = run_example(example, f"{line} --steps 0 --games 2", monkeypatch, capsys)
    again, *_ = run_example(example, f"{line} --steps 0 --games 2", monkeypatch, capsys)
    policy, result, printed = run_example(
        example, f"{line} --steps 2048 --games 8", monkeypatch, capsys
    )
    steps, games = map(int, re.findall(r"(\d+) steps, (\d+) games", printed)[-1])
    assert steps >= 2048 and games > 0
    assert (result.games, result.forfeits, result.truncations) == (8, 0, 0)
    assert torch.equal(weights(untrained), weights(again))
    assert weights(policy).isfinite().all()
    assert not torch.equal(weights(policy), weights(untrained))
    return policy


def weights(policy):
    return torch.nn.utils.parameters_to_vector(policy.network.parameters()).detach()
