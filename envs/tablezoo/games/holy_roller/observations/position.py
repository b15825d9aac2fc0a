"""The position, in counts and chances that mean the same with any card set."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, rule, unit

from ..rules.evil import dice_limit, ongoing
from ..rules.locked_dice import SWAP_BACK
from ..rules.state import ATTACK, MAX_COST, MAX_EVIL, SEALS, SEATS, UNROLLED, Cards, State
from ..rules.steps import DECISIONS, Step
from ..rules.summoning import summon_size
from ..rules.vocabulary import Face, Period, Phase, Target, Verb
from .census import (
    Amounts,
    Census,
    benefit_defeats,
    defeats_in,
    spare_of_type,
)
from .clock import chance_of_seals, draws_per_seal, seals_to_go, waves_to_come
from .effects import TYPES, USE_OF, USE_WORDS, USES, Use, describe_use
from .payments import MOST_YIELD, Payments, best_yield

SYMBOLS = ATTACK - 1
_ENTRIES = kit.constant(
    [
        Verb.REVEAL,
        Verb.REMOVE_DIE,
        Verb.STEAL_DIE,
        Verb.REROLL_LOCKED,
        Verb.EXHAUST_DIE,
        Verb.DISCARD,
    ]
)
ENTRIES = len(_ENTRIES)


class Totals(Record):
    verb: Annotated[Array[float], USES, f"amounts: {USE_WORDS}"]
    only: Annotated[Array[float], TYPES, "cards that they defeat of one type only"]


class Position(Record):
    decision: Annotated[Array[float], DECISIONS, "the kind of decision that the game waits for"]
    deciding: Annotated[float, "the decision is this seat's"]
    amount: Annotated[float, "how much of its effect is left, out of 9"]
    lifting: Annotated[Array[float], 4, "a locked die is being removed, stolen, moved or swapped"]
    last_to_pass: Annotated[float, "a pass would close the window"]
    phase: Annotated[Array[float], 4, "Summon, Deploy, Resolve or the final battle"]
    players: Annotated[float, "the number of saints, out of 5"]
    on_turn: Annotated[float, "it is this seat's turn"]
    turns_in_round: Annotated[float, "turns of this round after this one, out of 4"]
    foothold: Annotated[float, "in advanced play, 1 over the stack size that breaks a seal"]
    near_foothold: Annotated[float, "in advanced play, stacks one card short of that, out of 10"]
    reshuffle: Annotated[float, "defeated evil comes back"]
    several: Annotated[float, "dice may defeat several cards of a stack in a turn"]

    seals_to_go: Annotated[float, "seals up to the final battle, out of 7"]
    last_seal_next: Annotated[float, "the next seal starts the final battle"]
    draws_due: Annotated[float, "draws that held blanks and pending effects will make, out of 8"]
    seal_chance: Annotated[float, "the chance that those draws break a seal"]
    final_chance: Annotated[float, "the chance that they start the final battle"]
    draws_left: Annotated[float, "the mean number of further draws until it starts, out of 56"]
    symbols_left: Annotated[float, "the mean symbols rolled beside so many blanks, out of 120"]
    summon: Annotated[float, "cards in a Summon, out of 12"]
    waves: Annotated[float, "cards that the seals to come will summon, out of 105"]
    arrivals: Annotated[float, "cards to come if all roll their limits with mean luck, out of 600"]
    idle_turns: Annotated[float, "turns in a row without a roll or a new evil, out of 5"]

    in_play: Annotated[float, "evil cards in play, out of 160"]
    stacks: Annotated[float, "stacks in play, out of 28"]
    evil_deck: Annotated[float, "cards in the evil deck, out of 160"]
    no_more_evil: Annotated[float, "no more evil can come"]
    left: Annotated[float, "evil left, out of 160"]
    left_by_cost: Annotated[Array[float], MAX_COST, "evil left that costs 1 to 4, out of 80"]
    in_play_by_cost: Annotated[Array[float], MAX_COST, "the same in play, out of 80"]
    in_play_by_type: Annotated[Array[float], TYPES, "evil in play of each type, out of 64"]
    spare_by_type: Annotated[
        Array[float], TYPES, "evil left less the defeats left for that type alone, out of 48"
    ]
    tallest: Annotated[Array[float], TYPES, "the tallest stack of each type, out of 16"]
    tallest_left: Annotated[Array[float], TYPES, "the most copies left of one evil, out of 16"]
    threes: Annotated[float, "sets of 3 copies in the evil left, out of 53"]
    fours: Annotated[float, "sets of 4 copies in the evil left, out of 40"]
    needs: Annotated[Array[float], SYMBOLS, "each symbol's share of the costs ahead"]
    entries: Annotated[
        Array[float],
        ENTRIES,
        "entry effects in the deck: reveal, remove, steal, reroll, exhaust, discard; out of 32",
    ]
    lowered: Annotated[float, "how far evil lowers dice limits, out of 4"]
    silenced: Annotated[float, "evil forbids abilities"]
    protected: Annotated[Array[float], TYPES, "evil of this type is in play and protected"]
    acting: Annotated[float, "stacks with an effect in Resolve, out of 6"]

    benefits: Annotated[Totals, "the benefits of the evil left, out of 80"]
    benefits_in_play: Annotated[float, "cards that benefits in play are printed to defeat, of 80"]
    defeats_due: Annotated[float, "cards that pending effects and benefits will defeat, of 16"]
    hands: Annotated[Totals, "the artifacts seen in all hands, out of 64"]
    unseen: Annotated[Totals, "the artifacts in the deck and in closed hands, out of 128"]
    hand_cards: Annotated[float, "artifacts in all hands, out of 32"]
    own_cards: Annotated[float, "artifacts in this seat's hand, out of 24"]
    hidden_cards: Annotated[float, "artifacts in hands that this seat has not seen, out of 24"]
    best_discard: Annotated[float, "cards that the strongest discard defeats, out of 9"]
    defeats_to_draw: Annotated[float, "the mean defeats on artifacts still to be seen, out of 160"]
    uncovered: Annotated[
        float, "evil to beat, less every defeat above and the cards that may remain, out of 200"
    ]
    surplus: Annotated[
        float, "dice held, placed and to come, less the cost of the cheapest so many, out of 200"
    ]
    close_surplus: Annotated[float, "the same out of 10"]

    ability: Annotated[Use, "this seat's ability"]
    ability_price: Annotated[float, "its price, out of 6"]
    ability_ready: Annotated[float, "it has not been used"]
    abilities: Annotated[Array[float], USES, "all abilities' amounts per turn, as `verb`, out of 4"]
    prices: Annotated[float, "their prices per turn, out of 6"]
    others_ready: Annotated[float, "the other saints' unused abilities, out of 4"]

    dice: Annotated[float, "all dice, out of 32"]
    exhausted: Annotated[float, "exhausted dice, out of 24"]
    final_dice: Annotated[float, "dice left in the final battle, out of 32"]
    locked: Annotated[float, "dice on evil that is not paid for, out of 16"]
    paid_symbols: Annotated[float, "symbols that those dice pay, out of 16"]
    paid_cards: Annotated[float, "cards that are paid for, out of 8"]
    held_symbols: Annotated[float, "symbols that saints hold, out of 16"]
    held_attacks: Annotated[float, "attacks that saints hold, out of 8"]
    useless_symbols: Annotated[float, "held symbols that no stack needs, out of 8"]
    held_yield: Annotated[float, "each held symbol's best yield, added up, out of 24"]
    payable_yield: Annotated[float, "the same over the stacks that the team can pay for"]
    payable: Annotated[float, "stacks that the team can pay for, out of 16"]
    reserved: Annotated[float, "those of them that hold dice already, out of 4"]
    one_short: Annotated[float, "stacks for which the team lacks one die, out of 28"]
    best_yield: Annotated[float, "the best yield that the team can pay for, out of 4"]
    chances: Annotated[Array[float], ATTACK, "blank and each symbol: its share of all dice faces"]
    roll_finishes: Annotated[float, "the mean yield that a roll of one die makes payable, of 4"]
    roll_singles: Annotated[float, "the mean share of the evil ahead that such a roll pays alone"]
    limit: Annotated[float, "this seat's dice limit as evil leaves it, out of 12"]
    own_symbols: Annotated[float, "its symbols, out of 8"]
    own_blanks: Annotated[float, "its blanks, out of 8"]
    own_attacks: Annotated[float, "its attacks, out of 8"]
    own_unrolled: Annotated[float, "its unrolled dice, out of 12"]
    room: Annotated[float, "its limit less its symbols, out of 12"]
    full: Annotated[float, "it has no such room, and would have to reroll a symbol"]
    others_full: Annotated[float, "the other saints who have none, out of 4"]


@rule
def describe_position(
    state: State, cards: Cards, seat: int, census: Census, payments: Payments, out: Position
) -> None:
    describe_turn(state, cards, seat, out)
    describe_evil(state, cards, census, out)
    describe_artifacts(state, seat, census, out)
    describe_abilities(state, cards, seat, out)
    describe_team_dice(state, cards, census, payments, out)
    describe_own_dice(state, cards, seat, payments, out)
    describe_race(state, cards, census, payments, out)


@rule
def describe_turn(state: State, cards: Cards, seat: int, out: Position) -> None:
    core, ask = state.core, kit.current(state.core)
    out.phase[state.phase] = 1
    out.players = core.players * (1 / SEATS)
    out.on_turn = seat == state.active
    out.turns_in_round = (core.players - 1 - state.active) * (1 / (SEATS - 1))
    out.reshuffle, out.several = cards.reshuffle, state.dice_defeat_several
    out.idle_turns = unit(state.idle_turns, SEATS)
    if core.done:
        return
    out.decision[ask.step] = 1
    out.deciding = ask.seat == seat
    if ask.step in (Step.SUMMON_WINDOW, Step.DEPLOY_WINDOW):
        out.last_to_pass = ask.amount + 1 == core.players
    else:
        out.amount = unit(ask.amount, 9)
    if ask.step in (Step.LIFT_FROM, Step.LIFT_DIE):
        out.lifting[0] = ask.extra == Verb.REMOVE_DIE
        out.lifting[1] = ask.extra == Verb.STEAL_DIE
        out.lifting[2] = ask.extra == Verb.MOVE_DIE
        out.lifting[3] = ask.extra in (Verb.SWAP_DICE, SWAP_BACK)


@rule
def describe_totals(amounts: Amounts, full: float, out: Totals) -> None:
    for use in range(USES):
        out.verb[use] = unit(amounts.by_use[use], full)
    for target in range(TYPES):
        out.only[target] = unit(amounts.defeats[target], full)


@rule
def describe_evil(state: State, cards: Cards, census: Census, out: Position) -> None:
    final = state.phase == Phase.FINAL_BATTLE
    out.in_play = unit(state.evil_left, MAX_EVIL)
    out.stacks = unit(kit.bit_count(state.in_play), 28)
    out.evil_deck = unit(state.evil_deck.size, MAX_EVIL)
    out.no_more_evil = final or (state.evil_deck.size == 0 and not cards.reshuffle)
    out.left = unit(census.left[Target.ANY], MAX_EVIL)
    out.threes, out.fours = unit(census.threes, 53), unit(census.fours, 40)
    for cost in range(MAX_COST):
        out.left_by_cost[cost] = unit(census.left_by_cost[cost + 1], 80)
        out.in_play_by_cost[cost] = unit(census.in_play_by_cost[cost + 1], 80)
    for target in range(TYPES):
        out.in_play_by_type[target] = unit(census.in_play[target], 64)
        out.spare_by_type[target] = unit(spare_of_type(census, target), 48)
        out.tallest[target] = unit(census.tallest[target], 16)
        out.tallest_left[target] = unit(census.tallest_left[target], 16)
        out.protected[target] = census.exposed_cards[target] < census.in_play[target]
    for symbol in range(SYMBOLS):
        out.needs[symbol] = unit(census.needs[symbol + 1], max(census.symbols_ahead, 1))
    describe_totals(census.benefits, 80, out.benefits)
    out.benefits_in_play = unit(census.benefit_defeats_in_play, 80)
    if not final:
        describe_harms(state, cards, census, out)


@rule
def describe_harms(state: State, cards: Cards, census: Census, out: Position) -> None:
    for index in range(ENTRIES):
        out.entries[index] = unit(census.entries[_ENTRIES[index]], 32)
    out.lowered = unit(ongoing(state, cards, Verb.LOWER_LIMIT), 4)
    out.silenced = state.in_play & cards.with_ongoing[Verb.SILENCE] != 0
    out.acting = unit(kit.bit_count(state.in_play & cards.with_resolve), 6)
    if state.advanced:
        near = 0
        for evil in range(cards.evil_kinds):
            near += state.stacks[evil].count == state.foothold - 1
        out.foothold, out.near_foothold = 1 / state.foothold, unit(near, 10)


@rule
def describe_artifacts(state: State, seat: int, census: Census, out: Position) -> None:
    # In the final battle an artifact defeats one card, whatever it says.
    if state.phase != Phase.FINAL_BATTLE:
        describe_totals(census.seen, 64, out.hands)
        describe_totals(census.unseen, 128, out.unseen)
        out.best_discard = unit(census.best_discard, 9)
    out.hand_cards = unit(census.hand_cards, 32)
    out.own_cards = unit(state.saints[seat].hand.size, 24)
    out.hidden_cards = unit(census.hidden_cards, 24)


@rule
def describe_abilities(state: State, cards: Cards, seat: int, out: Position) -> None:
    core = state.core
    for owner in range(core.players):
        card = cards.saints[core.roles[owner]]
        if not card.ability.verb:
            continue
        per_turn = 1.0 if card.period == Period.TURN else 1 / core.players
        use = USE_OF[card.ability.verb]
        out.abilities[use] = min(out.abilities[use] + per_turn * card.ability.amount / 4, 1.0)
        out.prices = min(out.prices + per_turn * card.price * (1 / 6), 1.0)
        ready = not state.saints[owner].ability_used
        if owner == seat:
            describe_use(card.ability, out.ability)
            out.ability_price, out.ability_ready = unit(card.price, 6), ready
        else:
            out.others_ready += ready / 4


@rule
def describe_team_dice(
    state: State, cards: Cards, census: Census, payments: Payments, out: Position
) -> None:
    out.dice = unit(state.dice_count, 32)
    out.exhausted = unit(payments.exhausted, 24)
    out.final_dice = unit(payments.gathered, 32)
    out.payable = unit(kit.bit_count(payments.payable), 16)
    out.reserved = unit(kit.bit_count(payments.reserved), 4)
    out.one_short = unit(kit.bit_count(payments.one_short), 28)
    out.best_yield = unit(best_yield(payments, payments.payable), MOST_YIELD)
    out.chances[Face.BLANK] = min(payments.chances[Face.BLANK], 1.0)
    symbols, useless, helps, pays, finishes, singles = 0, 0, 0.0, 0.0, 0.0, 0.0
    for face in range(1, ATTACK):
        held, chance = payments.held[face], payments.chances[face]
        out.chances[face] = chance
        symbols += held
        useless += held * (state.helps[face] == 0)
        helps += held * payments.helps[face]
        pays += held * payments.pays[face]
        finishes += chance * payments.finishes[face]
        singles += chance * census.singles[face]
    out.held_symbols, out.useless_symbols = unit(symbols, 16), unit(useless, 8)
    out.held_yield, out.payable_yield = unit(helps, 24), unit(pays, 24)
    out.roll_finishes = unit(finishes, MOST_YIELD)
    out.roll_singles = unit(singles, max(census.ahead, 1))


@rule
def describe_own_dice(
    state: State, cards: Cards, seat: int, payments: Payments, out: Position
) -> None:
    limit, blanks = dice_limit(state, cards, seat), payments.own[Face.BLANK]
    symbols, unrolled = payments.own_symbols, payments.own[UNROLLED]
    out.limit, out.room = unit(limit, 12), unit(limit - symbols, 12)
    out.own_symbols, out.own_blanks = unit(symbols, 8), unit(blanks, 8)
    out.own_attacks = unit(payments.own_dice - symbols - blanks - unrolled, 8)
    out.own_unrolled = unit(unrolled, 12)
    out.full = symbols >= limit
    for other in range(state.core.players):
        if other != seat:
            out.others_full += (payments.symbols_of[other] >= dice_limit(state, cards, other)) / 4


@rule
def count_pending(state: State, cards: Cards, census: Census) -> tuple[int, int]:
    """The draws and the defeats that are on their way."""
    core, draws, defeats = state.core, 0, 0
    for index in range(core.depth):
        ask = core.pending[index]
        if ask.step == Step.DRAW:
            draws += ask.amount
        elif ask.step in (Step.DEFEAT, Step.DEFEAT_STACK):
            defeats += ask.amount
        elif ask.step == Step.RECOVER:
            defeats += 1 if state.phase == Phase.FINAL_BATTLE else census.best_discard
    kinds = state.owed | state.paid
    while kinds:
        evil = kit.lowest_bit(kinds)
        benefits = state.stacks[evil].benefits_owed + state.stacks[evil].paid_cards
        defeats += benefits * benefit_defeats(state, cards, census, evil)
        kinds &= kinds - 1
    return draws, defeats


@rule
def describe_locked_dice(state: State, cards: Cards, payments: Payments, out: Position) -> int:
    """Returns the symbols that are paid on cards that are not yet paid in full."""
    dice, symbols, paid, kinds = 0, 0, 0, payments.begun
    while kinds:
        evil = kit.lowest_bit(kinds)
        stack, size = state.stacks[evil], cards.evil[evil].size
        paid += stack.paid_cards
        if stack.missing > 0:
            dice += stack.dice - stack.paid_cards * size
            symbols += size - stack.missing
        kinds &= kinds - 1
    out.locked, out.paid_symbols, out.paid_cards = unit(dice, 16), unit(symbols, 16), unit(paid, 8)
    return symbols


@rule
def count_arrivals(state: State, cards: Cards, blank_chance: float, draws: float) -> float:
    """The evil still to be summoned, if each turn rolled its saint's limit with mean luck."""
    turns = draws * state.core.players / max(state.dice_count * blank_chance, 1.0)
    mean_summon = summon_size(state, cards) + (seals_to_go(state) - 1) / 2
    arrivals = state.reveals + waves_to_come(state) + turns * mean_summon
    return arrivals if cards.reshuffle else min(arrivals, state.evil_deck.size)


