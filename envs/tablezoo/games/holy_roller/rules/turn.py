"""The three phases of a turn. Steps are pushed last first."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, tell

from .dice import ATTACKS, BLANKS, count_dice, count_locked, move_die
from .evil import begin_effect, dice_limit, vanquish_paid
from .state import EXHAUSTED, HELD, LOCKED, SEATS, Cards, State
from .steps import FLOW, Step
from .summoning import summon, summon_size
from .vocabulary import Face, Period, Phase
from .windows import summon_window_matters


@FLOW.run(Step.BEGIN_TURN)
def begin_turn(state: State, cards: Cards, ask: Pending) -> None:
    core = state.core
    kit.count_turn(core)
    tell("Turn {}: {seat}", core.turns, state.active)
    for seat in range(core.players):
        if state.active == 0 or cards.saints[core.roles[seat]].period == Period.TURN:
            state.saints[seat].ability_used = False
    state.phase, state.summoning = Phase.SUMMON, True
    # A roll or a new evil sets this back to zero.
    state.idle_turns = min(state.idle_turns + 1, SEATS)
    kit.push(core, Step.END_SUMMON)
    summon(state, summon_size(state, cards))


@FLOW.run(Step.END_SUMMON)
def end_summon(state: State, cards: Cards, ask: Pending) -> None:
    state.summoning = False
    if summon_window_matters(state, cards):
        kit.push(state.core, Step.BEGIN_DEPLOY)
        kit.push(state.core, Step.SUMMON_WINDOW, state.active)
    else:
        begin_deploy(state, cards, ask)


@FLOW.run(Step.BEGIN_DEPLOY)
def begin_deploy(state: State, cards: Cards, ask: Pending) -> None:
    core, seat = state.core, state.active
    state.phase = Phase.DEPLOY
    kit.push(core, Step.RESOLVE)
    kit.push(core, Step.DEPLOY_WINDOW, seat)
    kit.push(core, Step.KEEP_OR_REROLL, seat)
    room = dice_limit(state, cards, seat) - count_dice(state, HELD + seat)
    if room > 0:
        kit.push(core, Step.TAKE_DIE, seat, amount=room)


@FLOW.run(Step.RESOLVE)
def resolve(state: State, cards: Cards, ask: Pending) -> None:
    state.phase = Phase.RESOLVE
    while state.paid:
        vanquish_paid(state, cards, kit.lowest_bit(state.paid))
    kit.push(state.core, Step.CLEAR_DICE)
    if state.in_play & cards.with_resolve:
        kit.push(state.core, Step.EVIL_ACTS)
    if state.owed:
        kit.push(state.core, Step.CLAIM_BENEFIT, state.active)


@FLOW.run(Step.EVIL_ACTS)
def let_evil_act(state: State, cards: Cards, ask: Pending) -> None:
    """Each stack with a Resolve effect acts once, in the card set's order from the subject on."""
    kinds = (state.in_play & cards.with_resolve) >> ask.subject << ask.subject
    if kinds:
        evil = kit.lowest_bit(kinds)
        tell("In Resolve, {evil}: {resolve}", evil, evil)
        kit.push(state.core, Step.EVIL_ACTS, subject=evil + 1)
        begin_effect(state, cards.evil[evil].resolve, state.active, evil)


@FLOW.run(Step.CLEAR_DICE)
def clear_dice(state: State, cards: Cards, ask: Pending) -> None:
    """Exhaust unused attacks and blanks. Each blank draws its holder an artifact."""
    core, blanks = state.core, kit.scratch_ints(SEATS)
    for index in range(state.dice_count):
        die = state.dice[index]
        if HELD <= die.place < LOCKED and (BLANKS | ATTACKS) >> die.face & 1:
            tell("{seat} exhausts a {face}", die.place - HELD, die.face)
            blanks[kit.places_after(core, state.active, die.place - HELD)] += die.face == Face.BLANK
            move_die(state, cards, die, EXHAUSTED)
    kit.push(core, Step.END_TURN)
    for place in range(core.players - 1, -1, -1):
        if blanks[place] > 0:
            seat = kit.seat_after(core, state.active, place)
            kit.push(core, Step.DRAW, seat, amount=blanks[place])


@FLOW.run(Step.END_TURN)
def end_turn(state: State, cards: Cards, ask: Pending) -> None:
    core = state.core
    stuck = state.idle_turns >= core.players and state.paid == 0
    if stuck and count_locked(state) == state.dice_count:
        tell("Every die is locked on evil and a round has freed none: the saints lose")
        kit.end_together(core, False)
        return
    state.active = kit.seat_after(core, state.active)
    kit.push(core, Step.BEGIN_TURN)
