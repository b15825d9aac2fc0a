"""Crafting, crafted cards, dominance and spies, and the steps that pick a card or a corner."""

from tablezoo.engine import kit
from tablezoo.engine.kit import bit_count, counted, has, members_of

from ...rules.actions import (
    ACTIVATE,
    CARD,
    CRAFT,
    FACTION,
    ORDER,
    PASS,
    PLACE,
    TAKE_AVAILABLE,
    USE,
)
from ...rules.board import playing, shift_warriors
from ...rules.components import (
    BIRD,
    CARD_KINDS,
    CULT,
    EYRIE,
    HAND_LIMIT,
    MARQUISE,
    MECHANICAL,
    RIVERFOLK,
    Effect,
    Item,
    Suit,
    is_vagabond,
)
from ...rules.crafting import item_points
from ...rules.dominance import CLEARINGS_TO_DOMINATE, activated_suit, possible_partners
from ...rules.factions import cult, eyrie
from ...rules.steps import Step
from ...rules.woodland import BY_PATH, CORNERS, FACING, OF_SUIT
from ..descriptions import CARD_RULES, ITEM_USES, an_item, symbols_listed
from ..names import spoken
from .decision import (
    Choice,
    Decision,
    asks,
    either,
    explains,
    matching_card,
    meaning,
    numbers,
    suit_at,
    suit_name,
    the,
)
from .warfare import sweep

_CRAFTERS = ("workshops", "roosts", "sympathy", "", "", "Outcast gardens")
_NO_USE_TO_A_VAGABOND = {
    Effect.ROYAL_CLAIM: "A Vagabond rules no clearing, so it can score you nothing.",
    Effect.TAX_COLLECTOR: "A Vagabond has no warriors, so you can never use it.",
}


def card_option(choice: Choice) -> kit.Meaning:
    action = choice.action
    if action < USE:
        return _craft(choice, action - CRAFT)
    if action < ACTIVATE:
        return _use(choice, Effect(action - USE))
    if action < TAKE_AVAILABLE:
        return _activate(choice, action - ACTIVATE)
    suit, effect = action - TAKE_AVAILABLE, _activatable(choice)
    return meaning(
        f"The {suit_name(suit)} {spoken(effect)} card joins your hand.",
        CARD_RULES[effect],
        cost=matching_card(suit),
    )


def closes_crafting(choice: Choice) -> str:
    """The Marquise and the Eyrie craft before all else."""
    cards = [choice.card(card) for card in choice.offered(CRAFT, CARD_KINDS)]
    return f"After this you cannot craft {either(cards)} in this turn." if cards else ""


def still_craftable(choice: Choice) -> str:
    cards = [choice.card(card) for card in choice.offered(CRAFT, CARD_KINDS)]
    return f"You could still craft {either(cards)}." if cards else ""


def crafting_cost(choice: Choice, card: int) -> str:
    kind = choice.cards.kinds[card]
    symbols = symbols_listed(kind.cost)
    if is_vagabond(choice.faction):
        return f"the card, and {counted(kind.symbols, 'hammer')}, exhausted"
    if choice.faction == RIVERFOLK:
        funds = counted(kind.symbols, "fund")
        return f"the card, and {funds}, committed to your trade post spaces ({symbols})"
    return f"the card, and this turn's use of your {_CRAFTERS[choice.faction]} for {symbols}"


def _craft(choice: Choice, card: int) -> kit.Meaning:
    kind, cost = choice.cards.kinds[card], crafting_cost(choice, card)
    wanderer = is_vagabond(choice.faction)
    if kind.effect == Effect.ITEM:
        points = item_points(choice.state, choice.cards, choice.faction, card)
        return meaning(
            f"You gain {an_item(kind.item)}.",
            choice.scores(points),
            f"Only the Builder would score the card's {kind.points}." * (points < kind.points),
            ITEM_USES[Item(kind.item)] * wanderer,
            cost=cost,
        )
    if kind.effect == Effect.FAVOR:
        losses, any_lost = sweep(choice, OF_SUIT[kind.suit])
        cleared = f"It clears your enemies out of every {suit_name(kind.suit)} clearing."
        return meaning(cleared, losses * any_lost, cost=cost, warning=losses * (not any_lost))
    useless = _NO_USE_TO_A_VAGABOND.get(Effect(kind.effect), "") * wanderer
    return meaning("It stays in play.", CARD_RULES[Effect(kind.effect)], cost=cost, warning=useless)


