"""How version 1 differs: its rulings, its levels, and the balance of its cards."""

from functools import cache, partial

import numpy as np
import pytest
from pytest import approx

import tablezoo
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.program import Entry
from tablezoo.games.holy_roller.agents.scripted import Style
from tablezoo.games.holy_roller.display.guide import why
from tablezoo.games.holy_roller.options import LEVELS
from tablezoo.games.holy_roller.rules.state import EVIL_KINDS
from tablezoo.games.holy_roller.rules.steps import Step
from tablezoo.games.holy_roller.rules.vocabulary import Phase
from tablezoo.testing.soak import soak
from tests.games.holy_roller.tables import HolyTable, edited

V1 = "holy_roller-v1"
table_v1 = partial(HolyTable, edition=V1)
SWORD, SONG, PRAYER = "iron Sword", "ivory Song", "ivory Prayer"


def test_defeated_evil_comes_back_when_the_deck_runs_out():
    old, new = (HolyTable(edition=name, seals=2).start_turn() for name in ("holy_roller", V1))
    assert old.state.evil_left == 0 and new.state.evil_left >= 3


def all_evil():
    cards = internals(tablezoo.load(V1)).card_set.evil
    return [card.name for card in cards for _ in range(card.copies[1])]


def test_the_team_loses_when_evil_is_due_and_every_card_is_in_play():
    def summon(left):
        in_play = all_evil()
        for _ in range(left):
            in_play.remove("Doubt")
        table = table_v1(evil=in_play, held=[[SWORD]])
        table.state.core.steps = 1
        return table.start_turn()

    # A Witch is in play, so two cards are due.
    spared, lost = summon(left=2), summon(left=1)
    assert spared.state.evil_left == lost.state.evil_left and not spared.position.done
    assert lost.position.done and list(lost.position.returns()) == [0, 0]
    assert "none was left" in why(lost.scene, [])


def test_running_out_of_evil_cannot_end_a_game_before_its_first_decision(tmp_path):
    path = tmp_path / "tiny.toml"
    path.write_text("""
        format = 1
        game = "holy_roller-v1"
        name = "Tiny"
        empty_deck_loses = true
        dice = [{ name = "bone", faces = "song, blank, blank, blank, blank, blank" }]
        saints = [{ name = "Anon", dice = 1 }]
        artifacts = [{ name = "Bell", copies = 0, effect = { verb = "defeat" } }]
        evil = [{ name = "Imp", type = "mental", cost = "sword", copies = 1 }]
    """)
    game = tablezoo.load(V1, players=1, cards=path)
    assert not any(game.new(seed).done for seed in range(20))


def test_artifacts_are_played_in_summon_before_the_roll():
    position = {"evil_deck": ["Doubt"], "hands": [["Miracle", "Fasting"]], "held": [[SWORD]]}
    assert HolyTable(**position).start_turn().state.phase == Phase.DEPLOY
    table = table_v1(**position).start_turn()
    assert table.step == Step.SUMMON_WINDOW
    assert table.legal() == ["pass", "play Fasting", "play Miracle"]
    table.do("play Miracle")
    assert table.in_play() == {} and not table.told("rolls")


def test_attacks_that_are_made_in_summon_are_placed_in_deploy():
    table = table_v1(["Saint Jude"], evil_deck=["Doubt"], hands=[["Fasting"]], held=[[SWORD] * 2])
    table.start_turn().do("play Fasting")
    assert table.legal() == ["pass", "attack Doubt"]


def test_dice_defeat_several_cards_of_a_stack_and_each_gives_its_benefit():
    position = {"evil": ["Murder"] * 3 + ["Doubt"] * 3, "held": [[SWORD] * 2, [SWORD] * 2]}
    table = table_v1(**position).deploy()
    table.do("place Sword on Murder", "place Sword on Murder")
    assert "2 paid, the next needs 1 more" in table.position.text(0)
    table.resolve()
    assert table.in_play() == {"Murder": 1, "Doubt": 1}


def test_version_0_takes_dice_for_one_card_of_a_stack():
    position = {"evil": ["Adultery"] * 2, "held": [[SWORD]], "locked": {"Adultery": [SWORD]}}
    assert HolyTable(**position).deploy().step != Step.DEPLOY_WINDOW
    assert "place Sword on Adultery" in table_v1(**position).deploy().legal()


def test_dice_on_the_next_card_stay_when_the_paid_one_leaves():
    episode = "Psychotic Episode"
    table = table_v1(evil=[episode] * 2, locked={episode: [SONG, SONG, PRAYER]}).resolve()
    assert (table.count(episode), table.on(episode), table.missing(episode)) == (1, [SONG], 1)


def test_a_copy_that_lands_on_a_paid_card_can_be_paid_for():
    table = table_v1(evil=["Doubt"], evil_deck=["Doubt"], locked={"Doubt": [PRAYER]})
    assert table.missing("Doubt") == 0 and table.start_turn().missing("Doubt") == 1


@pytest.mark.parametrize(("stack", "seals"), [(3, 0), (4, 1)])
def test_a_stack_breaks_a_seal_when_it_exceeds_four_cards(stack, seals):
    deck = ["Doubt", "Adultery", "Adultery"]
    table = table_v1(evil=["Plague"] * stack, evil_deck=["Plague", *deck], advanced=True)
    assert table.start_turn().state.seals == seals


