"""After the last seal: every die pays for any symbol, and every artifact defeats a card."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, rule, tell

from .actions import DEFEAT, PASS, SPEND_DICE
from .dice import count_dice, move_die
from .evil import vanquish
from .state import ATTACK, EXHAUSTED, GATHERED, Cards, State
from .steps import FLOW, Step
from .vocabulary import Phase, Target


@rule
def begin_final_battle(state: State, cards: Cards) -> None:
    tell("The final battle begins: {} dice against {} evil", state.dice_count, state.evil_left)
    kit.drop_pending(state.core)
    state.phase, state.reveals, state.summoning = Phase.FINAL_BATTLE, 0, False
    for index in range(state.dice_count):
        move_die(state, cards, state.dice[index], GATHERED)
        state.dice[index].face = ATTACK + Target.ANY
    for seat in range(state.core.players):
        kit.show(state.saints[seat].hand, kit.EVERYONE)
    continue_battle(state)


@rule
def continue_battle(state: State) -> None:
    kit.push(state.core, Step.NEXT_STRIKE)
    kit.push(state.core, Step.CLAIM_BENEFIT, state.active)


@rule
def affordable(state: State, cards: Cards) -> int:
    dice, kinds = count_dice(state, GATHERED), 0
    for evil in range(cards.evil_kinds):
        kinds |= int(cards.evil[evil].size <= dice) << evil
    return kinds & state.in_play


@rule
def nobody_was_asked(state: State) -> bool:
    """With few enough cards, every move of a game may be forced. It must not end as it is dealt."""
    return state.core.turns > 0 and state.core.steps == 0


@FLOW.run(Step.NEXT_STRIKE)
def next_strike(state: State, cards: Cards, ask: Pending) -> None:
    """Saints spend their artifacts in turn order, and whoever is asked may spend dice."""
    core = state.core
    for place in range(core.players):
        seat = kit.seat_after(core, state.active, place)
        if state.saints[seat].hand.size > 0 and state.evil_left > 0:
            kit.push(core, Step.STRIKE, seat)
            return
    if affordable(state, cards) or nobody_was_asked(state):
        kit.push(core, Step.STRIKE, state.active)
        return
    won = state.evil_left < core.players
    if won:
        tell("The saints win, with {} evil left", state.evil_left)
    else:
        tell("The saints lose, with {} evil left", state.evil_left)
    kit.end_together(core, won)


@FLOW.offer(Step.STRIKE, "defeat an evil card with an artifact, or spend dice on one")
def offer_strikes(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    if state.saints[ask.seat].hand.size > 0:
        allow_each(legal, DEFEAT, state.in_play)
    allow_each(legal, SPEND_DICE, affordable(state, cards))
    if legal.count == 0:
        kit.allow(legal, PASS)
        kit.ask_anyway(legal)


@FLOW.take(Step.STRIKE)
def strike(state: State, cards: Cards, ask: Pending, action: int) -> None:
    if action == PASS:
        continue_battle(state)
        return
    if action >= SPEND_DICE:
        evil = action - SPEND_DICE
        due = cards.evil[evil].size
        tell("{seat} spends {} of the dice", ask.seat, due)
        for index in range(state.dice_count):
            if due > 0 and state.dice[index].place == GATHERED:
                move_die(state, cards, state.dice[index], EXHAUSTED)
                due -= 1
    else:
        evil = action - DEFEAT
        card = kit.take_top(state.saints[ask.seat].hand)
        tell("{seat} spends {artifact}", ask.seat, card)
        state.discards[card] += 1
    vanquish(state, cards, evil)
    continue_battle(state)
