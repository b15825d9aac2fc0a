"""What the rules work on. Arrays go by faction, and an integer holds a set as its bits."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int8, Int16, Int32, Int64, Pile, Record

from .components import (
    CARD_KINDS,
    CLEARING_SUITS,
    COLUMNS,
    CONDITIONS,
    DECK,
    EFFECTS,
    FACTIONS,
    ITEMS,
    OPEN_QUESTS,
    ORDERS,
    PIECES,
    QUESTS,
    SERVICES,
    SUITS,
)
from .woodland import CLEARINGS, RUINS


class Card(Record):
    suit: Int8
    effect: Int8
    copies: Int8
    item: Int8
    points: Int8
    symbols: Int8  # in the whole cost; 0 if the card cannot be crafted
    cost: Annotated[Array[Int8], SUITS]  # fox, rabbit, mouse, any


class Quest(Record):
    suit: Int8
    first: Int8
    second: Int8


class Cards(Record):
    kinds: Annotated[Array[Card], CARD_KINDS]
    of_suit: Annotated[Array[Int64], SUITS]
    with_effect: Annotated[Array[Int64], EFFECTS]
    persistent: Int64
    quest_count: Int8
    quests: Annotated[Array[Quest], QUESTS]


class Setting(Record):
    """What the options fix, and what lasts from one game of a campaign to the next."""

    factions: Int16
    law: bool
    campaign: bool
    games_won: Int8
    characters: Annotated[Array[Int8], 2]  # NONE where the Vagabond chooses
    faction_at: Annotated[Array[Int8], kit.MAX_PLAYERS]
    carried: Annotated[Array[Int64], FACTIONS]  # crafted cards kept for the next game


class Clearing(Record):
    warriors: Annotated[Array[Int8], FACTIONS]
    pieces: Annotated[Array[Int8], PIECES]
    # The rest follows from the above. board.py keeps it up to date.
    buildings: Annotated[Array[Int8], FACTIONS]
    tokens: Annotated[Array[Int8], FACTIONS]
    free_slots: Int8
    ruler: Int8


class Woodland(Record):
    clearings: Annotated[Array[Clearing], CLEARINGS]
    ruins: Int16
    scorched: Int16
    starting_corners: Int16
    # The rest follows from the clearings. board.py keeps it up to date.
    holding: Annotated[Array[Int16], PIECES]  # the clearings that hold each kind of piece
    count: Annotated[Array[Int8], PIECES]
    count_by_suit: Annotated[Array[Array[Int8]], PIECES, CLEARING_SUITS]
    open_slots: Int16


class Board(Record):
    """What every faction has."""

    play_area: Int64  # persistent cards, and an activated dominance or spy card
    points: Int16
    enemies: Int16
    occupied: Int16  # clearings with its warriors or pawn
    present: Int16  # clearings with any of its pieces
    ruled: Int16
    seat: Int8  # NOBODY for the Mechanical Marquise and for factions that are not playing
    viewers: Int8  # the seats that see its hand
    next: Int8  # the faction that plays after it
    scoring: bool  # False once it has activated a dominance card
    finished: bool  # has reached 30 in cooperative play
    supply: Int8  # of warriors
    items: Annotated[Array[Int8], ITEMS]  # Crafted Items, or Items for Sale
    hand: Annotated[Pile, DECK]


class Turn(Record):
    """Cleared as each turn starts."""

    faction: Int8
    phase: Int8
    used: Int16  # once-a-turn card effects
    activated: Annotated[Array[Int8], SUITS]  # crafting symbols paid: fox, rabbit, mouse, any
    acted: bool  # the Marquise or Eyrie are past crafting; the Alliance is past revolts
    actions: Int8  # the Marquise's actions left, or the Alliance's operations taken
    recruited: bool
    riverboats: bool
    mercenaries: bool  # bought; they serve from Daylight on
    scored_suits: Int8
    aids: Annotated[Array[Int8], FACTIONS]
    owed: Annotated[Array[Int8], CLEARINGS]  # placements that the Marquise has still to make


class Side(Record):
    faction: Int8
    rolled: Int8  # hits that it deals
    extra: Int8


class Battle(Record):
    """All zero between battles."""

    under_way: bool
    clearing: Int8
    attacker: Side
    defender: Side
    instigator: Int8
    arbiter: Int8
    ally: Int8
    ally_losses: Int8
    item_losses: Int8
    hits_taken: Int8  # by the attacker's warriors, since mercenaries take every second one
    despot_scored: bool
    brutal: bool  # Brutal Tactics has been used


class Losses(Record):
    """What one effect has removed so far. Its triggers wait until all is off the map (R1.8)."""

    points: Annotated[Array[Int8], FACTIONS]
    cats: Annotated[Array[Int8], CLEARINGS]  # the Marquise's warriors, for Field Hospitals
    suit: Int8  # one effect never reaches clearings of two suits
    culprit: Int8  # who removed the sympathy
    sympathy: Int8
    base: bool
    gardens: Int8
    trade_posts: Int8


class Eyrie(Record):
    leader: Int8
    deposed: Int8
    decree: Annotated[Array[Array[Int8]], COLUMNS, SUITS]  # the Viziers count as birds
    unresolved: Annotated[Array[Array[Int8]], COLUMNS, SUITS]
    cards: Annotated[Array[Int8], CARD_KINDS]


class Alliance(Record):
    officers: Int8
    supporters: Annotated[Pile, DECK]


class Vagabond(Record):
    character: Int8
    place: Int8  # a clearing or a forest
    partner: Int8
    ruin_items: Int16
    items: Annotated[Array[Array[Int8]], ITEMS, CONDITIONS]
    relationships: Annotated[Array[Int8], FACTIONS]
    quests_done: Annotated[Array[Int8], CLEARING_SUITS]


class Cult(Record):
    outcast: Int8
    hated: bool
    acolytes: Int8
    lost_souls: Annotated[Array[Int8], CARD_KINDS]
    revealed: Annotated[Pile, DECK]


class Riverfolk(Record):
    prices: Annotated[Array[Int8], SERVICES]
    posts_placed: Annotated[Array[Int8], CLEARING_SUITS]
    # Warriors by colour. Those on the trade post tracks count as committed.
    payments: Annotated[Array[Int8], FACTIONS]
    funds: Annotated[Array[Int8], FACTIONS]
    committed: Annotated[Array[Int8], FACTIONS]


class Mechanical(Record):
    order: Int8  # the card being carried out, or NONE
    orders: Annotated[Pile, ORDERS]  # from left to right


class Shared(Record):
    """The cards and items that belong to nobody."""

    available: Int64  # dominance and spy cards beside the map
    item_supply: Annotated[Array[Int8], ITEMS]
    items_gone: Annotated[Array[Int8], ITEMS]
    open_quests: Annotated[Array[Int8], OPEN_QUESTS]
    discards: Annotated[Array[Int8], CARD_KINDS]
    deck: Annotated[Pile, DECK]
    quests: Annotated[Pile, QUESTS]
    ruin_items: Annotated[Array[Pile], RUINS, 2]


class State(Record):
    core: kit.Core
    setting: Setting
    decided: bool  # this game is over, though a campaign may go on
    turns: Int32  # in this game
    turn: Turn
    battle: Battle
    losses: Losses
    map: Woodland
    boards: Annotated[Array[Board], FACTIONS]
    shared: Shared
    eyrie: Eyrie
    alliance: Alliance
    vagabonds: Annotated[Array[Vagabond], 2]
    cult: Cult
    riverfolk: Riverfolk
    mechanical: Mechanical
