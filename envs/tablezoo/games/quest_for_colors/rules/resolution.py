"""The third action of a turn: a card's condition, its dangers and its rewards."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, has, rule, tell

from .actions import CHOOSE, REWARD, TAKE_DAMAGE
from .repetition import forget_positions
from .state import (
    ACE,
    BONUSES,
    NINE,
    NO_ITEM,
    RANKS,
    XP_BOXES,
    Card,
    Cards,
    State,
    ally_of,
    card_of,
    items_at_hand,
    together,
)
from .steps import FLOW, Step
from .turn import ends_in_defeat, lose_hearts


@rule
def meets_condition(card: Card, rank: int, items: int, nine_cleared: bool) -> bool:
    """A 9, once cleared, stays open to both heroes."""
    if rank == ACE or (rank == NINE and nine_cleared):
        return nine_cleared
    return card.needs == NO_ITEM or has(items, card.needs)


@rule
def toll(cards: Cards, card: Card, items: int, passes: bool) -> int:
    """The Hearts that landing on a card costs, every time."""
    harm = max(0, card.damage - kit.bit_count(items & cards.armour)) if passes else card.penalty
    return harm + int(card.snowflake)


@rule
def hearts_on_card(state: State, seat: int) -> int:
    return state.heroes[seat].hearts + (ally_of(state, seat).hearts if together(state) else 0)


@FLOW.run(Step.RESOLVE)
def resolve(state: State, cards: Cards, ask: Pending) -> None:
    core, seat = state.core, ask.seat
    if hearts_on_card(state, seat) == 0:
        return
    rank, items = state.heroes[seat].card, items_at_hand(state, seat)
    card = card_of(state, cards, rank)
    passes = meets_condition(card, rank, items, state.nine_cleared)
    loss = toll(cards, card, items, passes)
    kit.note_play(core, seat, state.kingdom * RANKS + rank)
    tell_of_arrival(card, rank, items, passes, loss)
    if passes:
        kit.push(core, Step.CLEAR_CARD, seat)
    elif card.backtrack:
        kit.push(core, Step.BACKTRACK, seat, rank)
    if loss > 0:
        kit.push(core, Step.SPLIT_DAMAGE, seat, amount=loss)


@rule
def tell_of_arrival(card: Card, rank: int, items: int, passes: bool, loss: int) -> None:
    harm = loss - int(card.snowflake)
    if card.snowflake:
        tell("The deadly cold of {card} costs 1 Heart", rank)
    if not passes:
        if rank == ACE:
            tell("{card} is closed until the 9 is cleared", rank)
        else:
            tell("{card} needs {item}, which is missing", rank, card.needs)
        if harm > 0:
            tell("The penalty is {hearts}", harm)
        return
    if card.needs != NO_ITEM and has(items, card.needs):
        tell("{item} meets the condition of {card}", card.needs, rank)
    if harm < card.damage:
        tell("{card} deals {} damage, less {} for armour", rank, card.damage, card.damage - harm)
    elif harm > 0:
        tell("{card} deals {} damage", rank, harm)


@FLOW.offer(Step.SPLIT_DAMAGE, "{_}{_}take a share of {} damage; the ally takes the rest")
def offer_shares(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """Nobody can take more than they have. A hero alone has no choice."""
    own, on_card = state.heroes[ask.seat].hearts, hearts_on_card(state, ask.seat)
    loss = min(ask.amount, on_card)
    for share in range(max(0, loss - (on_card - own)), min(loss, own) + 1):
        kit.allow(legal, TAKE_DAMAGE + share)


@FLOW.take(Step.SPLIT_DAMAGE)
def take_damage(state: State, cards: Cards, ask: Pending, action: int) -> None:
    share = action - TAKE_DAMAGE
    lose_hearts(state, ask.seat, share)
    if together(state):
        lose_hearts(state, 1 - ask.seat, ask.amount - share)
    ends_in_defeat(state)


@FLOW.run(Step.BACKTRACK)
def backtrack(state: State, cards: Cards, ask: Pending) -> None:
    for seat in range(state.core.players):
        hero = state.heroes[seat]
        if hero.arrived and hero.card == ask.subject:
            hero.card = hero.came_from
            hero.arrived = False
            tell("{seat} backtracks to {ranked}", seat, hero.card)


@rule
def has_rewards(card: Card) -> bool:
    return card.hearts > 0 or card.item != NO_ITEM or card.xp > 0


@FLOW.run(Step.CLEAR_CARD)
def clear_card(state: State, cards: Cards, ask: Pending) -> None:
    """The Ace's rewards wait for the end of the turn, when every hero must be on it."""
    rank = state.heroes[ask.seat].card
    if hearts_on_card(state, ask.seat) == 0 or rank == ACE:
        return
    if rank == NINE and not state.nine_cleared:
        state.nine_cleared = True
        forget_positions(state)
        tell("The 9 is cleared, which opens the Ace")
    if has_rewards(card_of(state, cards, rank)) and not has(state.rewards_taken, rank):
        kit.push(state.core, Step.CLAIM_REWARDS, ask.seat, rank)


@FLOW.offer(Step.CLAIM_REWARDS, "say who takes the rewards of {card}")
def offer_claimants(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for place in range(state.core.players):
        hero = state.heroes[ask.seat ^ place]
        if hero.card == ask.subject and hero.hearts > 0:
            kit.allow(legal, REWARD + place)


@rule
def xp_of(card: Card, rank: int) -> int:
    """A Fragment gives 1 XP."""
    return card.xp + int(rank == ACE)


@FLOW.take(Step.CLAIM_REWARDS)
def claim_rewards(state: State, cards: Cards, ask: Pending, action: int) -> None:
    seat, card = ask.seat ^ (action - REWARD), card_of(state, cards, ask.subject)
    hero = state.heroes[seat]
    state.rewards_taken |= 1 << ask.subject
    forget_positions(state)
    gain(state, cards, seat, card.hearts, card.item)
    boxes = min(xp_of(card, ask.subject), XP_BOXES - hero.xp)
    if boxes > 0:
        tell("{seat} gains {} XP", seat, boxes)
    for box in range(hero.xp + boxes, hero.xp, -1):
        kit.push(state.core, Step.CHOOSE_BONUS, seat, box)
    hero.xp += boxes


@rule
def gain(state: State, cards: Cards, seat: int, hearts: int, item: int) -> None:
    hero = state.heroes[seat]
    if hearts > 0:
        healed = min(hearts, cards.max_hearts - hero.hearts)
        hero.hearts += healed
        tell("{seat} gains {hearts} and has {}", seat, healed, hero.hearts)
    if item != NO_ITEM:
        hero.items |= 1 << item
        tell("{seat} takes {item}", seat, item)


@FLOW.offer(Step.CHOOSE_BONUS, "choose the bonus of XP box {}")
def offer_bonuses(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    for index in range(BONUSES):
        if cards.bonuses[index].box == ask.subject:
            kit.allow(legal, CHOOSE + index)


@FLOW.take(Step.CHOOSE_BONUS)
def take_bonus(state: State, cards: Cards, ask: Pending, action: int) -> None:
    bonus = cards.bonuses[action - CHOOSE]
    tell("XP box {} earns {seat} the bonus {bonus}", ask.subject, ask.seat, action - CHOOSE)
    gain(state, cards, ask.seat, bonus.hearts, bonus.item)
