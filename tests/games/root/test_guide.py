"""What a newcomer is told. The contract suite checks every variant's guide for secrets too."""

import re
from collections import Counter
from itertools import product

import pytest

from tablezoo.engine import kit
from tablezoo.engine.runtime.endings import ending_of
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.runtime.terms import terms_in
from tablezoo.games.root.display.guide import GUIDE
from tablezoo.games.root.display.names import FACTION_NAMES, spoken
from tablezoo.games.root.rules.actions import CRAFT, MOVE
from tablezoo.games.root.rules.board import vagabond_of
from tablezoo.games.root.rules.components import EXHAUSTED, NONE, Item, Piece
from tablezoo.games.root.rules.steps import Step, who
from tablezoo.testing.positions import walk
from tests.games.root.tables import (
    BIRD,
    FOX,
    MM,
    MOUSE,
    RABBIT,
    empty_table,
    load,
    reach_thirty,
    vagabond_table,
)

SIX = "marquise,eyrie,alliance,vagabond,cult,riverfolk"
THREE = "marquise,eyrie,alliance"
# Decisions that only say how a move that has been declared is paid for.
PAYING = {
    *(Step.SPEND, Step.PAY_WOOD, Step.SPEND_SUPPORTER, Step.EXHAUST, Step.GIVE_AID),
    *(Step.COMMIT_FUND, Step.SPEND_FUND, Step.REVEAL, Step.SACRIFICE, Step.SANCTIFY),
    Step.DECREE_CARD,
}


def told(table, name):
    view = table.position.view(table.player)
    return view.explain(view.legal_actions[table.legal().index(name)])


def question(table):
    return internals(table.position).question()


def step_of(state):
    return kit.current(internals(state).core).step


def paid_for(state, action):
    after = state.clone()
    after.apply(action)
    while not after.done and after.player == state.player and step_of(after) in PAYING:
        after.apply(after.legal_actions()[0])
    return after


def claims(meaning, was, now, faction):
    """The name of each figure in an explanation, what it says, and what happened."""

    def fall(count):
        return count(was) - count(now)

    cost, effect = meaning.cost, meaning.effect
    spent = {
        r"(\d+) acolyte": lambda state: state.cult.acolytes,
        r"(\d+) wood, of": lambda state: state.map.count[Piece.WOOD],
        r"(\d+) \w+ or bird supporter": lambda state: state.alliance.supporters.size,
        r"(\d+) funds? in the colour|(\d+) of your \d+ funds|and (\d+) funds?, committed": (
            lambda state: sum(state.riverfolk.funds)
        ),
        r"(\d+) of your \d+ actions": lambda state: state.turn.actions,
        r"(\d+) of your \d+ operations": lambda state: -state.turn.actions,
        r"(\d+) warriors? of the \d+ in your supply": lambda state: state.boards[faction].supply,
        r"your (\d+) VP, and you never": lambda state: state.boards[faction].points,
    }
    for pattern, count in spent.items():
        if found := re.search(pattern, cost):
            yield pattern, int(found[found.lastindex]), fall(count)
    for item in Item if cost.endswith("exhausted") else ():
        if found := re.search(rf"\b(a|\d) {spoken(item)}", cost):
            used = [vagabond_of(state, faction).items[item][EXHAUSTED] for state in (was, now)]
            yield "items", int(found[1].replace("a", "1")), used[1] - used[0]
    for clearing in re.findall(r"You place a warrior in (\d+)", effect):
        here = [state.map.clearings[int(clearing) - 1].warriors[faction] for state in (was, now)]
        yield "warriors", 1, here[1] - here[0]
    for name, how, clearing in re.findall(
        r"(You|The [\w ]+?) (then|no longer) rules? (\d+)", effect
    ):
        ruler = faction if name == "You" else FACTION_NAMES.index(name.removeprefix("The "))
        actual = now.map.clearings[int(clearing) - 1].ruler
        yield "rule", ruler if how == "then" else NONE, actual
    # Points that go unmentioned would be a fault too.
    if "VP" not in cost and "An item scores" not in effect:
        points = sum(map(int, re.findall(r"You score (\d+) VP\.", effect)))
        if now.eyrie.deposed != was.eyrie.deposed:
            points -= sum(map(int, re.findall(r"turmoil follows, which costs (\d+) VP", effect)))
        yield "points" * bool(points), points, -fall(lambda state: state.boards[faction].points)


