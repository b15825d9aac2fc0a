"""What each legal action does: its card, its place or target, and what the hand can lay next."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, Record, rule, unit

from ..rules.actions import CHOOSE, COURT, DISCARD, DRAW, PASS, PLACE, PLAY, STEAL_WITH
from ..rules.collapse import Groups, find_groups
from ..rules.courts import fill_grid
from ..rules.grid import GAPS, LEFT, SKIPPED, touching
from ..rules.laying import has_place, other_courts_for, place_of
from ..rules.scoring import (
    is_blocked,
    missing_in,
    missing_with,
    rows_wanted,
    rows_with,
    score,
)
from ..rules.state import (
    COLUMNS,
    HAND_LIMIT,
    NO_PIECE,
    ROW_OF,
    SEATS,
    TOWER,
    Card,
    Cards,
    CardType,
    State,
    colours_on,
    points_of,
)
from ..rules.stealing import can_steal
from ..rules.steps import Step
from .card_facts import CardFacts, describe_card, describe_turned_card
from .hand_plan import (
    NO_INDEX,
    Plan,
    add_card,
    count_partners,
    index_in,
    lay_at,
    lay_card,
    lay_the_rest,
    matches_of,
    remove_last_card,
)
from .knowledge import (
    Knowledge,
    Result,
    best_rival_total,
    count_helpful,
    find_result,
    fits_after_plan,
    is_void,
    is_wanted,
)
from .losses import (
    Loss,
    assess_armageddon,
    assess_doomed,
    assess_keeping,
    assess_loss,
    assess_threat,
)
from .position import nearness_of
from .scales import soft
from .unseen import Openings, find_openings, share_of


class ActionFacts(Record):
    passes: Annotated[float, "1 if it ends the turn or declines"]
    lays: Annotated[float, "1 if it plays a card to lay it, or chooses its court"]
    places: Annotated[float, "1 if it chooses a place"]
    strikes: Annotated[float, "1 if it plays or aims a Fate or Armageddon card"]
    steals: Annotated[float, "1 if it sends a Shadow or chooses its prey"]
    discards: Annotated[float, "1 if it discards"]
    card: Annotated[CardFacts, "the card played, placed or discarded, or chosen in a court"]
    fits: Annotated[float, "1 if that card has a place in the court, now or after the plan"]
    dead: Annotated[float, "1 if the court has skipped its row"]
    nearer: Annotated[float, "1 if it would bring the court a card nearer to completion"]
    completes: Annotated[float, "1 if it would be the last card that the court lacks"]
    skips: Annotated[float, "rows that it would skip, out of 4"]
    blocks: Annotated[float, "1 if that would block the court, -1 if it could block a rival's"]
    in_plan: Annotated[float, "1 if the position's plan lays it"]
    partners: Annotated[float, "other cards in hand that could lie next to it, half at 3"]
    house: Annotated[float, "Royals of its colours in the own hand and court, half at 3"]
    unseen_house: Annotated[float, "share of the unseen cards that are Royals of its colours"]
    exposed: Annotated[float, "share that could strike or steal it in a court"]
    column: Annotated[float, "of the place or the chosen card, out of 25"]
    touches: Annotated[float, "cards around the place, out of 4"]
    open_royals: Annotated[float, "share of the unseen cards that are Royals and fit next"]
    open_wanted: Annotated[float, "share that are minor cards, fit next and are lacking"]
    plan_points: Annotated[float, "laid by the plan after it, less the position's, half at 10"]
    plan_royals: Annotated[float, "fewer Royals missing than after the position's plan, half at 2"]
    plan_rows: Annotated[float, "fewer rows missing, out of 5"]
    plan_skipped: Annotated[float, "more rows skipped, out of 4"]
    plan_helpful: Annotated[float, "gain in the unseen share that then fits and is lacking"]
    plan_open_royals: Annotated[float, "gain in the unseen share that then fits as a Royal"]
    plan_open_minors: Annotated[float, "gain in the unseen share that then fits as a minor card"]
    plan_excess: Annotated[float, "cards to discard after the plan, half at 3"]
    plan_lead: Annotated[float, "after the action and its plan, with any bonus, half at 20"]
    plan_wins: Annotated[float, "1 if they end the hand with this seat ahead"]
    plan_loses: Annotated[float, "1 if they end the hand with this seat behind"]
    own_court: Annotated[float, "1 if it shields the own court or takes a card from it"]
    rival: Annotated[float, "seats to the rival whose court it concerns, out of 5"]
    rival_lead: Annotated[float, "that rival's score less the own, half at 20"]
    rival_nearness: Annotated[float, "of that rival's court to completion"]
    harm_points: Annotated[float, "of the cards that rivals lose, half at 10"]
    harm_returned: Annotated[float, "points that go back to their hands, half at 20"]
    harm_royals: Annotated[float, "Royals that leave their courts, half at 3"]
    harm_setback: Annotated[float, "more cards that their courts then lack, half at 3"]
    loss_points: Annotated[float, "of the cards that the own court loses, half at 10"]
    loss_returned: Annotated[float, "points that go back to the own hand, half at 20"]
    loss_setback: Annotated[float, "more cards that the own court then lacks, half at 3"]
    unblocks: Annotated[float, "1 if the own court is no longer blocked, -1 if a rival's is not"]


@rule
def describe_action(
    state: State, cards: Cards, known: Knowledge, action: int, row: ActionFacts
) -> None:
    ask = kit.current(state.core)
    if action == PASS:
        row.passes = 1
        if ask.step in (Step.TURN, Step.RECEIVE):
            _describe_result(known, known.now, state.hands[ask.seat].size, known.lead, row)
    elif action < STEAL_WITH:
        _describe_play(state, cards, known, ask, action - PLAY, row)
    elif action < DISCARD:
        shadow = cards.shadow_of[action - STEAL_WITH + 1]
        _describe_hand_card(state, cards, known, shadow, row)
        prey = _best_prey(state, cards, known, cards.card[shadow].rank)
        _describe_steal(state, cards, known, prey, shadow, row)
    elif action < PLACE:
        row.discards = 1
        _describe_hand_card(state, cards, known, action - DISCARD, row)
        _describe_targets_in_sight(state, cards, known, cards.card[action - DISCARD], row)
    elif action < CHOOSE:
        _describe_place(state, cards, known, ask, action, row)
    elif action < COURT:
        _describe_piece(state, cards, known, ask, action - CHOOSE, row)
    elif action < DRAW:
        owner = kit.seat_after(state.core, ask.seat, action - COURT)
        _describe_court(state, cards, known, ask, owner, row)


@rule
def _describe_play(
    state: State, cards: Cards, known: Knowledge, ask: Pending, kind: int, row: ActionFacts
) -> None:
    card, held = cards.card[kind], state.hands[ask.seat].size
    index = _describe_hand_card(state, cards, known, kind, row)
    if card.type == CardType.FATE:
        _describe_strike(
            state, cards, known, _best_target(state, cards, known, card), held - 1, row
        )
    elif card.type == CardType.ARMAGEDDON:
        _describe_armageddon(state, cards, known, card, row)
    elif index == known.first_card and index != NO_INDEX and ask.step != Step.RECEIVE:
        row.lays = 1
        _describe_result(known, known.planned, held, known.lead, row)
    else:
        row.lays = 1
        plan = kit.scratch(Plan)
        kit.copy(plan, known.court)
        lay_card(state, known.hand, plan, card, index)
        _finish_plan(state, cards, known, plan, held, known.lead, row)


@rule
def _describe_hand_card(
    state: State, cards: Cards, known: Knowledge, kind: int, row: ActionFacts
) -> int:
    """Returns the card's index in `known.hand`, or NO_INDEX."""
    card = cards.card[kind]
    describe_card(state, card, row.card)
    if card.type != CardType.COURT:
        return NO_INDEX
    index = index_in(known.hand, kind)
    _describe_use(state, cards, known, card, index, row)
    rivals = other_courts_for(state, card, known.seat)
    while rivals and row.blocks == 0:
        row.blocks = -_blocks(cards, state.courts[kit.lowest_bit(rivals)].rows, card)
        rivals &= rivals - 1
    return index


