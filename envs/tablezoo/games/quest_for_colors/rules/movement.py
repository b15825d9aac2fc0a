"""The second action of a turn: moving, and what two heroes may give each other before they do.

Each hero chooses a move, and then they all set off at once. So either can still give to the other
after the first has chosen, and a card that both land on is resolved once.
"""

from tablezoo.engine import kit
from tablezoo.engine.kit import NO_CARD, Legal, Pending, has, rule, tell

from .actions import (
    CLIMB,
    GIVE_HEARTS,
    GIVE_ITEM,
    LEAVE_PLAY,
    MOVE_DOWN,
    MOVE_RIGHT,
    TUNNEL,
    UNDECIDED,
    WAIT,
)
from .repetition import forget_positions, forget_positions_apart
from .state import ACE, HEROES, NINE, ONE, RANKS, ZERO, Cards, State, ally_of, card_of, together
from .steps import FLOW, Step
from .turn import ends_in_defeat, lose_hearts


@FLOW.run(Step.MOVEMENT)
def movement(state: State, cards: Cards, ask: Pending) -> None:
    core = state.core
    for seat in range(core.players):
        if state.heroes[seat].move == UNDECIDED:
            kit.push_again(core, ask)
            kit.push(core, Step.MOVE, seat)
            return
    for seat in range(core.players):
        travel(state, seat)
    if ends_in_defeat(state):
        return
    for seat in range(core.players - 1, -1, -1):
        if state.heroes[seat].arrived:
            kit.push(core, Step.RESOLVE, seat)
            if together(state):
                return


@FLOW.offer(Step.MOVE, "move")
def offer_moves(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if state.heroes[ask.seat].hearts > 0:
        offer_ways(state, cards, state.heroes[ask.seat].card, legal)
    else:
        kit.allow(legal, WAIT)
    if together(state):
        offer_gifts(state, ask.seat, legal)


@rule
def offer_ways(state: State, cards: Cards, here: int, legal: Legal) -> None:
    tableau, card = state.tableau, card_of(state, cards, here)
    spot = tableau.spots[here]
    if spot.right != NO_CARD:
        kit.allow(legal, MOVE_RIGHT)
    if spot.below != NO_CARD:
        kit.allow(legal, MOVE_DOWN)
    if card.ladder and spot.above != NO_CARD:
        kit.allow(legal, CLIMB)
    if state.core.players == HEROES and here in (ZERO, ONE, NINE, ACE):
        kit.allow(legal, WAIT)
    kit.allow(legal, LEAVE_PLAY + ZERO)
    if has(tableau.placed, ONE):
        kit.allow(legal, LEAVE_PLAY + ONE)
    if card.tunnel:
        for rank in range(RANKS):
            if rank != here and has(tableau.placed, rank):
                kit.allow(legal, TUNNEL + rank)


@rule
def offer_gifts(state: State, seat: int, legal: Legal) -> None:
    hero, ally = state.heroes[seat], ally_of(state, seat)
    kit.allow_each(legal, GIVE_ITEM, hero.items & ~ally.items)
    if ally.hearts == 0:
        for hearts in range(1, hero.hearts):
            kit.allow(legal, GIVE_HEARTS + hearts)


@FLOW.take(Step.MOVE)
def move_or_give(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """A gift is free: the hero's move stays undecided, so the question comes again."""
    hero, ally = state.heroes[ask.seat], ally_of(state, ask.seat)
    if action >= GIVE_HEARTS:
        hearts = action - GIVE_HEARTS
        hero.hearts -= hearts
        ally.hearts = hearts
        ally.move = UNDECIDED
        forget_positions(state)
        tell("{seat} revives {seat} with {hearts}", ask.seat, 1 - ask.seat, hearts)
    elif action >= GIVE_ITEM:
        item = action - GIVE_ITEM
        hero.items &= ~(1 << item)
        ally.items |= 1 << item
        forget_positions_apart(state)
        tell("{seat} gives {item} to {seat}", ask.seat, item, 1 - ask.seat)
    else:
        hero.move = action
        if action == WAIT:
            tell("{seat} stays on {ranked}", ask.seat, hero.card)
        else:
            tell("{seat} {goes} {ranked}", ask.seat, action, destination(state, ask.seat, action))


@rule
def destination(state: State, seat: int, move: int) -> int:
    """Where a move leads. Waiting, or no move yet, leaves the hero in place."""
    here = state.heroes[seat].card
    spot = state.tableau.spots[here]
    if move >= TUNNEL:
        return move - TUNNEL
    if move >= LEAVE_PLAY:
        return move - LEAVE_PLAY
    if move == MOVE_RIGHT:
        return spot.right
    if move == MOVE_DOWN:
        return spot.below
    return spot.above if move == CLIMB else here


@rule
def fare(move: int) -> int:
    """Leaving play and taking a Tunnel cost a Heart."""
    return int(move >= LEAVE_PLAY)


@rule
def travel(state: State, seat: int) -> None:
    hero = state.heroes[seat]
    hero.arrived = hero.move != WAIT
    hero.came_from = hero.card
    hero.card = destination(state, seat, hero.move)
    lose_hearts(state, seat, fare(hero.move))
    hero.move = UNDECIDED