@pytest.mark.parametrize("rules", ["booklet", "law"])
def test_stated_costs_and_effects_are_what_each_move_then_does(rules):
    checked = Counter()
    for state, _ in walk(load(SIX, rules=rules), seed=2, randomness=0.2):
        if state.done or step_of(state) in PAYING:
            continue
        before = internals(state).scene
        was, faction = before.state, who(kit.current(before.state.core))
        for action in state.legal_actions():
            after = state.clone()
            after.apply(action)
            meaning = GUIDE.explain(kit.Trial(state.player, action, before, internals(after).scene))
            now = internals(paid_for(state, action)).scene.state
            # Dice, and the forced steps of a later phase, would change the same figures.
            rolled = now.core.random.draws != was.core.random.draws or was.battle.under_way
            if rolled or now.decided or (now.turns, now.turn.phase) != (was.turns, was.turn.phase):
                continue
            # A card option does not cause the turmoil that was due after it anyway.
            if CRAFT <= action < MOVE and now.eyrie.deposed != was.eyrie.deposed:
                continue
            for name, said, happened in claims(meaning, was, now, faction):
                assert said == happened, f"{name}: {state.action_name(action)}, {meaning}\n{state}"
                checked[name] += 1
    assert len(checked) >= 12, checked


@pytest.mark.parametrize("defender", ["eyrie", "alliance"])
def test_a_battles_hits_are_those_of_all_its_rolls(defender):
    def fight():
        table = empty_table(THREE)
        table.put(5, marquise=4, **{defender: 4})
        table.only("marquise")
        return table

    lost = []
    for rolls in product(range(4), repeat=2):
        table = fight()
        table.rolls += rolls
        table.do("battle in 5")
        lost.append([4 - table.at(5)[side] for side in (defender, "marquise")])
    dealt, taken = (
        f"{min(hits)} to {max(hits)} hits ({sum(hits) / 16:.1f} on average)"
        for hits in zip(*lost, strict=True)
    )
    assert f"you deal {dealt} and take {taken}" in told(fight(), "battle in 5").effect


def test_an_attack_is_explained_alike_whether_or_not_the_defender_holds_an_ambush():
    def attack(card):
        table = empty_table()
        table.put(1, marquise=2, eyrie=2)
        table.give("eyrie", card)
        table.only("marquise")
        explanation = told(table, "battle in 1")
        table.do("battle in 1")
        return explanation, question(table)

    armed = attack("Ambush! (fox)")
    assert armed == attack(MOUSE) and "An ambush would deal you 2 hits" in armed[0].effect


def test_exploring_does_not_name_what_the_ruin_hides():
    def explore(item):
        table = vagabond_table(6, "torch")
        table.hide(6, item)
        table.only("vagabond")
        return told(table, "explore")

    assert explore("sword") == explore("boot") and explore("sword").reveals


def test_an_export_names_the_card_and_the_funds_that_it_takes():
    table = empty_table("marquise,riverfolk")
    table.funds(marquise=2)
    table.trade_posts(1, 6)
    table.give("riverfolk", "Sword")
    table.only("riverfolk")
    export = told(table, "export")
    assert export.cost.startswith("the card, and 2 funds")
    assert export.effect.startswith("Sword goes to the discard pile. You get neither its effect")
    table.do("export")
    assert (table.discards(), table.box("funds"), table.points("riverfolk")) == (["Sword"], {}, 0)


@pytest.mark.parametrize(("clearings", "points"), [((1,), 0), ((1, 8), 2)])
def test_scoring_one_garden_warns_that_the_card_is_lost(clearings, points):
    table = empty_table("cult,eyrie")
    for clearing in clearings:
        table.put(clearing, garden=1)
    table.give("cult", FOX)
    table.only("cult")
    score = told(table, "score fox")
    assert score.cost == "a fox card, which is discarded"
    assert ("lost for 0 VP" in score.warning) == (points == 0)
    table.do("score fox", f"spend {FOX}")
    assert (table.points("cult"), table.hand("cult")) == (points, [])


@pytest.mark.parametrize(("outcast", "convert", "sanctify"), [("mouse", 2, 3), ("fox", 1, 2)])
def test_conspiracies_name_their_cost_which_hate_lowers(outcast, convert, sanctify):
    table = empty_table("cult,eyrie")
    table.put(1, cult=1, eyrie=1, roost=1)
    table.set_outcast(outcast)
    table.lose_souls(FOX)
    table.acolytes(5)
    table.only("cult", "birdsong")
    assert f"{convert} to crusade or convert, {sanctify} to sanctify" in question(table)
    for name, cost in (("battle", convert), ("convert", convert), ("sanctify", sanctify)):
        assert told(table, f"{name} in 1").cost == f"{kit.counted(cost, 'acolyte')}, of your 5"