@rule
def _describe_use(
    state: State, cards: Cards, known: Knowledge, card: Card, index: int, row: ActionFacts
) -> None:
    """What a court card is good for in the own court."""
    odds, in_hand = known.odds, index != NO_INDEX
    in_plan = in_hand and known.plan.left >> index & 1 == 0
    _describe_fit(state, cards, known.seat, card, row)
    row.fits = 1.0 if in_plan or fits_after_plan(known, card) else row.fits
    row.in_plan = 1.0 if in_plan else 0.0
    row.partners = soft(
        count_partners(known.hand, ROW_OF[card.tier], matches_of(card)) - in_hand, 3
    )
    colours, house, unseen_house = colours_on(card), 0, 0
    while colours:
        house += known.houses[kit.lowest_bit(colours)]
        unseen_house += odds.houses[kit.lowest_bit(colours)]
        colours &= colours - 1
    row.house = soft(house, 3)
    row.unseen_house = share_of(odds, unseen_house)
    row.exposed = share_of(odds, odds.strikes[card.rank] + odds.steals[card.rank])


@rule
def _describe_fit(state: State, cards: Cards, owner: int, card: Card, row: ActionFacts) -> None:
    court = state.courts[owner]
    if SKIPPED[court.rows] >> card.tier & 1:
        row.dead = 1
        return
    missing = missing_with(cards, court, card)
    nearer = missing_in(cards, court) - missing
    row.fits = 1.0 if has_place(court, card) else 0.0
    row.nearer = nearer
    row.completes = nearer if missing == 0 else 0
    row.skips = unit(GAPS[rows_with(court.rows, card)] - GAPS[court.rows], 4)
    row.blocks = _blocks(cards, court.rows, card)


