"""Characters: starting items and special actions (R11). The Arbiter's is a step of every battle."""

from tablezoo.engine import kit
from tablezoo.engine.kit import EVERYONE, Legal, Pending, allow_each, constant, has, rule, tell

from ..actions import CARD, CHARACTER, FACTION
from ..battle import battle_sites
from ..board import factions_in, vagabond_of
from ..components import (
    CARD_KINDS,
    CHARACTERS,
    FACTIONS,
    ITEMS,
    NONE,
    READY,
    VAGABOND,
    Character,
    Item,
    matching,
)
from ..deck import receive, take_random_card, with_cards_to_take
from ..removal import remove_all_enemies, resolve_losses
from ..state import Cards, State
from ..steps import FLOW, Step, again, push, who
from ..woodland import CLEARINGS, SUIT_OF
from .items import exhaust, give_up

HIDEOUT_REPAIRS = 3

_KITS = (
    (Item.BOOT, Item.TORCH, Item.TEA, Item.SWORD),
    (Item.BOOT, Item.TORCH, Item.BAG, Item.HAMMER),
    (Item.BOOT, Item.TORCH, Item.CROSSBOW, Item.SWORD),
    (Item.BOOT, Item.TORCH, Item.COINS),
    (Item.BOOT, Item.TORCH, Item.SWORD, Item.SWORD),
    (Item.BOOT, Item.BOOT, Item.TORCH, Item.CROSSBOW),
)
STARTING_ITEMS = constant([[items.count(item) for item in Item] for items in _KITS])


@FLOW.offer(Step.CHARACTER, "choose a character")
def offer_characters(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    own, fixed = who(ask) - VAGABOND, state.setting.characters
    for character in range(CHARACTERS):
        taken = character == fixed[1 - own] or character == state.vagabonds[1 - own].character
        if character == fixed[own] or (fixed[own] == NONE and not taken):
            kit.allow(legal, CHARACTER + character)


@FLOW.take(Step.CHARACTER)
def choose_character(state: State, cards: Cards, ask: Pending, action: int) -> None:
    vagabond = vagabond_of(state, who(ask))
    tell("{faction} is the {character}", who(ask), action - CHARACTER)
    vagabond.character = action - CHARACTER
    for item in range(ITEMS):
        vagabond.items[item][READY] = STARTING_ITEMS[vagabond.character][item]


@rule
def _victims(state: State, faction: int) -> int:
    return factions_in(state, vagabond_of(state, faction).place) & with_cards_to_take(
        state, faction
    )


@rule
def day_labor_cards(state: State, cards: Cards, faction: int) -> int:
    suits, found = matching(SUIT_OF[vagabond_of(state, faction).place]), 0
    for card in range(CARD_KINDS):
        if state.shared.discards[card] > 0 and has(suits, cards.kinds[card].suit):
            found |= 1 << card
    return found


@rule
def _possible_attackers(state: State, faction: int) -> int:
    clearing, attackers = vagabond_of(state, faction).place, 0
    for attacker in range(FACTIONS):
        attackers |= (battle_sites(state, attacker) >> clearing & 1) << attacker
    return attackers


@rule
def can_use_special(state: State, cards: Cards, faction: int) -> bool:
    vagabond = vagabond_of(state, faction)
    if vagabond.character == Character.RANGER:
        return True
    if vagabond.place >= CLEARINGS:
        return False
    if vagabond.character == Character.THIEF:
        return _victims(state, faction) != 0
    if vagabond.character == Character.TINKER:
        return day_labor_cards(state, cards, faction) != 0
    if vagabond.character == Character.VAGRANT:
        return _possible_attackers(state, faction) != 0
    return vagabond.character == Character.SCOUNDREL


@rule
def use_special(state: State, cards: Cards, daylight: Pending) -> None:
    faction = who(daylight)
    character = vagabond_of(state, faction).character
    tell("{faction} uses {special_of}", faction, character)
    if character != Character.RANGER:
        again(state, daylight)
    if character == Character.SCOUNDREL:
        _scorch(state, faction)
        return
    exhaust(state, faction, Item.TORCH)
    if character == Character.THIEF:
        push(state, Step.STEAL, faction)
    elif character == Character.TINKER:
        push(state, Step.DAY_LABOR, faction)
    elif character == Character.RANGER:
        push(state, Step.REPAIR, faction, amount=HIDEOUT_REPAIRS)
    else:
        push(state, Step.INSTIGATE, faction)


@rule
def _scorch(state: State, faction: int) -> None:
    """R11.6."""
    clearing = vagabond_of(state, faction).place
    give_up(state, faction, Item.TORCH, READY)
    remove_all_enemies(state, faction, clearing)
    state.map.scorched |= 1 << clearing
    resolve_losses(state)


@FLOW.offer(Step.STEAL, "choose whom to steal from")
def offer_victims(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, FACTION, _victims(state, who(ask)))


@FLOW.take(Step.STEAL)
def steal(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R11.1."""
    take_random_card(state, cards, who(ask), action - FACTION)


@FLOW.offer(Step.DAY_LABOR, "take a card from the discard pile")
def offer_discards(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, CARD, day_labor_cards(state, cards, who(ask)))


@FLOW.take(Step.DAY_LABOR)
def day_labor(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R11.2."""
    tell("{faction} takes {card} from the discard pile", who(ask), action - CARD)
    state.shared.discards[action - CARD] -= 1
    receive(state, cards, who(ask), action - CARD, EVERYONE)


@FLOW.offer(Step.INSTIGATE, "choose who attacks")
def offer_attackers(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    allow_each(legal, FACTION, _possible_attackers(state, who(ask)))


@FLOW.take(Step.INSTIGATE)
def instigate(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R11.4."""
    vagrant = who(ask)
    push(
        state, Step.DEFENDER, vagrant, vagabond_of(state, vagrant).place, action - FACTION, vagrant
    )
