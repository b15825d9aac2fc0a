"""What the rulebook leaves open, in the order of the game's page."""

import pytest

import tablezoo
from tablezoo.games.holy_roller.rules.steps import Step
from tablezoo.games.holy_roller.rules.vocabulary import Face, Phase
from tablezoo.testing import Table
from tests.games.holy_roller.tables import HolyTable, edited

RESHUFFLE = ("reshuffle_evil = false", "reshuffle_evil = true")


def last_seal(**position):
    """A table on which the seventh seal has just been drawn."""
    held = position.pop("held", [["iron blank"]])
    return HolyTable(seals=6, artifact_deck=["Seal"], held=held, **position).resolve()


def test_three_kinds_of_dice_show_every_face_and_each_has_a_blank():
    dice = HolyTable().scene.card_set.dice
    assert len({die.faces for die in dice}) == 3
    assert {face for die in dice for face in die.faces} == set(Face)
    assert all(Face.BLANK in die.faces for die in dice)


def test_a_lowered_limit_takes_no_die_away_and_stops_at_one(tmp_path):
    table = HolyTable(evil=["Famine"] * 2, held=[["iron Sword"] * 4]).roll()
    assert "dice (limit 3)" in table.position.text() and len(table.held(0)) == 4
    cards = edited(tmp_path, ('verb = "lower_limit" }', 'verb = "lower_limit", amount = 9 }'))
    assert len(HolyTable(evil=["Famine"], cards=cards).roll().told("die rolls")) == 1


def test_the_active_saint_fills_up_to_the_limit_and_keeps_or_rerolls_each_die():
    table = HolyTable(evil=["Plague"], held=[["iron Sword", "gold Relic"]], pool=["gold"]).roll()
    assert table.legal() == ["take ivory die", "take gold die"]
    table.do("take gold die")
    assert table.legal() == ["roll", "choose iron Sword", "choose gold Relic"]
    table.will_roll("iron Garment", "gold Potion", "ivory Song")
    table.do("choose iron Sword", "roll")
    assert table.held(0) == ["gold Potion", "gold Relic", "iron Garment", "ivory Song"]


def test_a_saint_with_a_full_hand_must_still_roll_a_die():
    table = HolyTable(["Saint Jude"], held=[["iron Sword", "gold Relic"]]).roll()
    assert table.legal() == ["choose iron Sword", "choose gold Relic"]


def test_a_saint_who_must_take_the_whole_pool_is_not_asked_in_which_order():
    table = HolyTable(["Saint Jude"], pool=["iron", "gold"]).roll()
    assert len(table.told("die rolls")) == 2 and table.position.steps == 0


def test_an_unspent_die_is_placed_by_its_owner_on_another_turn():
    table = HolyTable(evil=["Adultery"], held=[[], ["iron Sword"]]).deploy()
    assert (table.state.active, table.player) == (0, 1)
    assert table.legal() == ["pass", "place Sword on Adultery"]


def test_a_die_goes_only_on_a_symbol_still_needed_and_stays_there():
    table = HolyTable(
        ["Cosmas and Damian"], evil=["Witch"], held=[["iron Sword"] * 2 + ["iron Symbol"]]
    )
    table.deploy().do("place Sword on Witch")
    assert table.legal() == ["pass", "place Symbol on Witch"]
    assert table.resolve().on("Witch") == ["iron Sword"]


def test_the_owner_chooses_between_two_kinds_of_die_that_show_a_symbol():
    table = HolyTable(evil=["Witch"], held=[["iron Symbol", "gold Symbol"]]).deploy()
    table.do("place Symbol on Witch", "choose gold Symbol")
    assert table.held(0) == ["iron Symbol"]


def test_a_stray_die_counts_for_nothing_and_leaves_with_the_card():
    table = HolyTable(evil=["Adultery"], locked={"Adultery": ["gold blank", "gold Relic"]})
    assert table.resolve().in_play() == {"Adultery": 1} and not table.told("draws")
    table = HolyTable(evil=["Adultery"], locked={"Adultery": ["gold blank", "iron Sword"]})
    assert len(table.resolve().pool()) == 7 and not table.told("draws")


def test_dice_stay_when_a_copy_arrives_and_defeat_one_card_of_the_stack():
    table = HolyTable(evil=["Curse"], evil_deck=["Curse"], locked={"Curse": ["gold Potion"]})
    table.start_turn()
    assert (table.count("Curse"), table.on("Curse")) == (2, ["gold Potion"])
    table = HolyTable(evil=["Adultery"] * 3, held=[["iron Sword"] * 2]).deploy()
    table.do("place Sword on Adultery")
    assert table.resolve().count("Adultery") == 2 and table.held(0) == ["iron Sword"]


def test_entry_effects_fire_for_every_copy():
    table = HolyTable(evil=["Possession"], evil_deck=["Possession"] * 2 + ["Doubt"] * 2)
    assert table.start_turn().in_play() == {"Possession": 3, "Doubt": 1}


