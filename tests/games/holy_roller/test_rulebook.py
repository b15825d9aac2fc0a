"""The examples that the rulebook prints."""

import tablezoo
from tablezoo.games.holy_roller.rules.steps import Step
from tablezoo.testing import Table
from tests.games.holy_roller.tables import HolyTable


def test_the_three_example_turns():
    table = HolyTable(
        ["Cosmas and Damian", "Saint Lucy"],
        evil_deck=[
            *("Psychotic Episode", "Witch", "Possession", "Demonic Influence"),
            *("Adultery", "Anti-Christ", "Gluttony", "Doubt"),
        ],
        artifact_deck=["Exorcism", "Seal"],
        held=[["ivory unrolled"] * 2 + ["gold unrolled"] * 2, ["iron unrolled"] * 2],
    )

    table.will_roll("ivory Song", "ivory Prayer", "gold Symbol", "gold blank")
    table.start_turn()
    assert table.in_play() == {"Psychotic Episode": 1}
    assert table.held(0) == ["gold Symbol", "gold blank", "ivory Prayer", "ivory Song"]
    table.do("place Song on Psychotic Episode")
    table.do("place Prayer on Psychotic Episode")
    assert table.in_play() == {}
    assert table.pool() == ["gold", "ivory", "ivory"]
    assert (table.held(0), table.hand(0)) == (["gold Symbol"], ["Exorcism"])

    table.will_roll("iron Sword", "iron Garment")
    table.start_turn()
    assert table.in_play() == {"Witch": 1, "Possession": 1, "Demonic Influence": 1}
    # The pool is not needed, for Lucy has her two dice.
    assert (table.player, table.held(1)) == (1, ["iron Garment", "iron Sword"])
    table.do("place Sword on Witch", "pass", "place Symbol on Witch")
    assert table.on("Witch") == ["gold Symbol", "iron Sword"]
    table.pass_window()
    assert table.in_play() == {"Possession": 1, "Demonic Influence": 1}
    assert table.pool() == ["gold", "gold", "iron", "ivory", "ivory"]
    assert table.held(1) == ["iron Garment"]

    table.start_turn()
    assert table.in_play() == {"Possession": 1, "Demonic Influence": 1, "Adultery": 1}
    assert table.legal() == ["take ivory die", "take iron die", "take gold die"]
    table.will_roll("ivory Symbol", "gold Relic", "gold Potion", "iron blank")
    table.do("take gold die", "take gold die", "take iron die")
    assert table.held(0) == ["gold Potion", "gold Relic", "iron blank", "ivory Symbol"]
    table.do("place Relic on Possession", "place Symbol on Possession")
    table.pass_window()
    assert table.told("is vanquished")[-2:] == [
        "Possession is vanquished",
        "Demonic Influence is vanquished",
    ]
    assert table.state.seals == 1
    assert table.in_play() == {"Adultery": 1, "Anti-Christ": 1, "Gluttony": 1}
    assert table.state.active == 1
    table.check()


def test_seals_summon_players_times_broken_seals():
    deck = ["Adultery"] * 3 + ["Doubt"] * 3 + ["Curse"] * 3 + ["Wrath"] * 3
    saints = ["Cosmas and Damian", "Saint Christopher", "Saint Jude"]
    for broken, summoned in ((0, 3), (1, 6)):
        table = HolyTable(
            saints, evil_deck=deck, artifact_deck=["Seal"], held=[["iron blank"]], seals=broken
        )
        assert table.resolve().state.evil_left == summoned


def test_a_summon_is_one_card_more_than_the_broken_seals():
    table = HolyTable(evil_deck=["Adultery"] * 3 + ["Doubt"] * 3, seals=3)
    assert table.start_turn().state.evil_left == 4


def test_three_witches_add_only_one_card():
    table = HolyTable(evil=["Witch"] * 3, evil_deck=["Adultery"] * 3)
    assert table.start_turn().count("Adultery") == 2


def test_fasting_with_four_dice_beats_psychotic_episode_with_two_attacks_to_spare():
    table = HolyTable(
        evil=["Psychotic Episode", "Atheist"],
        hands=[["Fasting"]],
        held=[["iron Sword", "iron Sword", "iron Garment", "iron blank"]],
    )
    table.deploy().do("play Fasting", "attack Psychotic Episode", "attack Psychotic Episode")
    assert table.missing("Psychotic Episode") == 0
    assert table.held(0) == ["iron Mental attack"] * 2
    assert table.resolve().in_play() == {"Atheist": 1}


def test_each_saint_starts_by_choosing_two_dice_and_cosmas_and_damian_four():
    fresh = Table(tablezoo.load("holy_roller", saints="Cosmas and Damian, Saint Lucy"))
    choosers = []
    while fresh.step == Step.NEW_DIE:
        choosers.append(fresh.player)
        fresh.do("take gold die")
    assert choosers == [0, 0, 0, 0, 1, 1]
    assert [die.kind for die in fresh.state.dice][:6] == [2] * 6
