import pytest

import tablezoo
from tablezoo.games.two_heirs import SPEC
from tablezoo.testing.soak import soak
from tests.games.two_heirs.tables import heirs_game, heirs_table

SHIPPED = SPEC.card_file.read_text(encoding="utf-8")
INN = 'scores = { per = "step_from_start", most = 6 }'


def load(tmp_path, text, **options):
    path = tmp_path / "cards.toml"
    path.write_text(text, encoding="utf-8")
    return tablezoo.load("two_heirs", cards=path, **options)


def edited(old, new):
    assert old in SHIPPED
    return SHIPPED.replace(old, new, 1)


def tile_set(name, building):
    tiles = "".join(
        f'[[sets.buildings]]\nname = "{name} {colour}"\ncolour = "{colour}"\n{building}\n'
        for colour in ("green", "yellow", "grey")
    )
    return f'\n[[sets]]\nname = "{name}"\n{tiles}'


def test_an_edited_set_changes_the_game_and_not_its_spaces(tmp_path):
    game = load(tmp_path, edited(INN, 'Scores = { each = 4, per = "Open Side" }'))
    assert heirs_table(game=game, mine={"E1": "Inn"}).scores() == [13, 0]
    assert (game.num_actions, game.layout) == (heirs_game().num_actions, heirs_game().layout)


def test_two_kinds_of_one_set_and_colour_look_different(tmp_path):
    ford = 'copies = 2\ncost = []\n[[sets.buildings]]\nname = "Ford"\ncolour = "green"\ncopies = 1'
    game = load(tmp_path, edited('cost = ["wood"]', f"{ford}\ncost = []"))
    trail, ford = (
        heirs_table(game=game, mine={"E1": name}).observe(0)["landscape"][1]
        for name in ("Trail", "Ford")
    )
    assert (trail != ford).sum() == 1


def test_the_largest_numbers_fit(tmp_path):
    free = 'cost = []\npoints = 20\nscores = { each = 5, per = "tile", where = "anywhere" }'
    text = SHIPPED[: SHIPPED.index("[[sets]]")] + "".join(
        tile_set(name, f'{free}\neffect = "produces"') for name in "ABCDEFGH"
    )
    finals = soak(load(tmp_path, text, sets="F,G,H", advisers=False), 3, randomness=0.0)
    assert [final.scores() for final in finals] == [[1200, 1200]] * 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            edited('colour = "yellow"\ncost', 'colour = "green"\ncost'),
            "Travel.*3 green tiles, not 6",
        ),
        (edited('name = "Inn"', 'name = "trail"'), "building 'trail' appears twice"),
        (edited('name = "Crafts"', 'name = "Guard"'), "set 'Guard' appears twice"),
        (edited('name = "Crafts"', 'name = "Arts, Crafts"'), "Remove the comma"),
        (edited('["wood"]', '["wod"]'), "Trail.*Did you mean 'wood'"),
        (edited('["wood"]', str(["wood"] * 7)), "Trail.*at most 6"),
        (edited("points = 1\n", "points = 21\n"), "Inn.*less than or equal to 20"),
        (edited(INN, 'scores = { per = "tile" }'), "Inn.*tile needs `where`"),
        (edited(INN, 'scores = { per = "open_side", where = "around" }'), "Inn.*Remove `where`"),
        (edited('per = "trio"', 'colour = "grey", per = "trio"'), "Chapel.*Remove `colour`"),
        (edited('effect = "bars"', 'effect = "burns"'), "Gatehouse.*unknown effect"),
        (SHIPPED[: SHIPPED.index("# Sets of colours")], "takes 3 sets, not 2"),
        (SHIPPED + "".join(tile_set(name, "cost = []") for name in "ABC"), "27 kinds.*at most 24"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_bad_set_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        load(tmp_path, text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 3}, "players"),
        ({"sets": "Travel,Guard"}, "exactly 3 sets, not 2"),
        ({"sets": ["Travel", "Guard", "travel"]}, "appears twice"),
        ({"sets": "Travel,Guard,Craft"}, "Did you mean 'Crafts'"),
        ({"advisers": "monk,peasant,knight"}, "one adviser of each colour"),
        ({"advisers": ["monk"]}, "one adviser of each colour"),
        ({"advisers": "monk,archer,night"}, "Did you mean 'knight'"),
        ({"advisers": 3}, "true, false or the names"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        tablezoo.load("two_heirs", **options)


@pytest.mark.parametrize("advisers", [True, "false", "monk,archer,knight"])
def test_recorded_options_load_the_same_game(advisers):
    game = heirs_game(advisers=advisers, sets="Guard,Travel,Crafts")
    assert tablezoo.load("two_heirs", **game.options).new(1).to_bytes() == game.new(1).to_bytes()