def test_crafting_leaves_the_question_when_it_closes():
    table = empty_table()
    table.put(5, marquise=1, workshop=1, recruiter=1)
    table.give("marquise", "A Visit to Friends")
    table.only("marquise")
    assert question(table).startswith("craft first")
    assert "cannot craft A Visit to Friends" in told(table, "recruit").effect
    table.do("recruit")
    assert "craft" not in question(table).lower() and not table.offers("craft")


def test_a_decree_card_that_dooms_the_turn_warns():
    table = empty_table()
    table.put(1, eyrie=2, roost=1)
    table.lead("despot")
    table.give("eyrie", FOX, RABBIT)
    table.begin("eyrie", "birdsong")
    assert "turmoil" in told(table, "decree rabbit recruit").warning
    assert not told(table, "decree fox recruit").warning


def test_a_step_of_the_decree_that_leads_to_turmoil_names_its_price():
    table = empty_table()
    table.put(1, eyrie=1, roost=1)
    table.put(5, marquise=1)
    table.lead("commander")
    table.set_points(eyrie=5)
    table.only("eyrie")
    assert "turmoil" not in told(table, "move 1 to 5").effect
    assert "turmoil follows, which costs 2 VP" in told(table, "move 1 to 9").effect
    table.do("move 1 to 9")
    assert table.points("eyrie") == 3


def test_the_factions_words_are_explained_and_birds_are_not_wild_in_rituals():
    game = load(SIX)
    words = "Riverboats, Mercenaries, export, convert, sanctify, Hated, Lost Souls, Field Hospitals"
    assert {term.name for term in terms_in(words, game)} == set(words.split(", "))
    assert "any suit, except in the Cult's rituals" in internals(game).spec.rules_summary
    table = empty_table("cult,eyrie")
    table.put(1, cult=1)
    table.give("cult", BIRD)
    table.only("cult")
    assert not table.offers("recruit") and "bird" in told(table, "sacrifice").cost


@pytest.mark.parametrize(
    ("suit", "ruled", "reason"),
    [
        ("fox", (1, 6, 8), "fox clearings 1, 6 and 8."),
        ("bird", (1, 2, 4), "opposite corners 2 and 4."),
    ],
)
def test_a_dominance_win_names_the_clearings(suit, ruled, reason):
    table = empty_table(THREE)
    table.set_points(marquise=10, eyrie=12)
    table.give("marquise", f"Dominance ({suit})")
    for clearing in ruled:
        table.put(clearing, marquise=1)
    table.begin("marquise")
    assert told(table, f"activate {suit} dominance").cost.startswith("your 10 VP")
    table.do(f"activate {suit} dominance")
    table.begin("marquise", "turn")
    ending = ending_of(table.position, table.events)
    assert ending.title(0) == "You win" and ending.scores == (0, 12, 0)
    assert f"{suit} dominance card" in ending.reason and ending.reason.endswith(reason)


def test_a_coalition_partner_is_told_why_he_wins():
    table = vagabond_table(5, "sword", factions=f"vagabond,{THREE}")
    table.set_points(vagabond=10, eyrie=1, alliance=1)
    table.give("vagabond", "Dominance (fox)")
    table.only("vagabond")
    assert "coalition with the Marquise" in told(table, "activate fox dominance").effect
    table.do("activate fox dominance")
    reach_thirty(table, "marquise")
    reason = ending_of(table.position, table.events).reason
    assert reason.endswith("shares the win, through a coalition with player_1 (Marquise).")


def test_a_campaign_pauses_after_a_win_and_ends_with_the_count():
    table = empty_table(f"eyrie,{MM}", campaign=True)
    reach_thirty(table, "eyrie")
    ((pause, _),) = [event.pause for event in table.events if event.pause]
    assert pause.title == "Game 1 of 10 is won" and f"{table.points(MM)} VP." in pause.reason
    reach_thirty(table, MM)
    reason = ending_of(table.position, table.events).reason
    assert "3 as a head start" in reason and reason.endswith("The campaign ends after 1 win.")


def test_the_parts_of_a_score_are_what_the_moves_earned():
    table = empty_table()
    table.put(5, marquise=1, workshop=1, wood=1)
    table.put(1, marquise=1, roost=1)
    table.give("marquise", "A Visit to Friends")
    table.begin("marquise", "turn")
    table.rolls += [0, 0]
    table.do("craft A Visit to Friends", "battle in 1", "build workshop in 5")
    parts = {"Buildings": 2, "Crafted items": 1, "Enemy pieces removed": 1}
    assert GUIDE.score_parts(table.scene, 0, table.events) == parts
