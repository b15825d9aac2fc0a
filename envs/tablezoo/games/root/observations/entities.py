"""A table each for the places, factions, cards and quests, and those that an action concerns."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int16, Int32, Pile, Record, has, lowest_bit, rule, unit

from ..rules import actions as act
from ..rules.board import playing, vagabond_of
from ..rules.components import (
    CARD_KINDS,
    CLEARING_SUITS,
    EFFECTS,
    FACTIONS,
    ITEMS,
    NONE,
    OPEN_QUESTS,
    ORDERS,
    PIECES,
    SUITS,
    Effect,
    Piece,
    Relationship,
    is_vagabond,
)
from ..rules.crafting import is_craftable
from ..rules.deck import copies_in_game
from ..rules.factions.items import undamaged
from ..rules.factions.quests import can_pay_for_quest
from ..rules.state import Cards, State
from ..rules.woodland import BY_FOREST, BY_PATH, BY_RIVER, CLEARINGS, PLACES, SUIT_OF
from .boards import Standing, describe_standing
from .census import Census, take_census
from .hand import missing_symbols
from .sites import Site, describe_site
from .subjects import BLOCK, card_of, faction_of, origin_of, place_of, place_of_decision

_Floats = Array[float]


class PlaceRow(Record):
    present: Annotated[float, "always 1"]
    number: Annotated[_Floats, PLACES, "one-hot: the clearings, then the forests"]
    neighbours: Annotated[_Floats, PLACES, "flags the places that a path or a border joins to it"]
    by_river: Annotated[_Floats, CLEARINGS, "and those that the river does"]
    suit: Annotated[_Floats, CLEARING_SUITS, "one-hot; none for a forest"]
    scorched: Annotated[float, "1 for scorched earth"]
    warriors: Annotated[_Floats, FACTIONS, "by faction, out of 12; a Vagabond's pawn is 1"]
    pieces: Annotated[_Floats, PIECES, "by kind, in the order of the actions, out of 3; wood of 8"]
    ruler: Annotated[_Floats, FACTIONS, "one-hot"]
    site: Annotated[Site, "as in a row"]


class FactionRow(Record):
    present: Annotated[float, "1 if it is playing"]
    faction: Annotated[_Floats, FACTIONS, "one-hot"]
    own: Annotated[float, "1 for this seat's"]
    rival: Annotated[float, "1 if its win is this seat's loss"]
    relationships: Annotated[_Floats, FACTIONS, "a Vagabond's: -1 hostile, up to 1 allied"]
    items: Annotated[_Floats, ITEMS, "crafted or for sale, or a Vagabond's undamaged, out of 4"]
    known_suits: Annotated[_Floats, SUITS, "cards known to be in its hand, out of 6"]
    standing: Annotated[Standing, "as in the position"]


class CardRow(Record):
    present: Annotated[float, "1 if this game has the card"]
    suit: Annotated[_Floats, SUITS, "one-hot"]
    effect: Annotated[_Floats, EFFECTS, f"one-hot: {', '.join(map(kit.word, Effect))}"]
    item: Annotated[_Floats, ITEMS, "one-hot"]
    cost: Annotated[_Floats, SUITS, "fox, rabbit, mouse and any symbols, out of 4"]
    points: Annotated[float, "printed, out of 9"]
    craftable: Annotated[float, "as in a row"]
    missing: Annotated[float, "as in a row"]
    in_hand: Annotated[float, "copies in this seat's hand, out of 4, as are all that follow"]
    in_play: Annotated[float, "in its play area"]
    in_other_hands: Annotated[float, "known to be there, or revealed by the Cult"]
    in_other_play: Annotated[float, "in the others' play areas"]
    supporters: Annotated[float, "known to be among them"]
    discarded: Annotated[float, "in the discard pile, or available beside the map"]
    set_aside: Annotated[float, "in the Decree or Lost Souls"]
    unseen: Annotated[float, "in the deck, or hidden from this seat"]
    order: Annotated[_Floats, ORDERS, "flags where it is known to be an order"]


class QuestRow(Record):
    present: Annotated[float, "1 for an open quest"]
    suit: Annotated[_Floats, CLEARING_SUITS, "one-hot"]
    items: Annotated[_Floats, ITEMS, "that it exhausts, out of 2"]
    payable: Annotated[float, "1 if this seat has them ready"]
    points: Annotated[float, "that it would score for this seat, out of 8"]


class Entities(Record):
    places: Annotated[Array[PlaceRow], PLACES, "the clearings by number, then the forests"]
    factions: Annotated[
        Array[FactionRow],
        FACTIONS,
        "Marquise, Eyrie, Alliance, two Vagabonds, Cult, Riverfolk and Mechanical Marquise",
    ]
    cards: Annotated[Array[CardRow], CARD_KINDS, "each kind of card, and where its copies are"]
    quests: Annotated[Array[QuestRow], OPEN_QUESTS, "the open ones"]


_PLACES, _FACTIONS, _CARDS, _QUESTS = (
    kit.first_entity(Entities, table) for table in ("places", "factions", "cards", "quests")
)
TARGETS = 4


@rule
def find_targets(state: State, cards: Cards, action: int, targets: Array[Int32]) -> None:
    """The place acted in or moved to, the place left, the card or quest, and the faction."""
    ask = kit.current(state.core)
    place, origin = place_of(action, place_of_decision(state, ask)), origin_of(state, ask, action)
    card, faction = card_of(state, cards, ask, action), faction_of(state, ask, action)
    if place != NONE:
        targets[0] = _PLACES + place
    if origin != NONE:
        targets[1] = _PLACES + origin
    if card != NONE:
        targets[2] = _CARDS + card
    elif BLOCK[action] == act.QUEST:
        targets[2] = _QUESTS + action - act.QUEST
    if faction != NONE:
        targets[3] = _FACTIONS + faction


@rule
def observe_entities(state: State, cards: Cards, seat: int, out: Entities) -> None:
    census = kit.scratch(Census)
    take_census(state, cards, seat, census)
    for place in range(PLACES):
        _describe_place(state, census, place, out.places[place])
    for faction in range(FACTIONS):
        if playing(state, faction):
            _describe_faction(state, cards, census, faction, out.factions[faction])
            if is_vagabond(faction) and vagabond_of(state, faction).place != NONE:
                out.places[vagabond_of(state, faction).place].warriors[faction] = 1
    _describe_cards(state, cards, census, out.cards)
    for position, quest in enumerate(state.shared.open_quests):
        if quest != NONE:
            _describe_quest(state, cards, census.faction, quest, out.quests[position])


@rule
def _describe_place(state: State, census: Census, place: int, row: PlaceRow) -> None:
    row.present = row.number[place] = 1
    kit.flag_each(row.neighbours, BY_FOREST[place])
    describe_site(state, census, place, row.site)
    if place >= CLEARINGS:
        return
    here = state.map.clearings[place]
    kit.flag_each(row.neighbours, BY_PATH[place])
    kit.flag_each(row.by_river, BY_RIVER[place])
    row.suit[SUIT_OF[place]] = 1
    row.scorched = has(state.map.scorched, place)
    for faction in range(FACTIONS):
        row.warriors[faction] = unit(here.warriors[faction], 12)
    for piece in range(PIECES):
        row.pieces[piece] = unit(here.pieces[piece], 8 if piece == Piece.WOOD else 3)
    if here.ruler != NONE:
        row.ruler[here.ruler] = 1


@rule
def _describe_faction(
    state: State, cards: Cards, census: Census, faction: int, row: FactionRow
) -> None:
    board, known = state.boards[faction], kit.scratch_ints(SUITS)
    row.present = row.faction[faction] = 1
    row.own, row.rival = faction == census.faction, has(census.rivals, faction)
    for item in range(ITEMS):
        row.items[item] = unit(board.items[item], 4)
    if is_vagabond(faction):
        vagabond = vagabond_of(state, faction)
        for item in range(ITEMS):
            row.items[item] = unit(undamaged(vagabond, item), 4)
        for other, level in enumerate(vagabond.relationships):
            row.relationships[other] = -1.0 if level == Relationship.HOSTILE else level / 3
    for index in range(board.hand.size):
        if kit.knows(board.hand.slots[index], census.seat):
            known[cards.kinds[board.hand.slots[index].card].suit] += 1
    for suit in range(SUITS):
        row.known_suits[suit] = unit(known[suit], 6)
    describe_standing(state, cards, faction, row.standing)


@rule
def _count_known(pile: Pile, seat: int, copies: Array[Int16]) -> None:
    for index in range(pile.size):
        if kit.knows(pile.slots[index], seat):
            copies[pile.slots[index].card] += 1


@rule
def _describe_cards(state: State, cards: Cards, census: Census, rows: Array[CardRow]) -> None:
    own, seat, shared, orders = census.faction, census.seat, state.shared, state.mechanical.orders
    held, elsewhere = kit.scratch_ints(CARD_KINDS), kit.scratch_ints(CARD_KINDS)
    supporters, ordered = kit.scratch_ints(CARD_KINDS), kit.scratch_ints(CARD_KINDS)
    played = kit.scratch_ints(CARD_KINDS)
    for faction, board in enumerate(state.boards):
        _count_known(board.hand, seat, held if faction == own else elsewhere)
        area = 0 if faction == own else board.play_area
        while area:
            played[lowest_bit(area)] += 1
            area &= area - 1
    _count_known(state.cult.revealed, seat, elsewhere)
    _count_known(state.alliance.supporters, seat, supporters)
    _count_known(orders, seat, ordered)
    for position in range(orders.size):
        if kit.knows(orders.slots[position], seat):
            rows[orders.slots[position].card].order[position] = 1
    for card in range(CARD_KINDS):
        copies, row = copies_in_game(state, cards, card), rows[card]
        if copies == 0:
            continue
        _describe_print(state, cards, census, card, row)
        in_play = state.boards[own].play_area >> card & 1
        discarded = shared.discards[card] + (shared.available >> card & 1)
        aside = state.eyrie.cards[card] + state.cult.lost_souls[card]
        row.in_hand, row.in_play = unit(held[card], 4), in_play / 4
        row.in_other_hands, row.in_other_play = unit(elsewhere[card], 4), unit(played[card], 4)
        row.supporters = unit(supporters[card], 4)
        row.discarded, row.set_aside = unit(discarded, 4), unit(aside, 4)
        copies -= held[card] + in_play + elsewhere[card] + played[card] + supporters[card]
        copies -= discarded + aside + ordered[card] + (1 if card == state.mechanical.order else 0)
        row.unseen = unit(copies, 4)


@rule
def _describe_print(state: State, cards: Cards, census: Census, card: int, row: CardRow) -> None:
    kind = cards.kinds[card]
    row.present = row.suit[kind.suit] = row.effect[kind.effect] = 1
    row.item[kind.item] = kind.effect == Effect.ITEM
    for suit in range(SUITS):
        row.cost[suit] = kind.cost[suit] / 4
    row.points = kind.points * (1 / 9)
    row.craftable = is_craftable(state, cards, census.faction, card)
    row.missing = unit(missing_symbols(census.hand, kind), 8)


@rule
def _describe_quest(state: State, cards: Cards, own: int, quest: int, row: QuestRow) -> None:
    card = cards.quests[quest]
    row.present = row.suit[card.suit] = 1
    row.items[card.first] += 0.5
    row.items[card.second] += 0.5
    if is_vagabond(own):
        row.payable = can_pay_for_quest(cards, vagabond_of(state, own), quest)
        row.points = unit(vagabond_of(state, own).quests_done[card.suit] + 1, 8)