@rule
def _blocks(cards: Cards, rows: int, card: Card) -> int:
    return int(is_blocked(cards, rows_with(rows, card))) - int(is_blocked(cards, rows))


@rule
def _finish_plan(
    state: State, cards: Cards, known: Knowledge, plan: Plan, held: int, lead: int, row: ActionFacts
) -> None:
    """Lay the rest of the hand, if it is the seat's turn, and describe the result."""
    result = kit.scratch(Result)
    if known.on_turn:
        lay_the_rest(state, cards, known.hand, plan)
    if is_void(known, plan):
        kit.copy(plan, known.court)
    find_result(state, cards, known, plan, result)
    _describe_result(known, result, held, lead, row)


@rule
def _describe_result(
    known: Knowledge, result: Result, held: int, lead: int, row: ActionFacts
) -> None:
    """`held` and `lead` are the cards in hand and the lead before the plan lays anything."""
    usual = known.planned
    lead += result.points + result.bonus
    row.plan_points = soft(result.points - usual.points, 10)
    row.plan_royals = soft(usual.royals_missing - result.royals_missing, 2)
    row.plan_rows = unit(usual.rows_missing - result.rows_missing, 5)
    row.plan_skipped = unit(result.skipped - usual.skipped, 4)
    row.plan_helpful = share_of(known.odds, count_helpful(result) - count_helpful(usual))
    row.plan_open_royals = share_of(known.odds, result.openings.royals - usual.openings.royals)
    row.plan_open_minors = share_of(known.odds, result.openings.minors - usual.openings.minors)
    row.plan_excess = soft(max(held - result.laid - HAND_LIMIT, 0), 3)
    row.plan_lead = soft(lead, 20)
    row.plan_wins = 1.0 if result.ends_hand and lead > 0 else 0.0
    row.plan_loses = 1.0 if result.ends_hand and lead < 0 else 0.0


@rule
def _describe_place(
    state: State, cards: Cards, known: Knowledge, ask: Pending, action: int, row: ActionFacts
) -> None:
    card, plan, openings = cards.card[ask.subject], kit.scratch(Plan), kit.scratch(Openings)
    column, way = place_of(action)
    if ask.target == ask.seat:
        kit.copy(plan, known.court)
    else:
        fill_grid(state, cards, ask.target, plan.grid)
        kit.copy(plan.fits, state.courts[ask.target].fits)
    at_upper, at_lower = touching(plan.grid, ROW_OF[card.tier], column)
    lay_at(state, plan, card, column, way)
    rows = plan.grid.rows
    find_openings(known.odds, plan.fits, rows, rows_wanted(cards, rows), openings)
    describe_turned_card(state, card, way, row.card)
    _describe_fit(state, cards, ask.target, card, row)
    row.places = row.fits = 1
    row.column = unit(column - LEFT + 1, COLUMNS + 1)
    row.touches = unit(at_upper + at_lower, 4)
    row.open_royals = share_of(known.odds, openings.royals)
    row.open_wanted = share_of(known.odds, openings.wanted)
    if ask.target == ask.seat:
        _finish_plan(state, cards, known, plan, state.hands[ask.seat].size + 1, known.lead, row)
    else:
        _describe_rival(state, cards, known, ask.target, row)


