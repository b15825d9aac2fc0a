"""A turn, the end of a hand, and the end of the game."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, has_secrets, rule, tell

from .actions import DISCARD, PASS, PLAY, STEAL_WITH
from .deck import draw, is_deck_exhausted
from .fate import courts_with_targets, play_fate
from .laying import begin_laying, can_lay, other_courts_for
from .scoring import bonus_for, is_complete, score
from .setup import set_up
from .state import DRAWN, HAND_LIMIT, Cards, CardType, State, discard
from .stealing import begin_stealing, can_steal_any
from .steps import FLOW, Step


@FLOW.run(Step.BEGIN_TURN)
def begin_turn(state: State, cards: Cards, ask: Pending) -> None:
    tell("It is the turn of {seat}", ask.seat)
    kit.count_turn(state.core)
    state.turn = ask.seat
    draw(state, cards, ask.seat, DRAWN)
    kit.push(state.core, Step.TURN, ask.seat)


@FLOW.offer(Step.TURN, "play a card, steal, or end the turn")
def offer_plays(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.hands[ask.seat]
    if has_secrets(hand):
        kit.ask_anyway(legal)
    kit.allow(legal, PASS)
    for index in range(hand.size):
        card = cards.card[hand.slots[index].card]
        if card.type == CardType.COURT:
            playable = (
                can_lay(state, cards, ask.seat, index)
                or other_courts_for(state, card, ask.seat) != 0
            )
        elif card.type == CardType.FATE:
            playable = courts_with_targets(state, card) != 0
        else:
            playable = card.type == CardType.ARMAGEDDON
        if playable:
            kit.allow(legal, PLAY + hand.slots[index].card)
        if card.shadow and can_steal_any(state, ask.seat, card.rank):
            kit.allow(legal, STEAL_WITH + card.rank - 1)


@FLOW.take(Step.TURN)
def play(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        _end_turn(state, cards, ask.seat)
        return
    kit.push_again(state.core, ask)
    if action >= STEAL_WITH:
        begin_stealing(state, ask.seat, cards.shadow_of[action - STEAL_WITH + 1])
    elif cards.card[action - PLAY].type == CardType.COURT:
        begin_laying(state, cards, ask.seat, action - PLAY, may_start=True)
    else:
        play_fate(state, cards, ask.seat, action - PLAY)


@rule
def _end_turn(state: State, cards: Cards, seat: int) -> None:
    tell("{seat} ends the turn", seat)
    over = False
    for owner in range(state.core.players):
        court = state.courts[owner]
        if is_complete(cards, court):
            bonus = bonus_for(cards, court.ranks)
            tell("The court of {seat} is complete and earns {} more", owner, bonus)
            state.banked[owner] += bonus
            over = True
    if not over and is_deck_exhausted(state, cards):
        tell("The draw pile has run out for the last time")
        over = True
    if over:
        _end_hand(state, cards)
        return
    kit.push(state.core, Step.BEGIN_TURN, kit.seat_after(state.core, seat))
    if state.hands[seat].size > HAND_LIMIT:
        kit.push(state.core, Step.DISCARD, seat)


@FLOW.offer(Step.DISCARD, "discard down to five cards")
def offer_discards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand = state.hands[ask.seat]
    if has_secrets(hand):
        kit.ask_anyway(legal)
    kit.allow_cards(legal, DISCARD, hand)


@FLOW.take(Step.DISCARD)
def discard_card(state: State, cards: Cards, ask: Pending, action: int) -> None:
    tell("{seat} discards {card}", ask.seat, action - DISCARD)
    kit.remove_from_hand(state.hands[ask.seat], action - DISCARD)
    discard(state, action - DISCARD)
    if state.hands[ask.seat].size > HAND_LIMIT:
        kit.push_again(state.core, ask)


@rule
def _end_hand(state: State, cards: Cards) -> None:
    best, winners = -1, 0
    for seat in range(state.core.players):
        total = score(state, cards, seat)
        tell("{seat} scores {} in court, for a total of {}", seat, state.courts[seat].points, total)
        if total > best:
            best, winners = total, 0
        if total == best:
            winners |= 1 << seat
    if state.hands_played + 1 == state.hands_to_play:
        kit.end_with_winners(state.core, winners)
        return
    for seat in range(state.core.players):
        state.banked[seat] += state.courts[seat].points
    state.hands_played += 1
    set_up(state, cards)
