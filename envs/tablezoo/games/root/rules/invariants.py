"""What must hold between any two decisions."""

from tablezoo.engine import kit
from tablezoo.engine.kit import has, rule

from .board import find_ruler, owner_of, pieces_of, playing, vagabond_of
from .components import (
    ALLIANCE,
    BIRD,
    BUILDINGS,
    CARD_KINDS,
    CLEARING_SUITS,
    COLUMNS,
    CULT,
    FACTIONS,
    ITEM_SUPPLY,
    ITEMS,
    NONE,
    PIECE_LIMIT,
    PIECES,
    RUIN_ITEMS,
    SECOND_VAGABOND,
    VAGABOND,
    WARRIORS,
    Piece,
    is_vagabond,
)
from .deck import copies_in_game
from .factions.characters import STARTING_ITEMS
from .state import Cards, State
from .woodland import CLEARINGS, SLOTS, SUIT_OF


@rule
def check(state: State, cards: Cards) -> None:
    _check_cards(state, cards)
    _check_items(state, cards)
    _check_pieces(state)
    for faction in range(FACTIONS):
        _check_faction(state, faction)


@rule
def _check_cards(state: State, cards: Cards) -> None:
    counts, eyrie = kit.scratch_ints(CARD_KINDS), state.eyrie
    kit.count_cards(counts, state.shared.deck)
    kit.count_cards(counts, state.alliance.supporters)
    kit.count_cards(counts, state.cult.revealed)
    kit.count_cards(counts, state.mechanical.orders)
    for board in state.boards:
        kit.count_cards(counts, board.hand)
        crafted = board.play_area
        while crafted:
            counts[kit.lowest_bit(crafted)] += 1
            crafted &= crafted - 1
    if state.mechanical.order != NONE:
        counts[state.mechanical.order] += 1
    for card in range(CARD_KINDS):
        copies = counts[card] + state.shared.discards[card] + (state.shared.available >> card & 1)
        copies += eyrie.cards[card] + state.cult.lost_souls[card]
        assert copies == copies_in_game(state, cards, card), "a card was lost or made"
    decreed = 0 if eyrie.leader == NONE else -2
    for column in range(COLUMNS):
        decreed += sum(eyrie.decree[column])
        for suit in range(BIRD + 1):
            assert 0 <= eyrie.unresolved[column][suit] <= eyrie.decree[column][suit], "bad Decree"
    assert decreed == sum(eyrie.cards), "the Decree's columns and cards differ"


@rule
def _check_items(state: State, cards: Cards) -> None:
    counts, shared, quests = kit.scratch_ints(ITEMS), state.shared, 0
    for ruin in shared.ruin_items:
        kit.count_cards(counts, ruin)
    for faction in range(VAGABOND, SECOND_VAGABOND + 1):
        vagabond = vagabond_of(state, faction)
        quests += sum(vagabond.quests_done)
        for item in range(ITEMS):
            for count in vagabond.items[item]:
                assert count >= 0, "a Vagabond has used an item that he lacks"
                counts[item] += count
        if playing(state, faction):
            for item in RUIN_ITEMS:
                counts[item] -= 1
        if vagabond.character != NONE:
            for item in range(ITEMS):
                counts[item] -= STARTING_ITEMS[vagabond.character][item]
    for item in range(ITEMS):
        total = counts[item] + shared.item_supply[item] + shared.items_gone[item]
        for board in state.boards:
            total += board.items[item]
        assert shared.item_supply[item] >= 0 and total == ITEM_SUPPLY[item], "an item went astray"
    for quest in shared.open_quests:
        quests += 0 if quest == NONE else 1
    expected = cards.quest_count if playing(state, VAGABOND) else 0
    assert quests + shared.quests.size == expected, "a quest was lost or made"


@rule
def _check_pieces(state: State) -> None:
    woodland = state.map
    for piece in range(PIECES):
        by_suit = kit.scratch_ints(CLEARING_SUITS)
        single = piece in (Piece.ROOST, Piece.SYMPATHY, Piece.TRADE_POST)
        for clearing in range(CLEARINGS):
            count = woodland.clearings[clearing].pieces[piece]
            assert count >= 0 and (count <= 1 or not single), "a clearing has a wrong count"
            assert has(woodland.holding[piece], clearing) == (count > 0), "stale map summary"
            by_suit[SUIT_OF[clearing]] += count
        for suit in range(CLEARING_SUITS):
            assert by_suit[suit] == woodland.count_by_suit[piece][suit], "stale map summary"
            assert by_suit[suit] <= PIECE_LIMIT[piece], "too many pieces of one suit"
        assert sum(by_suit) == woodland.count[piece], "stale map summary"
        if piece not in (Piece.GARDEN, Piece.BASE, Piece.TRADE_POST):
            assert woodland.count[piece] <= PIECE_LIMIT[piece], "too many pieces"
        assert woodland.count[piece] == 0 or playing(state, owner_of(state, piece)), "stray piece"
    for clearing in range(CLEARINGS):
        here, filled = woodland.clearings[clearing], woodland.ruins >> clearing & 1
        for piece in range(BUILDINGS):
            filled += here.pieces[piece]
        assert 0 <= here.free_slots == SLOTS[clearing] - filled, "a clearing is overbuilt"
        assert sum(here.buildings) + sum(here.tokens) == sum(here.pieces), "stale owners"
        assert here.ruler == find_ruler(state, clearing), "a ruler is out of date"


@rule
def _check_faction(state: State, faction: int) -> None:
    board, riverfolk = state.boards[faction], state.riverfolk
    held = riverfolk.payments[faction], riverfolk.funds[faction], riverfolk.committed[faction]
    warriors = board.supply + held[0] + held[1] + held[2]
    assert min(board.supply, held[0], held[1], held[2]) >= 0, "a box of warriors is overdrawn"
    assert board.points >= 0, "a score is negative"
    if faction == ALLIANCE:
        warriors += state.alliance.officers
    elif faction == CULT:
        assert state.cult.acolytes >= 0, "the Acolytes box is overdrawn"
        warriors += state.cult.acolytes
    for clearing in range(CLEARINGS):
        here = state.map.clearings[clearing]
        assert here.warriors[faction] >= 0, "a clearing has a wrong count"
        warriors += here.warriors[faction]
        assert has(board.ruled, clearing) == (here.ruler == faction), "stale map summary"
        if not is_vagabond(faction):
            assert has(board.occupied, clearing) == (here.warriors[faction] > 0), "stale warriors"
            assert has(board.present, clearing) == (pieces_of(state, faction, clearing) > 0), (
                "stale"
            )
    assert warriors == (WARRIORS[faction] if playing(state, faction) else 0), "a warrior is astray"
