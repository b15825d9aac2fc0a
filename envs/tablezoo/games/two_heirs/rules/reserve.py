"""Action A: tiles pass from the supply through the royal reserve into a hand."""

from tablezoo.engine import kit
from tablezoo.engine.kit import EVERYONE, NO_CARD, Legal, Pile, Slot, rule, tell

from . import advisers, parts
from .actions import TAKE, TAKE_TOP
from .state import CENTRE, MAX_REACH, RING_PLACES, TROOPS, Adviser, Cards, Landscape, Part, State

# A choice of tile is its distance from the shield, or 0 for the supply's top tile.
CHOICES = MAX_REACH + 1


@rule
def reach(land: Landscape, seat: int) -> int:
    first = seat * TROOPS + 1
    return 1 + (land.troops[first] == CENTRE) + (land.troops[first + 1] == CENTRE)


@rule
def ring_place(state: State, distance: int) -> int:
    return (state.shield + distance) % RING_PLACES


@rule
def ring_tile(state: State, distance: int) -> int:
    return state.ring[ring_place(state, distance)]


@rule
def choice_of(action: int) -> int:
    return 0 if action == TAKE_TOP else action - TAKE + 1


@rule
def tile_on_offer(state: State, seat: int, choice: int) -> int:
    """The kind of a tile that could be taken, or NO_CARD if the seat has not seen it."""
    if choice > 0:
        return ring_tile(state, choice)
    top = state.top.slots[0]
    return top.card if state.top.size > 0 and kit.knows(top, seat) else NO_CARD


@rule
def top_colour(state: State, cards: Cards) -> int:
    return cards.kinds[state.top.slots[0].card].colour


@rule
def uncover_top(state: State) -> None:
    if state.supply.size > 0:
        kit.put_on_top(state.top, kit.take_top(state.supply), known=0)


@rule
def draw(state: State) -> int:
    kind = kit.take_top(state.top)
    uncover_top(state)
    return kind


@rule
def refill(state: State, place: int) -> None:
    kind = draw(state)
    state.ring[place] = kind
    state.face_down[kind] -= 1
    tell("{kind} joins the ring", kind)


@rule
def tell_top(state: State, cards: Cards) -> None:
    if state.top.size > 0:
        tell("The top of the supply is {colour}", top_colour(state, cards))
    else:
        tell("The supply is empty")


@rule
def has_shepherd(state: State, seat: int) -> bool:
    return state.top.size > 0 and advisers.supports(state, Adviser.SHEPHERD, seat)


@rule
def offer_tiles(state: State, seat: int, legal: Legal) -> None:
    for nearer in range(reach(state.land, seat)):
        kit.allow(legal, TAKE + nearer)
    if has_shepherd(state, seat):
        kit.allow(legal, TAKE_TOP)


@rule
def look(state: State, seat: int) -> None:
    top = state.top.slots[0]
    advisers.use(state, Adviser.SHEPHERD)
    top.known = 1 << seat
    tell("{seat} looks at the top of the supply", seat)
    kit.tell_only(1 << seat, "It is {kind}", top.card)


@rule
def take(state: State, cards: Cards, seat: int, action: int) -> bool:
    """Take a tile. Returns whether the ring is still full, so that the game goes on."""
    parts.begin(state.turn, Part.TAKE)
    if action == TAKE_TOP:
        tell("{seat} takes the {colour} tile from the supply", seat, top_colour(state, cards))
        kind = draw(state)
        kit.put_on_top(state.hands[seat], kind, known=1 << seat)
        kit.tell_only(1 << seat, "It is {kind}", kind)
    else:
        old_place, gap = state.shield, ring_place(state, action - TAKE + 1)
        tell("{seat} takes {kind}, and the shield moves into the gap", seat, state.ring[gap])
        kit.put_on_top(state.hands[seat], state.ring[gap], known=EVERYONE)
        state.ring[gap] = NO_CARD
        state.shield = gap
        if state.top.size == 0:
            return False
        refill(state, old_place)
    tell_top(state, cards)
    return True


@rule
def find_in_hand(hand: Pile, kind: int) -> int:
    """Of two tiles of a kind the open one is played first, which gives no secret away."""
    for index in range(hand.size):
        if hand.slots[index].card == kind and hand.slots[index].known == EVERYONE:
            return index
    return kit.find(hand, kind)


@rule
def reveal(state: State, slot: Slot) -> None:
    if slot.known != EVERYONE:
        slot.known = EVERYONE
        state.face_down[slot.card] -= 1


@rule
def play_from_hand(state: State, seat: int, kind: int) -> None:
    hand = state.hands[seat]
    index = find_in_hand(hand, kind)
    reveal(state, hand.slots[index])
    kit.remove_at(hand, index)
