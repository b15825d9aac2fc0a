"""Every saint, artifact and effect of the bundled set, and the verbs that it leaves unused."""

import pytest

from tablezoo.games.holy_roller.rules.steps import Step
from tests.games.holy_roller.tables import HolyTable, edited

MIXED = ["Adultery"] * 5 + ["Atheist"] * 5 + ["Legion"] * 5 + ["Wrath", "Doubt", "Curse"]
OF_TYPE = {
    "physical": ["defeat Adultery", "defeat Wrath"],
    "mental": ["defeat Atheist", "defeat Doubt"],
    "metaphysical": ["defeat Legion", "defeat Curse"],
}
OF_TYPE["any"] = [name for names in OF_TYPE.values() for name in names]


def beaten(evil, others=(), **position):
    """The table after dice have paid for an evil."""
    cost = next(card.cost for card in HolyTable().scene.card_set.evil if card.name == evil)
    locked = {evil: ["ivory generic attack"] * len(cost), **position.pop("locked", {})}
    return HolyTable(evil=[evil, *others], locked=locked, **position).resolve()


def with_ability(saint, dice, **position):
    table = HolyTable([saint, "Cosmas and Damian"], held=[dice], **position).deploy()
    table.do("use ability")
    return table


# Saints.


def test_cosmas_and_damian_neither_gain_a_die_nor_play_one_for_another():
    table = HolyTable(hands=[["Gain 1 Die"], ["Gain 1 Die"]]).deploy()
    assert table.player == 1
    table.do("play Gain 1 Die", "take gold die")
    assert [saint.limit for saint in table.state.saints][:2] == [4, 4]


def test_lucy_rerolls_one_die_once():
    table = with_ability("Saint Lucy", ["iron blank", "gold Relic"], evil=["Theft"])
    table.will_roll("iron Sword")
    table.do("choose iron blank")
    assert table.held(0) == ["gold Relic", "iron Sword"] and "use ability" not in table.legal()


def test_michael_turns_up_to_two_symbols_into_metaphysical_attacks():
    table = with_ability("Saint Michael", ["iron Sword", "gold Relic"], evil=["Curse", "Doubt"])
    assert "pass" not in table.legal()
    table.do("choose iron Sword")
    assert table.legal() == ["pass", "choose gold Relic"]
    table.do("pass")
    assert table.legal() == ["pass", "attack Curse"]


def test_jude_turns_a_symbol_but_no_blank_into_any_attack():
    table = with_ability("Saint Jude", ["iron Sword", "iron blank"], evil=["Curse", "Doubt"])
    assert table.held(0) == ["iron blank", "iron generic attack"]
    assert table.legal() == ["pass", "attack Doubt", "attack Curse"]


def test_george_pays_two_symbols_to_defeat_a_physical_evil():
    table = with_ability("Saint George", ["ivory Song"] * 2, evil=["Wrath", "Wrath", "Doubt"])
    assert table.in_play() == {"Wrath": 1, "Doubt": 1} and table.held(0) == []
    poor = HolyTable(["Saint George"], evil=["Wrath"], held=[["iron Sword", "iron blank"]])
    assert "use ability" not in poor.deploy().legal()


def test_dymphna_pays_two_symbols_to_defeat_two_cards_of_a_mental_stack():
    table = with_ability("Saint Dymphna", ["iron Sword"] * 2, evil=["Atheist"] * 3 + ["Wrath"])
    assert table.in_play() == {"Wrath": 1, "Atheist": 1} and table.held(0) == []


def test_teresa_rerolls_all_her_dice():
    table = HolyTable(["Saint Teresa"], held=[["iron blank", "gold Relic"]]).deploy()
    table.will_roll("iron Sword", "gold Potion")
    table.do("use ability")
    assert table.held(0) == ["gold Potion", "iron Sword"]


def test_martin_rolls_two_dice_beyond_his_limit():
    table = with_ability("Saint Martin", ["iron Sword"] * 2, pool=["gold"])
    table.will_roll("gold Relic", "ivory Song")
    table.do("take gold die")
    assert table.held(0) == ["gold Relic", "iron Sword", "iron Sword", "ivory Song"]


def test_christopher_has_three_dice_and_moves_one_to_evil_that_needs_it():
    locked = {"Witch": ["iron Sword"]}
    evil = ["Witch", "Adultery", "Murder", "Doubt"]
    table = with_ability("Saint Christopher", [], evil=evil, locked=locked)
    assert table.state.saints[0].limit == 3
    assert table.legal() == ["choose Adultery", "choose Murder"]
    table.do("choose Adultery")
    assert (table.missing("Adultery"), table.missing("Witch")) == (0, 2)


# Artifacts.


