"""Seating, and laying out a game (R2), which a campaign does again after each win."""

from tablezoo.engine import kit
from tablezoo.engine.kit import (
    EVERYONE,
    NOBODY,
    Legal,
    Pending,
    allow_each,
    bit_count,
    has,
    rule,
    tell,
)

from .actions import CARD, PLACE
from .board import playing, shift_slots
from .components import (
    CARD_KINDS,
    CULT,
    EYRIE,
    FACTIONS,
    ITEM_SUPPLY,
    ITEMS,
    MARQUISE,
    MECHANICAL,
    NONE,
    RIVERFOLK,
    ROLE_OF,
    SECOND_VAGABOND,
    STARTING_HAND,
    VAGABOND,
    WARRIORS,
)
from .deck import copies_in_game, draw
from .factions import cult, eyrie, marquise, mechanical
from .factions.quests import lay_out_quests
from .factions.ruins import fill_ruins
from .state import Cards, State
from .steps import FLOW, Step, push, who
from .woodland import CLEARINGS, CORNERS, FACING, RUIN_CLEARINGS, SLOTS


@rule
def set_up(state: State, cards: Cards) -> None:
    """Seat the factions at random, and lay out the first game."""
    core, setting, seated = state.core, state.setting, 0
    for faction in range(MECHANICAL):
        if playing(state, faction):
            seat = kit.below(core.random, seated + 1)
            setting.faction_at[seated] = setting.faction_at[seat]
            setting.faction_at[seat] = faction
            seated += 1
    for seat in range(core.players):
        core.roles[seat] = ROLE_OF[setting.faction_at[seat]]
    if playing(state, SECOND_VAGABOND) and kit.below(core.random, 2) == 1:
        setting.characters[0], setting.characters[1] = setting.characters[1], setting.characters[0]
    new_game(state, cards)


@FLOW.run(Step.NEW_GAME)
def next_game(state: State, cards: Cards, ask: Pending) -> None:
    tell("Game {} of the campaign begins", state.setting.games_won + 1)
    new_game(state, cards)


@rule
def new_game(state: State, cards: Cards) -> None:
    lay_out(state, cards)
    first = _arrange_turns(state)
    tell("{faction} will play first", first)
    for seat in range(state.core.players):
        draw(state, cards, state.setting.faction_at[seat], STARTING_HAND)
    push(state, Step.START_TURN, first)
    for faction in range(RIVERFOLK, -1, -1):
        if playing(state, faction):
            push(state, Step.SET_UP_FACTION, faction)
    if playing(state, MECHANICAL):
        mechanical.fill_schedule(state)
        push(state, Step.SET_UP_FACTION, MECHANICAL)


@rule
def _clear_table(state: State) -> None:
    state.decided = False
    state.turns = 0
    kit.clear(state.turn)
    kit.clear(state.battle)
    kit.clear(state.losses)
    kit.clear(state.map)
    kit.clear(state.boards)
    kit.clear(state.shared)
    kit.clear(state.eyrie)
    kit.clear(state.alliance)
    kit.clear(state.vagabonds)
    kit.clear(state.cult)
    kit.clear(state.riverfolk)
    kit.clear(state.mechanical)
    state.eyrie.leader = NONE
    state.cult.outcast = NONE
    state.mechanical.order = NONE
    kit.fill(state.shared.open_quests, NONE)
    for wanderer in state.vagabonds:
        wanderer.character = NONE
        wanderer.place = NONE
        wanderer.partner = NONE


@rule
def lay_out(state: State, cards: Cards) -> None:
    """An empty map, full supplies and a shuffled deck."""
    _clear_table(state)
    for clearing in range(CLEARINGS):
        state.map.clearings[clearing].ruler = NONE
        shift_slots(state, clearing, SLOTS[clearing])
    for clearing in RUIN_CLEARINGS:
        state.map.ruins |= 1 << clearing
        shift_slots(state, clearing, -1)
    for item in range(ITEMS):
        state.shared.item_supply[item] = ITEM_SUPPLY[item]
    for faction in range(FACTIONS):
        board = state.boards[faction]
        board.seat = NOBODY
        if playing(state, faction):
            board.scoring = True
            board.supply = WARRIORS[faction]
            board.enemies = state.setting.factions & ~(1 << faction)
            board.play_area = state.setting.carried[faction]
    for seat in range(state.core.players):
        faction = state.setting.faction_at[seat]
        state.boards[faction].seat = seat
        state.boards[faction].viewers = EVERYONE if faction == RIVERFOLK else 1 << seat
    _shuffle_deck(state, cards)
    if playing(state, VAGABOND):
        lay_out_quests(state, cards)
        fill_ruins(state)


@rule
def _shuffle_deck(state: State, cards: Cards) -> None:
    for card in range(CARD_KINDS):
        copies = copies_in_game(state, cards, card)
        for carried in state.setting.carried:
            copies -= carried >> card & 1
        kit.put_copies(state.shared.deck, card, copies)
    kit.shuffle(state.shared.deck, state.core.random)


@rule
def _arrange_turns(state: State) -> int:
    """Play goes by seat, with the Mechanical Marquise anywhere. Returns who plays first."""
    core, faction_at = state.core, state.setting.faction_at
    for seat in range(core.players):
        state.boards[faction_at[seat]].next = faction_at[kit.seat_after(core, seat)]
    if playing(state, MECHANICAL):
        before = state.boards[faction_at[kit.below(core.random, core.players)]]
        state.boards[MECHANICAL].next = before.next
        before.next = MECHANICAL
    first = faction_at[0]
    for _ in range(kit.below(core.random, bit_count(state.setting.factions))):
        first = state.boards[first].next
    return first


@FLOW.offer(Step.CORNER, "choose a corner to start in")
def offer_corners(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """R2.5."""
    taken, facing = state.map.starting_corners, 0
    for corner, opposite in enumerate(FACING):
        if has(taken, opposite) and not has(taken, corner):
            facing |= 1 << corner
    allow_each(legal, PLACE, facing if facing else CORNERS & ~taken)


@FLOW.take(Step.CORNER)
def choose_corner(state: State, cards: Cards, ask: Pending, action: int) -> None:
    corner = action - PLACE
    state.map.starting_corners |= 1 << corner
    if who(ask) == MARQUISE:
        marquise.garrison(state, MARQUISE, corner)
    elif who(ask) == EYRIE:
        eyrie.settle(state, corner)
    elif who(ask) == CULT:
        cult.settle(state, corner)


@FLOW.offer(Step.CARRY_CARD, "choose a crafted card to start the next game with")
def offer_cards_to_carry(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    crafted = state.boards[who(ask)].play_area & cards.persistent
    allow_each(legal, CARD, crafted & ~state.setting.carried[who(ask)])


@FLOW.take(Step.CARRY_CARD)
def carry_card(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R16.5. An earlier pick stays carried until it is discarded."""
    tell("{faction} keeps {card} for the next game", who(ask), action - CARD)
    state.setting.carried[who(ask)] |= 1 << action - CARD
