"""The observations "actions" and "entities", and what `reward="score"` pays."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest
from pytest import approx

import tablezoo
from tablezoo.games.holy_roller.observations.facts import MAX_ACTIONS
from tablezoo.games.holy_roller.rules.steps import Step
from tablezoo.testing import Table
from tests.games.holy_roller.tables import BUNDLED, HolyTable, edited
from tests.games.holy_roller.test_card_set import wild_set

RESHUFFLE = ("reshuffle_evil = false", "reshuffle_evil = true")
SEVERAL = ("dice_defeat_several = false", "dice_defeat_several = true")


def test_a_placement_says_what_it_pays_off_and_what_the_team_lacks():
    table = HolyTable(
        evil=["Adultery", "Adultery", "Murder", "Witch", "Wrath", "Doubt"],
        held=[["iron Sword"], ["gold Symbol"]],
    ).deploy()
    rows = table.facts().actions
    cheap, witch, murder, wrath = (
        rows[f"place Sword on {evil}"] for evil in ("Adultery", "Witch", "Murder", "Wrath")
    )
    assert [row["defeats"] > 0 for row in (cheap, witch, murder)] == [True, False, False]
    assert [row["shortfall"] * 4 for row in (cheap, witch, murder, wrath)] == [0, 0, 1, 2]
    assert (witch["payable"], witch["own_payable"], cheap["own_payable"]) == (1, 0, 1)
    assert (cheap["clears_stack"], witch["clears_stack"]) == (0, 1)
    assert list(witch["ongoing"]) == [1, 0, 0, 0]
    # Murder's benefit would defeat Doubt: two cards for two dice.
    assert [row["per_die"] * 4 for row in (cheap, witch, murder)] == [1, 0.5, 1]
    assert rows["pass"]["waits"] == 1


def test_dice_are_set_aside_for_a_stack_that_the_team_can_finish():
    table = HolyTable(
        evil=["Witch", "Curse"],
        held=[["gold Potion"], ["gold Symbol"]],
        locked={"Witch": ["iron Sword"]},
    ).deploy()
    facts = table.facts()
    assert facts.actions["place Potion on Curse"]["payable"] == 0
    assert facts.position["reserved"] * 4 == 1


def test_an_artifact_says_what_it_defeats_now_and_what_waiting_could_add():
    table = HolyTable(
        evil=["Plague", "Plague", "Adultery", "Atheist"],
        evil_deck=["Plague"],
        hands=[["Pilgrimage", "Miracle", "Armor of God"]],
    ).deploy()
    rows = table.facts().actions
    stack, miracle = rows["play Pilgrimage"], rows["play Miracle"]
    assert [stack[name] * 9 for name in ("defeats", "unused", "later")] == approx([2, 2, 1])
    assert (stack["in_full"], miracle["in_full"]) == (0, 1)
    assert miracle["clears"] * 24 == approx(6)


def test_protected_evil_is_no_target_for_a_benefit():
    evil = ["Possession", "Curse"]
    for more, chain in ([], 1), (["Anti-Christ"], 0):
        facts = HolyTable(evil=evil + more, held=[["gold Relic"]]).deploy().facts()
        assert facts.actions["place Relic on Possession"]["chain"] * 12 == approx(chain)
        assert facts.position["protected"][2] == 1 - chain


def test_a_kind_of_die_has_its_chance_of_making_a_stack_payable():
    table = HolyTable(
        ("Saint Lucy", "Saint Jude"),
        evil=["Adultery", "Psychotic Episode"],
        held=[[], ["ivory Song"]],
        pool=["ivory", "iron", "gold"],
    ).roll()
    rows = table.facts().actions
    chances = [rows[f"take {kind} die"]["roll_finishes"] for kind in ("ivory", "iron", "gold")]
    assert chances == approx([1 / 6, 2 / 6, 0])


def test_a_blessing_names_the_die_that_the_stack_can_spare():
    table = HolyTable(
        ("Saint Jude", "Saint Lucy"), evil=["Witch"], held=[["iron Sword", "gold Relic"]]
    ).deploy()
    assert table.facts().actions["use ability"]["unlocks"] * 4 == 0.5
    table.do("use ability")
    rows = table.facts().actions
    assert rows["choose gold Relic"]["unlocks"] * 4 == 0.5
    assert rows["choose iron Sword"]["unlocks"] == 0


@pytest.mark.parametrize(("seals", "blanks"), [(6, 1), (6, 3), (5, 3), (4, 2)])
def test_the_chances_of_a_seal_are_those_of_the_deck(seals, blanks):
    table = HolyTable(
        evil=["Doubt"], held=[["ivory Prayer", *["iron blank"] * blanks]], seals=seals
    )
    position, sealed = table.deploy().facts().position, 7 - seals
    draws = itertools.combinations(range(table.state.artifact_deck.size), blanks)
    broken = np.array([sum(card < sealed for card in draw) for draw in draws])
    assert position["seal_chance"] == approx(np.mean(broken >= 1))
    assert position["final_chance"] == approx(np.mean(broken == sealed))


def test_a_closed_hand_counts_with_the_deck():
    def seen(card, **options):
        table = HolyTable(evil=["Doubt"], held=[["ivory Prayer"]], hands=[[], [card]], **options)
        return everything(table.deploy().facts())

    assert seen("Miracle", open_hands=False) == seen("Rosary", open_hands=False)
    assert seen("Miracle")[0] != seen("Rosary")[0]


def flattened(part):
    if isinstance(part, dict):
        return [value for inner in part.values() for value in flattened(inner)]
    if isinstance(part, list):
        return [value for inner in part for value in flattened(inner)]
    return np.ravel(part).tolist()


def everything(facts):
    return [flattened(part) for part in (facts.position, facts.actions, facts.entities)]


@pytest.mark.parametrize(
    "change",
    [
        ('cost = ["sword", "sword"]', 'cost = ["sword", "relic"]'),
        ('"Murder"\ntype = "physical"', '"Murder"\ntype = "mental"'),
        ('benefit = { verb = "defeat", target = "mental" }', 'benefit = { verb = "draw" }'),
        ('{ verb = "defeat", amount = 2 }', '{ verb = "defeat", amount = 3 }'),
        ('{ verb = "defeat", amount = 2 }', '{ verb = "defeat_stack", amount = 2 }'),
    ],
)
def test_an_edited_card_changes_the_position_the_rows_and_the_entities(tmp_path, change):
    def seen(**options):
        table = HolyTable(evil=["Murder"], held=[["iron Sword"]], hands=[["Miracle"]], **options)
        return everything(table.deploy().facts())

    for before, after in zip(seen(), seen(cards=edited(tmp_path, change)), strict=True):
        assert before != after


def test_targets_are_the_evil_the_die_and_the_card():
    table = HolyTable(evil=["Witch"], held=[["gold Relic", "iron Sword"]], hands=[["Miracle"]])
    targets = table.deploy().facts().targets
    witch, miracle = table.evil_names.index("Witch"), table.artifact_names.index("Miracle")
    assert targets["place Sword on Witch"] == [("evil", witch), ("dice", 1), None]
    assert targets["play Miracle"] == [None, None, ("artifacts", miracle)]
    assert targets["pass"] == [None] * 3


def test_the_largest_set_can_fill_every_row(tmp_path):
    lines = [BUNDLED[: BUNDLED.index("[[saints]]")]]
    lines += ['[[saints]]\nname = "S"\ndice = 6\nability = { verb = "draw" }']
    for number in range(16):
        lines += [f'[[artifacts]]\nname = "A{number}"\ncopies = 1\neffect = {{ verb = "draw" }}']
    for number in range(28):
        lines += [f'[[evil]]\nname = "E{number}"\ntype = "mental"\ncopies = 1']
        lines += ['cost = "song,prayer,sword,relic"']
    path = tmp_path / "largest.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    table = HolyTable(
        ["S"],
        evil=[f"E{number}" for number in range(28)],
        hands=[[f"A{number}" for number in range(16)]],
        held=[["ivory Song", "ivory Prayer", "iron Sword", "gold Relic", "gold generic attack"]],
        cards=path,
    ).deploy()
    assert len(table.facts().actions) == len(table.legal()) == MAX_ACTIONS


def predictions(game, seed):
    """For each move of a game: its row, its name, and the lines that it makes the table tell."""
    table, chance = Table(game, seed), random.Random(seed)
    script = tablezoo.policy("scripted", game)
    while not table.position.done:
        state, told = table.position, len(table.events)
        legal = list(state.legal_actions())
        action = script.act(state.view(state.player))
        action = action if chance.random() < 0.8 else chance.choice(legal)
        row = state.observe(state.player)["actions"][legal.index(action)]
        name, step = state.action_name(action), table.step
        paid = [stack.paid_cards for stack in table.state.stacks]
        table.do(name)
        lines = [event.text for event in table.events[told:]]
        yield game.observation_layouts["actions"].split(row), name, step, paid, table, lines


@pytest.mark.parametrize("changes", [[], [SEVERAL]])
def test_rows_predict_what_the_actions_do(tmp_path, changes):
    game = tablezoo.load("holy_roller", cards=edited(tmp_path, *changes), observation="actions")
    names, checked = [card.name for card in Table(game).scene.card_set.evil], Counter()
    for row, name, step, paid, table, lines in predictions(game, 3):
        evil = name.removeprefix("defeat ").removeprefix("attack ").split(" on ")[-1]
        vanquished = f"{evil} is vanquished"
        if step == Step.DEPLOY_WINDOW and row["places"] and table.step != Step.WHICH_DIE:
            # Forced passes may have carried the game on through Resolve.
            now = table.state.stacks[names.index(evil)].paid_cards + lines.count(vanquished)
            assert now - paid[names.index(evil)] == approx(row["defeats"] * 9)
            checked["pays off" if row["defeats"] else "pays a part"] += 1
        elif step == Step.DEFEAT_STACK:
            assert len(list(itertools.takewhile(vanquished.__eq__, lines))) == round(
                row["defeats"] * 9
            )
            checked["defeats"] += 1
    assert len(checked) == 3


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_effects_keeps_within_bounds(tmp_path, seed):
    path = tmp_path / "wild.toml"
    path.write_text(wild_set(seed), encoding="utf-8")
    game = tablezoo.load("holy_roller", cards=path, players=5 - seed, observation="entities")
    batch = game.batch(16, seed=seed)
    for _ in range(150):
        batch.step(batch.actions("random"))
        for name, part in batch.observations.items():
            assert name.startswith("action_") or np.abs(part).max() <= 1, name


def test_progress_pays_a_tenth_for_a_defeat_and_nothing_for_a_summon():
    table = HolyTable(
        evil=["Doubt"], evil_deck=["Theft", "Wrath"], locked={"Doubt": ["ivory Prayer"]}
    )
    values = [table.progress(0)]
    for play in (table.resolve, table.start_turn):
        play()
        values.append(table.progress(0))
    assert np.diff(values) == approx([0.1, 0])


def test_with_reshuffling_a_summon_costs_and_giving_up_does_not_pay(tmp_path):
    table = HolyTable(evil_deck=["Theft", "Wrath"], cards=edited(tmp_path, RESHUFFLE))
    before = table.progress(0)
    table.start_turn()
    assert table.progress(0) == approx(before - 0.1)
    table.state.core.forfeited = 1
    assert table.progress(0) == approx(before - 9.6)


def test_the_race_counts_the_benefits_of_the_evil_that_will_return(tmp_path):
    def uncovered(*changes):
        table = HolyTable(evil=["Doubt"], cards=edited(tmp_path, *changes))
        return table.start_turn().facts().position["uncovered"]

    generous = ('{ verb = "defeat", target = "mental" }', '{ verb = "defeat", amount = 9 }')
    assert uncovered(RESHUFFLE, generous) < uncovered(RESHUFFLE) - 0.1


@pytest.mark.parametrize(("players", "cards"), [(1, None), (5, None), (2, "varied-100")])
def test_counts_do_not_saturate_in_a_rising_tide(players, cards):
    game = tablezoo.load("holy_roller-v1", players=players, cards=cards, observation="actions")
    batch, seen = game.batch(8, seed=1), []
    for step in range(700):
        batch.step(batch.actions("scripted"))
        if step > 15:
            seen.append(np.abs(batch.observations["position"]))
    seen, layout = np.concatenate(seen), game.observation_layouts["position"]
    counts = ((seen > 0) & (seen < 1)).any(axis=0)
    full = {name for name, part in layout.items() if ((seen == 1) * counts)[:, part].mean() > 0.01}
    # These reach the most that the rules allow, or are meant to show only what is close.
    exact = {"turns_in_round", "seals_to_go", "waves", "others_ready", "others_full"}
    assert full <= {*exact, "close_surplus"}


@pytest.mark.parametrize("name", ["holy_roller", "holy_roller-v1"])
@pytest.mark.parametrize("players", [1, 5])
def test_every_win_totals_more_than_every_loss(name, players):
    game = tablezoo.load(name, players=players, reward="score")
    batch, totals = game.batch(200, seed=1, autoreset=False), np.zeros(200)
    done = np.zeros(200, bool)
    while not done.all():
        rewards, terminated, _ = batch.step(batch.actions("scripted"))
        totals += rewards[:, 0]
        done |= terminated
    won = np.array([batch.state(slot).returns()[0] > 0 for slot in range(200)])
    assert totals[won].min() > totals[~won].max() + 0.99
