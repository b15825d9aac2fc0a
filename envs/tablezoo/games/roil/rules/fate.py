"""Fate and Armageddon cards, and the Aegis that answers them.

The cards to be hit are marked as doomed first, and then all leave their courts at one stroke.
"""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, has_secrets, rule, tell

from .actions import CHOOSE, COURT, DRAW, PASS
from .collapse import settle
from .courts import lift_piece
from .deck import draw
from .state import RANKS, Card, Cards, CardType, Pick, State, discard
from .steps import FLOW, Step


@rule
def courts_with_targets(state: State, fate: Card) -> int:
    courts = 0
    for seat in range(state.core.players):
        if state.courts[seat].ranks & fate.targets:
            courts |= 1 << seat
    return courts


@rule
def play_fate(state: State, cards: Cards, seat: int, card: int) -> None:
    core, fate = state.core, cards.card[card]
    tell("{seat} plays {card}", seat, card)
    _spend(state, seat, card)
    kit.push(core, Step.STRIKE, seat, card)
    if fate.type == CardType.FATE:
        kit.push(core, Step.AIM, seat, card)
        return
    state.threatened = courts_with_targets(state, fate)
    for place in range(core.players - 1, -1, -1):
        kit.push(core, Step.SACRIFICE, kit.seat_after(core, seat, place), card, amount=fate.count)
    _ask_for_aegis(state, cards, seat, card)


@rule
def _spend(state: State, seat: int, card: int) -> None:
    kit.remove_from_hand(state.hands[seat], card)
    kit.note_play(state.core, seat, card)
    discard(state, card)


