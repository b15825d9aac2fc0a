import numpy as np
import pytest

from tablezoo.games.root.agents.scripted.weighers import WEIGHERS
from tablezoo.games.root.rules.components import ROLES
from tablezoo.games.root.rules.steps import FLOW
from tablezoo.play.match import Match
from tablezoo.testing.soak import soak
from tests.games.root.tables import empty_table, load


def test_the_script_weighs_every_decision():
    assert set(WEIGHERS) == set(FLOW.offers)


@pytest.mark.parametrize(
    ("faction", "rival"), [(f, r) for f in ROLES for r in ("marquise", "eyrie") if f != r]
)
def test_each_script_beats_a_random_marquise_or_eyrie(faction, rival):
    game, seeds = load(f"{faction},{rival}"), np.arange(100)
    seating = np.array([[role == rival for role in game.new(s).roles()] for s in seeds], int)
    finals = Match(game, ["scripted", "random"], seeds, seating).play().states()
    assert sum(final.win_shares()[final.roles().index(faction)] for final in finals) >= 85


def test_scripted_games_end_and_every_faction_wins_some():
    finals = soak(load(",".join(ROLES)), 300, randomness=0.0, checked=False)
    assert not any(final.truncated for final in finals)
    winners = {final.roles()[np.argmax(final.win_shares())] for final in finals}
    assert winners == set(ROLES)


def test_the_marquise_crafts_before_her_first_action_ends_crafting():
    table = empty_table()
    table.put(9, marquise=1, workshop=1, wood=3)
    table.give("marquise", "Birdy Bindle")
    table.begin("marquise")
    assert table.scripted() == "craft Birdy Bindle"


def test_the_eyrie_move_to_where_their_decree_must_build():
    table = empty_table()
    table.lead("builder")
    table.decree("build", "Root Tea (mouse)")
    table.put(3, eyrie=5, roost=1)
    table.put(7, marquise=2)
    table.put(11, marquise=9)
    table.begin("eyrie")
    for _ in range(2):
        table.do(table.scripted())
    assert table.at(7)["roost"] == 1


def test_the_eyrie_do_not_decree_what_they_cannot_do():
    table = empty_table()
    table.lead("despot")
    table.put(3, eyrie=6, roost=1)
    table.give("eyrie", "Anvil", "Bake Sale")
    table.begin("eyrie", "birdsong")
    assert table.scripted() == "decree rabbit recruit"


def test_the_alliance_revolts_where_it_destroys_most():
    table = empty_table("alliance,marquise")
    table.put(1, sympathy=1, marquise=1)
    table.put(8, sympathy=1, marquise=2, sawmill=2)
    table.support("Anvil", "Foxfolk Steel")
    table.begin("alliance", "birdsong")
    assert table.scripted() == "revolt in 8"


def test_a_battered_vagabond_slips_into_a_forest():
    table = empty_table("vagabond,eyrie")
    table.equip("damaged boot", "damaged sword", "damaged tea", "torch")
    table.put(8, vagabond=1)
    table.begin("vagabond", "birdsong")
    assert table.scripted() == "go to southwest forest"
