"""The windows of Summon and Deploy, in which any saint places dice, plays or uses an ability.

A saint keeps acting until they pass. The step's amount counts the passes in a row.
"""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, rule, tell

from .actions import CHOOSE_DIE, PASS, PLACE, PLACE_ATTACK, PLAY, USE_ABILITY
from .artifacts import hide_hand
from .dice import (
    ATTACKS,
    BLANKS,
    SYMBOLS,
    allow_dice,
    attacks_on,
    count_dice,
    faces_at,
    find_die,
    move_die,
)
from .evil import begin_effect, ongoing, unprotected
from .locked_dice import liftable
from .state import ATTACK, EXHAUSTED, HELD, LOCKED, MAX_COST, NO_EVIL, Cards, Effect, State
from .steps import FLOW, Step
from .vocabulary import Verb, Window


@rule
def would_work(state: State, cards: Cards, effect: Effect, seat: int, faces: int) -> bool:
    """Whether an effect has anything to act on, for a saint whose dice show these faces."""
    verb = effect.verb
    if verb in (Verb.DEFEAT, Verb.DEFEAT_STACK):
        return unprotected(state, cards) & cards.of_type[effect.target] != 0
    if verb == Verb.ATTACK:
        return faces != 0
    if verb == Verb.BLESS:
        return faces & SYMBOLS != 0 and state.helps[ATTACK + effect.target] != 0
    if verb in (Verb.REROLL_DIE, Verb.REROLL_ALL):
        return faces & (SYMBOLS | BLANKS) != 0
    if verb == Verb.ROLL_EXTRA:
        return count_dice(state, EXHAUSTED) > 0
    if verb == Verb.GAIN_DIE:
        return cards.saints[state.core.roles[seat]].gains_dice
    return verb == Verb.DRAW or liftable(state, cards, verb, effect.target, NO_EVIL) != 0


@rule
def may_use_ability(state: State, cards: Cards, seat: int, faces: int) -> bool:
    card = cards.saints[state.core.roles[seat]]
    if not card.ability.verb or state.saints[seat].ability_used:
        return False
    if card.window != Window.ANY and card.window != state.phase:
        return False
    if card.price > 0 and count_dice(state, HELD + seat, SYMBOLS) < card.price:
        return False
    works = would_work(state, cards, card.ability, seat, faces)
    return works and ongoing(state, cards, Verb.SILENCE) == 0


@rule
def summon_window_matters(state: State, cards: Cards) -> bool:
    """False where every saint would be forced to pass, which is most turns."""
    for seat in range(state.core.players):
        saint, hand = cards.saints[state.core.roles[seat]], state.saints[seat].hand
        if saint.ability.verb and saint.window != Window.DEPLOY:
            return True
        for index in range(hand.size):
            if (
                not state.open_hands
                or cards.artifacts[hand.slots[index].card].window != Window.DEPLOY
            ):
                return True
    return False


@FLOW.offer(Step.SUMMON_WINDOW, "play an artifact or use an ability before the roll, or pass")
@FLOW.offer(Step.DEPLOY_WINDOW, "place a die, play an artifact or use an ability, or pass")
def offer_window(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    hand, faces = state.saints[ask.seat].hand, faces_at(state, HELD + ask.seat)
    kit.allow(legal, PASS)
    if may_use_ability(state, cards, ask.seat, faces):
        kit.allow(legal, USE_ABILITY)
    hide_hand(state, ask.seat, legal)
    for index in range(hand.size):
        card = cards.artifacts[hand.slots[index].card]
        in_time = card.window == Window.ANY or card.window == state.phase
        if in_time and would_work(state, cards, card.effect, ask.seat, faces):
            kit.allow(legal, PLAY + hand.slots[index].card)
    if ask.step == Step.DEPLOY_WINDOW:
        offer_placements(state, cards, faces, legal)


@rule
def stacks_helped(state: State, faces: int) -> int:
    kinds = 0
    while faces:
        kinds |= state.helps[kit.lowest_bit(faces)]
        faces &= faces - 1
    return kinds


@rule
def offer_placements(state: State, cards: Cards, faces: int, legal: Legal) -> None:
    kinds = stacks_helped(state, faces & SYMBOLS)
    while kinds:
        evil = kit.lowest_bit(kinds)
        card, slots = cards.evil[evil], state.stacks[evil].open_slots
        while slots:
            face = card.cost[kit.lowest_bit(slots)]
            if faces >> face & 1:
                kit.allow(legal, PLACE + evil * MAX_COST + kit.lowest_bit(card.slots[face]))
            slots &= slots - 1
        kinds &= kinds - 1
    allow_each(legal, PLACE_ATTACK, stacks_helped(state, faces & ATTACKS))


@FLOW.take(Step.SUMMON_WINDOW)
@FLOW.take(Step.DEPLOY_WINDOW)
def act_in_window(state: State, cards: Cards, ask: Pending, action: int) -> None:
    core = state.core
    if action == PASS:
        if ask.amount + 1 < core.players:
            kit.push(core, ask.step, kit.seat_after(core, ask.seat), amount=ask.amount + 1)
        return
    kit.push(core, ask.step, ask.seat)
    if action >= PLACE_ATTACK:
        evil = action - PLACE_ATTACK
        kit.push(core, Step.WHICH_DIE, ask.seat, evil, attacks_on(cards, evil))
    elif action >= PLACE:
        evil, slot = (action - PLACE) // MAX_COST, (action - PLACE) % MAX_COST
        kit.push(core, Step.WHICH_DIE, ask.seat, evil, 1 << cards.evil[evil].cost[slot])
    else:
        kit.push(core, Step.CLAIM_BENEFIT, state.active)
        if action == USE_ABILITY:
            use_ability(state, cards, ask.seat)
        else:
            play_artifact(state, cards, ask.seat, action - PLAY)


@rule
def use_ability(state: State, cards: Cards, seat: int) -> None:
    card = cards.saints[state.core.roles[seat]]
    tell("{seat} uses their ability: {ability}", seat, seat)
    state.saints[seat].ability_used = True
    begin_effect(state, card.ability, seat)
    if card.price > 0:
        kit.push(state.core, Step.EXHAUST_DIE, seat, NO_EVIL, amount=card.price)


@rule
def play_artifact(state: State, cards: Cards, seat: int, artifact: int) -> None:
    effect = cards.artifacts[artifact].effect
    tell("{seat} plays {artifact}: {effect}", seat, artifact, artifact)
    kit.note_play(state.core, seat, artifact)
    kit.remove_from_hand(state.saints[seat].hand, artifact)
    if effect.verb == Verb.GAIN_DIE:
        state.kept[artifact] += 1
    else:
        state.discards[artifact] += 1
    begin_effect(state, effect, seat)


@FLOW.offer(Step.WHICH_DIE, "choose which die goes on {evil}")
def offer_matching_dice(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    """The step's target is the set of faces that will do."""
    allow_dice(state, legal, CHOOSE_DIE, HELD + ask.seat, ask.target)


@FLOW.take(Step.WHICH_DIE)
def place_die(state: State, cards: Cards, ask: Pending, action: int) -> None:
    code = action - CHOOSE_DIE
    tell("{seat} places {die} on {evil}", ask.seat, code, ask.subject)
    move_die(state, cards, find_die(state, HELD + ask.seat, code), LOCKED + ask.subject)
