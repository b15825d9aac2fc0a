"""A row for each legal action: what it does at once, and the evil, die or effect concerned."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Pending, Record, rule, unit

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
from ..rules.dice import die_code
from ..rules.locked_dice import SWAP_BACK
from ..rules.state import (
    ATTACK,
    EVIL_KINDS,
    FACES,
    HELD,
    LOCKED,
    MAX_COST,
    SEATS,
    SIDES,
    UNROLLED,
    Cards,
    Effect,
    State,
)
from ..rules.steps import Step
from ..rules.vocabulary import Face, Phase, Target, Verb
from .census import Census, benefit_defeats, copies_left, defeats_now, spare_of_type
from .effects import TYPES, Use, describe_use, printed_defeats
from .payments import (
    MOST_YIELD,
    Payments,
    best_yield,
    lacking,
    yield_of_attacks,
    yield_of_blessing,
)


class ActionFacts(Record):
    waits: Annotated[float, "it passes, or rolls and keeps the rest"]
    places: Annotated[float, "it puts a die on evil"]
    plays: Annotated[float, "it plays an artifact"]
    uses_ability: Annotated[float, "it uses the saint's ability"]
    spends_dice: Annotated[float, "it spends dice in the final battle"]

    defeats: Annotated[float, "cards that it pays off or defeats, or its effect could, out of 9"]
    clears: Annotated[float, "symbols in their costs, or in the dearest that it could, out of 24"]
    chain: Annotated[float, "cards that their benefits could defeat now, out of 12"]
    unused: Annotated[float, "printed defeats that it would have no target for, out of 9"]
    in_full: Annotated[float, "it defeats as many cards as its effect says"]
    later: Annotated[float, "further cards that it could defeat among the evil left, out of 9"]
    unlocks: Annotated[float, "the best yield that it makes payable, out of 4"]
    blanks: Annotated[float, "held blanks that it rolls again or changes, out of 6"]
    spends: Annotated[float, "held symbols or attacks that it gives up or changes, out of 6"]
    wastes: Annotated[float, "symbols paid on evil that it makes void, out of 4"]

    type: Annotated[Array[float], TYPES, "evil: physical, mental or metaphysical"]
    cost: Annotated[float, "evil: symbols in its cost, out of 4"]
    count: Annotated[float, "evil: cards in the stack, out of 16"]
    left: Annotated[float, "evil: copies left, out of 16"]
    clears_stack: Annotated[float, "evil: the action, or paying for a card, leaves none in play"]
    threes: Annotated[float, "evil: sets of 3 copies left that this breaks, out of 3"]
    fours: Annotated[float, "evil: sets of 4 copies left that this breaks, out of 3"]
    stack_reach: Annotated[float, "evil: most cards that an unplayed artifact takes from it, of 9"]
    spare: Annotated[float, "evil: `spare_by_type` for its type, out of 48"]
    missing: Annotated[float, "evil: dice that it needs, out of 4"]
    shortfall: Annotated[float, "evil: those of them that the team lacks, out of 4"]
    payable: Annotated[float, "evil: the team holds the dice for it"]
    own_payable: Annotated[float, "evil: this seat holds them"]
    per_die: Annotated[float, "evil: its yield, out of 4"]
    payable_yield: Annotated[float, "evil: the same if it is payable"]
    locked: Annotated[float, "evil: dice on it, out of 4"]
    ease: Annotated[float, "evil: the chance of the rarest face that the team lacks for it, of 1/3"]
    ongoing: Annotated[Array[float], 4, "evil: it reveals, lowers limits, silences or protects"]
    acts: Annotated[float, "evil: it has an effect in Resolve"]
    effect: Annotated[Use, "the artifact's effect, the ability, or the evil's benefit"]

    symbols: Annotated[
        Array[float], ATTACK - 1, "the die's symbol; or a roll's chances; or the cost, out of 4"
    ]
    attack: Annotated[float, "die: it is a generic attack"]
    helps: Annotated[float, "die: the best yield of a stack that needs it, out of 4"]
    pays: Annotated[float, "die: the same among payable stacks"]
    singles: Annotated[float, "die: the share of the evil ahead that it pays alone, out of 1/4"]
    twins: Annotated[float, "die: held dice with its face, out of 6"]
    common: Annotated[float, "die: the chance of its face on one of the team's dice, out of 1/3"]

    roll_blank: Annotated[float, "kind of die: the chance of a blank"]
    roll_finishes: Annotated[float, "kind of die: the chance that a roll makes a stack payable"]
    roll_unlocks: Annotated[float, "kind of die: the mean yield that it makes payable, out of 2"]
    roll_helps: Annotated[float, "kind of die: the mean of `helps` over its faces, out of 2"]
    roll_singles: Annotated[float, "kind of die: the mean of `singles`"]
    roll_needs: Annotated[float, "kind of die: the mean of `needs` less `chances` for its symbols"]
    owned: Annotated[float, "kind of die: its share of the team's dice"]
    in_hand: Annotated[float, "kind of die: this seat's unrolled ones, out of 6"]

    limit: Annotated[float, "saint: their dice limit, out of 12"]
    seats_away: Annotated[float, "saint: how many seats after this one they sit, out of 4"]


@rule
def describe_actions(
    state: State,
    cards: Cards,
    census: Census,
    payments: Payments,
    rows: Array[ActionFacts],
    count: int,
) -> None:
    core, ask = state.core, kit.current(state.core)
    for index in range(count):
        action, row = core.legal.actions[index], rows[index]
        if action >= DEFEAT:
            describe_defeat(state, cards, census, payments, action, row)
        elif action >= CHOOSE_EVIL:
            describe_chosen_stack(state, cards, census, payments, action - CHOOSE_EVIL, row)
        elif action >= PLACE_ATTACK:
            evil = action - PLACE_ATTACK
            face = ATTACK + cards.evil[evil].type
            face = face if payments.own[face] > 0 else ATTACK + Target.ANY
            describe_placement(state, cards, census, payments, evil, face, row)
        elif action >= PLACE:
            evil = (action - PLACE) // MAX_COST
            face = cards.evil[evil].cost[(action - PLACE) % MAX_COST]
            describe_placement(state, cards, census, payments, evil, face, row)
        elif action >= CHOOSE_DIE:
            describe_chosen_die(state, cards, census, payments, action - CHOOSE_DIE, row)
        elif action >= PLAY:
            row.plays = action < CHOOSE_ARTIFACT
            card = cards.artifacts[action - (PLAY if action < CHOOSE_ARTIFACT else CHOOSE_ARTIFACT)]
            describe_effect(state, cards, census, payments, card.effect, row)
        elif action >= CHOOSE_SAINT:
            seat = kit.seat_after(core, ask.seat, action - CHOOSE_SAINT)
            row.limit = unit(state.saints[seat].limit, 12)
            row.seats_away = (action - CHOOSE_SAINT) / (SEATS - 1)
            describe_use(cards.saints[core.roles[seat]].ability, row.effect)
        elif action >= TAKE:
            describe_kind(state, cards, census, payments, action - TAKE, row)
            for side in range(SIDES):
                face = cards.sides[action - TAKE][side]
                if face != Face.BLANK:
                    row.symbols[face - 1] += 1 / SIDES
        elif action == USE_ABILITY:
            saint = cards.saints[core.roles[ask.seat]]
            describe_effect(state, cards, census, payments, saint.ability, row)
            row.uses_ability, row.spends = 1, min(row.spends + saint.price / 6, 1.0)
        else:
            row.waits = 1


@rule
def describe_stack(
    state: State,
    cards: Cards,
    census: Census,
    payments: Payments,
    evil: int,
    taken: int,
    row: ActionFacts,
) -> None:
    """`taken` is the cards that the stack stands to lose."""
    stack, card, left = state.stacks[evil], cards.evil[evil], copies_left(state, cards, evil)
    row.type[card.type] = 1
    row.cost = card.size * (1 / MAX_COST)
    row.count, row.left = unit(stack.count, 16), unit(left, 16)
    row.clears_stack = stack.count - stack.paid_cards <= taken
    after = max(left - taken, 0)
    row.threes, row.fours = unit(left // 3 - after // 3, 3), unit(left // 4 - after // 4, 3)
    row.spare = unit(spare_of_type(census, card.type), 48)
    row.chain = unit(taken * benefit_defeats(state, cards, census, evil), 12)
    describe_use(card.benefit, row.effect)
    row.per_die = unit(payments.yields[evil], MOST_YIELD)
    if state.phase == Phase.FINAL_BATTLE:
        return
    row.stack_reach = unit(max(census.stack_reach[card.type], census.stack_reach[Target.ANY]), 9)
    row.missing = stack.missing * (1 / MAX_COST)
    row.shortfall = payments.shortfall[evil] * (1 / MAX_COST)
    row.locked = unit(stack.dice, 4)
    if payments.payable >> evil & 1:
        row.payable, row.payable_yield = 1, row.per_die
        row.own_payable = lacking(state, cards, payments.own, evil)[0] == 0
    row.ease = unit(payments.rarest[evil], 1 / 3)
    if card.ongoing.verb:
        row.ongoing[card.ongoing.verb - 1] = 1
    row.acts = card.resolve.verb != 0


@rule
def describe_cost(cards: Cards, evil: int, row: ActionFacts) -> None:
    card = cards.evil[evil]
    for slot in range(card.size):
        row.symbols[card.cost[slot] - 1] += 1 / MAX_COST


@rule
def symbols_paid(state: State, cards: Cards, evil: int) -> int:
    stack, size = state.stacks[evil], cards.evil[evil].size
    return stack.paid_cards * size + (size - stack.missing if stack.missing > 0 else 0)


@rule
def describe_defeat(
    state: State, cards: Cards, census: Census, payments: Payments, action: int, row: ActionFacts
) -> None:
    ask, evil, taken = kit.current(state.core), (action - DEFEAT) % EVIL_KINDS, 1
    size = cards.evil[evil].size
    if ask.step == Step.DEFEAT_STACK:
        taken = min(state.stacks[evil].count, ask.amount)
        row.unused, row.in_full = unit(ask.amount - taken, 9), taken == ask.amount
    describe_stack(state, cards, census, payments, evil, taken, row)
    describe_cost(cards, evil, row)
    row.defeats, row.clears = unit(taken, 9), unit(taken * size, 24)
    row.wastes = unit(symbols_paid(state, cards, evil), 4)
    if action >= SPEND_DICE:
        row.spends_dice, row.spends = 1, unit(size, 6)


@rule
def describe_placement(
    state: State,
    cards: Cards,
    census: Census,
    payments: Payments,
    evil: int,
    face: int,
    row: ActionFacts,
) -> None:
    row.places = 1
    describe_stack(state, cards, census, payments, evil, 1, row)
    describe_face(state, census, payments, face, row)
    if state.stacks[evil].missing == 1:
        row.defeats, row.clears = 1 / 9, unit(cards.evil[evil].size, 24)


@rule
def describe_chosen_stack(
    state: State, cards: Cards, census: Census, payments: Payments, evil: int, row: ActionFacts
) -> None:
    ask = kit.current(state.core)
    if ask.step == Step.MOVE_TO:
        describe_placement(state, cards, census, payments, evil, state.lifted % FACES, row)
        return
    describe_stack(state, cards, census, payments, evil, 1, row)
    describe_cost(cards, evil, row)
    if ask.step == Step.CLAIM_BENEFIT:
        defeats = benefit_defeats(state, cards, census, evil)
        row.defeats, row.chain = unit(defeats, 9), 0
        row.unused = unit(max(printed_defeats(cards.evil[evil].benefit) - defeats, 0), 9)
    elif ask.extra == SWAP_BACK:
        if (state.helps[state.lifted % FACES] >> evil & 1) and state.stacks[evil].missing == 1:
            row.unlocks = row.per_die
    else:
        # It costs a symbol only if every die on the stack pays one.
        row.wastes = unit(symbols_paid(state, cards, evil) >= state.stacks[evil].dice, 4)
        if ask.extra in (Verb.MOVE_DIE, Verb.SWAP_DICE):
            row.unlocks = unit(yield_of_moving(state, payments, 1 << evil), MOST_YIELD)


@rule
def yield_of_moving(state: State, payments: Payments, kinds: int) -> float:
    """The best yield that a die from one of these stacks could make payable on another."""
    best = 0.0
    for index in range(state.dice_count):
        die = state.dice[index]
        if die.place >= LOCKED and kinds >> die.place - LOCKED & 1:
            best = max(best, yield_elsewhere(payments, die.face, die.place - LOCKED))
    return best


@rule
def yield_elsewhere(payments: Payments, face: int, evil: int) -> float:
    return best_yield(payments, payments.finished_by[face] & ~(1 << evil))


@rule
def describe_chosen_die(
    state: State, cards: Cards, census: Census, payments: Payments, code: int, row: ActionFacts
) -> None:
    ask, face = kit.current(state.core), code % FACES
    describe_face(state, census, payments, face, row)
    describe_kind(state, cards, census, payments, code // FACES, row)
    if ask.step == Step.WHICH_DIE:
        row.places = 1
    elif ask.step == Step.LIFT_DIE:
        describe_lifted_die(state, cards, payments, ask, face, row)
    elif face == Face.BLANK:
        row.blanks = 1 / 6
    else:
        row.spends = 1 / 6
        if ask.step == Step.BLESS:
            best = yield_of_blessing(state, cards, payments, ask.target, face, ask.amount - 1)
            row.unlocks = unit(best, MOST_YIELD)


@rule
def describe_lifted_die(
    state: State, cards: Cards, payments: Payments, ask: Pending, face: int, row: ActionFacts
) -> None:
    card = cards.evil[ask.target]
    if face >= ATTACK:
        row.wastes = (face - ATTACK in (card.type, Target.ANY)) / 4
    else:
        row.wastes = (card.slots[face] != 0) / 4
    if ask.extra in (Verb.MOVE_DIE, Verb.SWAP_DICE):
        row.unlocks = unit(yield_elsewhere(payments, face, ask.target), MOST_YIELD)
    elif ask.extra == SWAP_BACK and state.helps[face] >> ask.subject & 1:
        row.unlocks = unit(payments.yields[ask.subject], MOST_YIELD)


@rule
def describe_face(
    state: State, census: Census, payments: Payments, face: int, row: ActionFacts
) -> None:
    row.twins = unit(payments.held[face], 6)
    if face >= ATTACK:
        row.attack = 1
        row.helps = unit(best_yield(payments, state.helps[face]), MOST_YIELD)
        row.pays = unit(best_yield(payments, state.helps[face] & payments.payable), MOST_YIELD)
    elif face != Face.BLANK:
        row.symbols[face - 1] = 1
        row.helps = unit(payments.helps[face], MOST_YIELD)
        row.pays = unit(payments.pays[face], MOST_YIELD)
        row.singles = unit(4 * census.singles[face], max(census.ahead, 1))
        row.common = unit(payments.chances[face], 1 / 3)


@rule
def describe_kind(
    state: State, cards: Cards, census: Census, payments: Payments, kind: int, row: ActionFacts
) -> None:
    blanks, finishing, singles, needs, unlocks, helps, chances = 0, 0, 0, 0, 0.0, 0.0, 0.0
    for side in range(SIDES):
        face = cards.sides[kind][side]
        blanks += face == Face.BLANK
        finishing += payments.finished_by[face] != 0
        unlocks += payments.finishes[face]
        helps += payments.helps[face]
        singles += census.singles[face]
        needs += census.needs[face]
        chances += payments.chances[face] * (face != Face.BLANK)
    row.roll_blank, row.roll_finishes = unit(blanks, SIDES), unit(finishing, SIDES)
    row.roll_unlocks, row.roll_helps = unit(unlocks, 2 * SIDES), unit(helps, 2 * SIDES)
    row.roll_singles = unit(4 * singles, SIDES * max(census.ahead, 1))
    row.roll_needs = unit(needs / max(census.symbols_ahead, 1) - chances, max(SIDES - blanks, 1))
    row.owned = unit(payments.of_kind[kind], max(state.dice_count, 1))
    in_hand = 0
    for index in range(state.dice_count):
        die = state.dice[index]
        in_hand += (
            die_code(die) == kind * FACES + UNROLLED and die.place == HELD + state.core.player
        )
    row.in_hand = unit(in_hand, 6)


@rule
def describe_effect(
    state: State, cards: Cards, census: Census, payments: Payments, effect: Effect, row: ActionFacts
) -> None:
    """What an artifact or an ability would do if the deciding seat used it now."""
    describe_use(effect, row.effect)
    verb, amount = effect.verb, effect.amount
    blanks, symbols, best = payments.own[Face.BLANK], payments.own_symbols, 0.0
    if verb in (Verb.DEFEAT, Verb.DEFEAT_STACK):
        describe_strike(state, cards, census, effect, row)
    elif verb == Verb.ATTACK:
        row.blanks, row.spends = unit(blanks, 6), unit(payments.own_dice - blanks, 6)
        dice = blanks + symbols
        best = yield_of_attacks(state, cards, payments, effect.target, dice, dice)
    elif verb == Verb.BLESS:
        best = yield_of_attacks(state, cards, payments, effect.target, amount, symbols)
    elif verb == Verb.REROLL_DIE:
        row.blanks = unit(min(blanks, amount), 6)
    elif verb == Verb.REROLL_ALL:
        row.blanks, row.spends = unit(blanks, 6), unit(symbols, 6)
    elif verb in (Verb.MOVE_DIE, Verb.SWAP_DICE):
        kinds = cards.of_type[effect.target] & ~payments.reserved & ~state.paid
        best = yield_of_moving(state, payments, kinds)
    row.unlocks = unit(best, MOST_YIELD)


@rule
def describe_strike(
    state: State, cards: Cards, census: Census, effect: Effect, row: ActionFacts
) -> None:
    """`defeats`, `clears` and `chain` are each the most that some choice of targets reaches."""
    one_stack, amount = effect.verb == Verb.DEFEAT_STACK, effect.amount
    by_cost, clears, chain = kit.scratch_ints(MAX_COST), 0, 0
    kinds = census.exposed & cards.of_type[effect.target]
    while kinds:
        evil = kit.lowest_bit(kinds)
        taken, size = min(state.stacks[evil].count, amount), cards.evil[evil].size
        by_cost[size - 1] += taken
        clears = max(clears, taken * size)
        chain = max(chain, taken * benefit_defeats(state, cards, census, evil))
        kinds &= kinds - 1
    if not one_stack:
        clears, rest = 0, amount
        for size in range(MAX_COST, 0, -1):
            taken = min(by_cost[size - 1], rest)
            clears, rest = clears + taken * size, rest - taken
    defeats = defeats_now(state, cards, census, effect)
    ever = census.tallest_left[effect.target] if one_stack else census.left[effect.target]
    ever = amount if cards.reshuffle else min(ever, amount)
    row.defeats, row.clears, row.chain = unit(defeats, 9), unit(clears, 24), unit(chain, 12)
    row.unused, row.in_full = unit(amount - defeats, 9), defeats == amount
    row.later = unit(max(ever - defeats, 0), 9)
