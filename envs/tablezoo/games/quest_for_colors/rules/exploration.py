"""The first action of a turn: draw two cards, and place them to the right and below."""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Legal, Pending, rule, tell

from .actions import EXPLORE, PLACE_BELOW, PLACE_RIGHT, SKIP_EXPLORING
from .repetition import forget_positions
from .state import Cards, State, Tableau
from .steps import FLOW, Step


@rule
def lay(tableau: Tableau, rank: int, row: int, column: int) -> None:
    """Put a card on the table and link it to its neighbours."""
    spot = tableau.spots[rank]
    spot.row = row
    spot.column = column
    spot.right = NO_CARD
    spot.below = NO_CARD
    spot.above = NO_CARD
    place = tableau.count
    for index in range(tableau.count - 1, -1, -1):
        other = tableau.order[index]
        near = tableau.spots[other]
        down, across = near.row - row, near.column - column
        if down == 0 and across == 1:
            spot.right = other
        elif down == 0 and across == -1:
            near.right = rank
        elif across == 0 and down == 1:
            spot.below = other
            near.above = rank
        elif across == 0 and down == -1:
            spot.above = other
            near.below = rank
        if across < 0 or (across == 0 and down < 0):
            tableau.order[index + 1] = other
            place = index
    tableau.order[place] = rank
    tableau.count += 1
    tableau.placed |= 1 << rank


@rule
def free_spaces(tableau: Tableau, rank: int) -> int:
    spot = tableau.spots[rank]
    return int(spot.right == NO_CARD) + int(spot.below == NO_CARD)


@FLOW.offer(Step.EXPLORE, "explore from here, or not")
def offer_exploration(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hero = state.heroes[ask.seat]
    if hero.hearts > 0 and state.deck.size > 0 and free_spaces(state.tableau, hero.card) > 0:
        kit.allow(legal, EXPLORE)
        kit.allow(legal, SKIP_EXPLORING)


@FLOW.take(Step.EXPLORE)
def explore(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """Drawn cards stay on the deck, face up, until they are placed."""
    if action == SKIP_EXPLORING:
        tell("{seat} does not explore", ask.seat)
        return
    deck = state.deck
    first, second = kit.top_of(deck).card, NO_CARD
    kit.top_of(deck).known = kit.EVERYONE
    if deck.size > 1:
        second = deck.slots[deck.size - 2].card
        deck.slots[deck.size - 2].known = kit.EVERYONE
        tell("{seat} draws {ranked} and {ranked}", ask.seat, first, second)
    else:
        tell("{seat} draws the last card, {ranked}", ask.seat, first)
    kit.push(state.core, Step.PLACE, ask.seat, first, second)


@FLOW.offer(Step.PLACE, "place {ranked}{and_other}")
def offer_places(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """With two cards and two spaces, naming the card on the right settles both."""
    spot = state.tableau.spots[state.heroes[ask.seat].card]
    side = PLACE_RIGHT if spot.right == NO_CARD else PLACE_BELOW
    kit.allow(legal, side + ask.subject)
    if ask.target != NO_CARD:
        kit.allow(legal, side + ask.target)
    elif spot.below == NO_CARD:
        kit.allow(legal, PLACE_BELOW + ask.subject)


@rule
def card_placed(action: int) -> int:
    return action - (PLACE_RIGHT if action < PLACE_BELOW else PLACE_BELOW)


@rule
def other_card(ask: Pending, action: int) -> int:
    return ask.target if card_placed(action) == ask.subject else ask.subject


@rule
def lay_drawn(state: State, ask: Pending, action: int) -> bool:
    """Carry out a placing action. True if the other card went below."""
    spot = state.tableau.spots[state.heroes[ask.seat].card]
    both = ask.target != NO_CARD and spot.right == NO_CARD and spot.below == NO_CARD
    across = int(action < PLACE_BELOW)
    lay_from_deck(state, card_placed(action), spot.row + 1 - across, spot.column + across)
    if both:
        lay_from_deck(state, other_card(ask, action), spot.row + 1, spot.column)
    return both


@rule
def lay_from_deck(state: State, rank: int, row: int, column: int) -> None:
    deck = state.deck
    kit.remove_at(deck, deck.size - (1 if kit.top_of(deck).card == rank else 2))
    lay(state.tableau, rank, row, column)


@FLOW.take(Step.PLACE)
def place(state: State, cards: Cards, ask: Pending, action: int) -> None:
    rank, other = card_placed(action), other_card(ask, action)
    if action < PLACE_BELOW:
        tell("{ranked} goes to the right", rank)
    else:
        tell("{ranked} goes below", rank)
    forget_positions(state)
    if lay_drawn(state, ask, action):
        tell("{ranked} goes below", other)
    elif other != NO_CARD:
        tell("{ranked} goes back on the deck, face up", other)
