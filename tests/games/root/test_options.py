from collections import Counter

import pytest

import tablezoo
from tests.games.root.tables import new_table

MM = "mechanical_marquise"


def test_the_default_is_the_learning_game():
    game = tablezoo.load("root")
    assert (game.options["factions"], game.players) == (["marquise", "eyrie"], 2)
    assert not game.cooperative


@pytest.mark.parametrize(
    ("options", "players", "cooperative"),
    [
        ({"factions": "Marquise, EYRIE, cult"}, 3, False),
        ({"factions": ["vagabond", "vagabond"], "players": 2}, 2, False),
        ({"factions": ["Mechanical Marquise", "eyrie"]}, 1, True),
        ({"factions": [MM, "eyrie", "cult"]}, 2, False),
        ({"factions": [MM, "eyrie", "cult"], "cooperative": True}, 2, True),
        ({"factions": [MM, "eyrie", "cult"], "campaign": True}, 2, True),
    ],
)
def test_factions_decide_the_seats(options, players, cooperative):
    game = tablezoo.load("root", **options)
    assert (game.players, game.cooperative) == (players, cooperative)
    assert tablezoo.load("root", **game.options).options == game.options


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"factions": "eyrie"}, "2 to 6 factions, not 1"),
        ({"factions": "marquise,eyrie,alliance,vagabond,vagabond,cult,riverfolk"}, "not 7"),
        ({"factions": "marquise,eyre"}, "Did you mean 'eyrie'"),
        ({"factions": "eyrie,eyrie"}, "eyrie is listed 2 times"),
        ({"factions": "vagabond,vagabond,vagabond"}, "vagabond is listed 3 times"),
        ({"factions": f"marquise,{MM}"}, "use the same pieces"),
        ({"players": 3}, "players=3 contradicts factions"),
        ({"cooperative": True}, f"Add {MM}"),
        ({"campaign": True}, f"Add {MM}"),
        ({"factions": f"{MM},eyrie", "cooperative": False}, "one seat is always cooperative"),
        ({"factions": f"{MM},eyrie,cult", "campaign": True, "cooperative": False}, "a campaign"),
        ({"factions": f"{MM},eyrie,cult,alliance,vagabond,riverfolk", "campaign": True}, "most 4"),
        ({"characters": "thief"}, "more characters than Vagabonds"),
        ({"factions": "vagabond,vagabond", "characters": "thief,Thief"}, "the same character"),
        ({"factions": "eyrie,vagabond", "characters": "rogue"}, "unknown character 'rogue'"),
        ({"rules": "house"}, "'booklet' or 'law'"),
    ],
)
def test_an_impossible_mix_is_a_clear_error(options, message):
    with pytest.raises(ValueError, match=message):
        tablezoo.load("root", **options)


def test_roles_are_factions_in_random_seats():
    game = tablezoo.load("root", factions=f"{MM},vagabond,cult,vagabond")
    seatings = Counter(tuple(game.new(seed).roles()) for seed in range(300))
    assert all(sorted(roles) == ["cult", "vagabond", "vagabond"] for roles in seatings)
    assert len(seatings) == 3 and min(seatings.values()) > 70


def test_a_fixed_character_is_not_asked_for_or_offered_to_the_other_vagabond():
    for seed in range(4):
        table = new_table("vagabond,vagabond", seed, characters="tinker")
        offers = []
        while table.state.turns == 0:
            offers += [table.legal()] if table.step.name == "CHARACTER" else []
            table.do(table.legal()[0])
        assert len(offers) == 1 and len(offers[0]) == 5 and "choose Tinker" not in offers[0]
        assert (
            sum(table.log.count(f"{v} is the Tinker") for v in ("Vagabond", "Second Vagabond")) == 1
        )
