"""The scripted player: a worth for each legal action, from hand-set weights."""

from enum import IntEnum

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Pending, rule

from ..rules.actions import (
    CHOOSE_ARTIFACT,
    CHOOSE_DIE,
    CHOOSE_EVIL,
    CHOOSE_SAINT,
    DEFEAT,
    PLACE,
    PLACE_ATTACK,
    PLAY,
    SPEND_DICE,
    TAKE,
    USE_ABILITY,
)
from ..rules.dice import SYMBOLS, count_dice, count_locked
from ..rules.evil import dice_limit
from ..rules.state import ATTACK, FACES, HELD, MAX_COST, Cards, State
from ..rules.steps import Step
from ..rules.vocabulary import Face, Target, Verb
from .judgement import (
    Valuation,
    benefit_worth,
    best_payable,
    haste_worth,
    nominal_worth,
    present_worth,
    roll_worth,
    value_position,
)


class Style(IntEnum):
    DEFAULT = 0
    HOARDER = 1
    SPENDER = 2
    IDLER = 3


@rule
def scripted(state: State, cards: Cards, style: int) -> int:
    valuation, worths = kit.scratch(Valuation), kit.scratch_floats(MAX_LEGAL)
    value_position(state, cards, valuation)
    weigh_actions(state, cards, valuation, style, worths)
    return kit.best_action(state.core.legal, worths)


@rule
def weigh_actions(
    state: State, cards: Cards, valuation: Valuation, style: int, worths: Array[float]
) -> None:
    """Passing, and rolling without picking up another die, are worth zero."""
    legal, ask = state.core.legal, kit.current(state.core)
    for index in range(legal.count):
        action, worth = legal.actions[index], 0.0
        if action >= SPEND_DICE:
            evil = action - SPEND_DICE
            worth = 3 * valuation.prize[evil] / cards.evil[evil].size
        elif action >= DEFEAT:
            worth = weigh_target(state, cards, valuation, ask, action - DEFEAT)
        elif action >= CHOOSE_EVIL:
            worth = weigh_stack(state, cards, valuation, ask, action - CHOOSE_EVIL)
        elif action >= PLACE_ATTACK:
            worth = weigh_placement(state, cards, valuation, style, action - PLACE_ATTACK, ATTACK)
        elif action >= PLACE:
            evil = (action - PLACE) // MAX_COST
            face = cards.evil[evil].cost[(action - PLACE) % MAX_COST]
            worth = weigh_placement(state, cards, valuation, style, evil, face)
        elif action >= CHOOSE_DIE:
            worth = weigh_die(state, cards, valuation, action - CHOOSE_DIE)
        elif action >= CHOOSE_ARTIFACT:
            worth = nominal_worth(cards.artifacts[action - CHOOSE_ARTIFACT].effect)
            worth = worth / 2 if ask.step == Step.RECOVER else -worth / 2
        elif action >= PLAY:
            worth = weigh_artifact(state, cards, valuation, style, action - PLAY)
        elif action >= CHOOSE_SAINT:
            seat = kit.seat_after(state.core, ask.seat, action - CHOOSE_SAINT)
            worth = -0.2 * state.saints[seat].limit
        elif action >= TAKE:
            worth = weigh_kind(state, cards, valuation, ask, action - TAKE)
        elif action == USE_ABILITY:
            worth = weigh_ability(state, cards, valuation, ask.seat)
        worths[index] = worth


@rule
def weigh_placement(
    state: State, cards: Cards, valuation: Valuation, style: int, evil: int, face: int
) -> float:
    """Pay for what the team can finish. Start on more only with a die that would go to waste."""
    if style == Style.IDLER and state.seals < 4:
        return -1.0
    per_die = valuation.prize[evil] / state.stacks[evil].missing
    if valuation.shortfall[evil] == 0:
        # A symbol goes before a generic attack, which may yet pay for something else.
        return per_die + (0.1 if face < ATTACK else 0.0) + 0.5 * (valuation.reserved >> evil & 1)
    if valuation.shortfall[evil] == 1 and 2 * count_locked(state) + 2 <= state.dice_count:
        seat = state.core.player
        full = count_dice(state, HELD + seat, SYMBOLS) >= dice_limit(state, cards, seat)
        if face == ATTACK or full or style == Style.SPENDER:
            return 0.02 * per_die
    return 0.1 * per_die - 0.4 * valuation.shortfall[evil]


