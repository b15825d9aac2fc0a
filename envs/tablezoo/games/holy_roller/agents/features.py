"""What each legal action does and leads to, for networks."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Pending, Record, rule, unit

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
from ..rules.evil import other_stacks
from ..rules.state import (
    ATTACK,
    DIE_KINDS,
    EVIL_KINDS,
    FACES,
    MAX_COST,
    NO_EVIL,
    SIDES,
    Cards,
    Effect,
    State,
)
from ..rules.steps import Step
from ..rules.vocabulary import Face, Verb
from .judgement import (
    Valuation,
    benefit_worth,
    cards_among,
    lasting_harm,
    nominal_worth,
    present_worth,
    roll_worth,
    value_position,
)
from .scripted import Style, weigh_actions


class Features(Record):
    advice: Annotated[float, "0 for the script's choice, down to -1 for what it likes least"]
    waits: Annotated[float, "it passes, or rolls and keeps the rest"]
    places: Annotated[float, "it places a die"]
    plays: Annotated[float, "it plays an artifact"]
    uses_ability: Annotated[float, "it uses the saint's ability"]
    spends_dice: Annotated[float, "it spends dice in the final battle"]
    defeats: Annotated[float, "cards that it defeats, or an effect would now, out of 5"]
    count: Annotated[float, "evil: cards in the stack, out of 5"]
    to_come: Annotated[float, "evil: copies still in the deck, out of 5"]
    cost: Annotated[float, "evil: symbols in its cost, out of 4"]
    missing: Annotated[float, "evil: dice that it needs, out of 4"]
    shortfall: Annotated[float, "evil: dice that the team lacks for it, out of 3"]
    payable: Annotated[float, "evil: the team holds the dice for it"]
    locked: Annotated[float, "evil: dice on it, out of 3"]
    benefit: Annotated[float, "evil: cards that its benefit would defeat, out of 3"]
    benefit_idle: Annotated[float, "evil: its benefit would defeat less than it can"]
    burden: Annotated[float, "evil: the harm of its lasting effects"]
    ease: Annotated[float, "evil: the chance that a roll of the team's dice shows its rarest need"]
    type_left: Annotated[float, "evil: cards of its type in play, out of 16"]
    demand: Annotated[float, "die: the best prize per die for its face, or for a roll of it"]
    finishes: Annotated[float, "die: the same where only this die is lacking"]
    uses: Annotated[float, "die: stacks that its face, or a roll of it, helps against, out of 6"]
    rarity: Annotated[float, "die: the chance that a roll of the team's dice misses its face"]
    twins: Annotated[float, "die: unspent dice with its face, or the team's of its kind, out of 4"]
    blank: Annotated[float, "die: it is blank"]
    attack: Annotated[float, "die: it is a generic attack"]
    kind: Annotated[Array[float], DIE_KINDS, "die: the kind that is taken"]
    full_worth: Annotated[float, "effect: cards that it defeats at its best, out of 5"]
    unused: Annotated[float, "effect: how far it would fall short of that now, out of 4"]
    hardest: Annotated[float, "effect: symbols in the dearest cards that it could defeat, of 16"]
    stack_effect: Annotated[float, "effect: it defeats cards of one stack"]
    dice_effect: Annotated[float, "effect: it works on dice"]
    gains_die: Annotated[float, "effect: it gains a die; or the chosen saint's limit, out of 6"]


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    legal, ask = state.core.legal, kit.current(state.core)
    valuation, advice = kit.scratch(Valuation), kit.scratch_floats(MAX_LEGAL)
    value_position(state, cards, valuation)
    weigh_actions(state, cards, valuation, Style.DEFAULT, advice)
    kit.to_advice(advice, legal.count, scale=0.5)
    chances = kit.scratch_floats(FACES)
    for index in range(state.dice_count):
        for side in range(SIDES):
            chances[cards.sides[state.dice[index].kind][side]] += 1 / (SIDES * state.dice_count)
    for index in range(legal.count):
        action, row = legal.actions[index], rows[index]
        row.advice = advice[index]
        if action >= PLACE:
            describe_on_evil(state, cards, valuation, chances, action, row)
        elif action >= CHOOSE_DIE:
            describe_face(state, valuation, chances, (action - CHOOSE_DIE) % FACES, row)
        elif action >= PLAY:
            row.plays = action < CHOOSE_ARTIFACT
            card = cards.artifacts[action - (PLAY if row.plays else CHOOSE_ARTIFACT)]
            describe_effect(state, cards, valuation, card.effect, row)
        elif action >= CHOOSE_SAINT:
            seat = kit.seat_after(state.core, ask.seat, action - CHOOSE_SAINT)
            row.gains_die = unit(state.saints[seat].limit, 6)
        elif action >= TAKE:
            describe_kind(state, cards, valuation, action - TAKE, row)
        elif action == USE_ABILITY:
            row.uses_ability = 1
            ability = cards.saints[state.core.roles[ask.seat]].ability
            describe_effect(state, cards, valuation, ability, row)
        else:
            row.waits = 1


@rule
def cards_defeated(state: State, ask: Pending, evil: int) -> int:
    return min(state.stacks[evil].count, ask.amount) if ask.step == Step.DEFEAT_STACK else 1


@rule
def describe_on_evil(
    state: State,
    cards: Cards,
    valuation: Valuation,
    chances: Array[float],
    action: int,
    row: Features,
) -> None:
    if action < PLACE_ATTACK:
        evil = (action - PLACE) // MAX_COST
        face = cards.evil[evil].cost[(action - PLACE) % MAX_COST]
        describe_face(state, valuation, chances, face, row)
    else:
        evil = (action - PLACE_ATTACK) % EVIL_KINDS
        row.attack = action < CHOOSE_EVIL
    stack, card = state.stacks[evil], cards.evil[evil]
    if action < CHOOSE_EVIL:
        row.places = 1
        row.defeats = unit(stack.missing == 1, 5)
    elif action >= DEFEAT:
        row.spends_dice = action >= SPEND_DICE
        row.defeats = unit(cards_defeated(state, kit.current(state.core), evil), 5)
    row.count = unit(stack.count, 5)
    row.to_come = unit(stack.to_come, 5)
    row.cost = card.size / MAX_COST
    row.missing = stack.missing / MAX_COST
    row.shortfall = unit(valuation.shortfall[evil], 3)
    row.payable = valuation.shortfall[evil] == 0
    row.locked = unit(stack.dice, 3)
    benefit = benefit_worth(state, cards, evil)
    row.benefit = unit(benefit, 3)
    row.benefit_idle = card.benefit.verb == Verb.DEFEAT and benefit < card.benefit.amount
    row.burden = unit(lasting_harm(cards, evil), 1)
    rarest = 1.0
    for slot in range(card.size):
        if stack.open_slots >> slot & 1:
            rarest = min(rarest, chances[card.cost[slot]])
    row.ease = unit(rarest, 0.2)
    row.type_left = unit(cards_among(state, state.in_play & cards.of_type[card.type])[0], 16)


@rule
def describe_face(
    state: State, valuation: Valuation, chances: Array[float], face: int, row: Features
) -> None:
    row.demand = unit(valuation.demand[face], 1.5)
    row.finishes = unit(valuation.finishes[face], 1.5)
    row.uses = unit(kit.bit_count(state.helps[face]), 6)
    row.rarity = 1 - unit(chances[face], 0.2)
    row.twins = unit(valuation.supply[face], 4)
    row.blank = face == Face.BLANK
    row.attack = face >= ATTACK


@rule
def describe_kind(
    state: State, cards: Cards, valuation: Valuation, kind: int, row: Features
) -> None:
    row.kind[kind] = 1
    row.demand = unit(roll_worth(cards, valuation.demand, kind), 1)
    row.finishes = unit(roll_worth(cards, valuation.finishes, kind), 1)
    uses, owned = 0, 0
    for side in range(SIDES):
        uses += kit.bit_count(state.helps[cards.sides[kind][side]])
    for index in range(state.dice_count):
        owned += state.dice[index].kind == kind
    row.uses = unit(uses, 4 * SIDES)
    row.twins = unit(owned, 4)


@rule
def describe_effect(
    state: State, cards: Cards, valuation: Valuation, effect: Effect, row: Features
) -> None:
    now = present_worth(state, cards, valuation, effect, state.core.player)
    row.defeats = unit(now, 5)
    row.full_worth = unit(nominal_worth(effect), 5)
    row.unused = unit(nominal_worth(effect) - now, 4)
    row.stack_effect = effect.verb == Verb.DEFEAT_STACK
    row.gains_die = effect.verb == Verb.GAIN_DIE
    if effect.verb not in (Verb.DEFEAT, Verb.DEFEAT_STACK):
        row.dice_effect = effect.verb not in (Verb.GAIN_DIE, Verb.DRAW)
        return
    symbols, kinds = 0, other_stacks(state, cards, effect.target, NO_EVIL)
    while kinds:
        evil = kit.lowest_bit(kinds)
        symbols = max(symbols, min(state.stacks[evil].count, effect.amount) * cards.evil[evil].size)
        kinds &= kinds - 1
    row.hardest = unit(symbols, 16)
