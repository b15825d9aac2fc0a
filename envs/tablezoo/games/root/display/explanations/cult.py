"""The Lizard Cult."""

from tablezoo.engine import kit
from tablezoo.engine.kit import counted

from ...rules.actions import (
    BATTLE,
    BUILD,
    CARD,
    CONVERT,
    FACTION,
    PASS,
    PIECE,
    PLACE,
    RECRUIT,
    SACRIFICE,
    SANCTIFY,
    SCORE,
    SUIT,
)
from ...rules.board import owner_of, shift_warriors
from ...rules.components import BUILDINGS, CLEARING_SUITS, CULT, Piece
from ...rules.factions.cult import (
    BUILD_GARDEN,
    CRUSADE_COST,
    DRAW_BONUS,
    GARDEN_POINTS,
    SANCTIFY_COST,
    conspiracy_cost,
    gardens,
)
from ...rules.steps import Step
from ...rules.woodland import OF_SUIT, SUIT_OF
from ..names import spoken
from . import warfare
from .cards import own_warrior_leaves, still_craftable
from .decision import (
    Choice,
    Decision,
    asks,
    either,
    explains,
    meaning,
    numbers,
    suit_at,
    suit_name,
    the,
)


@explains(Step.FIRST_OUTCAST)
def _first_outcast(choice: Choice) -> kit.Meaning:
    suit = choice.action - SUIT
    return meaning(
        f"Your conspiracies and your crafting use the {suit_name(suit)} clearings, "
        f"{kit.listed(numbers(OF_SUIT[suit]))}, until another suit leads in Lost Souls."
    )


@asks(Step.CONSPIRACIES)
def _ask_conspiracies(decision: Decision) -> str:
    state = decision.state
    crusade, sanctify = (conspiracy_cost(state, cost) for cost in (CRUSADE_COST, SANCTIFY_COST))
    return (
        f"spend acolytes ({state.cult.acolytes} left) in {suit_name(state.cult.outcast)} "
        f"clearings: {crusade} to crusade or convert, {sanctify} to sanctify, or end Birdsong"
    )


@explains(Step.CONSPIRACIES)
def _conspiracy(choice: Choice) -> kit.Meaning:
    action, state = choice.action, choice.state
    if action == PASS:
        kept = counted(state.cult.acolytes, "acolyte")
        return meaning(f"You keep your {kept}, and go on to your rituals in Daylight.")
    price = conspiracy_cost(state, SANCTIFY_COST if action >= SANCTIFY else CRUSADE_COST)
    cost = f"{counted(price, 'acolyte')}, of your {state.cult.acolytes}"
    if action < BATTLE:
        return meaning(warfare.move(choice), "This crusade may end with a battle there.", cost=cost)
    if action < CONVERT:
        return meaning(warfare.battle(choice), cost=cost)
    if action < SANCTIFY:
        clearing = action - CONVERT
        warriors = enumerate(state.map.clearings[clearing].warriors)
        owners = [faction for faction, count in warriors if count and faction != CULT]
        return meaning(_converts(choice, clearing, owners), cost=cost)
    clearing = action - SANCTIFY
    held = state.map.clearings[clearing].pieces
    kinds = [kind for kind in range(BUILDINGS) if held[kind] and kind != Piece.GARDEN]
    return meaning(*_sanctifies(choice, clearing, kinds), cost=cost)


def _converts(choice: Choice, clearing: int, owners: list[int]) -> str:
    told = f"A warrior of yours replaces one of {either(map(the, owners))} in {clearing + 1}."
    if len(owners) > 1:
        return told
    after = choice.imagined()
    shift_warriors(after, owners[0], clearing, -1)
    shift_warriors(after, CULT, clearing, 1)
    return f"{told} {choice.rule_changes(after)}".strip()


@explains(Step.CONVERT)
def _convert(choice: Choice) -> kit.Meaning:
    return meaning(_converts(choice, choice.ask.subject, [choice.action - FACTION]))


