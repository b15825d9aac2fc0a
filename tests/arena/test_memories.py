"""No policy that can remember meets a deal twice, for it has seen cards of it."""

import pytest

import tablezoo
from tablezoo.adapters.text import TextPolicy
from tablezoo_training import evaluate, tournament
from tablezoo_training.arena.run.schedule import deal_seeds
from tests.arena import bots

GAME, GAMES = tablezoo.load("lowball"), 20
# Each seat's first observation, and the deal that it belongs to.
DEALS = {}
for deal in deal_seeds(0, GAMES // 2).tolist():
    state = GAME.new(deal)
    for seat in range(2):
        DEALS[state.observe(seat).tobytes()] = deal
        state.apply(state.legal_actions()[-1])


class Notebook(bots.Highest):
    """Keeps its notes across `reset`, and fails on meeting a deal again."""

    met = 0

    def __init__(self, game=None, seed=None):
        self.deals = []

    def reset(self, seat, seed):
        pass

    def note(self, observation):
        if (deal := DEALS.get(observation.tobytes())) is not None:
            assert deal not in self.deals
            self.deals.append(deal)
            Notebook.met += 1

    def act(self, view):
        self.note(view.observation)
        return super().act(view)


class NotebookInBatches(Notebook):
    def act_batch(self, observations, masks):
        for observation in observations:
            self.note(observation)
        return bots.HighestInBatches().act_batch(observations, masks)


def in_evaluate(policy):
    return evaluate(GAME, policy, bots.Highest(), games=GAMES)


def in_a_tournament(policy):
    return tournament(GAME, [policy, bots.Highest()], games=GAMES, workers=1, move_limit=None)


@pytest.mark.parametrize("route", [in_evaluate, in_a_tournament])
@pytest.mark.parametrize("kind", [Notebook, NotebookInBatches])
def test_no_instance_plays_both_sides_of_a_deal(kind, route, monkeypatch):
    monkeypatch.setattr(Notebook, "met", 0)
    assert len(DEALS) == GAMES
    assert not route(kind()).forfeited_games and Notebook.met == GAMES


def test_a_language_models_counts_cover_all_its_seats():
    prompts = []
    policy = TextPolicy(lambda prompt: prompts.append(prompt) or "pass", retries=0)
    evaluate(GAME, policy, games=4)
    assert policy.counts.replies == policy.counts.fallbacks == len(prompts)
    assert {prompt.split()[2] for prompt in prompts} == {"player_0", "player_1"}