def test_the_first_witch_adds_a_card_to_its_own_summon_but_not_to_a_wave():
    deck = ["Witch", "Witch", "Doubt", "Doubt"]
    assert HolyTable(evil_deck=deck).start_turn().in_play() == {"Witch": 2}
    wave = {"artifact_deck": ["Seal"], "held": [["iron blank"]]}
    assert HolyTable(evil_deck=deck, **wave).resolve().in_play() == {"Witch": 2}
    assert HolyTable(evil=["Witch"], evil_deck=["Doubt"] * 3, **wave).resolve().count("Doubt") == 2


def test_attacks_suit_one_type_draw_nothing_and_are_lost_in_resolve():
    table = HolyTable(
        evil=["Atheist", "Adultery"], hands=[["Fasting"]], held=[["iron blank", "iron Sword"]]
    )
    table.deploy().do("play Fasting")
    assert table.legal() == ["pass", "attack Atheist"]
    table.do("attack Atheist")
    table.resolve()
    assert (table.held(0), table.hand(0), table.missing("Atheist")) == ([], [], 2)


def test_a_window_goes_round_until_all_have_passed_in_a_row():
    table = HolyTable(
        ["Saint Lucy", "Saint Jude", "Saint Teresa"],
        evil=["Doubt"] * 3 + ["Curse"] * 3,
        hands=[["Scripture"], ["Miracle", "Holy Water"], ["Trumpet"]],
    )
    table.state.active = 2
    table.deploy()
    asked = []
    for moves in (["pass"], ["pass"], ["play Holy Water"], ["pass"], ["pass"], ["pass"]):
        assert table.step == Step.DEPLOY_WINDOW
        asked.append(table.player)
        table.do(*moves)
    assert asked == [2, 0, 1, 1, 2, 0] and table.step != Step.DEPLOY_WINDOW


def test_summon_has_a_window_for_the_artifacts_that_allow_it():
    table = HolyTable(evil_deck=["Doubt"], hands=[["Miracle"], ["Gain 1 Die", "Miracle"]])
    table.start_turn()
    assert (table.step, table.player) == (Step.SUMMON_WINDOW, 1)
    assert table.legal() == ["pass", "play Gain 1 Die"]


@pytest.mark.parametrize(("saint", "ready"), [("Saint Michael", True), ("Saint Jude", False)])
def test_an_ability_returns_each_turn_or_each_round(saint, ready):
    table = HolyTable([saint, "Saint Lucy"])
    table.state.saints[0].ability_used, table.state.active = True, 1
    assert table.start_turn().state.saints[0].ability_used != ready
    table.state.active = 0
    assert not table.start_turn().state.saints[0].ability_used


def test_resolve_runs_benefits_then_evil_effects_then_draws_with_each_seal_in_turn():
    table = HolyTable(
        evil=["Murder", "Doubt", "Gluttony", "Curse"],
        evil_deck=["Wrath"] * 3,
        artifact_deck=["Seal", "Miracle"],
        locked={"Murder": ["iron Sword"] * 2, "Curse": ["gold Symbol"]},
        held=[["iron blank"] * 2],
    ).resolve()
    marks = ["Murder is", "Doubt is", "Gluttony takes", "Seal 1", "Wrath is", "draws Miracle"]
    order = [table.log.index(table.told(mark)[0]) for mark in marks]
    assert order == sorted(order)


def test_the_active_saint_orders_benefits_and_chooses_their_targets():
    table = HolyTable(
        evil=["Murder", "Despair", "Doubt", "Sloth"],
        locked={"Murder": ["iron Sword"] * 2, "Despair": ["ivory Song"] * 2},
    )
    table.state.active = 1
    assert table.resolve().legal() == ["choose Murder", "choose Despair"]
    table.do("choose Murder")
    assert (table.player, table.legal()) == (1, ["defeat Doubt", "defeat Sloth"])


def test_the_seventh_seal_summons_nothing_and_cancels_draws():
    table = last_seal(evil=["Legion"] * 5, evil_deck=["Doubt"], held=[["iron blank"] * 3])
    assert table.count("Doubt") == 0 and len(table.told("draws")) == 1


def test_the_final_battle_gathers_every_die_and_each_artifact_defeats_a_card():
    table = last_seal(
        evil=["Legion", "Legion", "Atheist", "Anti-Christ", "Curse", "Doubt", "Doubt"],
        hands=[[], ["Gain 1 Die"]],
        locked={"Curse": ["gold Potion"]},
    )
    assert (table.state.phase, table.player) == (Phase.FINAL_BATTLE, 1)
    assert "Generic dice: 7" in table.position.text() and table.on("Curse") == []
    # Anti-Christ no longer protects Legion.
    table.do("defeat Legion", "spend dice on Legion", "spend dice on Anti-Christ", "defeat Doubt")
    assert table.in_play() == {"Atheist": 1, "Curse": 1}
    assert table.position.returns() == [0, 0] and table.position.scores() == [-2, -2]