def _sanctifies(choice: Choice, clearing: int, kinds: list[int]) -> list[str]:
    buildings = either(f"{the(owner_of(choice.state, k))}'s {spoken(Piece(k))}" for k in kinds)
    return [
        f"A garden replaces {buildings} in {clearing + 1}, so you rule there.",
        choice.scores(1),
        warfare.removal(choice, kinds[0], clearing) * (len(kinds) == 1),
    ]


@explains(Step.SANCTIFY)
def _sanctify(choice: Choice) -> kit.Meaning:
    return meaning(*_sanctifies(choice, choice.ask.subject, [choice.action - PIECE]))


@asks(Step.RITUALS)
def _ask_rituals(decision: Decision) -> str:
    return "reveal a card to recruit, build or sacrifice, spend one to score, or end Daylight"


def _draw_step(choice: Choice) -> str:
    bonus = sum(DRAW_BONUS[gardens(choice.state, suit)] for suit in range(CLEARING_SUITS))
    return choice.draw_step(bonus, choice.state.cult.revealed.size)


def _revealed(suit: str) -> str:
    return f"revealing a {suit} card, which comes back in Evening"


@explains(Step.RITUALS)
def _ritual(choice: Choice) -> kit.Meaning:
    action, state = choice.action, choice.state
    if action == PASS:
        back = "your revealed cards come back, " * (state.cult.revealed.size > 0)
        return meaning(choice.evening(f"{back}you may craft, and {_draw_step(choice)}"))
    if action < BUILD:
        clearing, after = action - RECRUIT, choice.imagined()
        shift_warriors(after, CULT, clearing, 1)
        placed = f"You place a warrior in {clearing + 1}."
        return meaning(placed, choice.rule_changes(after), cost=_revealed(suit_at(clearing)))
    if action < SACRIFICE:
        clearing = action - BUILD_GARDEN
        suit, count = suit_at(clearing), gardens(state, SUIT_OF[clearing]) + 1
        return meaning(
            f"You build a garden in {clearing + 1}.",
            f"With {counted(count, f'{suit} garden')}, a {suit} card scores "
            f"{GARDEN_POINTS[count]} VP." * choice.board.scoring,
            "You draw 1 more card in each Evening." * (DRAW_BONUS[count] > DRAW_BONUS[count - 1]),
            cost=_revealed(suit),
        )
    if action == SACRIFICE:
        source = "from your supply" if state.setting.law else "of yours on the map"
        becomes = f"A warrior {source} becomes an acolyte, which makes {state.cult.acolytes + 1}."
        return meaning(becomes, cost=_revealed("bird"))
    return _score(choice, action - SCORE)


def _score(choice: Choice, suit: int) -> kit.Meaning:
    count, name = gardens(choice.state, suit), suit_name(suit)
    points = GARDEN_POINTS[count] * choice.board.scoring
    reason = "It takes 2 gardens to score" if choice.board.scoring else "You keep no score"
    return meaning(
        f"You have {counted(count, f'{name} garden')} on the map.",
        choice.scores(points),
        f"You cannot score {name} again in this turn." * choice.state.setting.law,
        cost=f"a {name} card, which is discarded",
        warning=f"{reason}, so the card is lost for 0 VP." * (points == 0),
    )


@explains(Step.REVEAL)
def _reveal(choice: Choice) -> kit.Meaning:
    card = choice.card(choice.action - CARD)
    return meaning(f"Everyone sees {card}. It can do nothing else until it comes back in Evening.")


@explains(Step.SACRIFICE)
def _sacrifice(choice: Choice) -> kit.Meaning:
    clearing = choice.action - PLACE
    cost = f"1 warrior in {clearing + 1}"
    return meaning("It becomes an acolyte.", own_warrior_leaves(choice, clearing), cost=cost)


@explains(Step.CULT_CRAFT)
def _end_crafting(choice: Choice) -> kit.Meaning:
    return meaning(f"{_draw_step(choice)}.", still_craftable(choice))
