"""What each faction's pieces bring in every turn, and what they let it build next."""

from tablezoo.engine.kit import Array, bit_count, constant, has, lowest_bit, rule

from ..rules.board import in_supply, placeable, vagabond_of
from ..rules.components import (
    ALLIANCE,
    BIRD,
    CLEARING_SUITS,
    CULT,
    EYRIE,
    MARQUISE,
    MECHANICAL,
    NONE,
    PIECE_LIMIT,
    RIVERFOLK,
    WINNING_POINTS,
    Item,
    Piece,
    is_vagabond,
)
from ..rules.dominance import CLEARINGS_TO_DOMINATE, activated_suit
from ..rules.factions.alliance import SYMPATHY_COST, SYMPATHY_POINTS, unsympathetic
from ..rules.factions.cult import DRAW_BONUS as GARDEN_DRAWS
from ..rules.factions.cult import GARDEN_POINTS, gardens
from ..rules.factions.eyrie import DRAW_BONUS as ROOST_DRAWS
from ..rules.factions.eyrie import ROOST_POINTS
from ..rules.factions.items import on_track
from ..rules.factions.marquise import BUILD_POINTS, BUILDING_KINDS, WOOD_COST
from ..rules.factions.marquise import DRAW_BONUS as RECRUITER_DRAWS
from ..rules.factions.mechanical import birdsong_points
from ..rules.state import Cards, State
from ..rules.woodland import CORNERS, FACING, OF_SUIT
from .distances import beside, has_riverboats, joined


@rule
def income(state: State, faction: int) -> int:
    """Points a turn: roosts, dividends, garrisons, or the Cult's gardens, each suit scored once."""
    if faction == EYRIE:
        return int(ROOST_POINTS[state.map.count[Piece.ROOST]])
    if faction == MECHANICAL:
        return birdsong_points(state)
    if faction == RIVERFOLK and state.map.count[Piece.TRADE_POST] > 0:
        return sum(state.riverfolk.funds) // 2
    points = 0
    for suit in range(CLEARING_SUITS if faction == CULT else 0):
        points += GARDEN_POINTS[gardens(state, suit)]
    return points


@rule
def draw_bonus(state: State, faction: int) -> int:
    """The cards that it draws in Evening beyond the first."""
    count, bonus = state.map.count, 0
    if faction == MARQUISE:
        bonus = RECRUITER_DRAWS[count[Piece.RECRUITER]]
    elif faction == EYRIE:
        bonus = ROOST_DRAWS[count[Piece.ROOST]]
    elif faction == ALLIANCE:
        bonus = count[Piece.BASE]
    elif is_vagabond(faction):
        bonus = on_track(vagabond_of(state, faction), Item.COINS)
    elif faction == CULT:
        for suit in range(CLEARING_SUITS):
            bonus += GARDEN_DRAWS[gardens(state, suit)]
    return bonus


@rule
def yield_of(state: State, piece: int, suit: int, change: int) -> tuple[int, int]:
    """How one piece more or less changes its owner's `income` and `draw_bonus`."""
    now = gardens(state, suit) if piece == Piece.GARDEN else state.map.count[piece]
    then = max(0, min(now + change, PIECE_LIMIT[piece]))
    if piece == Piece.ROOST:
        return ROOST_POINTS[then] - ROOST_POINTS[now], ROOST_DRAWS[then] - ROOST_DRAWS[now]
    if piece == Piece.GARDEN:
        return GARDEN_POINTS[then] - GARDEN_POINTS[now], GARDEN_DRAWS[then] - GARDEN_DRAWS[now]
    if piece == Piece.RECRUITER:
        return 0, RECRUITER_DRAWS[then] - RECRUITER_DRAWS[now]
    return 0, change if piece == Piece.BASE else 0


@rule
def room_for(state: State, faction: int) -> int:
    """Where its next building, sympathy or trade post would fit, rule and cost aside."""
    woodland, allowed, full = state.map, placeable(state, faction), 0
    if faction == MARQUISE:
        return allowed & woodland.open_slots
    if faction == EYRIE and in_supply(state, Piece.ROOST) > 0:
        return allowed & woodland.open_slots & ~woodland.holding[Piece.ROOST]
    if faction == ALLIANCE:
        return unsympathetic(state)
    if faction == CULT:
        for suit in range(CLEARING_SUITS):
            full |= OF_SUIT[suit] if gardens(state, suit) == PIECE_LIMIT[Piece.GARDEN] else 0
        return allowed & woodland.open_slots & ~full
    if faction == RIVERFOLK:
        for suit, placed in enumerate(state.riverfolk.posts_placed):
            full |= OF_SUIT[suit] if placed == PIECE_LIMIT[Piece.TRADE_POST] else 0
        return allowed & ~woodland.holding[Piece.TRADE_POST] & ~full
    return 0