@pytest.mark.parametrize(("legions", "outcome"), [(2, 1), (3, 0)])
def test_the_team_wins_with_fewer_evil_cards_than_players(legions, outcome):
    table = last_seal(evil=["Legion"] * legions)
    assert table.position.done and table.position.returns() == [outcome] * 2


@pytest.mark.parametrize(("advanced", "seals"), [(False, 0), (True, 1)])
def test_a_stack_of_four_breaks_a_seal_in_advanced_play(advanced, seals):
    table = HolyTable(evil=["Atheist"] * 3, evil_deck=["Atheist"] * 3, advanced=advanced)
    table.start_turn().check()
    # The fifth and sixth copies come with the wave, and break nothing more.
    assert (table.state.seals, table.count("Atheist")) == (seals, 4 + 2 * seals)


def test_footholds_cascade_shuffle_the_artifacts_and_let_the_summon_resume():
    deck = ["Atheist", "Legion", *["Doubt", "Curse", "Wrath"] * 3, *["Adultery"] * 3]
    table = HolyTable(evil=["Atheist", "Legion"] * 3, evil_deck=deck, seals=1, advanced=True)
    before = [slot.card for slot in table.state.artifact_deck.slots if slot.card < 16]
    table.start_turn()
    assert (table.state.seals, table.state.evil_left) == (3, 6 + 2 + 4 + 6)
    after = [slot.card for slot in table.state.artifact_deck.slots if slot.card < 16]
    assert before[:21] != after[:21]


def test_a_stack_that_dropped_below_four_breaks_a_seal_again():
    table = HolyTable(
        evil=["Adultery"] * 4,
        evil_deck=["Adultery"],
        locked={"Adultery": ["iron Sword"]},
        advanced=True,
    )
    assert table.resolve().start_turn().state.seals == 1


def test_a_foothold_can_start_the_final_battle_in_the_middle_of_a_summon():
    deck = ["Atheist", "Doubt"]
    table = HolyTable(evil=["Atheist"] * 3, evil_deck=deck, seals=6, advanced=True).start_turn()
    assert table.state.phase == Phase.FINAL_BATTLE and table.state.evil_deck.size == 1


@pytest.mark.parametrize("open_hands", [True, False])
def test_closed_hands_show_only_their_size(open_hands):
    table = HolyTable(held=[["iron blank"]], artifact_deck=["Trumpet"], open_hands=open_hands)
    table.resolve()
    assert "Trumpet" in table.position.text(0)
    assert ("Trumpet" in table.position.text(1)) == open_hands
    assert any("Trumpet" in e.text for e in table.events if e.seen_by(1)) == open_hands
    # Trumpet has no target, but only open hands let everyone know that.
    assert (table.deploy().step == Step.DEPLOY_WINDOW) != open_hands


def test_an_empty_evil_deck_is_reshuffled_only_if_the_card_set_says_so(tmp_path):
    assert HolyTable().start_turn().state.evil_left == 0
    assert HolyTable(cards=edited(tmp_path, RESHUFFLE)).start_turn().state.evil_left > 0


def test_the_team_loses_when_every_die_stays_locked_for_a_round():
    locked = {"Legion": ["iron Sword", "gold Relic"], "Atheist": ["ivory Song", "ivory Prayer"]}
    position = {"evil": ["Legion", "Atheist"], "locked": locked}
    table = HolyTable(["Saint Lucy", "Saint Jude"], **position)
    assert not table.start_turn().position.done
    assert table.start_turn().position.returns() == [0, 0] and table.position.done

    table = HolyTable(["Saint Lucy", "Saint Jude"], hands=[["Scripture"]], **position)
    table.start_turn().do("pass")
    table.start_turn().do("play Scripture")
    assert not table.position.done and len(table.pool()) == 2


def test_saints_are_dealt_by_the_seed_unless_named_and_seat_0_starts():
    game = tablezoo.load("holy_roller", players=5)
    teams = {tuple(Table(game, seed).state.core.roles)[:5] for seed in range(4)}
    assert len(teams) == 4 and all(len(set(team)) == 5 for team in teams)
    table = Table(tablezoo.load("holy_roller", saints=" saint  JUDE, Saint Lucy"))
    assert "player_0, Saint Jude" in table.position.text() and table.player == 0


@pytest.mark.parametrize(
    ("saints", "message"),
    [
        ("Saint Lucy", "Name one saint for each player"),
        ("Saint Lucy,saint lucy", "appears twice"),
        ("Saint Lucy,Saint Judy", "Did you mean 'Saint Jude'"),
    ],
)
def test_impossible_teams_are_refused(saints, message):
    with pytest.raises(ValueError, match=message):
        tablezoo.load("holy_roller", saints=saints)
