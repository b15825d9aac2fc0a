"""What lies on the factions' boards: first what all have, and then each one's own."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, bit_count, lowest_bit, rule, unit

from ..rules.board import vagabond_of
from ..rules.components import (
    ALLIANCE,
    BIRD,
    CHARACTERS,
    CLEARING_SUITS,
    COLUMNS,
    EYRIE,
    ITEMS,
    LEADERS,
    MARQUISE,
    NONE,
    PERSISTENT_EFFECTS,
    RIVERFOLK,
    SERVICES,
    SUITS,
    WINNING_POINTS,
    Item,
    Piece,
    Relationship,
)
from ..rules.factions.cult import gardens, leading_suit
from ..rules.factions.eyrie import birds_in_decree
from ..rules.factions.items import ANY_DAMAGED, UNDAMAGED, count_items, ready, room_left, undamaged
from ..rules.factions.marquise import BUILDING_KINDS
from ..rules.state import Cards, State
from ..rules.steps import Step
from ..rules.woodland import CLEARINGS
from .census import Census
from .decree import DecreeFacts, cards_in_column
from .economy import (
    best_build,
    draw_bonus,
    income,
    next_sympathy,
    room_for,
    share_of_victory,
    sites_of,
)

_Floats = Array[float]


class Standing(Record):
    share: Annotated[
        float, "of the way to winning: points out of 30, dominance held, or a coalition partner's"
    ]
    last_points: Annotated[float, "points beyond 20, out of 10"]
    scoring: Annotated[float, "1 until it activates a dominance card"]
    income: Annotated[
        float, "points a turn from roosts, gardens, dividends or garrisons, out of 12"
    ]
    turns_to_win: Annotated[float, "at that income alone, out of 10"]
    wait: Annotated[float, "turns until its own, as a share of a round; 0 during it"]
    cards: Annotated[float, "in hand, out of 10"]
    draws: Annotated[float, "extra cards each turn, out of 3"]
    warriors: Annotated[float, "on the map, out of 25"]
    largest_army: Annotated[float, "out of 12"]
    supply: Annotated[float, "of warriors, out of 25"]
    occupied: Annotated[float, "clearings with its warriors, out of 12"]
    ruled: Annotated[float, "out of 12"]
    sites: Annotated[float, "where it could build or spread, cost aside, out of 12"]
    buildings: Annotated[float, "out of 18"]
    tokens: Annotated[float, "out of 10"]
    unguarded: Annotated[float, "clearings with its pieces and none of its warriors, out of 10"]
    crafted: Annotated[
        _Floats, PERSISTENT_EFFECTS, "effects in play, in the order of the `use` actions"
    ]


@rule
def describe_standing(state: State, cards: Cards, faction: int, out: Standing) -> None:
    board, gain = state.boards[faction], income(state, faction)
    out.share = share_of_victory(state, cards, faction)
    out.last_points = unit(max(0, board.points - 20), 10)
    out.scoring = board.scoring
    out.income = unit(gain, 12)
    out.turns_to_win = unit(max(0, WINNING_POINTS - board.points) / gain, 10) if gain else 1.0
    wait, mover = 0, state.turn.faction
    while mover != faction:
        wait, mover = wait + 1, state.boards[mover].next
    out.wait = wait / bit_count(state.setting.factions)
    out.cards = unit(board.hand.size, 10)
    out.draws = draw_bonus(state, faction) * (1 / 3)
    warriors, largest, buildings, tokens = 0, 0, 0, 0
    for here in state.map.clearings:
        warriors, largest = warriors + here.warriors[faction], max(largest, here.warriors[faction])
        buildings, tokens = buildings + here.buildings[faction], tokens + here.tokens[faction]
    out.warriors, out.largest_army = warriors * 0.04, unit(largest, 12)
    out.supply = board.supply * 0.04
    out.occupied = bit_count(board.occupied) * (1 / 12)
    out.ruled = bit_count(board.ruled) * (1 / 12)
    out.sites = bit_count(sites_of(state, faction, room_for(state, faction))) * (1 / 12)
    out.buildings, out.tokens = unit(buildings, 18), unit(tokens, 10)
    out.unguarded = unit(bit_count(board.present & ~board.occupied), 10)
    crafted = board.play_area & cards.persistent
    while crafted:
        out.crafted[cards.kinds[lowest_bit(crafted)].effect] = 1
        crafted &= crafted - 1


class MarquiseBoard(Record):
    buildings: Annotated[_Floats, BUILDING_KINDS, "sawmills, workshops and recruiters, out of 6"]
    keep: Annotated[float, "1 while it stands"]
    wood: Annotated[float, "on the map, out of 8"]
    joined: Annotated[_Floats, 2, "the most wood, and sawmills, joined to one site, out of 8"]
    best_build: Annotated[
        _Floats, 3, "its points with that wood, one more, and next turn's too, out of 5"
    ]
    actions: Annotated[float, "left this turn, out of 4"]
    recruited: Annotated[float, "1 once she has, this turn"]


@rule
def describe_marquise(state: State, census: Census, out: MarquiseBoard) -> None:
    count, wood = state.map.count, census.wood
    for piece in range(BUILDING_KINDS):
        out.buildings[piece] = count[piece] * (1 / 6)
    out.keep, out.wood = count[Piece.KEEP], count[Piece.WOOD] / 8
    if wood >= 0:
        out.joined[0], out.joined[1] = wood / 8, census.sawmills / 8
        out.best_build[0] = best_build(state, wood, NONE) * 0.2
        out.best_build[1] = best_build(state, wood + 1, NONE) * 0.2
        out.best_build[2] = best_build(state, wood + census.sawmills, NONE) * 0.2
    if state.turn.faction == MARQUISE:
        out.actions, out.recruited = unit(state.turn.actions, 4), state.turn.recruited


class EyrieBoard(Record):
    leader: Annotated[
        _Floats, LEADERS, "Builder, Charismatic, Commander, Despot: 1 leads, -1 deposed"
    ]
    roosts: Annotated[float, "out of 7"]
    birds: Annotated[_Floats, COLUMNS, "in the Decree by column, out of 4"]
    suited: Annotated[_Floats, COLUMNS, "its other cards, out of 6"]
    unresolved: Annotated[_Floats, COLUMNS, "this Daylight, out of 6"]
    added: Annotated[float, "1 if a card was added this Birdsong and another may be"]
    turmoil: Annotated[float, "the points that it would cost, out of 10"]
    decree: Annotated[DecreeFacts, "for this Daylight's cards, or else for all"]


@rule
def describe_eyrie(state: State, census: Census, out: EyrieBoard) -> None:
    eyrie, ask = state.eyrie, kit.current(state.core)
    for leader in range(LEADERS):
        out.leader[leader] = 1 if leader == eyrie.leader else -(eyrie.deposed >> leader & 1)
    out.roosts = state.map.count[Piece.ROOST] * (1 / 7)
    for column in range(COLUMNS):
        birds = eyrie.decree[column][BIRD]
        out.birds[column] = unit(birds, 4)
        out.suited[column] = unit(cards_in_column(eyrie.decree[column]) - birds, 6)
        out.unresolved[column] = unit(cards_in_column(eyrie.unresolved[column]), 6)
    out.added = ask.step == Step.ADD_TO_DECREE and ask.subject > 0
    out.turmoil = unit(min(birds_in_decree(state), state.boards[EYRIE].points), 10)
    kit.copy(out.decree, census.decree_facts)


class AllianceBoard(Record):
    supporters: Annotated[float, "out of 15"]
    known_supporters: Annotated[_Floats, SUITS, "by suit, out of 6"]
    bases: Annotated[_Floats, CLEARING_SUITS, "by suit"]
    officers: Annotated[float, "out of 10"]
    operations: Annotated[float, "left this turn, out of 10"]
    next_sympathy: Annotated[_Floats, 2, "its points and its cost, out of 4"]


@rule
def describe_alliance(state: State, cards: Cards, seat: int, out: AllianceBoard) -> None:
    alliance, known = state.alliance, kit.scratch_ints(SUITS)
    for index in range(alliance.supporters.size):
        if kit.knows(alliance.supporters.slots[index], seat):
            known[cards.kinds[alliance.supporters.slots[index].card].suit] += 1
    out.supporters = unit(alliance.supporters.size, 15)
    for suit in range(SUITS):
        out.known_supporters[suit] = unit(known[suit], 6)
    for suit in range(CLEARING_SUITS):
        out.bases[suit] = state.map.count_by_suit[Piece.BASE][suit]
    out.officers = alliance.officers / 10
    if state.turn.faction == ALLIANCE:
        out.operations = max(0, alliance.officers - state.turn.actions) / 10
    points, cost = next_sympathy(state, 0)
    out.next_sympathy[0], out.next_sympathy[1] = points / 4, cost / 4


class VagabondBoard(Record):
    character: Annotated[_Floats, CHARACTERS, "one-hot"]
    ready: Annotated[_Floats, ITEMS, "items by kind, out of 4"]
    undamaged: Annotated[_Floats, 3, "items out of 16, and swords and teas out of 4"]
    damaged: Annotated[float, "items out of 10"]
    room: Annotated[float, "for more items, out of 6"]
    in_forest: Annotated[float, "1 there"]
    friendship: Annotated[_Floats, 3, "steps gained out of 12; allied and hostile factions, of 5"]
    quests: Annotated[float, "the most done in one suit, out of 5"]
    ruins: Annotated[float, "left, out of 4"]


@rule
def describe_vagabond(state: State, faction: int, out: VagabondBoard) -> None:
    vagabond, steps, allied, hostile, quests = vagabond_of(state, faction), 0, 0, 0, 0
    if vagabond.character != NONE:
        out.character[vagabond.character] = 1
    for item in range(ITEMS):
        out.ready[item] = unit(ready(vagabond, item), 4)
    out.undamaged[0] = unit(count_items(vagabond, UNDAMAGED), 16)
    out.undamaged[1] = unit(undamaged(vagabond, Item.SWORD), 4)
    out.undamaged[2] = unit(undamaged(vagabond, Item.TEA), 4)
    out.damaged = unit(count_items(vagabond, ANY_DAMAGED), 10)
    out.room = unit(room_left(vagabond), 6)
    out.in_forest = vagabond.place >= CLEARINGS
    for level in vagabond.relationships:
        hostile += 1 if level == Relationship.HOSTILE else 0
        allied += 1 if level == Relationship.ALLIED else 0
        steps += 0 if level == Relationship.HOSTILE else level
    out.friendship[0], out.friendship[1] = unit(steps, 12), allied / 5
    out.friendship[2] = hostile / 5
    for done in vagabond.quests_done:
        quests = max(quests, done)
    out.quests, out.ruins = unit(quests, 5), bit_count(state.map.ruins) / 4


class CultBoard(Record):
    outcast: Annotated[_Floats, CLEARING_SUITS, "one-hot"]
    hated: Annotated[float, "1 if it is"]
    next_outcast: Annotated[_Floats, CLEARING_SUITS, "the suit that leads in Lost Souls"]
    acolytes: Annotated[float, "out of 12"]
    gardens: Annotated[_Floats, CLEARING_SUITS, "by suit, out of 5"]
    revealed: Annotated[float, "cards out of 10"]


@rule
def describe_cult(state: State, cards: Cards, out: CultBoard) -> None:
    cult, leader = state.cult, leading_suit(state, cards)
    for suit in range(CLEARING_SUITS):
        out.outcast[suit], out.next_outcast[suit] = suit == cult.outcast, suit == leader
        out.gardens[suit] = gardens(state, suit) / 5
    out.hated, out.acolytes = cult.hated, unit(cult.acolytes, 12)
    out.revealed = unit(cult.revealed.size, 10)


class RiverfolkBoard(Record):
    prices: Annotated[_Floats, SERVICES, "Hand Card, Riverboats and Mercenaries, out of 4"]
    funds: Annotated[_Floats, 4, "Funds, those of their own colour, Payments, committed, of 20"]
    posts_placed: Annotated[float, "ever, out of 9"]
    bought: Annotated[_Floats, 2, "Riverboats and Mercenaries, this turn"]


@rule
def describe_riverfolk(state: State, out: RiverfolkBoard) -> None:
    riverfolk = state.riverfolk
    for service in range(SERVICES):
        out.prices[service] = riverfolk.prices[service] / 4
    out.funds[0], out.funds[1] = unit(sum(riverfolk.funds), 20), riverfolk.funds[RIVERFOLK] / 20
    out.funds[2] = unit(sum(riverfolk.payments), 20)
    out.funds[3] = unit(sum(riverfolk.committed), 20)
    out.posts_placed = sum(riverfolk.posts_placed) / 9
    out.bought[0], out.bought[1] = state.turn.riverboats, state.turn.mercenaries
