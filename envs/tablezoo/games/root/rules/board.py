"""Pieces on the map, and who rules. Every change to the map goes through these rules."""

from tablezoo.engine.kit import constant, has, lowest_bit, rule, tell

from .components import (
    ALLIANCE,
    BUILDINGS,
    CULT,
    EYRIE,
    FACTIONS,
    MARQUISE,
    MECHANICAL,
    NONE,
    PIECE_LIMIT,
    RIVERFOLK,
    VAGABOND,
    Phase,
    Piece,
    is_vagabond,
)
from .state import State, Vagabond
from .woodland import BY_PATH, BY_RIVER, CLEARINGS, EVERYWHERE, SUIT_OF

_OWNER = constant([*[MARQUISE] * 3, EYRIE, CULT, ALLIANCE, MARQUISE, MARQUISE, ALLIANCE, RIVERFOLK])


@rule
def playing(state: State, faction: int) -> bool:
    return has(state.setting.factions, faction)


@rule
def vagabond_of(state: State, faction: int) -> Vagabond:
    return state.vagabonds[faction - VAGABOND]


@rule
def owner_of(state: State, piece: int) -> int:
    return MECHANICAL if piece == Piece.KEEP and playing(state, MECHANICAL) else _OWNER[piece]


@rule
def has_mercenaries(state: State, faction: int) -> bool:
    turn = state.turn
    return turn.mercenaries and turn.faction == faction and turn.phase >= Phase.DAYLIGHT


@rule
def pieces_of(state: State, faction: int, clearing: int) -> int:
    """All of a faction's pieces in a clearing, a pawn included."""
    if is_vagabond(faction):
        return state.boards[faction].present >> clearing & 1
    here = state.map.clearings[clearing]
    return here.warriors[faction] + here.buildings[faction] + here.tokens[faction]


@rule
def factions_in(state: State, clearing: int) -> int:
    factions = 0
    for faction in range(FACTIONS):
        factions |= (state.boards[faction].present >> clearing & 1) << faction
    return factions


@rule
def find_ruler(state: State, clearing: int) -> int:
    """R3.7, with the Cult's gardens (R12.2), the Eyrie's ties (R8.2) and mercenaries (R13.7)."""
    here = state.map.clearings[clearing]
    if here.pieces[Piece.GARDEN] > 0:
        return CULT
    buyer = state.turn.faction
    hired = here.warriors[RIVERFOLK] if has_mercenaries(state, buyer) else 0
    ruler, most, eyrie = NONE, 0, 0
    for faction in range(FACTIONS):
        strength = here.warriors[faction] + here.buildings[faction]
        if faction == buyer:
            strength += hired
        elif faction == RIVERFOLK:
            strength -= hired
        if faction == EYRIE:
            eyrie = strength
        if strength >= most:
            ruler = faction if strength > most else NONE
            most = strength
    if eyrie == most and has(state.boards[EYRIE].present, clearing):
        return EYRIE
    return ruler


@rule
def update_ruler(state: State, clearing: int) -> None:
    here, ruler = state.map.clearings[clearing], find_ruler(state, clearing)
    if here.ruler != NONE:
        state.boards[here.ruler].ruled &= ~(1 << clearing)
    if ruler != NONE:
        state.boards[ruler].ruled |= 1 << clearing
    here.ruler = ruler


@rule
def update_rulers(state: State) -> None:
    for clearing in range(CLEARINGS):
        update_ruler(state, clearing)


@rule
def _with(members: int, member: int, included: bool) -> int:
    return members | 1 << member if included else members & ~(1 << member)


@rule
def _update_presence(state: State, faction: int, clearing: int) -> None:
    board, here = state.boards[faction], state.map.clearings[clearing]
    board.occupied = _with(board.occupied, clearing, here.warriors[faction] > 0)
    board.present = _with(board.present, clearing, pieces_of(state, faction, clearing) > 0)
    update_ruler(state, clearing)


@rule
def shift_warriors(state: State, faction: int, clearing: int, change: int) -> None:
    """Move warriors from the supply to a clearing, or back if negative. Nothing is triggered."""
    state.boards[faction].supply -= change
    state.map.clearings[clearing].warriors[faction] += change
    _update_presence(state, faction, clearing)


@rule
def shift_slots(state: State, clearing: int, change: int) -> None:
    here = state.map.clearings[clearing]
    here.free_slots += change
    state.map.open_slots = _with(state.map.open_slots, clearing, here.free_slots > 0)


@rule
def shift_pieces(state: State, piece: int, clearing: int, change: int) -> None:
    """Like `shift_warriors`, for buildings and tokens."""
    woodland, owner = state.map, owner_of(state, piece)
    here = woodland.clearings[clearing]
    here.pieces[piece] += change
    woodland.count[piece] += change
    woodland.count_by_suit[piece][SUIT_OF[clearing]] += change
    woodland.holding[piece] = _with(woodland.holding[piece], clearing, here.pieces[piece] > 0)
    if piece < BUILDINGS:
        here.buildings[owner] += change
        shift_slots(state, clearing, -change)
    else:
        here.tokens[owner] += change
    _update_presence(state, owner, clearing)


@rule
def put_pawn(state: State, faction: int, place: int) -> None:
    board = state.boards[faction]
    vagabond_of(state, faction).place = place
    board.present = 1 << place & EVERYWHERE
    board.occupied = board.present


@rule
def placeable(state: State, faction: int) -> int:
    """The clearings where a faction may place pieces (R7.3, R11.6)."""
    keep = 0 if faction == owner_of(state, Piece.KEEP) else state.map.holding[Piece.KEEP]
    return EVERYWHERE & ~state.map.scorched & ~keep


@rule
def building_sites(state: State, faction: int) -> int:
    """The clearings that a faction rules and that have room for its building."""
    return state.boards[faction].ruled & state.map.open_slots & placeable(state, faction)


@rule
def in_supply(state: State, piece: int) -> int:
    """For the pieces that are not counted by suit."""
    return PIECE_LIMIT[piece] - state.map.count[piece]


@rule
def place_warriors(state: State, faction: int, clearing: int, wanted: int) -> None:
    """Place as many as the supply and the clearing allow (R1.5)."""
    count = min(wanted, state.boards[faction].supply)
    if count > 0 and has(placeable(state, faction), clearing):
        tell("{faction} places {warriors} in {place}", faction, count, clearing)
        shift_warriors(state, faction, clearing, count)


@rule
def place_piece(state: State, piece: int, clearing: int) -> None:
    tell("{faction} places {piece} in {place}", owner_of(state, piece), piece, clearing)
    shift_pieces(state, piece, clearing, 1)


@rule
def neighbours(state: State, faction: int, clearing: int) -> int:
    """Rivers are paths for the Riverfolk, and for whoever has bought Riverboats this turn."""
    if faction == RIVERFOLK or (state.turn.riverboats and state.turn.faction == faction):
        return BY_PATH[clearing] | BY_RIVER[clearing]
    return BY_PATH[clearing]


@rule
def neighbours_of_all(state: State, faction: int, clearings: int) -> int:
    beside = 0
    while clearings:
        beside |= neighbours(state, faction, lowest_bit(clearings))
        clearings &= clearings - 1
    return beside