@rule
def sites_of(state: State, faction: int, room: int) -> int:
    """The part of its `room_for` that a faction rules, or that its sympathy could spread to."""
    sympathy = state.map.holding[Piece.SYMPATHY]
    if faction == ALLIANCE:
        return room & beside(sympathy, has_riverboats(state, ALLIANCE)) if sympathy else room
    return room & state.boards[faction].ruled


@rule
def pieces_in(state: State, piece: int, clearings: int) -> int:
    count = 0
    clearings &= state.map.holding[piece]
    while clearings:
        count += state.map.clearings[lowest_bit(clearings)].pieces[piece]
        clearings &= clearings - 1
    return count


@rule
def best_supply_line(state: State, ruled: int, room: int, at: int, added: int) -> tuple[int, int]:
    """The most wood, and sawmills, that the Marquise has joined to one building site (R7.8).

    The line through the clearing `at` counts `added` more wood. With no site, both are -1.
    """
    sites, holding, rivers = ruled & room, state.map.holding, has_riverboats(state, MARQUISE)
    stocked = holding[Piece.WOOD] | holding[Piece.SAWMILL] | (1 << at if added else 0)
    most_wood = most_sawmills = 0 if sites else -1
    starts = stocked & ruled
    while starts:
        line, wood, sawmills, others = joined(starts & -starts, ruled, rivers), 0, 0, stocked
        starts &= ~line
        while others:
            clearing = lowest_bit(others)
            others &= others - 1
            pieces, counts = state.map.clearings[clearing].pieces, line >> clearing & 1
            wood += pieces[Piece.WOOD] * counts
            sawmills += pieces[Piece.SAWMILL] * counts
        if line & sites:
            most_wood = max(most_wood, wood + added * (line >> at & 1))
            most_sawmills = max(most_sawmills, sawmills)
    return most_wood, most_sawmills


def _build_points(piece: int, built: int, wood: int) -> int:
    payable = built < PIECE_LIMIT[piece] and WOOD_COST[built] <= wood
    return int(BUILD_POINTS[piece][built]) if payable else 0


_DEAREST = max(WOOD_COST)
# By the piece, those of its kind on the map, and the wood from -1 up.
_BUILD_POINTS: Array[Array[Array[int]]] = constant(
    [
        [
            [_build_points(piece, built, wood) for wood in range(-1, _DEAREST + 1)]
            for built in range(PIECE_LIMIT[piece] + 1)
        ]
        for piece in range(BUILDING_KINDS)
    ]
)


@rule
def best_build(state: State, wood: int, built: int) -> int:
    """The most that one building could score for this much wood, after a `built` piece or NONE."""
    points = 0
    for piece in range(BUILDING_KINDS):
        count = state.map.count[piece] + (1 if piece == built else 0)
        points = max(points, _BUILD_POINTS[piece][count][min(wood, _DEAREST) + 1])
    return points


@rule
def next_sympathy(state: State, more: int) -> tuple[int, int]:
    """The points and the printed cost of the next token, once `more` have been placed."""
    placed = state.map.count[Piece.SYMPATHY] + more
    if placed >= PIECE_LIMIT[Piece.SYMPATHY]:
        return 0, 0
    return SYMPATHY_POINTS[placed], SYMPATHY_COST[placed]


@rule
def dominance_clearings(suit: int) -> int:
    return CORNERS if suit == BIRD else OF_SUIT[suit]


@rule
def dominance_share(ruled: int, suit: int) -> float:
    """How much of a dominance card's condition is met, from 0 to 1."""
    if suit != BIRD:
        return min(1.0, bit_count(ruled & OF_SUIT[suit]) / CLEARINGS_TO_DOMINATE)
    first, second = 1 | 1 << FACING[0], 2 | 1 << FACING[1]
    return max(bit_count(ruled & first), bit_count(ruled & second)) / 2


@rule
def share_of_victory(state: State, cards: Cards, faction: int) -> float:
    """Its points out of 30, how much of its dominance it holds, or a coalition partner's share."""
    for _ in range(2):  # one Vagabond's partner may be the other
        if is_vagabond(faction) and vagabond_of(state, faction).partner != NONE:
            faction = vagabond_of(state, faction).partner
    board = state.boards[faction]
    if board.finished:
        return 1.0
    if board.scoring or is_vagabond(faction):
        return board.points / WINNING_POINTS
    return dominance_share(board.ruled, activated_suit(state, cards, faction))


@rule
def rivals_of(state: State, faction: int) -> int:
    """The factions whose win is its loss. The rules call teammates enemies too."""
    if not state.core.cooperative or faction == MECHANICAL:
        return state.boards[faction].enemies
    return 1 << MECHANICAL


@rule
def leading_rival(state: State, cards: Cards, faction: int) -> int:
    """The rival closest to winning. A tie goes to the one that plays sooner."""
    rivals, leader, most, other = rivals_of(state, faction), faction, -1.0, faction
    for _ in range(bit_count(state.setting.factions) - 1):
        other = state.boards[other].next
        if has(rivals, other) and share_of_victory(state, cards, other) > most:
            leader, most = other, share_of_victory(state, cards, other)
    return leader
