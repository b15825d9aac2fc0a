"""Counts of the evil and the artifacts, as one seat can make them. Position and rows share them.

Evil is *left* while the team has it to beat: in play and not paid for, or in a deck that will run
out. It is *ahead* while it may still be met, which includes the discards if they are reshuffled.
An array by type has a fourth place, for all types together.
"""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Int16, Int32, Record, rule

from ..rules.evil import unprotected
from ..rules.state import ARTIFACT_KINDS, ATTACK, MAX_COST, Cards, Effect, State
from ..rules.vocabulary import Phase, Target, Verb
from .effects import TYPES, USE_OF, USES, printed_defeats

HARMS = int(Verb.DISCARD)


class Amounts(Record):
    """The amounts of some effects, added up by their use, and their defeats by target."""

    by_use: Annotated[Array[Int16], USES + 1]
    defeats: Annotated[Array[Int16], TYPES + 1]


class Census(Record):
    in_play: Annotated[Array[Int16], TYPES + 1]
    left: Annotated[Array[Int16], TYPES + 1]
    tallest: Annotated[Array[Int16], TYPES + 1]
    tallest_left: Annotated[Array[Int16], TYPES + 1]
    in_play_by_cost: Annotated[Array[Int16], MAX_COST + 1]
    left_by_cost: Annotated[Array[Int16], MAX_COST + 1]
    # The sets of 3 and of 4 copies that the evil left can make.
    threes: Int16
    fours: Int16
    # The cards that reshuffling will bring, all and by cost, and what their benefits defeat.
    returning: Int16
    returning_by_cost: Annotated[Array[Int16], MAX_COST + 1]
    returning_defeats: Int16
    ahead: Int16
    symbols_ahead: Int16
    # For each face: how often the costs ahead show it, and the cards that cost it alone.
    needs: Annotated[Array[Int16], ATTACK]
    singles: Annotated[Array[Int16], ATTACK]
    entries: Annotated[Array[Int16], HARMS + 1]
    benefits: Amounts
    benefit_defeats_in_play: Int16
    # The stacks that effects may defeat, and their cards.
    exposed: Int32
    exposed_cards: Annotated[Array[Int16], TYPES + 1]

    seen_copies: Annotated[Array[Int16], ARTIFACT_KINDS]
    seen: Amounts
    unseen: Amounts
    unseen_cards: Int16
    hand_cards: Int16
    hidden_cards: Int16
    # The most cards of one stack that an unplayed artifact is printed to defeat.
    stack_reach: Annotated[Array[Int16], TYPES + 1]
    best_discard: Int16


@rule
def add_amounts(amounts: Amounts, effect: Effect, copies: int) -> None:
    amounts.by_use[USE_OF[effect.verb]] += copies * effect.amount
    amounts.defeats[effect.target] += copies * printed_defeats(effect)


@rule
def defeats_in(amounts: Amounts) -> int:
    return amounts.by_use[USE_OF[Verb.DEFEAT]] + amounts.by_use[USE_OF[Verb.DEFEAT_STACK]]


@rule
def deck_runs_out(state: State, cards: Cards) -> bool:
    """Whether the evil deck is a fixed number of cards that the team has still to beat."""
    return not cards.reshuffle and state.phase != Phase.FINAL_BATTLE


@rule
def copies_left(state: State, cards: Cards, evil: int) -> int:
    stack = state.stacks[evil]
    return stack.count - stack.paid_cards + stack.to_come * deck_runs_out(state, cards)


