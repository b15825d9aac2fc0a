"""What each legal action does and leads to, for search and networks."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Pending, Record, rule, unit

from ..observations.losses import Loss, assess_loss
from ..observations.unseen import UnseenCards, count_unseen, threats_to
from ..rules.actions import CHOOSE, COURT, DISCARD, DRAW, PASS, PLACE, PLAY, STEAL_WITH
from ..rules.collapse import Groups, find_groups
from ..rules.courts import fill_grid
from ..rules.grid import GAPS, SKIPPED, Grid, touching
from ..rules.laying import has_place, place_of
from ..rules.scoring import (
    bonus_for,
    cards_missing,
    is_blocked,
    lead,
    missing_in,
    missing_with,
    rows_with,
    score,
)
from ..rules.state import (
    ACCORD,
    HAND_LIMIT,
    NO_PIECE,
    ROW_OF,
    ROYAL_ROW,
    Card,
    Cards,
    CardType,
    State,
    colours_on,
)
from ..rules.stealing import can_steal
from ..rules.steps import Step
from .judgement import Prospect, harm_of, keep_worth, look_ahead, loot_worth, ranks_lost, rivalry
from .plans import Plan, extend, lay_best, lay_the_rest, missing_after
from .scripted import weigh


class Features(Record):
    advice: Annotated[float, "0 for the script's choice, down to -1 for what it likes least"]
    passes: Annotated[float, "1 if it ends the turn or declines"]
    lays: Annotated[float, "1 if it plays a card to lay it"]
    places: Annotated[float, "1 if it chooses a place"]
    strikes: Annotated[float, "1 if it plays or aims a Fate or Armageddon card"]
    steals: Annotated[float, "1 if it sends a Shadow or chooses its prey"]
    discards: Annotated[float, "1 if it discards"]
    shields: Annotated[float, "1 if it plays an Aegis"]
    rank: Annotated[float, "of the card that leaves the hand, out of 10"]
    royal: Annotated[float, "1 if that card is a Royal"]
    accord: Annotated[float, "1 if it is an Accord"]
    grey: Annotated[float, "1 if it is a Shadow, 0.5 if it is partly grey"]
    fate: Annotated[float, "1 if it is no court card"]
    keep: Annotated[float, "the script's worth of keeping it, out of 15"]
    kin: Annotated[float, "cards in hand that could lie next to it, out of 4"]
    house: Annotated[float, "for a Royal: Royals of its colour in hand and court, out of 3"]
    exposed: Annotated[float, "unseen cards that could strike or steal it once laid, out of 8"]
    fits: Annotated[float, "1 if the card laid, stolen or discarded has a place in the own court"]
    skips: Annotated[float, "rows that it would skip, out of 3; -1 if its own row is skipped"]
    blocks: Annotated[float, "1 if the court could then never be completed"]
    progress: Annotated[float, "1 if it brings completion a card nearer"]
    completes: Annotated[float, "1 if the court is then complete and ahead, -1 if not ahead"]
    touches: Annotated[float, "cards around the place, out of 3"]
    plan_points: Annotated[float, "laid this turn if the rest of the hand follows, out of 25"]
    plan_cards: Annotated[float, "cards laid by that plan, out of 5"]
    plan_missing: Annotated[float, "cards that the court then lacks, out of 7"]
    plan_skips: Annotated[float, "rows that it has then skipped, out of 3"]
    plan_completes: Annotated[float, "1 if the plan completes the court ahead, -1 if not ahead"]
    plan_excess: Annotated[float, "cards then over the hand limit, out of 4"]
    open_royals: Annotated[float, "unseen Royals that fit after the plan, out of 10"]
    open_minors: Annotated[float, "unseen minor cards that fit without a skip, out of 20"]
    open_needed: Annotated[float, "unseen minor cards that bring completion nearer, out of 12"]
    rivalry: Annotated[float, "whose court it touches: -1 the own, 1 the leader's, 0.5 another"]
    victim_lead: Annotated[float, "that seat's score less the own, out of 30"]
    victim_missing: Annotated[float, "cards that its court lacks, out of 7"]
    loss_points: Annotated[float, "points of the card taken, or of the best target, out of 10"]
    loss_returned: Annotated[float, "points that go back to the owner's hand, out of 25"]
    loss_setback: Annotated[float, "more cards that the court then lacks, out of 4"]
    loss_collapses: Annotated[float, "1 if the court collapses, -1 if it is freed to complete"]
    own_loss: Annotated[float, "rough cost of an Armageddon card to the own court, out of 10"]


class _Context(Record):
    """What every action of one decision is measured against."""

    grid: Grid
    unseen: UnseenCards


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    ask, legal = kit.current(state.core), state.core.legal
    advice, context = kit.scratch_floats(MAX_LEGAL), kit.scratch(_Context)
    weigh(state, cards, advice)
    kit.to_advice(advice, legal.count, scale=4)
    fill_grid(state, cards, ask.target if ask.step == Step.PLACE else ask.seat, context.grid)
    count_unseen(state, cards, ask.seat, context.unseen)
    for index in range(legal.count):
        rows[index].advice = advice[index]
        _describe(state, cards, ask, legal.actions[index], context, rows[index])


@rule
def _describe(
    state: State, cards: Cards, ask: Pending, action: int, context: _Context, row: Features
) -> None:
    seat = ask.seat
    if action == DRAW:
        return
    if action == PASS:
        row.passes = 1
        if ask.step == Step.TURN:
            plan = kit.scratch(Plan)
            kit.copy(plan.grid, context.grid)
            _describe_plan(state, cards, seat, plan, context, row)
            row.completes = row.plan_completes
    elif action >= COURT:
        _describe_court(state, cards, ask, kit.seat_after(state.core, seat, action - COURT), row)
    elif action >= CHOOSE and ask.step == Step.KEEP:
        _describe_group(state, cards, seat, action - CHOOSE, row)
    elif action >= CHOOSE:
        _describe_target(state, cards, seat, action - CHOOSE, ask.step == Step.STEAL, context, row)
    elif action >= PLACE:
        _describe_place(state, cards, ask, action, context, row)
    elif action >= DISCARD:
        row.discards = 1
        _describe_card(state, cards, seat, action - DISCARD, context, row)
        _describe_laying(state, cards, seat, cards.card[action - DISCARD], row)
    else:
        steals = action >= STEAL_WITH
        kind = cards.shadow_of[action - STEAL_WITH + 1] if steals else action - PLAY
        card = cards.card[kind]
        _describe_card(state, cards, seat, kind, context, row)
        if card.type == CardType.ARMAGEDDON:
            _describe_armageddon(state, seat, card, row)
        elif steals or card.type == CardType.FATE:
            target = _best_target(state, cards, seat, card)
            _describe_target(state, cards, seat, target, steals, context, row)
        else:
            row.lays = 1
            index = kit.find(state.hands[seat], kind)
            _describe_addition(state, cards, seat, card, 1 << min(index, 62), context, row)


@rule
def _describe_card(
    state: State, cards: Cards, seat: int, kind: int, context: _Context, row: Features
) -> None:
    card, hand, court = cards.card[kind], state.hands[seat], state.courts[seat]
    row.keep = unit(keep_worth(state, cards, seat, kind), 15)
    if card.type != CardType.COURT:
        row.fate = 1
        return
    row.rank = card.rank * 0.1
    row.royal = 1.0 if card.tier == ROYAL_ROW else 0.0
    row.accord = 1.0 if card.tier == ACCORD else 0.0
    row.grey = 0.5 * card.shadow + 0.5 * card.has_grey
    row.exposed = unit(threats_to(cards, context.unseen, 1 << card.rank, card.rank), 8)
    kin, house = 0, 0
    for index in range(hand.size):
        other = cards.card[hand.slots[index].card]
        if hand.slots[index].card != kind and other.ways > 0:
            shared = colours_on(card) & colours_on(other) or card.has_grey or other.has_grey
            kin += 1 if shared and abs(ROW_OF[card.tier] - ROW_OF[other.tier]) <= 1 else 0
            house += other.tier == ROYAL_ROW and other.faces == card.faces
    for index in range(court.first, court.first + court.size):
        other = cards.card[cards.card_of[state.laid[index]]]
        house += other.tier == ROYAL_ROW and other.faces == card.faces
    row.kin = unit(kin, 4)
    row.house = unit(house, 3) * row.royal


@rule
def _describe_laying(state: State, cards: Cards, owner: int, card: Card, row: Features) -> None:
    if card.type != CardType.COURT:
        return
    court = state.courts[owner]
    rows, missing = rows_with(court.rows, card), missing_with(cards, court, card)
    row.fits = 1.0 if has_place(court, card) else 0.0
    if SKIPPED[court.rows] >> card.tier & 1:
        row.skips = -1
        return
    row.skips = unit(GAPS[rows] - GAPS[court.rows], 3)
    row.blocks = 1.0 if is_blocked(cards, rows) else 0.0
    row.progress = unit(missing_in(cards, court) - missing, 1)
    if missing == 0:
        row.completes = _completion_sign(
            state, cards, owner, card.points[state.expansion], 1 << card.rank
        )


@rule
def _completion_sign(state: State, cards: Cards, seat: int, points: int, ranks: int) -> float:
    bonus = bonus_for(cards, state.courts[seat].ranks | ranks)
    return 1.0 if lead(state, cards, seat) + points + bonus > 0 else -1.0


@rule
def _describe_addition(
    state: State, cards: Cards, seat: int, card: Card, used: int, context: _Context, row: Features
) -> None:
    """For a card that joins the own court if it can, and then the rest of the hand."""
    _describe_laying(state, cards, seat, card, row)
    plan = kit.scratch(Plan)
    kit.copy(plan.grid, context.grid)
    lay_best(state, cards, state.hands[seat], plan, card, used)
    lay_the_rest(state, cards, state.hands[seat], plan)
    _describe_plan(state, cards, seat, plan, context, row)


@rule
def _describe_place(
    state: State, cards: Cards, ask: Pending, action: int, context: _Context, row: Features
) -> None:
    card, plan = cards.card[ask.subject], kit.scratch(Plan)
    column, way = place_of(action)
    at_upper, at_lower = touching(context.grid, ROW_OF[card.tier], column)
    row.places = 1
    row.touches = unit(at_upper + at_lower, 3)
    row.rivalry = rivalry(state, cards, ask.seat, ask.target)
    extend(state, plan, context.grid, card, column, way)
    if ask.target == ask.seat:
        lay_the_rest(state, cards, state.hands[ask.seat], plan)
    _describe_plan(state, cards, ask.seat, plan, context, row)


@rule
def _describe_plan(
    state: State, cards: Cards, seat: int, plan: Plan, context: _Context, row: Features
) -> None:
    hand, prospect, missing = state.hands[seat], kit.scratch(Prospect), missing_after(cards, plan)
    row.plan_points = unit(plan.points, 25)
    row.plan_cards = unit(plan.laid, 5)
    row.plan_missing = unit(missing, 7)
    row.plan_skips = unit(GAPS[plan.grid.rows], 3)
    row.plan_excess = unit(hand.size - kit.bit_count(plan.used) - HAND_LIMIT, 4)
    if missing == 0:
        row.plan_completes = _completion_sign(state, cards, seat, plan.points, plan.ranks)
    look_ahead(state, cards, plan.grid, hand, context.unseen, prospect)
    row.open_royals = unit(prospect.unseen_royals, 10)
    row.open_minors = unit(prospect.unseen_minors, 20)
    row.open_needed = unit(prospect.unseen_needed, 12)


@rule
def _best_target(state: State, cards: Cards, seat: int, attacker: Card) -> int:
    best, best_worth = NO_PIECE, 0.0
    for index in range(state.laid_count):
        number = state.laid[index]
        piece = state.pieces[number]
        if attacker.shadow and can_steal(state, cards, seat, attacker.rank, number):
            worth = loot_worth(state, cards, seat, number)
        elif attacker.targets >> piece.rank & 1:
            worth = 0.0
        else:
            continue
        if attacker.shadow and state.expansion == 1:
            harm = float(cards.card[cards.card_of[number]].points[1])
        else:
            harm = harm_of(state, cards, number)
        worth += rivalry(state, cards, seat, piece.seat) * harm
        if best == NO_PIECE or worth > best_worth:
            best, best_worth = number, worth
    return best


@rule
def _describe_victim(state: State, cards: Cards, seat: int, owner: int, row: Features) -> None:
    row.rivalry = rivalry(state, cards, seat, owner)
    row.victim_lead = unit(score(state, cards, owner) - score(state, cards, seat), 30)
    row.victim_missing = unit(missing_in(cards, state.courts[owner]), 7)


@rule
def _describe_loss(state: State, cards: Cards, number: int, replaced: bool, row: Features) -> None:
    loss = kit.scratch(Loss)
    assess_loss(state, cards, number, loss)
    row.loss_points = unit(loss.points, 10)
    if not replaced:
        row.loss_returned = unit(loss.returned, 25)
        row.loss_setback = unit(loss.setback, 4)
        row.loss_collapses = -1.0 if loss.unblocks else 1.0 * loss.collapses


@rule
def _describe_target(
    state: State,
    cards: Cards,
    seat: int,
    number: int,
    steals: bool,
    context: _Context,
    row: Features,
) -> None:
    _describe_victim(state, cards, seat, state.pieces[number].seat, row)
    _describe_loss(state, cards, number, steals and state.expansion == 1, row)
    if steals:
        row.steals = 1
        _describe_addition(state, cards, seat, cards.card[cards.card_of[number]], 0, context, row)
    else:
        row.strikes = 1


@rule
def _describe_armageddon(state: State, seat: int, card: Card, row: Features) -> None:
    lost = 0
    for other in range(state.core.players):
        lost += ranks_lost(card, state.courts[other]) if other != seat else 0
    row.strikes = 1
    row.loss_points = unit(lost / (state.core.players - 1), 10)
    row.own_loss = unit(ranks_lost(card, state.courts[seat]), 10)


@rule
def _describe_court(state: State, cards: Cards, ask: Pending, owner: int, row: Features) -> None:
    card, court = cards.card[ask.subject], state.courts[owner]
    _describe_victim(state, cards, ask.seat, owner, row)
    if ask.step != Step.ANSWER:
        row.lays = 1
        _describe_laying(state, cards, owner, card, row)
        return
    row.shields = 1
    row.loss_points = unit(ranks_lost(card, court), 10)
    for index in range(court.first, court.first + court.size):
        if state.pieces[state.laid[index]].doomed:
            _describe_loss(state, cards, state.laid[index], False, row)


@rule
def _describe_group(state: State, cards: Cards, seat: int, leader: int, row: Features) -> None:
    groups = kit.scratch(Groups)
    find_groups(state, cards, seat, groups)
    for index in range(groups.count):
        group = groups.group[index]
        if group.leader == leader:
            row.rivalry = -1
            row.loss_returned = unit(state.courts[seat].points - group.points, 25)
            row.plan_missing = unit(cards_missing(cards, group.rows, group.royals), 7)
            row.plan_skips = unit(GAPS[group.rows], 3)