@FLOW.offer(Step.AIM, "choose the card that {card} strikes")
def offer_targets(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for index in range(state.laid_count):
        if cards.card[ask.subject].targets >> state.pieces[state.laid[index]].rank & 1:
            kit.allow(legal, CHOOSE + state.laid[index])


@FLOW.take(Step.AIM)
def aim(state: State, cards: Cards, ask: Pending, action: int) -> None:
    piece = state.pieces[action - CHOOSE]
    tell("It aims at {card} in the court of {seat}", cards.card_of[action - CHOOSE], piece.seat)
    piece.doomed = True
    state.threatened = 1 << piece.seat
    _ask_for_aegis(state, cards, ask.seat, ask.subject)


@rule
def _ask_for_aegis(state: State, cards: Cards, seat: int, card: int) -> None:
    """Go round the table from the next seat, so that the card's own player answers last."""
    if _aegis_may_be_held(state, cards):
        for place in range(state.core.players, 0, -1):
            kit.push(state.core, Step.ANSWER, kit.seat_after(state.core, seat, place), card, seat)


@rule
def _aegis_may_be_held(state: State, cards: Cards) -> bool:
    aegis = cards.aegis
    return (
        aegis != kit.NO_CARD and state.discards[aegis] < cards.card[aegis].copies[state.expansion]
    )


@FLOW.offer(Step.ANSWER, "shield a court from {card} with an Aegis, or pass")
def offer_shields(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.hands[ask.seat]
    if state.threatened == 0 or not _aegis_may_be_held(state, cards) or not has_secrets(hand):
        return
    kit.ask_anyway(legal)
    kit.allow(legal, PASS)
    if kit.find(hand, cards.aegis) >= 0:
        for place in range(state.core.players):
            if state.threatened >> kit.seat_after(state.core, ask.seat, place) & 1:
                kit.allow(legal, COURT + place)


@FLOW.take(Step.ANSWER)
def answer(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        tell("{seat} does not answer", ask.seat)
        return
    owner = kit.seat_after(state.core, ask.seat, action - COURT)
    tell("{seat} shields the court of {seat} with {card}", ask.seat, owner, cards.aegis)
    _spend(state, ask.seat, cards.aegis)
    state.threatened &= ~(1 << owner)
    court = state.courts[owner]
    for index in range(court.first, court.first + court.size):
        state.pieces[state.laid[index]].doomed = False
    kit.push_again(state.core, ask)


@rule
def ranks_hit(fate: Card, ranks: int) -> int:
    """Of these ranks, a bit each, the ones from which an Armageddon card takes its next card."""
    ranks &= fate.targets
    if fate.pick == Pick.LOWEST:
        return ranks & -ranks
    if fate.pick == Pick.HIGHEST:
        for rank in range(RANKS - 1, -1, -1):
            if ranks >> rank & 1:
                return 1 << rank
    return ranks


@FLOW.offer(Step.SACRIFICE, "choose the card that {card} takes")
def offer_sacrifices(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if not state.threatened >> ask.seat & 1:
        return
    court, ranks, candidates = state.courts[ask.seat], 0, 0
    for index in range(court.first, court.first + court.size):
        piece = state.pieces[state.laid[index]]
        ranks |= 0 if piece.doomed else 1 << piece.rank
    ranks = ranks_hit(cards.card[ask.subject], ranks)
    for index in range(court.first, court.first + court.size):
        piece = state.pieces[state.laid[index]]
        candidates += not piece.doomed and ranks >> piece.rank & 1 == 1
    for index in range(court.first, court.first + court.size):
        piece = state.pieces[state.laid[index]]
        if not piece.doomed and ranks >> piece.rank & 1:
            kit.allow(legal, CHOOSE + state.laid[index])
            # When they must all go, their order is no choice.
            if candidates <= ask.amount:
                return


@FLOW.take(Step.SACRIFICE)
def sacrifice(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{seat} must give up {card}", ask.seat, cards.card_of[action - CHOOSE])
    state.pieces[action - CHOOSE].doomed = True
    if ask.amount > 1:
        kit.push(state.core, Step.SACRIFICE, ask.seat, ask.subject, amount=ask.amount - 1)


@FLOW.run(Step.STRIKE)
def strike(state: State, cards: Cards, ask: Pending) -> None:
    core, fate, struck = state.core, cards.card[ask.subject], state.threatened
    state.threatened = 0
    if struck == 0:
        tell("{card} has no effect", ask.subject)
    # The stack runs last in, first out: courts settle, and then cards are laid or drawn.
    for place in range(core.players - 1, -1, -1):
        seat = kit.seat_after(core, ask.seat, place)
        _remove_doomed(state, cards, fate, kit.seat_after(core, seat, core.players - 1), seat)
        if fate.draws and struck >> seat & 1:
            kit.push(core, Step.REDRAW, seat)
    for place in range(core.players - 1, -1, -1):
        if struck >> kit.seat_after(core, ask.seat, place) & 1:
            settle(state, cards, kit.seat_after(core, ask.seat, place))


@rule
def _remove_doomed(state: State, cards: Cards, fate: Card, owner: int, neighbour: int) -> None:
    court = state.courts[owner]
    for index in range(court.first + court.size - 1, court.first - 1, -1):
        if not state.pieces[state.laid[index]].doomed:
            continue
        card = lift_piece(state, cards, state.laid[index])
        if fate.passes_left:
            tell("{card} passes from {seat} to {seat}", card, owner, neighbour)
            kit.add_to_hand(state.hands[neighbour], card, kit.EVERYONE)
            kit.push(state.core, Step.RECEIVE, neighbour, card)
        else:
            tell("{card} is discarded from the court of {seat}", card, owner)
            discard(state, card)


@FLOW.offer(Step.REDRAW, "draw a card for the one lost, or pass")
def offer_redraw(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if state.deck.size > 0 or state.reshuffles < cards.reshuffles:
        kit.allow(legal, PASS)
        kit.allow(legal, DRAW)


@FLOW.take(Step.REDRAW)
def redraw(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == DRAW:
        draw(state, cards, ask.seat, 1)
    else:
        tell("{seat} does not draw", ask.seat)
