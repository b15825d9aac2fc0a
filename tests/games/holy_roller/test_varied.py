"""The family of card sets `varied-SEED`."""

import hashlib
import pickle

import gymnasium
import numpy as np
import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.holy_roller.varied import varied_set
from tablezoo.testing.soak import soak

V1 = "holy_roller-v1"
TRAIN, TEST = (tablezoo.list_card_sets(V1, split) for split in ("train", "test"))


def test_the_splits_are_fixed_and_share_no_set():
    assert [f"varied-{seed}" for seed in range(600)] == TEST + TRAIN and len(TEST) == 100


def test_a_seed_gives_the_same_set_in_every_release():
    """A release fixes these. After it, a generator of other sets needs another family's name."""
    seeds = [*range(0, 600, 7), 10**17]
    texts = "".join(map(varied_set, seeds))
    assert hashlib.sha256(texts.encode()).hexdigest()[:16] == "b9410365c10538be"
    hashes = [
        tablezoo.load(V1, cards=name).describe()["cards_hash"] for name in (TEST[0], TRAIN[0])
    ]
    assert hashes == ["840dbcb02b09013e", "51ddb3694178ac97"]


def test_sets_differ_in_every_kind_of_card():
    sets = [internals(tablezoo.load(V1, cards=name)).card_set for name in TRAIN[:12]]
    for look in (
        lambda cards: [die.faces for die in cards.dice],
        lambda cards: [(saint.dice, saint.ability) for saint in cards.saints],
        lambda cards: [artifact.effect for artifact in cards.artifacts],
        lambda cards: [evil.cost for evil in cards.evil],
        lambda cards: [evil.type for evil in cards.evil],
        lambda cards: [(evil.entry, evil.ongoing, evil.benefit) for evil in cards.evil],
    ):
        assert len({tuple(look(cards)) for cards in sets}) == len(sets)
    for cards in sets:
        faces = {face for die in cards.dice for face in die.faces}
        assert {symbol for evil in cards.evil for symbol in evil.cost} <= faces


def test_the_script_wins_some_games_and_loses_some_with_every_test_set():
    for name in TEST:
        finals = soak(tablezoo.load(V1, cards=name), 80, 5, 0, checked=False)
        assert 0.1 <= np.mean([final.returns()[0] for final in finals]) <= 0.8, name


@pytest.mark.parametrize("players", range(1, 6))
def test_a_varied_set_keeps_the_invariants_and_ends(players):
    game = tablezoo.load(V1, cards=TRAIN[players], players=players, advanced=players % 2)
    assert not any(final.truncated for final in soak(game, 4, players, randomness=0.3))


def test_a_name_works_in_a_mix_and_survives_pickling():
    mix = [{"cards": name} for name in TRAIN[:3]]
    envs = gymnasium.make_vec("tablezoo/HolyRoller-v1", 24, mix=mix, observation="entities")
    seen, _ = envs.reset(seed=1)
    assert len({table.tobytes() for table in seen["die_kinds"][:, :, :9]}) == 3
    game = pickle.loads(pickle.dumps(tablezoo.load(V1, cards="varied-5")))
    assert repr(game) == "tablezoo.load('holy_roller-v1', cards='varied-5')"