def _use(choice: Choice, effect: Effect) -> kit.Meaning:
    if effect == Effect.ROYAL_CLAIM:
        ruled = bit_count(choice.board.ruled)
        return meaning(
            f"You rule {counted(ruled, 'clearing')}.",
            choice.scores(ruled),
            cost="your Royal Claim",
            warning="You would discard it for nothing." * (not ruled or not choice.board.scoring),
        )
    if effect == Effect.STAND_AND_DELIVER:
        return meaning("You take a random card from another player, who scores 1 VP.")
    if effect == Effect.TAX_COLLECTOR:
        return meaning("You draw a card.", cost="one of your warriors on the map")
    if effect == Effect.CODEBREAKERS:
        return meaning("You look at another player's hand.")
    return meaning("You reveal one order.", _spys_risk(choice))


def _spys_risk(choice: Choice) -> str:
    suit = suit_name(activated_suit(choice.state, choice.cards, choice.faction))
    return f"If it is a {suit} card, your spy is discarded. Otherwise you may swap two orders."


def _activatable(choice: Choice) -> Effect:
    return Effect.SPY if playing(choice.state, MECHANICAL) else Effect.DOMINANCE


def _activate(choice: Choice, suit: int) -> kit.Meaning:
    if _activatable(choice) == Effect.SPY:
        return meaning(
            "It stays in play, and you go on scoring. Once in each Daylight it reveals an order "
            f"and may swap two, but a {suit_name(suit)} order discards it.",
            cost="the card",
        )
    cost = f"your {choice.board.points} VP, and you never score again"
    if is_vagabond(choice.faction):
        partners = either(map(the, members_of(possible_partners(choice.state, choice.faction))))
        return meaning(f"You form a coalition with {partners}, and win only if it does.", cost=cost)
    wanted = CORNERS if suit == BIRD else OF_SUIT[suit]
    ruled = numbers(choice.board.ruled & wanted)
    goal = "two opposite corners (1 and 3, or 2 and 4)"
    if suit != BIRD:
        goal = f"{CLEARINGS_TO_DOMINATE} of the {suit_name(suit)} clearings"
    return meaning(
        f"From now on you win only by starting a turn with the rule of {goal}.",
        f"Of those you rule {kit.listed(ruled)}." if ruled else "",
        cost=cost,
        warning="You rule none of them now." * (not ruled),
    )


def discarded(choice: Choice, card: int) -> str:
    """Where a card goes when it is spent or discarded."""
    name, kind = choice.card(card), choice.cards.kinds[card]
    if playing(choice.state, CULT):
        sways = f", where it counts for {suit_name(kind.suit)} as the next Outcast"
        return f"{name} goes to Lost Souls{sways * (kind.suit != BIRD)}."
    if kind.effect in (Effect.DOMINANCE, Effect.SPY):
        return f"{name} is set beside the map, where anyone may take it for a matching card."
    return f"{name} goes to the discard pile."


@asks(Step.SPEND)
def _ask_spend(decision: Decision) -> str:
    suits = either(spoken(suit) for suit in Suit if has(decision.ask.subject, suit))
    return f"choose the {suits} card that pays for it"


@asks(Step.DISCARD)
def _ask_discard(decision: Decision) -> str:
    excess = decision.board.hand.size - HAND_LIMIT
    return f"discard {counted(excess, 'card')}, as you may keep only {HAND_LIMIT}"


@explains(Step.SPEND, Step.DISCARD)
def _discard(choice: Choice) -> kit.Meaning:
    return meaning(discarded(choice, choice.action - CARD), cost="the card")


