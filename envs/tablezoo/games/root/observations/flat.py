"""What one seat knows, as floats. Parts that go by faction are in the order of `Faction`."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Pile, Record, constant, has, lowest_bit, rule, unit

from ..rules.board import playing, vagabond_of
from ..rules.components import (
    ALLIANCE,
    CARD_KINDS,
    CHARACTERS,
    CLEARING_SUITS,
    COLUMNS,
    CONDITIONS,
    CULT,
    EYRIE,
    FACTIONS,
    ITEMS,
    LEADERS,
    MECHANICAL,
    NONE,
    OPEN_QUESTS,
    ORDERS,
    PIECES,
    RIVERFOLK,
    SECOND_VAGABOND,
    SERVICES,
    SUITS,
    USABLE_EFFECTS,
    VAGABOND,
    Effect,
    Relationship,
    is_vagabond,
)
from ..rules.state import Cards, State
from ..rules.steps import FLOW, Step, who
from ..rules.woodland import CLEARINGS, PLACES, RUINS

_DECISIONS = [step for step in Step if step in FLOW.offers]
_DECISION_INDEX = constant([_DECISIONS.index(s) if s in FLOW.offers else -1 for s in Step])
_SETS = (Step.SPEND, Step.OPTIONAL_BATTLE, Step.DECREE_CARD, Step.GIVE_AID, Step.REVEAL)
_SETS_OF_SUPPORTERS = (Step.SPEND_SUPPORTER, Step.DISCARD_SUPPORTER)
_TAKES_A_SET = constant([step in _SETS + _SETS_OF_SUPPORTERS for step in Step])
_Floats = Array[float]


class SeenClearing(Record):
    warriors: Annotated[_Floats, FACTIONS, "by faction, out of 25; a Vagabond's pawn is 1"]
    pieces: Annotated[
        _Floats,
        PIECES,
        "sawmills, workshops, recruiters, roosts, gardens, bases, wood, keep, sympathy and trade "
        "posts, out of 8",
    ]
    own_warriors: Annotated[float, "this seat's, out of 8 and capped"]
    ruler: Annotated[float, "1 if this seat rules, -1 if another faction does"]
    free_slots: Annotated[float, "out of 3"]
    ruin: Annotated[float, "1 for a ruin, -1 for scorched earth"]


class SeenFaction(Record):
    seat: Annotated[float, "1 for this seat, then 1/6 less for each turn later; 0 if not playing"]
    taking_turn: Annotated[float, "1 during its turn"]
    deciding: Annotated[float, "1 if the decision is its own"]
    in_battle: Annotated[float, "1 attacking, -1 defending, 0.5 as an ally, -0.5 as the Arbiter"]
    points: Annotated[float, "out of 30 and capped; 1 once a teammate has finished"]
    partner: Annotated[float, "1 if it is in a coalition with this seat, 0.5 with another"]
    supply: Annotated[float, "warriors out of 25"]
    hand: Annotated[float, "cards out of 10"]
    known_suits: Annotated[_Floats, SUITS, "cards known to be in its hand, by suit, out of 5"]
    known_ambushes: Annotated[float, "out of 2"]
    in_play: Annotated[
        _Floats, USABLE_EFFECTS - 1, "persistent effects, in the order of the `use` actions"
    ]
    activated: Annotated[_Floats, SUITS, "the suit of its dominance or spy card"]
    items: Annotated[_Floats, ITEMS - 1, "crafted or for sale, out of 2"]


class SeenVagabond(Record):
    character: Annotated[_Floats, CHARACTERS, "one-hot"]
    forest: Annotated[_Floats, PLACES - CLEARINGS, "one-hot, if he is in one"]
    items: Annotated[
        Array[_Floats], ITEMS, CONDITIONS, "ready, exhausted, damaged and both, out of 4"
    ]
    ruin_items: Annotated[_Floats, 5, "which he took from ruins, by item up to the sword"]
    relationships: Annotated[_Floats, FACTIONS, "0 indifferent up to 1 allied; -1 hostile"]
    quests_done: Annotated[_Floats, CLEARING_SUITS, "by suit, out of 5"]


class Observation(Record):
    decision: Annotated[_Floats, len(_DECISIONS), "the kind of decision, one-hot"]
    subject: Annotated[
        _Floats,
        CLEARINGS,
        "the first thing that the prompt names, such as a clearing, one-hot; or the suits or "
        "clearings allowed",
    ]
    target: Annotated[_Floats, CLEARINGS, "the second thing that it names, one-hot"]
    amount: Annotated[float, "hits, wood, cards or items still to pick, out of 8"]
    phase: Annotated[_Floats, 4, "setup, Birdsong, Daylight or Evening"]
    turn: Annotated[
        _Floats,
        7,
        "actions left or operations taken out of 8; then flags for crafting or revolts over, "
        "recruited, second move of a march to come, Riverboats, Mercenaries, Brutal Tactics used",
    ]
    cards_used: Annotated[_Floats, USABLE_EFFECTS, "once-a-turn effects already used"]
    symbols_paid: Annotated[_Floats, SUITS, "this turn: fox, rabbit, mouse and any, out of 6"]
    suits_scored: Annotated[_Floats, CLEARING_SUITS, "by the Cult this turn"]
    aids: Annotated[_Floats, FACTIONS, "this turn's Aids towards the next relationship, out of 3"]
    battle_clearing: Annotated[_Floats, CLEARINGS, "one-hot"]
    battle_hits: Annotated[
        _Floats,
        6,
        "the attacker's rolled and extra hits, the defender's, and hits taken on allies and on "
        "items, out of 4",
    ]
    setting: Annotated[_Floats, 4, "cooperative, campaign, law, and games won out of 10"]
    clearings: Annotated[Array[SeenClearing], CLEARINGS, "in the order of their numbers"]
    factions: Annotated[
        Array[SeenFaction],
        FACTIONS,
        "Marquise, Eyrie, Alliance, two Vagabonds, Cult, Riverfolk and Mechanical Marquise",
    ]
    hand: Annotated[_Floats, CARD_KINDS, "copies of each card in this seat's hand, out of 3"]
    known_cards: Annotated[
        _Floats, CARD_KINDS, "copies known to be in other hands, revealed or supporters, out of 3"
    ]
    spent_cards: Annotated[
        _Floats, CARD_KINDS, "copies in the discard pile, Lost Souls or the Decree, out of 3"
    ]
    deck: Annotated[float, "cards out of 60"]
    available: Annotated[_Floats, SUITS, "dominance or spy cards beside the map"]
    item_supply: Annotated[
        _Floats, ITEMS - 1, "boots, bags, crossbow, hammer, swords, tea and coins, out of 2"
    ]
    leader: Annotated[
        _Floats, LEADERS, "Builder, Charismatic, Commander, Despot: 1 leads, -1 deposed"
    ]
    decree: Annotated[Array[_Floats], COLUMNS, SUITS, "cards by column and suit, out of 4"]
    unresolved: Annotated[Array[_Floats], COLUMNS, SUITS, "those still to resolve this turn"]
    officers: Annotated[float, "out of 10"]
    supporters: Annotated[float, "out of 15"]
    known_supporters: Annotated[_Floats, SUITS, "by suit, out of 6"]
    vagabonds: Annotated[Array[SeenVagabond], 2, "this seat's own first, if it plays one"]
    open_quests: Annotated[
        Array[_Floats],
        OPEN_QUESTS,
        CLEARING_SUITS + ITEMS,
        "each one's suit, and its items out of 2",
    ]
    quests_left: Annotated[float, "out of 20"]
    ruins: Annotated[
        Array[_Floats], RUINS, 6, "items known to be there, up to the sword; and how many, out of 2"
    ]
    outcast: Annotated[_Floats, CLEARING_SUITS, "0.5 for the Outcast, 1 if Hated"]
    acolytes: Annotated[float, "out of 10"]
    lost_souls: Annotated[_Floats, SUITS, "by suit, out of 8"]
    revealed: Annotated[_Floats, SUITS, "the Cult's revealed cards by suit, out of 5"]
    prices: Annotated[_Floats, SERVICES, "Hand Card, Riverboats and Mercenaries, out of 4"]
    funds: Annotated[
        Array[_Floats], 3, FACTIONS, "Payments, Funds and committed, by colour, out of 10"
    ]
    posts_placed: Annotated[_Floats, CLEARING_SUITS, "ever, by suit, out of 3"]
    orders: Annotated[
        Array[_Floats], ORDERS, 2 * SUITS, "a revealed order's suit, and its cost out of 4"
    ]


@rule
def observe(state: State, cards: Cards, seat: int, out: Observation) -> None:
    own = state.setting.faction_at[seat]
    _observe_turn(state, out)
    _observe_map(state, own, out)
    _observe_cards(state, cards, seat, out)
    faction, order = own, 1.0
    for _ in range(kit.bit_count(state.setting.factions)):
        out.factions[faction].seat = order
        _observe_faction(state, cards, seat, faction, out)
        faction, order = state.boards[faction].next, order - 1 / 6
    if playing(state, EYRIE):
        _observe_eyrie(state, out)
    if playing(state, ALLIANCE):
        out.officers = state.alliance.officers / 10
        out.supporters = unit(state.alliance.supporters.size, 15)
        _count_known(
            cards, state.alliance.supporters, seat, out.known_cards, out.known_supporters, 6
        )
    if playing(state, VAGABOND):
        _observe_quests_and_ruins(state, cards, seat, out)
    if playing(state, CULT):
        _observe_cult(state, cards, seat, out)
    if playing(state, RIVERFOLK):
        _observe_riverfolk(state, out)
    if playing(state, MECHANICAL):
        _observe_orders(state, cards, seat, out)


@rule
def _scale(out: _Floats, counts: Array[kit.Int8], full: float) -> None:
    for index in range(len(out)):
        out[index] = unit(counts[index], full)


@rule
def _observe_turn(state: State, out: Observation) -> None:
    core, now, battle, ask = state.core, state.turn, state.battle, kit.current(state.core)
    if not core.done:
        out.decision[_DECISION_INDEX[ask.step]] = 1
        out.factions[who(ask)].deciding = 1
        subjects = ask.subject if _TAKES_A_SET[ask.step] else 1 << min(ask.subject, 11)
        kit.flag_each(out.subject, subjects)
        out.target[ask.target] = 1
        out.amount = unit(ask.amount, 8) if ask.step not in (Step.HOW_MANY, Step.DEFENDER) else 0.0
        out.turn[3] = core.depth > 1 and core.pending[core.depth - 2].step == Step.OPTIONAL_MOVE
    out.phase[now.phase] = 1
    out.factions[now.faction].taking_turn = 1
    out.turn[0] = unit(now.actions, 8)
    out.turn[1] = now.acted
    out.turn[2] = now.recruited
    out.turn[4] = now.riverboats
    out.turn[5] = now.mercenaries
    out.turn[6] = battle.brutal
    kit.flag_each(out.cards_used, now.used)
    kit.flag_each(out.suits_scored, now.scored_suits)
    _scale(out.symbols_paid, now.activated, 6)
    out.setting[0] = core.cooperative
    out.setting[1] = state.setting.campaign
    out.setting[2] = state.setting.law
    out.setting[3] = state.setting.games_won / 10
    if battle.under_way:
        out.battle_clearing[battle.clearing] = 1
        out.factions[battle.attacker.faction].in_battle = 1
        out.factions[battle.defender.faction].in_battle = -1
        if battle.ally != NONE:
            out.factions[battle.ally].in_battle = 0.5
        if battle.arbiter != NONE:
            out.factions[battle.arbiter].in_battle = -0.5
        out.battle_hits[0] = battle.attacker.rolled / 4
        out.battle_hits[1] = battle.attacker.extra / 4
        out.battle_hits[2] = battle.defender.rolled / 4
        out.battle_hits[3] = battle.defender.extra / 4
        out.battle_hits[4] = unit(battle.ally_losses, 4)
        out.battle_hits[5] = unit(battle.item_losses, 4)


@rule
def _observe_map(state: State, own: int, out: Observation) -> None:
    woodland = state.map
    for clearing in range(CLEARINGS):
        here, seen = woodland.clearings[clearing], out.clearings[clearing]
        for faction in range(FACTIONS):
            seen.warriors[faction] = here.warriors[faction] * 0.04
        for piece in range(PIECES):
            seen.pieces[piece] = here.pieces[piece] * 0.125
        seen.own_warriors = unit(here.warriors[own], 8)
        seen.ruler = 0 if here.ruler == NONE else 1 if here.ruler == own else -1
        seen.free_slots = unit(here.free_slots, 3)
        seen.ruin = -1 if has(woodland.scorched, clearing) else woodland.ruins >> clearing & 1


@rule
def _observe_cards(state: State, cards: Cards, seat: int, out: Observation) -> None:
    shared = state.shared
    for card in range(CARD_KINDS):
        spent = shared.discards[card] + state.cult.lost_souls[card] + state.eyrie.cards[card]
        out.spent_cards[card] = min(spent, 3) * (1 / 3)
    out.deck = shared.deck.size / 60
    for suit in range(SUITS):
        out.available[suit] = shared.available & cards.of_suit[suit] != 0
    _scale(out.item_supply, shared.item_supply, 2)


@rule
def _count_known(
    cards: Cards, pile: Pile, seat: int, kinds: _Floats, suits: _Floats, full: float
) -> int:
    """Add the cards of a pile that a seat knows, and return how many of them are ambushes."""
    ambushes = 0
    for index in range(pile.size):
        if kit.knows(pile.slots[index], seat):
            card = pile.slots[index].card
            kinds[card] = min(1.0, kinds[card] + 1 / 3)
            suits[cards.kinds[card].suit] = min(1.0, suits[cards.kinds[card].suit] + 1 / full)
            ambushes += cards.kinds[card].effect == Effect.AMBUSH
    return ambushes


@rule
def _observe_faction(state: State, cards: Cards, seat: int, faction: int, out: Observation) -> None:
    board, seen, own = state.boards[faction], out.factions[faction], state.setting.faction_at[seat]
    seen.points = 1.0 if board.finished else unit(board.points, 30)
    friends = state.setting.factions & ~board.enemies & ~(1 << faction)
    seen.partner = 0.0 if friends == 0 else 1.0 if has(friends, own) else 0.5
    seen.supply = board.supply * 0.04
    seen.hand = unit(board.hand.size, 10)
    kinds = out.hand if faction == own else out.known_cards
    seen.known_ambushes = unit(_count_known(cards, board.hand, seat, kinds, seen.known_suits, 5), 2)
    _scale(seen.items, board.items, 2)
    crafted = board.play_area
    while crafted:
        kind = cards.kinds[lowest_bit(crafted)]
        crafted &= crafted - 1
        if kind.effect < Effect.SPY:
            seen.in_play[kind.effect] = 1
        else:
            seen.activated[kind.suit] = 1
    if is_vagabond(faction):
        first = SECOND_VAGABOND if own == SECOND_VAGABOND else VAGABOND
        _observe_vagabond(state, faction, out.vagabonds[0 if faction == first else 1])
        if board.present:
            out.clearings[lowest_bit(board.present)].warriors[faction] = 1


@rule
def _observe_eyrie(state: State, out: Observation) -> None:
    eyrie = state.eyrie
    for leader in range(LEADERS):
        out.leader[leader] = 1 if leader == eyrie.leader else -(eyrie.deposed >> leader & 1)
    for column in range(COLUMNS):
        _scale(out.decree[column], eyrie.decree[column], 4)
        _scale(out.unresolved[column], eyrie.unresolved[column], 4)


@rule
def _observe_vagabond(state: State, faction: int, seen: SeenVagabond) -> None:
    vagabond = vagabond_of(state, faction)
    if vagabond.character != NONE:
        seen.character[vagabond.character] = 1
    if vagabond.place >= CLEARINGS:
        seen.forest[vagabond.place - CLEARINGS] = 1
    for item in range(ITEMS):
        _scale(seen.items[item], vagabond.items[item], 4)
    kit.flag_each(seen.ruin_items, vagabond.ruin_items)
    for other, relationship in enumerate(vagabond.relationships):
        seen.relationships[other] = (
            -1.0 if relationship == Relationship.HOSTILE else relationship / 3
        )
    _scale(seen.quests_done, vagabond.quests_done, 5)


@rule
def _observe_quests_and_ruins(state: State, cards: Cards, seat: int, out: Observation) -> None:
    shared = state.shared
    _scale(out.aids, state.turn.aids, 3)
    out.quests_left = shared.quests.size / 20
    for position, index in enumerate(shared.open_quests):
        if index != NONE:
            quest, seen = cards.quests[index], out.open_quests[position]
            seen[quest.suit] = 1
            seen[CLEARING_SUITS + quest.first] += 0.5
            seen[CLEARING_SUITS + quest.second] += 0.5
    for number, ruin in enumerate(shared.ruin_items):
        out.ruins[number][5] = ruin.size / 2
        for index in range(ruin.size):
            if kit.knows(ruin.slots[index], seat):
                out.ruins[number][ruin.slots[index].card] += 0.5


@rule
def _observe_cult(state: State, cards: Cards, seat: int, out: Observation) -> None:
    cult = state.cult
    if cult.outcast != NONE:
        out.outcast[cult.outcast] = 1.0 if cult.hated else 0.5
    out.acolytes = unit(cult.acolytes, 10)
    for card in range(CARD_KINDS):
        if cult.lost_souls[card] > 0:
            suit = cards.kinds[card].suit
            out.lost_souls[suit] = min(1.0, out.lost_souls[suit] + cult.lost_souls[card] / 8)
    _count_known(cards, cult.revealed, seat, out.known_cards, out.revealed, 5)


@rule
def _observe_riverfolk(state: State, out: Observation) -> None:
    riverfolk = state.riverfolk
    _scale(out.prices, riverfolk.prices, 4)
    _scale(out.funds[0], riverfolk.payments, 10)
    _scale(out.funds[1], riverfolk.funds, 10)
    _scale(out.funds[2], riverfolk.committed, 10)
    _scale(out.posts_placed, riverfolk.posts_placed, 3)


@rule
def _observe_orders(state: State, cards: Cards, seat: int, out: Observation) -> None:
    orders = state.mechanical.orders
    for position in range(orders.size):
        if kit.knows(orders.slots[position], seat):
            kind = cards.kinds[orders.slots[position].card]
            out.orders[position][kind.suit] = 1
            for suit in range(SUITS):
                out.orders[position][SUITS + suit] = kind.cost[suit] / 4
