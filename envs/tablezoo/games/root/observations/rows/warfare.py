"""The rows of moves and battles, for every faction."""

from tablezoo.engine import kit
from tablezoo.engine.kit import Pending, has, lowest_bit, rule, unit

from ...rules import actions as act
from ...rules.battle import AMBUSH_HITS, defenders, own_strength
from ...rules.board import factions_in, has_mercenaries, owner_of, playing, vagabond_of
from ...rules.components import (
    BUILDINGS,
    CULT,
    EYRIE,
    NONE,
    RIVERFOLK,
    Column,
    Effect,
    is_vagabond,
)
from ...rules.factions.cult import CRUSADE_COST, conspiracy_cost
from ...rules.state import Cards, State
from ...rules.steps import Step
from ...rules.woodland import DESTINATION, ORIGIN, SUIT_OF
from ..battles import (
    Fight,
    ambushes_for,
    can_be_ambushed,
    chance_to_hold,
    count_casualties,
    muster,
    pieces_removed,
    plan_attack,
    read_battle,
)
from ..census import Census
from ..decree import Decree, DecreeFacts, judge_decree, resolve_card
from ..distances import LONGEST_WAY, paths_from
from ..economy import yield_of
from ..sites import army
from .effects import (
    best_defender,
    change_clearing,
    note_faction,
    note_fight,
    note_losses,
    note_placement,
    note_points,
    note_sites,
    shift_decree,
    upsets_decree,
)
from .record import ActionFacts, Origin
from .register import describes, describes_answers


@rule
def _note_cost(state: State, ask: Pending, row: ActionFacts) -> None:
    """What a move or a battle takes from the faction's turn."""
    if ask.step == Step.MARQUISE_DAYLIGHT:
        row.actions = -1
    elif ask.step == Step.CONSPIRACIES:
        row.paid = conspiracy_cost(state, CRUSADE_COST) / 4
        row.left = unit(state.cult.acolytes - conspiracy_cost(state, CRUSADE_COST), 12)
    elif ask.step in (Step.RIVERFOLK_DAYLIGHT, Step.VAGABOND_DAYLIGHT):
        row.paid = 1 / 4


@rule
def _describe_origin(census: Census, origin: int, leaving: int, out: Origin) -> None:
    count = census.clearings[origin]
    out.warriors = army(count.warriors - leaving)
    out.pieces = count.pieces * (1 / 12)
    out.foes, out.foes_near = army(count.foes), army(count.foes_near)
    out.room = census.room >> origin & 1
    out.distance = paths_from(census.rings, origin) * (1 / LONGEST_WAY)


@rule
def note_next_battle(
    state: State, census: Census, clearing: int, arrivals: int, row: ActionFacts
) -> None:
    if has(census.rival_clearings, clearing):
        fight, rivals = kit.scratch(Fight), factions_in(state, clearing) & census.rivals
        best_defender(state, census.faction, rivals, clearing, arrivals, fight)
        count_casualties(fight, row.casualties)


@rule
def _note_move(
    state: State, census: Census, origin: int, end: int, count: int, row: ActionFacts
) -> None:
    ruled = state.boards[census.faction].ruled
    ruled += change_clearing(census, end, count, NONE, row.at_site)
    ruled += change_clearing(census, origin, -count, NONE, row.at_origin)
    row.amount = unit(count, 12)
    row.can_build = (ruled & census.room) >> end & 1
    _describe_origin(census, origin, count, row.origin)
    note_sites(state, census, ruled, census.room, row)


@rule
def _judge_move(
    state: State, census: Census, origin: int, end: int, count: int, out: DecreeFacts
) -> int:
    """Returns how many cards are blocked."""
    decree = kit.scratch(Decree)
    kit.copy(decree, census.decree)
    if kit.current(state.core).step == Step.RESOLVE_DECREE:
        resolve_card(state, decree, Column.MOVE, SUIT_OF[origin])
    shift_decree(state, census, decree, origin, -count, NONE)
    shift_decree(state, census, decree, end, count, NONE)
    return judge_decree(decree, out)


@rule
def _note_decree_after_move(
    state: State, census: Census, origin: int, end: int, count: int, row: ActionFacts
) -> int:
    upsets = upsets_decree(census, origin, -count) | upsets_decree(census, end, count)
    if census.faction == EYRIE or upsets:
        return _judge_move(state, census, origin, end, count, row.decree)
    return 0