@rule
def _describe_court(
    state: State, cards: Cards, known: Knowledge, ask: Pending, owner: int, row: ActionFacts
) -> None:
    if ask.step == Step.ANSWER:
        loss = kit.scratch(Loss)
        describe_card(state, cards.card[cards.aegis], row.card)
        assess_threat(state, cards, owner, loss)
        _describe_loss(state, cards, known, owner, loss, row)
        return
    row.lays = 1
    describe_card(state, cards.card[ask.subject], row.card)
    _describe_fit(state, cards, owner, cards.card[ask.subject], row)
    if owner == ask.seat:
        _describe_result(known, known.planned, state.hands[owner].size + 1, known.lead, row)
    else:
        _describe_rival(state, cards, known, owner, row)


@rule
def _describe_piece(
    state: State, cards: Cards, known: Knowledge, ask: Pending, number: int, row: ActionFacts
) -> None:
    piece, card = state.pieces[number], cards.card[cards.card_of[number]]
    describe_turned_card(state, card, piece.way, row.card)
    # A Shadow that replaced a card counts as that rank.
    row.card.ranks[card.rank] = 0
    row.card.ranks[piece.rank] = 1
    row.column = unit(piece.column - LEFT + 1, COLUMNS + 1)
    if ask.step == Step.STEAL:
        _describe_use(state, cards, known, card, NO_INDEX, row)
        _describe_steal(state, cards, known, number, kit.NO_CARD, row)
    elif ask.step == Step.AIM:
        _describe_strike(state, cards, known, number, state.hands[ask.seat].size, row)
    else:
        loss = kit.scratch(Loss)
        if ask.step == Step.SACRIFICE:
            assess_doomed(state, cards, ask.seat, number, loss)
        else:
            _assess_group(state, cards, ask.seat, number, loss)
        _describe_loss(state, cards, known, ask.seat, loss, row)


@rule
def _assess_group(state: State, cards: Cards, seat: int, leader: int, loss: Loss) -> None:
    groups = kit.scratch(Groups)
    find_groups(state, cards, seat, groups)
    for index in range(groups.count):
        if groups.group[index].leader == leader:
            assess_keeping(cards, state.courts[seat], groups.group[index], loss)


@rule
def _describe_rival(
    state: State, cards: Cards, known: Knowledge, owner: int, row: ActionFacts
) -> None:
    row.rival = unit(kit.places_after(state.core, known.seat, owner), SEATS - 1)
    row.rival_lead = soft(known.totals[owner] - known.totals[known.seat], 20)
    row.rival_nearness = nearness_of(state, cards, owner)


@rule
def _describe_loss(
    state: State, cards: Cards, known: Knowledge, owner: int, loss: Loss, row: ActionFacts
) -> None:
    if owner == known.seat:
        row.own_court = 1
        row.loss_points = soft(loss.points, 10)
        row.loss_returned = soft(loss.returned, 20)
        row.loss_setback = soft(loss.setback, 3)
        row.unblocks = 1.0 if loss.unblocks else 0.0
        return
    _describe_rival(state, cards, known, owner, row)
    row.harm_points = soft(loss.points, 10)
    row.harm_returned = soft(loss.returned, 20)
    row.harm_royals = soft(loss.royals, 3)
    row.harm_setback = soft(loss.setback, 3)
    row.unblocks = -1.0 if loss.unblocks else row.unblocks


@rule
def _lead_after(state: State, cards: Cards, known: Knowledge, victim: int, loss: Loss) -> int:
    lost = loss.points + loss.returned
    if loss.setback > 0:
        lost += known.totals[victim] - score(state, cards, victim)
    return known.totals[known.seat] - best_rival_total(state, known, victim, lost)


@rule
def _best_target(state: State, cards: Cards, known: Knowledge, fate: Card) -> int:
    """The piece whose loss takes most points from a rival's court, or else fewest from the own."""
    best, most, loss = NO_PIECE, 0, kit.scratch(Loss)
    for place in range(1, state.core.players + 1):
        owner = kit.seat_after(state.core, known.seat, place)
        court = state.courts[owner]
        if court.ranks & fate.targets == 0 or (owner == known.seat and best != NO_PIECE):
            continue
        for index in range(court.first, court.first + court.size):
            number = state.laid[index]
            if fate.targets >> state.pieces[number].rank & 1:
                assess_loss(state, cards, number, loss)
                lost = (loss.points + loss.returned) * (-1 if owner == known.seat else 1)
                if best == NO_PIECE or lost > most:
                    best, most = number, lost
    return best


