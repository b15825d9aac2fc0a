import pytest

import tablezoo
from tablezoo.games.root import SPEC
from tablezoo.testing.soak import soak
from tests.games.root.tables import RootTable

STANDARD = SPEC.card_file.read_text(encoding="utf-8")
ANVIL = next(line for line in STANDARD.splitlines() if '"Anvil"' in line)
ALL_SIX = "marquise,eyrie,alliance,vagabond,cult,riverfolk"


def load(tmp_path, text, **options):
    path = tmp_path / "cards.toml"
    path.write_text(text, encoding="utf-8")
    return tablezoo.load("root", cards=path, **options)


def with_cards(*entries):
    return STANDARD.replace(ANVIL, "".join(f"{{ {entry} }},\n" for entry in entries))


def test_an_edited_card_is_played_as_written(tmp_path):
    kettle = 'name = "Kettle", Suit = "Mouse", effect = "item", item = "tea", points = 7'
    game = load(tmp_path, with_cards(kettle + ", cost = { any = 1 }"))
    assert game.layout == tablezoo.load("root").layout
    table = RootTable(game)
    table.empty(["marquise", "eyrie"])
    table.put(5, workshop=1)
    table.give("marquise", "Kettle")
    table.begin("marquise")
    table.do("craft Kettle")
    assert table.points("marquise") == 7


@pytest.mark.parametrize("factions", [ALL_SIX, ALL_SIX.replace("marquise", "mechanical_marquise")])
@pytest.mark.parametrize(
    "cards",
    [
        '{ name = "A", suit = "bird", effect = "ambush", copies = 26 }',
        '{ name = "A", suit = "fox", effect = "cobbler", copies = 30, cost = { any = 1 } },'
        '{ name = "B", suit = "fox", effect = "favor", copies = 30, cost = { fox = 1, any = 4 } }',
    ],
    ids=["smallest", "largest"],
)
def test_extreme_sets_keep_the_invariants(tmp_path, cards, factions):
    text = f'format = 1\ngame = "root"\nname = "Odd"\ncards = [{cards}]'
    game = load(tmp_path, text, factions=factions, max_steps=1500)
    assert all(final.steps > 20 for final in soak(game, 10, randomness=0.5))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('suit = "fox", effect = "armourers", cost = { fox = 1 }', "Did you mean 'armorers'"),
        ('suit = "fox", effect = "cobbler"', "needs a cost"),
        ('suit = "fox", effect = "ambush", cost = { fox = 1 }', "cannot be crafted"),
        ('suit = "fox", effect = "cobbler", cost = { fox = 5 }', "less than or equal to 4"),
        ('suit = "fox", effect = "item", cost = { fox = 1 }', "needs an item"),
        ('suit = "fox", effect = "item", item = "torch", cost = { fox = 1 }', "from the supply"),
        ('suit = "fox", effect = "cobbler", points = 1, cost = { fox = 1 }', "only item cards"),
        ('suit = "bird", effect = "favor", cost = { fox = 3 }', "Use fox, rabbit or mouse"),
        ('suit = "fox", effect = "dominance"', "second fox dominance card"),
    ],
)
def test_a_bad_card_is_named(tmp_path, entry, message):
    with pytest.raises(ValueError, match=f"'Oddity'.*{message}"):
        load(tmp_path, with_cards(f'name = "Oddity", {entry}'))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_cards('name = "X", suit = "fox", effect = "ambush", copies = 8'), "61 cards"),
        (
            with_cards(*(f'name = "{n}", suit = "fox", effect = "ambush"' for n in "WXYZ")),
            "49 kinds",
        ),
        (with_cards('name = "ambush!", suit = "fox", effect = "ambush"'), "appears twice"),
        (STANDARD.replace('"Escort", suit = "mouse"', '"Escort", suit = "bird"'), "'Escort'"),
        (
            'format = 1\ngame = "root"\nname = "Thin"\n'
            'cards = [{ name = "A", suit = "fox", effect = "ambush", copies = 25 }]',
            "needs 26 cards",
        ),
    ],
    ids=["cards", "kinds", "twice", "quest", "thin"],
)
def test_a_set_that_does_not_fit_is_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        load(tmp_path, text)