@rule
def weigh_target(
    state: State, cards: Cards, valuation: Valuation, ask: Pending, evil: int
) -> float:
    """Aim effects at benefits and at what dice find hard, and spare stacks that hold dice."""
    stack = state.stacks[evil]
    copies = min(stack.count, ask.amount) if ask.step == Step.DEFEAT_STACK else 1
    worth = copies * (0.5 * valuation.prize[evil] + 0.4 * cards.evil[evil].size)
    return worth - 0.6 * stack.dice


@rule
def weigh_stack(state: State, cards: Cards, valuation: Valuation, ask: Pending, evil: int) -> float:
    if ask.step == Step.CLAIM_BENEFIT:
        return 0.2 * benefit_worth(state, cards, evil)
    if ask.step == Step.MOVE_TO:
        return valuation.prize[evil] / state.stacks[evil].missing - 0.5 * valuation.shortfall[evil]
    # Take dice from the stack that is furthest from defeat, and leave swaps alone.
    worth = 0.3 * (state.stacks[evil].missing + valuation.shortfall[evil])
    return -0.3 if ask.extra == Verb.SWAP_DICE else worth


@rule
def weigh_die(state: State, cards: Cards, valuation: Valuation, code: int) -> float:
    """Part with the die that is least in demand."""
    ask, face = kit.current(state.core), code % FACES
    demand, haste = valuation.demand[face], haste_worth(state, cards, ask.seat)
    if ask.step == Step.KEEP_OR_REROLL:
        return 0.3 + haste - demand
    if ask.step == Step.REROLL_DIE:
        if face == Face.BLANK:
            return -haste if haste else 1.0
        return 0.2 + haste - demand
    if ask.step == Step.BLESS:
        return (
            best_payable(state, cards, valuation, face, ATTACK + ask.target) - 0.05 * demand - 0.01
        )
    if ask.step == Step.LIFT_DIE and ask.extra == Verb.MOVE_DIE:
        return valuation.finishes[face]
    if ask.step == Step.LIFT_DIE:
        return -0.5 if face >= ATTACK or cards.evil[ask.target].slots[face] else 0.0
    if ask.step == Step.WHICH_DIE:
        return -0.1 if face == ATTACK + Target.ANY else 0.0
    return -demand


@rule
def weigh_kind(state: State, cards: Cards, valuation: Valuation, ask: Pending, kind: int) -> float:
    """Roll what evil calls for now. In the long run, own a mix."""
    if ask.step == Step.TAKE_DIE:
        return roll_worth(cards, valuation.demand, kind) + roll_worth(
            cards, valuation.finishes, kind
        )
    owned = 0
    for index in range(state.dice_count):
        owned += state.dice[index].kind == kind
    return 0.2 * roll_worth(cards, valuation.demand, kind) - 0.15 * owned


@rule
def weigh_ability(state: State, cards: Cards, valuation: Valuation, seat: int) -> float:
    """Use it once the dice that pay as they lie have been placed."""
    saint = cards.saints[state.core.roles[seat]]
    gain = present_worth(state, cards, valuation, saint.ability, seat) - 0.4 * saint.price
    return min(0.1 + 0.05 * gain, 0.2) if gain > 0 else gain - 0.2


@rule
def weigh_artifact(
    state: State, cards: Cards, valuation: Valuation, style: int, card: int
) -> float:
    """Wait for an artifact's full effect while time allows. Kept to the end, it defeats a card."""
    effect = cards.artifacts[card].effect
    worth = present_worth(state, cards, valuation, effect, state.core.player)
    wanted = max(nominal_worth(effect), 1.25)
    if style == Style.HOARDER and state.seals < 5 and effect.verb != Verb.GAIN_DIE:
        return -1.0
    if state.seals == state.last_seal - 1 or style == Style.SPENDER:
        wanted = 1.25
    elif state.evil_deck.size == 0:
        wanted = min(wanted, 2.0)
    if worth < wanted:
        return 0.3 * (worth - wanted)
    # Attacks are made from dice, so they come before the dice are placed.
    return worth if effect.verb == Verb.ATTACK else 0.12 + 0.02 * worth
