"""Taking hits in a battle (R4.5)."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, rule

from .actions import FACTION, ITEM, PIECE
from .battle import hired_against
from .board import pieces_of, vagabond_of
from .components import DAMAGED, NONE, RIVERFOLK, is_vagabond
from .factions.items import UNDAMAGED, change_item, offer_items
from .removal import pieces_held, remove_piece, remove_warriors
from .state import Cards, State
from .steps import FLOW, Step, allow_any, count_down, push, who


@rule
def opponent(state: State, faction: int) -> int:
    return state.battle.attacker.faction + state.battle.defender.faction - faction


@FLOW.run(Step.TAKE_HITS)
def take_hits(state: State, cards: Cards, ask: Pending) -> None:
    faction, hits, clearing = who(ask), ask.amount, state.battle.clearing
    if hits == 0:
        return
    if is_vagabond(faction):
        push(state, Step.VAGABOND_HIT, faction, amount=hits)
        return
    warriors, foe = state.map.clearings[clearing].warriors, opponent(state, faction)
    hired = _hits_on_mercenaries(state, faction, hits) if hired_against(state, faction, foe) else 0
    own = min(hits - hired, warriors[faction])
    remove_warriors(state, foe, faction, clearing, own)
    # A Vagabond who fells mercenaries does not anger the Riverfolk (R13.7).
    remove_warriors(state, NONE, RIVERFOLK, clearing, hired)
    if hits > own + hired:
        push(state, Step.LOSE_PIECE, faction, amount=hits - own - hired)


@rule
def _hits_on_mercenaries(state: State, buyer: int, hits: int) -> int:
    """R13.8: hits alternate, starting with the buyer's own, while both kinds last."""
    battle = state.battle
    warriors = state.map.clearings[battle.clearing].warriors
    own, hired = 0, 0
    for _ in range(hits):
        own_left, hired_left = own < warriors[buyer], hired < warriors[RIVERFOLK]
        if own_left and (battle.hits_taken % 2 == 0 or not hired_left):
            own += 1
        elif hired_left:
            hired += 1
        battle.hits_taken += 1
    return hired


@FLOW.offer(Step.LOSE_PIECE, "choose a building or token to lose{_}{_} ({hits} left)")
def offer_pieces(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    clearing = state.battle.clearing
    doomed = pieces_of(state, who(ask), clearing) <= ask.amount
    allow_any(legal, PIECE, pieces_held(state, who(ask), clearing), doomed)


@FLOW.take(Step.LOSE_PIECE)
def lose_piece(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """In a battle that the Vagrant instigated, he counts as the remover (R11.4)."""
    battle = state.battle
    remover = opponent(state, who(ask)) if battle.instigator == NONE else battle.instigator
    remove_piece(state, remover, action - PIECE, battle.clearing)
    count_down(state, ask)


@FLOW.offer(Step.VAGABOND_HIT, "choose what takes a hit{_}{_} ({hits} left)")
def offer_vagabond_hit(state: State, cards: Cards, ask: Pending, legal: Legal) -> None:
    battle, must_go = state.battle, ask.amount
    allied = who(ask) == battle.attacker.faction and battle.ally != NONE
    if allied and state.map.clearings[battle.clearing].warriors[battle.ally] > 0:
        kit.allow(legal, FACTION + battle.ally)
        must_go = 0
    offer_items(vagabond_of(state, who(ask)), UNDAMAGED, must_go, legal)


@FLOW.take(Step.VAGABOND_HIT)
def take_vagabond_hit(state: State, cards: Cards, ask: Pending, action: int) -> None:
    """R10.6 and R10.9."""
    battle = state.battle
    if action >= ITEM:
        change_item(state, who(ask), action, DAMAGED)
        battle.item_losses += 1 if who(ask) == battle.attacker.faction else 0
    else:
        remove_warriors(state, battle.defender.faction, battle.ally, battle.clearing, 1)
        battle.ally_losses += 1
    count_down(state, ask)
