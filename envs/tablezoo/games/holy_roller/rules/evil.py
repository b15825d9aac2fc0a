"""Evil in play: its ongoing effects, its defeat, and the start of any effect."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, rule, tell

from .actions import CHOOSE_EVIL, DEFEAT
from .dice import attacks_on, count_locked, recount, slot_for
from .state import ATTACK, EXHAUSTED, LOCKED, NO_EVIL, UNROLLED, Cards, Effect, State
from .steps import FLOW, Step
from .vocabulary import Phase, Verb

_STEPS = {
    Verb.REVEAL: Step.REVEAL_MORE,
    Verb.REMOVE_DIE: Step.LIFT_FROM,
    Verb.STEAL_DIE: Step.LIFT_FROM,
    Verb.MOVE_DIE: Step.LIFT_FROM,
    Verb.SWAP_DICE: Step.LIFT_FROM,
    Verb.ROLL_EXTRA: Step.TAKE_DIE,
    **{verb: Step[verb.name] for verb in Verb if verb.name in Step.__members__.keys() - {"REVEAL"}},
}
STEP_OF = kit.constant([_STEPS.get(verb, -1) for verb in [Verb.SILENCE, *Verb]])


@rule
def begin_effect(state: State, effect: Effect, seat: int, source: int = NO_EVIL) -> None:
    """The step's `extra` is the verb, which tells apart the effects that share a step."""
    # One swap for each locked die is enough to reach any arrangement, and the effect must end.
    amount = count_locked(state) if effect.verb == Verb.SWAP_DICE else effect.amount
    kit.push(state.core, STEP_OF[effect.verb], seat, source, effect.target, amount, effect.verb)


@rule
def repeat(state: State, ask: Pending) -> None:
    """Push the step again if some of its amount is left."""
    if ask.amount > 1:
        kit.push(state.core, ask.step, ask.seat, ask.subject, ask.target, ask.amount - 1, ask.extra)


@rule
def ongoing(state: State, cards: Cards, verb: int) -> int:
    """The total of an ongoing effect. Copies of one evil do not compound."""
    total, kinds = 0, state.in_play & cards.with_ongoing[verb]
    while kinds:
        total += cards.evil[kit.lowest_bit(kinds)].ongoing.amount
        kinds &= kinds - 1
    return total


@rule
def dice_limit(state: State, cards: Cards, seat: int) -> int:
    return max(1, state.saints[seat].limit - ongoing(state, cards, Verb.LOWER_LIMIT))


@rule
def other_stacks(state: State, cards: Cards, target: int, source: int) -> int:
    """The stacks of a type. An evil's effect never reaches its own stack."""
    kinds = state.in_play & cards.of_type[target]
    return kinds if source == NO_EVIL else kinds & ~(1 << source)


@rule
def unprotected(state: State, cards: Cards) -> int:
    """The stacks that an artifact, an ability or a benefit may defeat."""
    exposed = state.in_play
    kinds = 0 if state.phase == Phase.FINAL_BATTLE else exposed & cards.with_ongoing[Verb.PROTECT]
    while kinds:
        exposed &= ~cards.of_type[cards.evil[kit.lowest_bit(kinds)].ongoing.target]
        kinds &= kinds - 1
    return exposed


@rule
def vanquish(state: State, cards: Cards, evil: int, staying: int = 0) -> None:
    """Discard one card of a stack. Its benefit waits to be claimed.

    The stack's dice are exhausted, but for those `staying`: a bit for each index in `state.dice`.
    """
    stack = state.stacks[evil]
    tell("{evil} is vanquished", evil)
    stack.count -= 1
    stack.discarded += 1
    state.evil_left -= 1
    if stack.count == 0:
        state.in_play &= ~(1 << evil)
    for index in range(state.dice_count if stack.dice > 0 else 0):
        die = state.dice[index]
        if die.place == LOCKED + evil and not staying >> index & 1:
            die.place, die.face = EXHAUSTED, UNROLLED
            stack.dice -= 1
    recount(state, cards, evil)
    if cards.evil[evil].benefit.verb:
        stack.benefits_owed += 1
        state.owed |= 1 << evil


@rule
def vanquish_paid(state: State, cards: Cards, evil: int) -> None:
    """Discard the cards that dice have paid for. Dice on the next card of the stack stay there."""
    stack = state.stacks[evil]
    staying = dice_on_next_card(state, cards, evil) if stack.missing > 0 else 0
    for _ in range(stack.paid_cards):
        vanquish(state, cards, evil, staying)


@rule
def dice_on_next_card(state: State, cards: Cards, evil: int) -> int:
    """A bit for each die that counts towards the first card of a stack that is not paid for."""
    stack, found = state.stacks[evil], 0
    attacks = kit.bit_count(stack.open_slots) - stack.missing
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place == LOCKED + evil and die.face < ATTACK:
            card, slot = slot_for(state, cards, evil, index)
            found |= int(slot != 0 and card == stack.paid_cards) << index
        elif die.place == LOCKED + evil and attacks > 0 and attacks_on(cards, evil) >> die.face & 1:
            found |= 1 << index
            attacks -= 1
    return found


@FLOW.offer(Step.CLAIM_BENEFIT, "choose whose benefit comes next")
def offer_benefits(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, CHOOSE_EVIL, state.owed)


@FLOW.take(Step.CLAIM_BENEFIT)
def claim_benefit(state: State, cards: Cards, ask: Pending, action: int) -> None:
    evil = action - CHOOSE_EVIL
    tell("Benefit of {evil}: {benefit}", evil, evil)
    state.stacks[evil].benefits_owed -= 1
    if state.stacks[evil].benefits_owed == 0:
        state.owed &= ~(1 << evil)
    kit.push_again(state.core, ask)
    begin_effect(state, cards.evil[evil].benefit, ask.seat, evil)


@FLOW.offer(Step.DEFEAT, "defeat {_}{target}evil card ({} to go)")
@FLOW.offer(Step.DEFEAT_STACK, "choose {_}{target}stack to lose up to {} cards")
def offer_targets(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    targets = other_stacks(state, cards, ask.target, ask.subject) & unprotected(state, cards)
    allow_each(legal, DEFEAT, targets)


@FLOW.take(Step.DEFEAT)
def defeat_card(state: State, cards: Cards, ask: Pending, action: int) -> None:
    vanquish(state, cards, action - DEFEAT)
    repeat(state, ask)


@FLOW.take(Step.DEFEAT_STACK)
def defeat_stack(state: State, cards: Cards, ask: Pending, action: int) -> None:
    for _ in range(min(ask.amount, state.stacks[action - DEFEAT].count)):
        vanquish(state, cards, action - DEFEAT)
