"""What a seat may know, which is everything but the order of the deck."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Array, Record, has, rule

from ..rules.actions import UNDECIDED, WAIT
from ..rules.movement import destination, fare
from ..rules.resolution import meets_condition, toll
from ..rules.state import (
    HEROES,
    ITEMS,
    KINGDOMS,
    MAX_HEARTS,
    NO_ITEM,
    RANKS,
    XP_BOXES,
    Cards,
    State,
    ally_of,
    card_of,
    items_at_hand,
)
from ..rules.steps import DECISIONS, Step


class SeenCard(Record):
    in_deck: Annotated[float, "still in the deck, or drawn and not yet placed"]
    face_up: Annotated[float, "drawn, or face up on top of the deck"]
    rows_down: Annotated[float, "rows below this hero, out of 17; negative above"]
    columns_right: Annotated[float, "columns to the right of this hero, out of 17"]
    toll: Annotated[float, "Hearts that landing costs with the items at hand, out of 10"]
    closed: Annotated[float, "its condition is unmet: 1 if it backtracks, else 0.5"]
    hearts: Annotated[float, "Hearts still to be taken, out of 9"]
    xp: Annotated[float, "XP still to be taken, out of 9"]
    item: Annotated[float, "an item is still to be taken"]
    ladder: Annotated[float, "has a Ladder"]
    tunnel: Annotated[float, "has a Tunnel"]


class SeenHero(Record):
    role: Annotated[Array[float], HEROES, "Alec or Mia"]
    hearts: Annotated[float, "out of 20"]
    xp: Annotated[float, "boxes checked, out of 16"]
    items: Annotated[Array[float], ITEMS, "the inventory, in the card set's order"]
    card: Annotated[Array[float], RANKS, "the card that the hero stands on"]
    bound_for: Annotated[
        Array[float],
        RANKS,
        "where the chosen move leads (0.5 for a wait); -1 on the card that the hero just left",
    ]
    pays_fare: Annotated[float, "the chosen move costs a Heart"]


class Observation(Record):
    decision: Annotated[
        Array[float], DECISIONS, "explore, place, move, split damage, claim rewards, choose a bonus"
    ]
    my_decision: Annotated[float, "this seat decides"]
    damage: Annotated[float, "the damage to split, out of 10"]
    box: Annotated[float, "the XP box whose bonus is to be chosen, out of 16"]
    kingdom: Annotated[Array[float], KINGDOMS, "Hearts, Clovers, Diamonds or Spades"]
    fragments_to_go: Annotated[float, "out of 4"]
    retries: Annotated[float, "out of 2"]
    nine_cleared: Annotated[float, "the 9 is cleared"]
    deck: Annotated[float, "cards in the deck, out of 17"]
    heroes: Annotated[Array[SeenHero], HEROES, "this seat's hero, then the ally if there is one"]
    neighbours: Annotated[
        Array[Array[float]], 3, RANKS, "the card to the right of this hero, below, and above"
    ]
    cards: Annotated[
        Array[SeenCard], RANKS, "this kingdom's cards: 0 to 12, Jack, Queen, King, Joker, Ace"
    ]


@rule
def observe(state: State, cards: Cards, seat: int, out: Observation) -> None:
    core = state.core
    if not core.done:
        ask = kit.current(core)
        out.decision[ask.step] = 1
        out.my_decision = ask.seat == seat
        out.damage = ask.amount * 0.1
        if ask.step == Step.CHOOSE_BONUS:
            out.box = ask.subject / XP_BOXES
    out.kingdom[state.kingdom] = 1
    out.fragments_to_go = (state.kingdoms - state.fragments) / KINGDOMS
    out.retries = state.retries / 2
    out.nine_cleared = state.nine_cleared
    out.deck = kit.unit(state.deck.size, RANKS - 1)
    for place in range(core.players):
        observe_hero(state, seat ^ place, out.heroes[place])
    here = state.tableau.spots[state.heroes[seat].card]
    if here.right != NO_CARD:
        out.neighbours[0][here.right] = 1
    if here.below != NO_CARD:
        out.neighbours[1][here.below] = 1
    if here.above != NO_CARD:
        out.neighbours[2][here.above] = 1
    observe_cards(state, cards, seat, out.cards)


@rule
def observe_hero(state: State, seat: int, out: SeenHero) -> None:
    hero = state.heroes[seat]
    out.role[state.core.roles[seat]] = 1
    out.hearts = kit.unit(hero.hearts, MAX_HEARTS)
    out.xp = hero.xp / XP_BOXES
    kit.flag_each(out.items, hero.items)
    out.card[hero.card] = 1
    if hero.move != UNDECIDED:
        out.bound_for[destination(state, seat, hero.move)] = 0.5 if hero.move == WAIT else 1.0
        out.pays_fare = fare(hero.move)
    elif hero.arrived:
        out.bound_for[hero.came_from] = -1


@rule
def observe_cards(state: State, cards: Cards, seat: int, out: Array[SeenCard]) -> None:
    tableau, deck = state.tableau, state.deck
    here, carried = tableau.spots[state.heroes[seat].card], items_at_hand(state, seat)
    ally = ally_of(state, seat)
    for rank in range(RANKS):
        seen, card = out[rank], card_of(state, cards, rank)
        if has(tableau.placed, rank):
            seen.rows_down = (tableau.spots[rank].row - here.row) * (1 / (RANKS - 1))
            seen.columns_right = (tableau.spots[rank].column - here.column) * (1 / (RANKS - 1))
        else:
            seen.in_deck = 1
        items = carried | ally.items if rank == ally.card else carried
        passes = meets_condition(card, rank, items, state.nine_cleared)
        seen.toll = toll(cards, card, items, passes) * 0.1
        if not passes:
            seen.closed = 1.0 if card.backtrack else 0.5
        if not has(state.rewards_taken, rank):
            seen.hearts = card.hearts * (1 / 9)
            seen.xp = card.xp * (1 / 9)
            seen.item = card.item != NO_ITEM
        seen.ladder = card.ladder
        seen.tunnel = card.tunnel
    if deck.size > 0 and kit.knows(kit.top_of(deck), seat):
        out[kit.top_of(deck).card].face_up = 1
    ask = kit.current(state.core)
    if ask.step == Step.PLACE and ask.target != NO_CARD:
        out[ask.target].face_up = 1