@describes(act.MOVE)
def route(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """The number is chosen next, so the row assumes the one that `amount` documents."""
    origin, end = ORIGIN[action - act.MOVE], DESTINATION[action - act.MOVE]
    here, there = census.clearings[origin], census.clearings[end]
    needed, spare = there.to_rule - there.strength, here.strength - here.to_rule
    spare = here.warriors if spare < 0 else max(1, min(spare, here.warriors))
    count = needed if (needed >= 1) & (needed <= here.warriors) else spare
    _note_move(state, census, origin, end, count, row)
    _note_cost(state, ask, row)
    note_next_battle(state, census, end, here.warriors, row)
    if playing(state, EYRIE):
        blocked = _note_decree_after_move(state, census, origin, end, count, row)
        # A single warrior may keep the Decree where that number would not.
        if census.faction == EYRIE and blocked > 0 and count > 1:
            alone = kit.scratch(DecreeFacts)
            if _judge_move(state, census, origin, end, 1, alone) < blocked:
                kit.copy(row.decree, alone)


@describes_answers(Step.HOW_MANY)
def how_many(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    origin, end, count = ask.subject, ask.target, action - act.NUMBER
    if ask.amount != census.faction:  # a Vagabond's ally
        row.amount = count / 25
        row.left = unit(state.map.clearings[origin].warriors[ask.amount] - count, 12)
        row.which[ask.amount] = 1
        return
    _note_move(state, census, origin, end, count, row)
    note_next_battle(state, census, end, count, row)
    if playing(state, EYRIE):
        _note_decree_after_move(state, census, origin, end, count, row)


@rule
def _note_attack(
    state: State, cards: Cards, census: Census, fight: Fight, row: ActionFacts
) -> None:
    note_fight(state, cards, census, fight, row)
    if can_be_ambushed(state, cards, fight.own.faction):
        ambushes = ambushes_for(cards, fight.clearing)
        row.ambush = chance_to_hold(state, census.seat, fight.foe.faction, ambushes)


@describes(act.BATTLE)
def battle(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """The defender is chosen next, so the row assumes the rival that stands to lose most."""
    clearing, fight = action - act.BATTLE, kit.scratch(Fight)
    enemies = defenders(state, census.faction, clearing)
    rivals = enemies & census.rivals
    best_defender(state, census.faction, rivals if rivals else enemies, clearing, 0, fight)
    _note_attack(state, cards, census, fight, row)
    note_sites(state, census, state.boards[census.faction].ruled, census.room, row)
    _note_cost(state, ask, row)
    if ask.step == Step.RESOLVE_DECREE:
        decree = kit.scratch(Decree)
        kit.copy(decree, census.decree)
        resolve_card(state, decree, Column.BATTLE, SUIT_OF[clearing])
        judge_decree(decree, row.decree)


@describes_answers(Step.DEFENDER, Step.INSTIGATE)
def sides(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    chosen, fight = action - act.FACTION, kit.scratch(Fight)
    if ask.step == Step.DEFENDER:
        plan_attack(state, ask.target, chosen, ask.subject, 0, fight)
    else:
        clearing = vagabond_of(state, census.faction).place
        best_defender(state, chosen, defenders(state, chosen, clearing), clearing, 0, fight)
    if fight.own.faction == census.faction:
        _note_attack(state, cards, census, fight, row)
    else:
        # The Vagrant scores the pieces of both sides (R11.4).
        count_casualties(fight, row.casualties)
        removed = pieces_removed(fight.own, fight.foe) + pieces_removed(fight.foe, fight.own)
        row.points = unit(removed, 10) if state.boards[census.faction].scoring else 0.0


@describes_answers(Step.AMBUSH, Step.FOIL_AMBUSH)
def ambush(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """The whole battle's outcome, with the ambush landing or without it."""
    fight, defending = kit.scratch(Fight), ask.step == Step.AMBUSH
    read_battle(state, census.faction, False, fight)
    attacker = fight.foe if defending else fight.own
    defender = fight.own if defending else fight.foe
    if (action != act.PASS) == defending:
        defender.extra += AMBUSH_HITS
        if not is_vagabond(attacker.faction):
            attacker.strength = max(0, attacker.strength - AMBUSH_HITS)
            if attacker.strength == 0:
                attacker.extra, defender.strength = 0, 0
    note_fight(state, cards, census, fight, row)
    if action != act.PASS:
        row.cards = -1 / 2
        if defending:
            ambushes = ambushes_for(cards, fight.clearing)
            row.ambush = chance_to_hold(state, census.seat, attacker.faction, ambushes)


@describes_answers(Step.BATTLE_ALLY, Step.ENLIST_ARBITER)
def help_in_battle(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    fight = kit.scratch(Fight)
    read_battle(state, census.faction, False, fight)
    if action != act.PASS:
        joining = own_strength(state, action - act.FACTION, fight.clearing)
        fight.own.strength += joining
        row.amount = unit(joining, 12)
    note_fight(state, cards, census, fight, row)
    if action != act.PASS and ask.step == Step.ENLIST_ARBITER:
        row.rival_points = min(1.0, row.rival_points + 0.1)


@describes_answers(Step.BATTLE_CARDS)
def battle_card(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    """The dice are known, so the outcome is certain unless the defender then uses a card."""
    fight, sides = kit.scratch(Fight), state.battle
    read_battle(state, census.faction, True, fight)
    if action == act.USE + Effect.ARMORERS:
        foe = sides.attacker if fight.foe.faction == sides.attacker.faction else sides.defender
        fight.foe.extra -= foe.rolled
    elif action != act.PASS:
        fight.own.extra += 1
    note_fight(state, cards, census, fight, row)
    if action == act.USE + Effect.BRUTAL_TACTICS:
        row.rival_points = min(1.0, row.rival_points + 0.1)


@describes_answers(Step.LOSE_PIECE)
def piece_to_lose(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    piece, clearing = action - act.PIECE, state.battle.clearing
    points, draws = yield_of(state, piece, SUIT_OF[clearing], -1)
    row.income, row.draws = unit(points, 2), draws
    row.casualties.pieces = 1 / 4
    row.rival_points = 0.1
    count = census.clearings[clearing]
    if piece < BUILDINGS and count.strength == count.to_rule:
        row.at_site.rule = -1


@rule
def note_piece_removed(
    state: State, cards: Cards, census: Census, piece: int, clearing: int, row: ActionFacts
) -> None:
    row.casualties.enemy_pieces = 1 / 4
    row.rival_income = unit(yield_of(state, piece, SUIT_OF[clearing], -1)[0], 2)
    note_faction(state, cards, census, owner_of(state, piece), row)
    if has(state.boards[census.faction].enemies, owner_of(state, piece)):
        note_points(state, census, 1, row)


@rule
def note_warrior_removed(
    state: State, cards: Cards, census: Census, owner: int, clearing: int, row: ActionFacts
) -> None:
    """Outside a battle. The Cult puts one of its own in its place."""
    fight = kit.scratch(Fight)
    fight.clearing = clearing
    muster(state, census.faction, clearing, fight.own)
    muster(state, owner, clearing, fight.foe)
    fight.own.extra = 1
    fight.own.warriors += 1 if census.faction == CULT else 0
    note_losses(state, cards, census, fight, row)


@rule
def note_sweep(state: State, census: Census, clearings: int, row: ActionFacts) -> int:
    """A revolt, a Favor or Scorched Earth removes all enemies. Returns the points for that."""
    warriors, pieces = 0, 0
    while clearings:
        here, enemies = (
            state.map.clearings[lowest_bit(clearings)],
            state.boards[census.faction].enemies,
        )
        clearings &= clearings - 1
        while enemies:
            enemy = lowest_bit(enemies)
            enemies &= enemies - 1
            spared = enemy == RIVERFOLK and has_mercenaries(state, census.faction)
            warriors += 0 if spared else here.warriors[enemy]
            pieces += here.buildings[enemy] + here.tokens[enemy]
    row.casualties.enemy_warriors = unit(warriors, 6)
    row.casualties.enemy_pieces = unit(pieces, 4)
    row.clears = 1
    return pieces


@describes_answers(Step.TAX_COLLECTOR, Step.SACRIFICE)
def warrior_to_lose(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    note_placement(state, census, action - act.PLACE, -1, NONE, row)
    row.casualties.warriors = 1 / 4


@describes_answers(Step.PLACE_RECRUIT, Step.FIRST_WARRIOR)
def warrior_to_place(
    state: State, cards: Cards, census: Census, ask: Pending, action: int, row: ActionFacts
) -> None:
    note_placement(state, census, action - act.PLACE, 1, NONE, row)