@explains(Step.BIRDSONG_CARDS)
def _no_birdsong_card(choice: Choice) -> kit.Meaning:
    return meaning("You use no crafted card now, and your turn goes on.")


def takes_blind(choice: Choice, victim: int) -> str:
    if victim == MECHANICAL:
        return "It has no hand, so you draw a card from the deck."
    size = choice.state.boards[victim].hand.size
    which = f"one of the {size} cards" if size > 1 else "the only card"
    return f"You take {which} of {the(victim)}{', at random' * (size > 1)}."


@explains(Step.STAND_AND_DELIVER)
def _stand_and_deliver(choice: Choice) -> kit.Meaning:
    victim = choice.action - FACTION
    return meaning(takes_blind(choice, victim), choice.gives(victim, 1))


@asks(Step.BURROW_BANK)
def _ask_burrow_bank(decision: Decision) -> str:
    return "Better Burrow Bank drew you a card: choose who else draws one"


@explains(Step.BURROW_BANK)
def _burrow_bank(choice: Choice) -> kit.Meaning:
    other = choice.action - FACTION
    return meaning(f"{the(other)} draws a card.", gift_to(other))


def gift_to(faction: int) -> str:
    return "It discards the card, and scores 1 VP." * (faction == MECHANICAL)


def own_warrior_leaves(choice: Choice, clearing: int) -> str:
    after = choice.imagined()
    shift_warriors(after, choice.faction, clearing, -1)
    return choice.rule_changes(after)


@explains(Step.TAX_COLLECTOR)
def _tax_collector(choice: Choice) -> kit.Meaning:
    clearing = choice.action - PLACE
    cost = f"1 warrior in {clearing + 1}"
    return meaning("You draw a card.", own_warrior_leaves(choice, clearing), cost=cost)


@explains(Step.CODEBREAKERS)
def _codebreakers(choice: Choice) -> kit.Meaning:
    other = choice.action - FACTION
    cards = counted(choice.state.boards[other].hand.size, "card")
    return meaning(f"You see the {cards} of {the(other)}.")


@explains(Step.COALITION)
def _coalition(choice: Choice) -> kit.Meaning:
    partner = the(choice.action - FACTION)
    return meaning(f"You win if {partner} wins, and the two of you can no longer fight each other.")


@explains(Step.SPY_ON_ORDER)
def _spy_on_order(choice: Choice) -> kit.Meaning:
    return meaning(f"Everyone sees order {choice.action - ORDER + 1}.", _spys_risk(choice))


@explains(Step.SWAP_ORDER)
def _swap_order(choice: Choice) -> kit.Meaning:
    if choice.action == PASS:
        return meaning("The orders stay as they are.")
    return meaning(
        f"You then choose the order that changes places with {choice.action - ORDER + 1}."
    )


@explains(Step.SWAP_WITH)
def _swap_with(choice: Choice) -> kit.Meaning:
    first, second = choice.ask.subject + 1, choice.action - ORDER + 1
    return meaning(f"Orders {first} and {second} change places. Order 1 is carried out next.")


@explains(Step.CARRY_CARD)
def _carry_card(choice: Choice) -> kit.Meaning:
    card = choice.action - CARD
    return meaning(
        f"You start the next game with {choice.card(card)} in play.",
        CARD_RULES[Effect(choice.cards.kinds[card].effect)],
    )


@explains(Step.CORNER)
def _corner(choice: Choice) -> kit.Meaning:
    corner = choice.action - PLACE
    home = f"{suit_at(corner)} clearing {corner + 1}"
    if choice.faction == MARQUISE:
        others = f"every clearing but {FACING[corner] + 1}"
        return meaning(f"Your keep goes to {home}, and one of your warriors to {others}.")
    if choice.faction == EYRIE:
        return meaning(f"You start in {home} with a roost and {eyrie.STARTING_WARRIORS} warriors.")
    return meaning(
        f"You start in {home} with a garden and {cult.STARTING_WARRIORS} warriors, "
        f"and with a warrior in each of {kit.listed(numbers(BY_PATH[corner]))}."
    )
