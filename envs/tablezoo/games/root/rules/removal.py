"""Removing pieces, and all that it sets off. An effect ends with `resolve_losses`."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, has, rule, tell

from .board import has_mercenaries, owner_of, shift_pieces, shift_warriors, vagabond_of
from .components import (
    ALLIANCE,
    CULT,
    EYRIE,
    FACTIONS,
    MARQUISE,
    NONE,
    PIECES,
    RIVERFOLK,
    Leader,
    Piece,
    Relationship,
    is_vagabond,
)
from .scoring import add_points, check_victory
from .state import Cards, State
from .steps import FLOW, Step, push
from .woodland import CLEARINGS, SUIT_OF

SWEEP_DAMAGE = 3


@rule
def is_hostile(state: State, vagabond: int, faction: int) -> bool:
    return vagabond_of(state, vagabond).relationships[faction] == Relationship.HOSTILE


@rule
def anger(state: State, vagabond: int, faction: int) -> None:
    """A coalition partner is no enemy, so it never turns hostile."""
    if has(state.boards[vagabond].enemies, faction) and not is_hostile(state, vagabond, faction):
        tell("{faction} turns hostile to {faction}", faction, vagabond)
        vagabond_of(state, vagabond).relationships[faction] = Relationship.HOSTILE


@rule
def _earn_infamy(state: State, remover: int, owner: int, pieces: int) -> None:
    """R10.11."""
    if (
        state.battle.under_way
        and state.turn.faction == remover
        and is_hostile(state, remover, owner)
    ):
        state.losses.points[remover] += pieces


@rule
def remove_warriors(state: State, remover: int, owner: int, clearing: int, count: int) -> None:
    """`remover` is NONE where nobody is to blame."""
    if count == 0:
        return
    tell("{faction} loses {warriors} in {place}", owner, count, clearing)
    shift_warriors(state, owner, clearing, -count)
    if owner == MARQUISE:
        state.losses.cats[clearing] += count
    elif owner == CULT and state.battle.under_way and state.battle.defender.faction == CULT:
        tell("{faction} gains acolytes: {}", CULT, count)
        state.boards[CULT].supply -= count
        state.cult.acolytes += count
    if is_vagabond(remover):
        infamous = count if is_hostile(state, remover, owner) else count - 1
        anger(state, remover, owner)
        _earn_infamy(state, remover, owner, infamous)


@rule
def remove_piece(state: State, remover: int, piece: int, clearing: int) -> None:
    """Remove one building or token."""
    losses, battle, owner = state.losses, state.battle, owner_of(state, piece)
    tell("{faction} loses {piece} in {place}", owner, piece, clearing)
    shift_pieces(state, piece, clearing, -1)
    if has(state.boards[remover].enemies, owner):
        losses.points[remover] += 1
    if is_vagabond(remover):
        _earn_infamy(state, remover, owner, 1)
    elif remover == EYRIE and state.eyrie.leader == Leader.DESPOT and battle.under_way:
        losses.points[EYRIE] += 0 if battle.despot_scored else 1
        battle.despot_scored = True
    losses.suit = SUIT_OF[clearing]
    if piece == Piece.SYMPATHY:
        losses.sympathy += 1
        losses.culprit = remover
    elif piece == Piece.BASE:
        losses.base = True
    elif piece == Piece.GARDEN:
        losses.gardens += 1
    elif piece == Piece.TRADE_POST:
        losses.trade_posts += 1


@rule
def remove_all_enemies(state: State, remover: int, clearing: int) -> None:
    """A revolt, a Favor or Scorched Earth. A Vagabond stays, and damages items (R10.3)."""
    here, enemies = state.map.clearings[clearing], state.boards[remover].enemies
    for faction in range(FACTIONS):
        if not has(enemies, faction) or not has(state.boards[faction].occupied, clearing):
            continue
        if is_vagabond(faction):
            push(state, Step.DAMAGE, faction, amount=SWEEP_DAMAGE)
        elif faction != RIVERFOLK or not has_mercenaries(state, remover):
            remove_warriors(state, remover, faction, clearing, here.warriors[faction])
    for piece in range(PIECES):
        if has(enemies, owner_of(state, piece)):
            for _ in range(here.pieces[piece]):
                remove_piece(state, remover, piece, clearing)


@rule
def resolve_losses(state: State) -> None:
    """Score, and then run the triggers in the order of R1.8."""
    losses = state.losses
    if sum(losses.points) > 0:
        for faction in range(FACTIONS):
            add_points(state, faction, losses.points[faction])
        check_victory(state)
    for clearing in range(CLEARINGS - 1, -1, -1):
        if losses.cats[clearing] > 0:
            push(state, Step.FIELD_HOSPITALS, MARQUISE, clearing, amount=losses.cats[clearing])
    for _ in range(losses.trade_posts):
        push(state, Step.TRADE_DISRUPTION, RIVERFOLK)
    if losses.gardens > 0:
        push(state, Step.FEAR, CULT, amount=losses.gardens)
    for _ in range(losses.sympathy):
        push(state, Step.OUTRAGE, losses.culprit, losses.suit)
    if losses.base:
        push(state, Step.BASE_LOST, ALLIANCE, losses.suit)
    kit.clear(losses)


@FLOW.run(Step.RESOLVE_LOSSES)
def resolve_losses_now(state: State, cards: Cards, ask: Pending) -> None:
    resolve_losses(state)


@rule
def pieces_held(state: State, faction: int, clearing: int) -> int:
    """The kinds of building and token that a faction has in a clearing."""
    kinds = 0
    for piece in range(PIECES):
        if state.map.clearings[clearing].pieces[piece] > 0 and owner_of(state, piece) == faction:
            kinds |= 1 << piece
    return kinds


@rule
def remove_own_warrior(state: State, faction: int, clearing: int) -> None:
    remove_warriors(state, NONE, faction, clearing, 1)
    resolve_losses(state)
