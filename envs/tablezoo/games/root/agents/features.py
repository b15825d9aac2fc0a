"""What the shipped network sees: a row for each legal action."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import MAX_LEGAL, Array, Record, bit_count, constant, rule, unit

from ..rules import actions as act
from ..rules.components import (
    BIRD,
    COLUMNS,
    CONDITIONS,
    EYRIE,
    MARQUISE,
    NONE,
    Effect,
    Piece,
    is_vagabond,
)
from ..rules.crafting import item_points
from ..rules.factions.aid import aid_points
from ..rules.factions.alliance import SYMPATHY_POINTS
from ..rules.factions.cult import GARDEN_POINTS, gardens
from ..rules.factions.marquise import BUILD_POINTS, WOOD_COST
from ..rules.factions.riverfolk import TRADE_POST_POINTS
from ..rules.state import Cards, State
from ..rules.steps import Step
from ..rules.woodland import BY_PATH, CLEARINGS, DESTINATION, ORIGIN, SUIT_OF
from .judgement import Survey, harm_weight, survey_map
from .scripted.eyrie import decree_risk
from .scripted.hand import card_worth
from .scripted.player import SURVEYED, weigh_actions
from .scripted.vagabond import item_worth
from .scripted.warfare import best_attack, best_move, expected_hits

_Floats = Array[float]

# Each kind of action, by the blocks that it covers. The last kind takes all the others.
_KINDS = {
    "pass": [act.PASS],
    "pick a card": [act.CARD],
    "craft": [act.CRAFT],
    "use a card": [act.USE, act.ACTIVATE, act.TAKE_AVAILABLE],
    "move": [act.MOVE, act.GO],
    "battle": [act.BATTLE, act.STRIKE],
    "recruit": [act.RECRUIT, act.RECRUIT_ALL, act.CONVERT],
    "build": [act.BUILD, act.REVOLT, act.SANCTIFY, act.ESTABLISH],
    "spread or score": [act.SPREAD, act.ORGANIZE, act.SCORE, act.AID, act.QUEST, act.EXPLORE],
    "pay a card for more": [act.OVERWORK, act.EXTRA_ACTION, act.TRAIN, act.SACRIFICE],
    "add to the Decree": [act.DECREE],
    "other": [],
}
_KIND_AT = {start: kind for kind, starts in enumerate(_KINDS.values()) for start in starts}
_BLOCK_OF = [
    max(block.start for block in act.ACTIONS.blocks if block.start <= action)
    for action in range(act.ACTIONS.count)
]
_BLOCK = constant(_BLOCK_OF)
_KIND = constant([_KIND_AT.get(start, len(_KINDS) - 1) for start in _BLOCK_OF])
_AT_A_CLEARING = (
    *(act.PLACE, act.BATTLE, act.RECRUIT, act.BUILD, act.OVERWORK, act.REVOLT, act.SPREAD),
    *(act.ORGANIZE, act.GO, act.CONVERT, act.SANCTIFY, act.ESTABLISH),
)
_CLEARING = constant(
    [
        (action - start) % CLEARINGS
        if start in _AT_A_CLEARING and (start == act.BUILD or action - start < CLEARINGS)
        else NONE
        for action, start in enumerate(_BLOCK_OF)
    ]
)


class Site(Record):
    warriors: Annotated[float, "own, after the action, out of 6"]
    foes: Annotated[float, "the strongest enemy's warriors, out of 6"]
    threat: Annotated[float, "the largest enemy force here or one move away, out of 6"]
    assets: Annotated[float, "own buildings and tokens, out of 4"]
    loot: Annotated[float, "enemy buildings and tokens, out of 4"]
    margin: Annotated[float, "own warriors beyond those needed to rule, after the action, out of 4"]
    rule_change: Annotated[float, "1 if the action gains rule here, -1 if it loses it"]
    free_slots: Annotated[float, "out of 2"]


class Features(Record):
    advice: Annotated[float, "0 for the script's choice, down to -1 for what it likes least"]
    worth: Annotated[float, "the script's own estimate, in victory points out of 6"]
    kind: Annotated[_Floats, len(_KINDS), f"one-hot: {', '.join(_KINDS)}"]
    variety: Annotated[
        _Floats, 4, "one-hot: which building, Decree column, leader, service, suit or price"
    ]
    points: Annotated[float, "scored at once, out of 5"]
    amount: Annotated[
        float, "warriors moved or recruited, wood paid, or cards in the column, out of 6"
    ]
    site: Annotated[Site, "the clearing acted in or moved to"]
    paths: Annotated[float, "from that clearing, out of 5"]
    suit_in_decree: Annotated[float, "unresolved Decree cards of that clearing's suit, out of 3"]
    origin: Annotated[Site, "the clearing moved from"]
    kills: Annotated[float, "warriors that a battle can expect to remove, out of 3"]
    plunder: Annotated[float, "buildings and tokens that it can expect to remove, out of 3"]
    losses: Annotated[float, "hits that it can expect to take, out of 3"]
    menace: Annotated[float, "how dangerous the faction concerned is; negative for a teammate"]
    holding_worth: Annotated[float, "what the card or item concerned is worth to keep, out of 2"]
    bird: Annotated[float, "1 if the card is a bird"]
    ambush: Annotated[float, "1 if it is an ambush"]
    risk: Annotated[float, "a guess at the chance that this Decree card causes turmoil"]


@rule
def describe_actions(state: State, cards: Cards, rows: Array[Features]) -> None:
    legal, ask = state.core.legal, kit.current(state.core)
    worths, survey = kit.scratch_floats(MAX_LEGAL), kit.scratch(Survey)
    weigh_actions(state, cards, survey, worths)
    if not SURVEYED[ask.step] or is_vagabond(survey.faction):
        survey_map(state, survey)
    for index in range(legal.count):
        row, action = rows[index], legal.actions[index]
        row.worth = unit(worths[index], 6)
        row.kind[_KIND[action]] = 1
        row.points = unit(_points(state, cards, survey.faction, action), 5)
        _describe_place(state, survey, action, row)
        _describe_choice(state, cards, survey, action, row)
    kit.to_advice(worths, legal.count, 1.5)
    for index in range(legal.count):
        rows[index].advice = worths[index]


@rule
def _points(state: State, cards: Cards, faction: int, action: int) -> int:
    block, count = _BLOCK[action], state.map.count
    which = action - block
    if block == act.CRAFT and cards.kinds[which].effect == Effect.ITEM:
        return item_points(state, cards, faction, which)
    if block == act.BUILD and faction == MARQUISE:
        return int(BUILD_POINTS[which // CLEARINGS][count[which // CLEARINGS]])
    if block in (act.SPREAD, act.ORGANIZE):
        return int(SYMPATHY_POINTS[count[Piece.SYMPATHY]])
    if block == act.SCORE:
        return int(GARDEN_POINTS[gardens(state, which)])
    if block == act.AID:
        return aid_points(state, faction, which)
    if block == act.ESTABLISH:
        return TRADE_POST_POINTS
    return 1 if block in (act.EXPLORE, act.SANCTIFY) else 0


@rule
def _describe_site(state: State, survey: Survey, clearing: int, change: int, site: Site) -> None:
    stake = survey.stakes[clearing]
    margin = stake.warriors + change - stake.to_rule
    site.warriors = unit(stake.warriors + change, 6)
    site.foes = unit(stake.foes, 6)
    site.threat = unit(stake.threat, 6)
    site.assets = unit(stake.assets, 4)
    site.loot = unit(stake.loot, 4)
    site.margin = unit(margin, 4)
    site.rule_change = (1 if margin >= 0 else 0) - (1 if margin >= change else 0)
    site.free_slots = unit(state.map.clearings[clearing].free_slots, 2)


@rule
def _describe_place(state: State, survey: Survey, action: int, row: Features) -> None:
    ask, block = kit.current(state.core), _BLOCK[action]
    clearing, origin, change, defender = _CLEARING[action], NONE, 0, NONE
    if block == act.MOVE:
        origin, clearing = ORIGIN[action - block], DESTINATION[action - block]
        change = best_move(state, survey, action)[1]
    elif ask.step == Step.HOW_MANY:
        origin, clearing, change = ask.subject, ask.target, action - block
    elif block in (act.RECRUIT, act.CONVERT):
        change = 1
    elif block == act.BATTLE:
        defender = best_attack(state, survey.faction, clearing)[1]
    elif ask.step == Step.DEFENDER:
        clearing, defender = ask.subject, action - block
    elif state.battle.under_way and action != act.PASS:
        clearing = state.battle.clearing
    if clearing == NONE:
        return
    _describe_site(state, survey, clearing, change, row.site)
    row.amount = unit(change, 6)
    row.paths = bit_count(BY_PATH[clearing]) / 5
    suited = 0
    for column in state.eyrie.unresolved if survey.faction == EYRIE else state.eyrie.decree:
        suited += column[SUIT_OF[clearing]]
    row.suit_in_decree = unit(suited, 3)
    if origin != NONE:
        _describe_site(state, survey, origin, -change, row.origin)
    if defender != NONE:
        attacker = ask.target if ask.step == Step.DEFENDER else survey.faction
        kills, plunder, losses = expected_hits(state, attacker, defender, clearing)
        row.kills, row.plunder, row.losses = unit(kills, 3), unit(plunder, 3), unit(losses, 3)
        row.menace = unit(harm_weight(state, survey.faction, defender), 1.2)


@rule
def _describe_choice(
    state: State, cards: Cards, survey: Survey, action: int, row: Features
) -> None:
    ask, block, faction = kit.current(state.core), _BLOCK[action], survey.faction
    which = action - block
    if block in (act.CARD, act.CRAFT):
        row.holding_worth = unit(card_worth(state, cards, faction, which), 2)
        row.bird = cards.kinds[which].suit == BIRD
        row.ambush = cards.kinds[which].effect == Effect.AMBUSH
        row.amount = unit(ask.amount, 6)
    elif block == act.DECREE:
        suit, column = which // COLUMNS, which % COLUMNS
        row.variety[column] = 1
        row.bird = suit == BIRD
        row.amount = unit(sum(state.eyrie.decree[column]), 6)
        row.suit_in_decree = unit(state.eyrie.decree[column][suit], 3)
        row.risk = decree_risk(state, survey, suit, column)
    elif block == act.BUILD and faction == MARQUISE:
        row.variety[which // CLEARINGS] = 1
        row.amount = WOOD_COST[state.map.count[which // CLEARINGS]] / 6
    elif block == act.RECRUIT_ALL:
        row.amount = min(state.map.count[Piece.RECRUITER], state.boards[faction].supply) / 6
    elif block in (act.LEADER, act.BUY, act.SUIT, act.SCORE):
        row.variety[which] = 1
    elif block in (act.FACTION, act.AID):
        row.menace = unit(harm_weight(state, faction, which), 1.2)
    elif block == act.ITEM:
        row.holding_worth = unit(item_worth(state, faction, action), 2)
        row.variety[which % CONDITIONS] = 1
    elif ask.step == Step.SET_PRICE:
        row.variety[which - 1] = 1