@rule
def cost_of_cheapest(census: Census, cards_to_pay: float, passes: float) -> float:
    """The symbols on so many of the cheapest cards left or to return. Others count 2 each."""
    symbols = 0.0
    for cost in range(1, MAX_COST + 1):
        there = census.left_by_cost[cost] + passes * census.returning_by_cost[cost]
        taken = max(min(cards_to_pay, there), 0.0)
        symbols += taken * cost
        cards_to_pay -= taken
    return symbols + 2 * cards_to_pay


@rule
def describe_race(
    state: State, cards: Cards, census: Census, payments: Payments, out: Position
) -> None:
    """Set the evil to beat against all that the team has, or will have, to beat it with."""
    due, defeats = count_pending(state, cards, census)
    out.defeats_due = unit(defeats, 16)
    evil = float(census.left[Target.ANY] - (state.core.players - 1))
    evil -= defeats + defeats_in(census.benefits)
    dice = float(payments.gathered + describe_locked_dice(state, cards, payments, out))
    # How many times over the returning evil will come, on average.
    passes = 0.0
    if state.phase == Phase.FINAL_BATTLE:
        evil -= census.hand_cards
    else:
        due += payments.held[Face.BLANK]
        to_go, per_seal = seals_to_go(state), draws_per_seal(state)
        out.seals_to_go, out.last_seal_next = to_go * (1 / SEALS), to_go == 1
        out.draws_due = unit(due, 8)
        out.seal_chance = chance_of_seals(state, due, 1)
        out.final_chance = chance_of_seals(state, due, to_go)
        draws, blank = max(to_go * per_seal - due, 0.0), payments.chances[Face.BLANK]
        symbols = draws * (1 - blank) / blank if blank > 0 else 0.0
        out.draws_left, out.symbols_left = unit(draws, 56), unit(symbols, 120)
        out.summon, out.waves = unit(summon_size(state, cards), 12), unit(waves_to_come(state), 105)
        arrivals = count_arrivals(state, cards, blank, draws)
        out.arrivals = unit(arrivals, 600)
        to_see = census.hidden_cards + to_go * (per_seal - 1)
        to_draw = to_see * defeats_in(census.unseen) / max(census.unseen_cards, 1)
        out.defeats_to_draw = unit(to_draw, 160)
        evil -= defeats_in(census.seen) + to_draw
        passes = arrivals / max(census.returning, 1)
        evil += passes * (census.returning - census.returning_defeats)
        held, attacks = 0, 0
        for face in range(1, UNROLLED):
            held += payments.held[face]
            attacks += payments.held[face] * (face >= ATTACK)
        out.held_attacks = unit(attacks, 8)
        dice += symbols + held + state.dice_count
    surplus = dice - cost_of_cheapest(census, evil, passes)
    out.uncovered = unit(evil, 200)
    out.surplus, out.close_surplus = unit(surplus, 200), unit(surplus, 10)