@rule
def count_evil(state: State, cards: Cards, census: Census) -> None:
    returns = cards.reshuffle and state.phase != Phase.FINAL_BATTLE
    for evil in range(cards.evil_kinds):
        stack, card = state.stacks[evil], cards.evil[evil]
        count, left = stack.count, copies_left(state, cards, evil)
        returning = (stack.to_come + stack.discarded) * returns
        ahead = left + returning
        census.returning += returning
        census.returning_by_cost[card.size] += returning
        census.in_play[card.type] += count
        census.left[card.type] += left
        census.tallest[card.type] = max(census.tallest[card.type], count)
        census.tallest_left[card.type] = max(census.tallest_left[card.type], left)
        census.in_play_by_cost[card.size] += count
        census.left_by_cost[card.size] += left
        census.threes += left // 3
        census.fours += left // 4
        census.ahead += ahead
        census.symbols_ahead += ahead * card.size
        for slot in range(card.size):
            census.needs[card.cost[slot]] += ahead
        census.singles[card.cost[0]] += ahead * (card.size == 1)
        if card.entry.verb:
            census.entries[card.entry.verb] += stack.to_come * card.entry.amount
        if card.benefit.verb:
            add_amounts(census.benefits, card.benefit, left)
            census.benefit_defeats_in_play += count * printed_defeats(card.benefit)
            census.returning_defeats += returning * printed_defeats(card.benefit)
    census.exposed = unprotected(state, cards)
    for target in range(TYPES):
        # Protection covers a whole type.
        exposed = census.in_play[target] if census.exposed & cards.of_type[target] else 0
        census.exposed_cards[target] = exposed
        census.exposed_cards[TYPES] += exposed
        census.in_play[TYPES] += census.in_play[target]
        census.left[TYPES] += census.left[target]
        census.tallest[TYPES] = max(census.tallest[TYPES], census.tallest[target])
        census.tallest_left[TYPES] = max(census.tallest_left[TYPES], census.tallest_left[target])


@rule
def count_artifacts(state: State, cards: Cards, seat: int, census: Census) -> None:
    """An artifact is *seen* in a hand, and *unseen* in the deck or in a closed hand."""
    for owner in range(state.core.players):
        hand = state.saints[owner].hand
        census.hand_cards += hand.size
        for index in range(hand.size):
            if kit.knows(hand.slots[index], seat):
                census.seen_copies[hand.slots[index].card] += 1
                add_amounts(census.seen, cards.artifacts[hand.slots[index].card].effect, 1)
            else:
                census.hidden_cards += 1
    for artifact in range(cards.artifact_kinds):
        card = cards.artifacts[artifact]
        unplayed = card.copies - state.discards[artifact] - state.kept[artifact]
        census.unseen_cards += unplayed - census.seen_copies[artifact]
        add_amounts(census.unseen, card.effect, unplayed - census.seen_copies[artifact])
        if card.effect.verb == Verb.DEFEAT_STACK:
            reach = card.effect.amount * (unplayed > 0)
            target = card.effect.target
            census.stack_reach[target] = max(census.stack_reach[target], reach)
        defeats = printed_defeats(card.effect) * (state.discards[artifact] > 0)
        census.best_discard = max(census.best_discard, defeats)


@rule
def take_census(state: State, cards: Cards, seat: int, census: Census) -> None:
    count_evil(state, cards, census)
    count_artifacts(state, cards, seat, census)


@rule
def spare_of_type(census: Census, target: int) -> int:
    """The cards left of one type, less those that effects for that type alone can still defeat."""
    aimed = census.seen.defeats[target] + census.unseen.defeats[target]
    return census.left[target] - aimed - census.benefits.defeats[target]


@rule
def tallest_among(state: State, kinds: int) -> int:
    tallest = 0
    while kinds:
        tallest = max(tallest, state.stacks[kit.lowest_bit(kinds)].count)
        kinds &= kinds - 1
    return tallest


@rule
def defeats_now(state: State, cards: Cards, census: Census, effect: Effect) -> int:
    """The most cards that an artifact or an ability could defeat among those exposed now."""
    if effect.verb == Verb.DEFEAT_STACK:
        tallest = tallest_among(state, census.exposed & cards.of_type[effect.target])
        return min(effect.amount, tallest)
    return min(printed_defeats(effect), census.exposed_cards[effect.target])


@rule
def benefit_defeats(state: State, cards: Cards, census: Census, evil: int) -> int:
    """The same for an evil's benefit. One that recovers counts the strongest discard."""
    card = cards.evil[evil]
    verb, target, amount = card.benefit.verb, card.benefit.target, card.benefit.amount
    if verb == Verb.DEFEAT:
        own = census.exposed >> evil & 1 and target in (card.type, Target.ANY)
        return min(amount, census.exposed_cards[target] - (state.stacks[evil].count if own else 0))
    if verb == Verb.DEFEAT_STACK:
        kinds = census.exposed & cards.of_type[target] & ~(1 << evil)
        return min(amount, tallest_among(state, kinds))
    if verb == Verb.RECOVER:
        final = state.phase == Phase.FINAL_BATTLE
        return min(census.best_discard, 1) if final else census.best_discard
    return 0