def test_gain_1_die_is_kept_and_gives_any_saint_a_die_of_their_choice():
    table = HolyTable(["Saint Lucy", "Saint Jude"], hands=[["Gain 1 Die"]]).deploy()
    table.do("play Gain 1 Die", "choose Saint Jude")
    assert table.player == 1
    table.do("take iron die")
    assert (table.state.saints[1].limit, table.held(1)) == (3, ["iron unrolled"])
    assert "Discarded artifacts: none" in table.position.text()
    table.check()


def test_almsgiving_makes_physical_attacks():
    table = HolyTable(evil=["Wrath", "Doubt"], hands=[["Almsgiving"]], held=[["gold blank"]])
    table.deploy().do("play Almsgiving")
    assert table.legal() == ["pass", "attack Wrath"]


def test_the_rosary_rerolls_up_to_three_dice():
    table = HolyTable(hands=[["Rosary"]], held=[["iron blank"] * 4]).deploy()
    table.will_roll("iron Sword", "iron Sword", "iron Sword")
    table.do("play Rosary")
    assert table.legal() == ["pass", "choose iron blank", "choose iron Sword"]
    table.do("choose iron blank", "choose iron blank")
    assert table.step != Step.REROLL_DIE
    assert table.held(0) == ["iron Sword"] * 3 + ["iron blank"]


@pytest.mark.parametrize(
    ("artifact", "target"),
    [
        ("Armor of God", "physical"),
        ("Scripture", "mental"),
        ("Holy Water", "metaphysical"),
        ("Miracle", "any"),
    ],
)
def test_artifacts_that_defeat_two_cards(artifact, target):
    table = HolyTable(evil=MIXED, hands=[[artifact]]).deploy()
    table.do(f"play {artifact}")
    assert set(table.legal()) == set(OF_TYPE[target])
    table.do(*OF_TYPE[target][:2])
    assert table.state.evil_left == len(MIXED) - 2 and table.step != Step.DEFEAT
    assert f"Discarded artifacts: {artifact}" in table.position.text()


@pytest.mark.parametrize(
    ("artifact", "target", "cards"),
    [
        ("Pilgrimage", "physical", 4),
        ("Confession", "mental", 4),
        ("Exorcism", "metaphysical", 4),
        ("Trumpet", "any", 3),
    ],
)
def test_artifacts_that_defeat_a_stack(artifact, target, cards):
    for choice, defeated in zip(OF_TYPE[target], (cards, 1), strict=False):
        table = HolyTable(evil=MIXED, hands=[[artifact]]).deploy()
        table.do(f"play {artifact}")
        assert set(table.legal()) == set(OF_TYPE[target])
        table.do(choice)
        assert table.state.evil_left == len(MIXED) - defeated


def test_an_effect_exhausts_the_dice_on_its_stack_and_gives_each_benefit():
    table = HolyTable(
        evil=["Murder"] * 2 + ["Doubt"] * 3,
        hands=[["Pilgrimage"]],
        locked={"Murder": ["iron Sword"]},
    )
    table.deploy().do("play Pilgrimage")
    assert table.in_play() == {"Doubt": 1} and len(table.pool()) == 7


# Evil's effects.


def test_gluttony_takes_a_die_that_does_not_help_against_it_once_a_stack():
    locked = {"Legion": ["iron Sword", "gold Relic", "ivory Song"]}
    table = HolyTable(evil=["Gluttony", "Gluttony", "Legion"], locked=locked).resolve()
    assert table.legal() == ["choose ivory Song", "choose gold Relic"]
    table.do("choose gold Relic")
    assert (table.on("Gluttony"), table.missing("Gluttony")) == (["gold Relic"], 2)
    assert table.on("Legion") == ["iron Sword", "ivory Song"]


@pytest.mark.parametrize(("evil", "robbed"), [("Demonic Influence", "Curse"), ("Plague", "Wrath")])
def test_an_entry_removes_a_die_from_another_evil_of_its_type(evil, robbed):
    locked = {"Curse": ["gold Potion"], "Wrath": ["gold Potion"], evil: ["gold Relic"]}
    table = HolyTable(evil=list(locked), evil_deck=[evil], locked=locked, pool=["iron"])
    table.start_turn()
    assert [name for name in locked if not table.on(name)] == [robbed]


def test_envy_rerolls_every_die_on_evil():
    locked = {"Witch": ["iron Sword"], "Curse": ["gold Potion"]}
    table = HolyTable(evil=["Witch", "Curse"], evil_deck=["Envy"], locked=locked, pool=["iron"])
    table.will_roll("iron Symbol", "gold blank")
    table.start_turn()
    assert (table.on("Witch"), table.missing("Witch")) == (["iron Symbol"], 1)
    assert (table.on("Curse"), table.missing("Curse")) == (["gold blank"], 2)


