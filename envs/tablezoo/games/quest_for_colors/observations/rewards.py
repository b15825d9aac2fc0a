"""What cards, items and XP can still bring the heroes, counted in Hearts."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int32, Record, has, rule

from ..rules.resolution import toll
from ..rules.state import (
    BONUSES,
    ITEMS,
    KINGDOMS,
    NO_ITEM,
    ONE,
    RANKS,
    XP_BOXES,
    Cards,
    State,
    card_of,
)
from .objectives import objectives_left, objectives_of, team_items, team_objective
from .routes import Party

BOX_COUNTS = XP_BOXES + 1


class KingdomTotals(Record):
    objective_tolls: Int16
    other_tolls: Int16
    healing: Annotated[Int16, "what the cards that give more than they take would net"]
    xp: Int16


class Rewards(Record):
    """An item saves, on each card that needs it, the penalty and the Hearts less the damage."""

    objective: Int8
    objectives: Annotated[Int32, "every rank that this chapter still requires"]
    boxes: Annotated[Array[Int16], BOX_COUNTS, "the most Hearts that the next n boxes give"]
    saves_now: Annotated[Array[Int16], ITEMS, "on this kingdom's cards whose rewards are left"]
    saves_later: Annotated[Array[Int16], ITEMS, "on the cards of the kingdoms to come"]
    hearts: Annotated[Array[Int16], RANKS, "from landing on a card, its XP boxes included"]
    saves: Annotated[Array[Int16], RANKS, "by the item that a card gives"]
    later: Annotated[Array[KingdomTotals], KINGDOMS, "with the items that the team holds now"]


@rule
def find_rewards(state: State, cards: Cards, seat: int, party: Party, out: Rewards) -> None:
    out.objective = team_objective(state, cards)
    out.objectives = objectives_left(state, cards)
    add_boxes(cards, state.heroes[seat].xp, out.boxes)
    add_savings(state, cards, team_items(state), out)
    for rank in range(ONE, RANKS):
        if not has(state.rewards_taken | party.closed, rank):
            card = card_of(state, cards, rank)
            out.hearts[rank] = min(card.hearts + out.boxes[card.xp], party.room + party.toll[rank])
            if card.item != NO_ITEM:
                out.saves[rank] = out.saves_now[card.item] + out.saves_later[card.item]


@rule
def add_savings(state: State, cards: Cards, items: int, out: Rewards) -> None:
    """What each item would save for heroes who hold `items`, and the later kingdoms' totals."""
    now, passed = kit.scratch(KingdomTotals), state.rewards_taken
    add_kingdom(
        cards, state.kingdom, items, objectives_left(state, cards), passed, out.saves_now, now
    )
    for kingdom in range(state.kingdom + 1, state.kingdoms):
        objectives = objectives_of(cards, kingdom, items)
        add_kingdom(cards, kingdom, items, objectives, 0, out.saves_later, out.later[kingdom])


@rule
def add_boxes(cards: Cards, checked: int, boxes: Array[Int16]) -> None:
    for index in range(BONUSES):
        bonus = cards.bonuses[index]
        if bonus.box == 0:
            break
        if bonus.box > checked:
            boxes[bonus.box - checked] = max(boxes[bonus.box - checked], bonus.hearts)
    for count in range(1, BOX_COUNTS):
        boxes[count] += boxes[count - 1]


@rule
def add_kingdom(
    cards: Cards,
    kingdom: int,
    items: int,
    objectives: int,
    passed: int,
    saves: Array[Int16],
    totals: KingdomTotals,
) -> None:
    """Go through a kingdom's cards, but for those `passed`. An objective is met with its item."""
    armour = kit.bit_count(items & cards.armour)
    objective_tolls, other_tolls, healing, xp, fights = 0, 0, 0, 0, 0
    for rank in range(ONE, RANKS):
        if has(passed, rank):
            continue
        card = cards.kingdoms[kingdom][rank]
        if card.needs == NO_ITEM or has(items, card.needs) or has(objectives, rank):
            loss = toll(cards, card, items, True)
            healing += max(0, card.hearts - loss)
            xp += card.xp
            fights += int(card.damage > armour)
        else:
            loss = toll(cards, card, items, False)
            saves[card.needs] += max(0, loss + card.hearts - toll(cards, card, items, True))
        if has(objectives, rank):
            objective_tolls += loss
        else:
            other_tolls += loss
    missing = cards.armour & ~items
    while missing:
        saves[kit.lowest_bit(missing)] += fights
        missing &= missing - 1
    totals.objective_tolls = objective_tolls
    totals.other_tolls = other_tolls
    totals.healing = healing
    totals.xp = xp