@rule
def _describe_strike(
    state: State, cards: Cards, known: Knowledge, number: int, held: int, row: ActionFacts
) -> None:
    owner, loss = state.pieces[number].seat, kit.scratch(Loss)
    row.strikes = 1
    assess_loss(state, cards, number, loss)
    _describe_loss(state, cards, known, owner, loss, row)
    if owner != known.seat:
        lead = _lead_after(state, cards, known, owner, loss)
        _describe_result(known, known.planned, held, lead, row)


@rule
def _describe_armageddon(
    state: State, cards: Cards, known: Knowledge, card: Card, row: ActionFacts
) -> None:
    """The harm is summed over the rivals, and `rival` is the one with the highest score."""
    loss, harm = kit.scratch(Loss), kit.scratch(Loss)
    leader, best_total = kit.NOBODY, 0
    for place in range(1, state.core.players):
        owner = kit.seat_after(state.core, known.seat, place)
        assess_armageddon(state, cards, owner, card, loss)
        harm.points += loss.points
        harm.returned += loss.returned
        harm.royals += loss.royals
        harm.setback += loss.setback
        harm.unblocks |= loss.unblocks
        best_total = max(best_total, known.totals[owner] - loss.points - loss.returned)
        if place == 1 or known.totals[owner] > known.totals[leader]:
            leader = owner
    row.strikes = 1
    if state.courts[known.seat].ranks & card.targets:
        assess_armageddon(state, cards, known.seat, card, loss)
        _describe_loss(state, cards, known, known.seat, loss, row)
    else:
        lead = known.totals[known.seat] - best_total
        _describe_result(known, known.planned, state.hands[known.seat].size - 1, lead, row)
    _describe_loss(state, cards, known, leader, harm, row)


@rule
def _best_prey(state: State, cards: Cards, known: Knowledge, rank: int) -> int:
    """The piece with most points, among those that the own court lacks and can take, if any."""
    best, most, best_wanted = NO_PIECE, -1, False
    for place in range(1, state.core.players):
        court = state.courts[kit.seat_after(state.core, known.seat, place)]
        for index in range(court.first, court.first + court.size):
            number = state.laid[index]
            if can_steal(state, cards, known.seat, rank, number):
                card = cards.card[cards.card_of[number]]
                wanted, points = is_wanted(known, card), card.points[state.expansion]
                if wanted > best_wanted or (wanted == best_wanted and points > most):
                    best, most, best_wanted = number, points, wanted
    return best


@rule
def _describe_steal(
    state: State, cards: Cards, known: Knowledge, number: int, shadow: int, row: ActionFacts
) -> None:
    """`shadow` is the card that has yet to leave the hand, or NO_CARD."""
    owner, kind = state.pieces[number].seat, cards.card_of[number]
    loss, plan, hand = kit.scratch(Loss), kit.scratch(Plan), known.hand
    if state.expansion:
        loss.points = points_of(state, cards, kind)
    else:
        assess_loss(state, cards, number, loss)
    row.steals = 1
    _describe_loss(state, cards, known, owner, loss, row)
    kit.copy(plan, known.court)
    spent = index_in(hand, shadow)
    plan.left = (plan.left & ~(0 if spent == NO_INDEX else 1 << spent)) | 1 << hand.count
    held = state.hands[known.seat].size + (shadow == kit.NO_CARD)
    add_card(hand, cards, kind)
    _finish_plan(
        state, cards, known, plan, held, _lead_after(state, cards, known, owner, loss), row
    )
    remove_last_card(hand)


@rule
def _describe_targets_in_sight(
    state: State, cards: Cards, known: Knowledge, card: Card, row: ActionFacts
) -> None:
    """For a card that could be kept for a later turn: the best card that it could take now."""
    if card.targets == 0 and not card.shadow:
        return
    points, royal = 0, False
    for index in range(state.laid_count):
        number = state.laid[index]
        piece = state.pieces[number]
        strikes = piece.seat != known.seat and card.targets >> piece.rank & 1 == 1
        if strikes or (card.shadow and can_steal(state, cards, known.seat, card.rank, number)):
            points = max(points, points_of(state, cards, cards.card_of[number]))
            royal |= piece.rank >= TOWER
    row.harm_points = soft(points, 10)
    row.harm_royals = soft(int(royal), 3)