@pytest.mark.parametrize(
    "change",
    [
        ("artifacts_in_summon = false", "artifacts_in_summon = true"),
        ("dice_defeat_several = false", "dice_defeat_several = true"),
        ("empty_deck_loses = false", "empty_deck_loses = true"),
        ("foothold = 4", "foothold = 5"),
    ],
)
def test_a_ruling_changes_the_hash_only_if_it_differs_from_version_0(tmp_path, change):
    def digest(new):
        path = edited(tmp_path, (change[0], new))
        return tablezoo.load("holy_roller", cards=path).describe()["cards_hash"]

    assert digest("") == digest(change[0]) != digest(change[1])


def test_the_cards_keep_famine_and_leave_room_for_more_evil():
    assert len(internals(tablezoo.load(V1)).card_set.evil) <= EVIL_KINDS - 3
    assert len(table_v1(evil=["Famine"]).roll().told("die rolls")) == 3


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_brings_the_final_battle_at_an_earlier_seal(level):
    last = level + 2
    for broken, final in ((last - 2, False), (last - 1, True)):
        table = table_v1(seals=broken, artifact_deck=["Seal"], held=[["iron blank"]], level=level)
        assert f"Seals broken: {broken} of {last}" in table.position.text(0)
        assert bool(table.resolve().told("final battle begins")) == final


def test_a_short_level_begins_with_more_evil():
    def first_summon(level):
        deck = ["Psychotic Episode"] * 10
        return table_v1(evil_deck=deck, level=level).start_turn().state.evil_left

    assert [first_summon(level) for level in LEVELS] == [9, 7, 5, 3, 1]


@cache
def finals(style=Style.DEFAULT, randomness=0.0, games=400, **options):
    game = tablezoo.load(V1, **options)
    return soak(game, games, 11, randomness, style=int(style), checked=False)


def win_rate(states):
    return np.mean([state.returns()[0] for state in states])


@pytest.mark.parametrize("players", range(1, 6))
def test_the_script_wins_often_and_neither_idling_nor_a_long_game_helps(players):
    games = finals(players=players)
    assert 0.3 <= win_rate(games) <= 0.55
    assert win_rate(finals(Style.IDLER, games=200, players=players)) <= win_rate(games) / 2
    assert win_rate(finals(games=200, players=players, advanced=True)) >= 0.15
    by_length = sorted(games, key=lambda state: internals(state).core.turns)
    assert win_rate(by_length[-100:]) < win_rate(by_length[:100])


def test_no_saint_is_far_stronger_alone_than_another():
    saints = tablezoo.load(V1).role_names
    rates = [win_rate(finals(games=200, players=1, saints=saint)) for saint in saints]
    assert min(rates) > 0.28 and max(rates) < 0.62


def test_each_level_is_harder_and_the_lowest_is_not_won_by_chance():
    rates = [win_rate(finals(games=250, level=level)) for level in LEVELS]
    assert rates == sorted(rates, reverse=True)
    assert win_rate(finals(randomness=1.0, games=2000, level=1)) < 0.1


@pytest.mark.parametrize("policy", ["scripted", "random"])
def test_evil_keeps_coming_and_the_score_pays_only_for_what_is_left_at_the_end(policy):
    batch = tablezoo.load(V1, reward="score").batch(16, seed=1, autoreset=False)
    empty, totals, done = [], np.zeros(16), np.zeros(16, bool)
    while not done.all():
        empty.extend(batch.observations[~done, batch.game.layout["evil_deck"]] == 0)
        rewards, done, _ = batch.step(batch.actions(policy))
        totals += rewards[:, 0]
    # Random play may end with every card on the table.
    assert np.mean(empty) < 0.1 or policy == "random"
    # However many cards a long game has defeated, they are no part of its total.
    ends = [batch.state(slot) for slot in range(16)]
    # A team that locks up all its dice loses early, and is not paid for the waves that it escapes.
    waves = [2 * sum(range(min(internals(end).scene.state.seals, 6) + 1)) for end in ends]
    expected = [
        e.returns()[0] + 0.1 * (w + e.scores()[0]) for e, w in zip(ends, waves, strict=True)
    ]
    assert totals == approx(expected, abs=1e-3)


def test_the_potential_foresees_the_outcome():
    batch = tablezoo.load(V1).batch(120, seed=2, autoreset=False)
    for _ in range(300):
        batch.step(batch.actions("scripted"))
    chances = np.zeros((120, 1), np.float32)
    for slot in range(120):
        internals(batch.state(slot)).call(Entry.POTENTIAL, 0, chances[slot])
    while not batch.step(batch.actions("scripted"))[1].all():
        pass
    won = np.array([batch.state(slot).returns()[:1] for slot in range(120)])
    assert np.mean((chances - won) ** 2) < 0.8 * won.var()


def test_trained_plays_version_1_and_warns_that_it_never_met_it():
    with pytest.warns(UserWarning, match="trained on holy_roller and with other cards"):
        tablezoo.policy("trained", tablezoo.load(V1))
