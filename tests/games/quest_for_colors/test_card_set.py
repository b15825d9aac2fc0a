import pytest

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.games.quest_for_colors.rules.state import ACE, NINE, Suit
from tablezoo.testing.soak import soak
from tests.games.quest_for_colors.tables import edited_cards, quest_table


def test_the_bundled_set_has_every_effect_of_the_rulebook():
    card_set = internals(tablezoo.load("quest_for_colors")).card_set
    kingdoms = [card_set.kingdom(suit) for suit in Suit]
    cards = [card for kingdom in kingdoms for card in kingdom]
    assert len(cards) == 72
    for effect in type(cards[0]).model_fields:
        assert any(getattr(card, effect) for card in cards), effect
    for suit, kingdom in enumerate(kingdoms):
        given = {card.item for card in kingdom}
        assert kingdom[NINE].needs in given
        assert kingdom[ACE].penalty or kingdom[ACE].backtrack
        needed_later = {card.needs for later in kingdoms[suit + 1 :] for card in later}
        assert suit == Suit.SPADES or given & needed_later - {None}


def test_an_edited_set_plays_by_its_own_words(tmp_path):
    old = 'rank = 7, name = "Bramble Hedge", damage = 1'
    new = 'Rank = "7", NAME = "Ogre", needs = "  róse-KEY", penalty = 4, backtrack = true'
    table = quest_table("0 7", cards=edited_cards(tmp_path, (old, new)))
    table.go("move right")
    assert (table.at(), table.hearts()) == ("0", 6)
    assert "Ogre needs Rose Key, which is missing" in table.log


def test_the_largest_numbers_fit(tmp_path):
    most = "snowflake = true, tunnel = true, damage = 9, hearts = 9, xp = 9"
    cards = edited_cards(
        tmp_path,
        ('"Bramble Hedge", damage = 1', f'"Bramble Hedge", {most}'),
        ('"Stray Dogs", damage = 1, xp = 1', f'"Stray Dogs", {most}'),
        *[("hearts = 3, items", "hearts = 20, items")] * 2,
    )
    table = quest_table("0 7", players=2, hearts=20, cards=cards)
    table.go("move right", "move right", "take 10 damage", "reward Mia")
    assert table.state.heroes[1].xp == 9
    assert not any(final.truncated for final in soak(table.game, 30, randomness=0.2))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('rank = 2, name = "Cherry', 'rank = 1, name = "Cherry', "share the rank 1"),
        ('{ rank = 2, name = "Cherry Orchard", hearts = 2 },', "", "hearts has no card of rank 2"),
        ('rank = "Jack"', 'rank = "Knave"', "Highwayman.*unknown rank 'Knave'"),
        ('name = "Wild Boar"', 'name = "wolf pack"', "'Wolf Pack' appears twice"),
        ('"Wild Boar", damage = 3', '"Wild Boar", damage = 10', "Wild Boar.*damage.*9"),
        ('"Wild Boar", damage = 3', '"Wild Boar", penalty = 3', "Wild Boar.*Add needs"),
        ('needs = "Rope"', 'needs = "Robe"', "Millrace.*Did you mean 'Rope'"),
        ('"Castle Gate"', '"Castle Gate", damage = 1', "Castle Gate.*only icons"),
        ('needs = "Rose Key", backtrack = true', "xp = 1", "Rose Gate.*Add needs"),
        ('"Red Fragment"', '"Red Fragment", needs = "Rope"', "Red Fragment.*Remove needs"),
        ('item = "Rose Key"', 'item = "Flute"', "Rose Gate.*cannot be cleared"),
        ('item = "Rough Gem"', 'needs = "Prism", item = "Rough Gem"', "cannot be cleared"),
        ("max_hearts = 20", "max_hearts = 2", "alec starts with more than max_hearts"),
        ('"Royal Message", "Rope"', '"Wand"', "mia: unknown item 'Wand'"),
        ('"Breather", hearts = 1', '"Breather"', "Breather.*gives nothing"),
        ('"Climbing"', '"Swordplay"', "box 3.*'Swordplay' appears twice"),
        (
            '{ name = "Ember" },',
            '{ name = "Ember" },' + "".join(f'{{ name = "Gem {n}" }},' for n in range(9)),
            "25 items, ending with 'Gem 8'",
        ),
    ],
)
def test_a_bad_set_is_refused_with_the_card_and_the_fix(tmp_path, old, new, complaint):
    with pytest.raises(ValueError, match=complaint):
        tablezoo.load("quest_for_colors", cards=edited_cards(tmp_path, (old, new)))


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ({"hero": "bob"}, "alec, mia"),
        ({"difficulty": "hard"}, "easy, medium, expert"),
        ({"kingdoms": 5}, "kingdoms.*4"),
        ({"players": 3}, "players.*2"),
    ],
)
def test_a_bad_option_is_refused(option, complaint):
    with pytest.raises(ValueError, match=complaint):
        tablezoo.load("quest_for_colors", **option)