def test_sloth_exhausts_a_die_of_the_active_saint():
    table = HolyTable(evil_deck=["Sloth"], held=[["iron Sword", "gold Relic"], ["ivory Song"]])
    assert table.start_turn().legal() == ["choose iron Sword", "choose gold Relic"]
    table.do("choose gold Relic")
    assert table.held(0) == ["iron Sword"]


def test_greed_takes_an_artifact_and_its_benefit_brings_one_back():
    table = HolyTable(evil_deck=["Greed"], hands=[["Miracle", "Trumpet"]], pool=["iron"])
    table.start_turn().do("choose Trumpet")
    assert table.hand(0) == ["Miracle"]
    table.deploy().do("play Miracle")
    assert table.legal() == ["choose Miracle", "choose Trumpet"]
    table.do("choose Trumpet")
    assert table.hand(0) == ["Trumpet"]
    table.check()


def test_famine_lowers_the_limit():
    assert len(HolyTable(evil=["Famine"]).roll().told("die rolls")) == 3


def test_pride_silences_abilities():
    table = HolyTable(["Saint Lucy"], evil=["Pride"], held=[["iron Symbol"]]).deploy()
    assert table.legal() == ["pass", "place Symbol on Pride"]


def test_only_dice_defeat_metaphysical_evil_while_anti_christ_is_in_play():
    table = HolyTable(
        evil=["Anti-Christ", "Curse", "Doubt", "Wrath"],
        hands=[["Holy Water", "Miracle"]],
        held=[["gold Potion"]],
    ).deploy()
    assert "play Holy Water" not in table.legal() and "place Potion on Curse" in table.legal()
    table.do("play Miracle")
    assert table.legal() == ["defeat Wrath", "defeat Doubt"]


# Evil's benefits.


@pytest.mark.parametrize(
    ("evil", "target", "picks", "cards"),
    [
        ("Murder", "mental", 1, 1),
        ("Despair", "physical", 1, 1),
        ("War", "physical", 2, 2),
        ("Possession", "metaphysical", 1, 1),
        ("Idolatry", "any", 1, 1),
        ("Anti-Christ", "any", 1, 3),
    ],
)
def test_benefits_that_defeat_other_evil(evil, target, picks, cards):
    table = beaten(evil, MIXED)
    assert set(table.legal()) == set(OF_TYPE[target])
    table.do(*OF_TYPE[target][:1] * picks)
    assert table.state.evil_left == len(MIXED) - cards and table.state.active == 1


def test_benefits_chain_but_never_reach_their_own_stack():
    assert beaten("Possession", ["Possession"]).in_play() == {"Possession": 1}
    assert beaten("Murder", ["Despair", "Murder", "Despair"]).in_play() == {}


def test_theft_frees_a_locked_die():
    assert beaten("Theft", ["Legion"], locked={"Legion": ["iron Sword"]}).on("Legion") == []


def test_heresy_moves_a_locked_die():
    table = beaten("Heresy", ["Legion", "Witch"], locked={"Legion": ["iron Sword"]})
    assert table.on("Witch") == ["iron Sword"]


def test_envy_lets_dice_swap_until_the_saint_stops():
    locked = {"Witch": ["gold Potion"], "Curse": ["iron Sword"]}
    table = beaten("Envy", ["Witch", "Curse"], locked=locked)
    assert table.legal() == ["pass", "choose Witch", "choose Curse"]
    table.do("choose Witch")
    assert (table.on("Witch"), table.on("Curse")) == (["iron Sword"], ["gold Potion"])
    table.do("pass")
    assert (table.missing("Witch"), table.missing("Curse"), table.state.active) == (1, 1, 1)
    table.check()


# Effects that only other card sets use.


def test_an_artifact_that_draws_may_break_a_seal_in_a_window(tmp_path):
    cards = edited(tmp_path, ('verb = "reroll_die", amount = 3', 'verb = "draw", amount = 2'))
    table = HolyTable(
        evil_deck=["Doubt"] * 3, artifact_deck=["Seal", "Miracle"], hands=[["Rosary"]], cards=cards
    )
    table.deploy().do("play Rosary")
    assert (table.count("Doubt"), table.legal()) == (2, ["pass", "play Miracle"])


def test_evil_may_reveal_more_in_resolve(tmp_path):
    cards = edited(tmp_path, ('resolve = { verb = "steal_die" }', 'resolve = { verb = "reveal" }'))
    table = HolyTable(evil=["Gluttony"], evil_deck=["Doubt"] * 3, cards=cards)
    assert table.resolve().count("Doubt") == 1
