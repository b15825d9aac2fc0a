"""The position in one vector: the decision, this seat against its leading rival, each faction."""

from typing import Annotated

from tablezoo.engine import kit
from tablezoo.engine.kit import Array, Record, bit_count, constant, has, lowest_bit, rule, unit

from ..rules.board import playing
from ..rules.components import (
    ALLIANCE,
    CULT,
    EYRIE,
    MARQUISE,
    MECHANICAL,
    RIVERFOLK,
    ROLE_OF,
    ROLES,
    SUITS,
    VAGABOND,
    is_vagabond,
)
from ..rules.state import Cards, State
from ..rules.steps import Step
from ..rules.woodland import CLEARINGS
from .battles import ROLLS, Casualties, Fight, count_casualties, pieces_at_risk, read_battle
from .boards import (
    AllianceBoard,
    CultBoard,
    EyrieBoard,
    MarquiseBoard,
    RiverfolkBoard,
    Standing,
    VagabondBoard,
    describe_alliance,
    describe_cult,
    describe_eyrie,
    describe_marquise,
    describe_riverfolk,
    describe_standing,
    describe_vagabond,
)
from .census import Census
from .economy import share_of_victory
from .hand import Hand
from .subjects import place_of_decision

_Floats = Array[float]

# The last kind takes all the other decisions.
_DECISIONS = {
    "Birdsong": (Step.ADD_TO_DECREE, Step.ALLIANCE_BIRDSONG, Step.CONSPIRACIES, Step.SLIP),
    "Daylight": (
        *(Step.MARQUISE_DAYLIGHT, Step.RESOLVE_DECREE, Step.ALLIANCE_DAYLIGHT),
        *(Step.VAGABOND_DAYLIGHT, Step.RITUALS, Step.RIVERFOLK_DAYLIGHT),
    ),
    "Evening": (Step.OPERATIONS, Step.CULT_CRAFT, Step.SET_PRICE),
    "a free move or battle": (Step.OPTIONAL_MOVE, Step.COBBLER_WALK, Step.OPTIONAL_BATTLE),
    "how many": (Step.HOW_MANY,),
    "a target": (Step.DEFENDER, Step.INSTIGATE, Step.STRIKE, Step.CONVERT, Step.SANCTIFY),
    "an ambush": (Step.AMBUSH, Step.FOIL_AMBUSH),
    "help in battle": (Step.BATTLE_CARDS, Step.BATTLE_ALLY, Step.ENLIST_ARBITER),
    "Field Hospitals": (Step.FIELD_HOSPITALS,),
    "a card to lose": (
        *(Step.SPEND, Step.DISCARD, Step.DECREE_CARD, Step.GIVE_AID, Step.GIVE_SUPPORTER),
        *(Step.SPEND_SUPPORTER, Step.DISCARD_SUPPORTER, Step.EXPORT),
    ),
    "a card or item to have": (
        *(Step.BUY_CARD, Step.DAY_LABOR, Step.REVEAL, Step.CARRY_CARD, Step.REFRESH),
        *(Step.REPAIR, Step.LOOT_RUIN, Step.TAKE_ITEM),
    ),
    "a piece or item to lose": (
        *(Step.LOSE_PIECE, Step.VAGABOND_HIT, Step.DAMAGE, Step.DROP_ITEM, Step.TAX_COLLECTOR),
        *(Step.SACRIFICE, Step.SPEND_FUND),
    ),
    "a piece or item to pay with": (Step.PAY_WOOD, Step.EXHAUST, Step.COMMIT_FUND),
    "a leader": (Step.LEADER,),
    "a service": (Step.BUY_SERVICE,),
    "other": (),
}
_DECISION_AT = {step: kind for kind, steps in enumerate(_DECISIONS.values()) for step in steps}
_DECISION = constant([_DECISION_AT.get(step, len(_DECISIONS) - 1) for step in Step])
# The decisions of a battle that come before its dice.
_BEFORE_ROLL = (Step.BATTLE_ALLY, Step.AMBUSH, Step.FOIL_AMBUSH, Step.ENLIST_ARBITER)
_UNROLLED = constant([step in _BEFORE_ROLL for step in Step])
_AUTOMATIC = len(ROLES)


class HandFacts(Record):
    suits: Annotated[_Floats, SUITS, "cards by suit, out of 6"]
    ambushes: Annotated[float, "out of 3"]
    item_points: Annotated[float, "for the items that are still in the supply, out of 15"]
    payable_points: Annotated[float, "of those, what the crafting pieces cover, out of 10"]
    payable_others: Annotated[float, "other cards that they cover, out of 4"]
    symbols: Annotated[_Floats, SUITS, "the costs added up: fox, rabbit, mouse, any, out of 12"]
    crafting_pieces: Annotated[_Floats, SUITS - 1, "by suit, out of 4"]


class Position(Record):
    decision: Annotated[_Floats, len(_DECISIONS), f"one-hot: {', '.join(_DECISIONS)}"]
    deciding: Annotated[float, "1 if the decision is this seat's"]
    to_go: Annotated[float, "hits, wood, cards or items still to pick, out of 8"]
    phase: Annotated[_Floats, 4, "one-hot: setup, Birdsong, Daylight, Evening"]
    crafting_over: Annotated[float, "1 once the faction taking the turn has acted in this phase"]
    move_to_come: Annotated[float, "1 if the second move of a march follows"]
    round: Annotated[float, "of this game, out of 20"]
    role: Annotated[_Floats, len(ROLES), f"this seat's, one-hot: {', '.join(ROLES)}"]
    rival_role: Annotated[
        _Floats, len(ROLES) + 1, "the same for the leading rival, or the Mechanical Marquise"
    ]
    setting: Annotated[_Floats, 4, "factions out of 6, cooperative, law, games won out of 10"]
    lead: Annotated[float, "this seat's `share` less the leading rival's"]
    second_rival: Annotated[float, "the `share` of the next rival"]
    last_teammate: Annotated[float, "the least `share` of a teammate"]
    own: Annotated[Standing, "this seat's faction"]
    rival: Annotated[Standing, "the rival nearest to winning"]
    exposure: Annotated[
        _Floats,
        2,
        "own buildings and tokens that one attack can expect to remove, as in a row: added up "
        "over the clearings, out of 10, and in the worst, out of 4",
    ]
    rival_exposure: Annotated[_Floats, 2, "the same for the leading rival's, from this seat"]
    fronts: Annotated[float, "clearings where this seat's warriors meet a rival, out of 12"]
    hand: Annotated[HandFacts, "this seat's"]
    deck: Annotated[float, "cards out of 60"]
    items_left: Annotated[float, "in the supply, out of 12"]
    here: Annotated[
        _Floats,
        5,
        "where the decision falls: own warriors and `foes` out of 12, own and rivals' buildings "
        "and tokens out of 8, and own warriors beyond those needed to rule, out of 8",
    ]
    in_battle: Annotated[float, "1 attacking, -1 defending"]
    battle: Annotated[Casualties, "expected of this seat's battle, until its hits are dealt"]
    marquise: Annotated[MarquiseBoard, "zero if she is not playing; and so for the others"]
    eyrie: Annotated[EyrieBoard, "the Eyrie's"]
    alliance: Annotated[AllianceBoard, "the Alliance's"]
    vagabond: Annotated[VagabondBoard, "this seat's, or the leading rival's, or the first"]
    cult: Annotated[CultBoard, "the Cult's"]
    riverfolk: Annotated[RiverfolkBoard, "the Riverfolk's"]


@rule
def describe_position(state: State, cards: Cards, census: Census, out: Position) -> None:
    own, rival = census.faction, census.rival
    _describe_turn(state, census, out)
    _describe_race(state, cards, census, out)
    _describe_fronts(state, census, out)
    _describe_hand(census.hand, out.hand)
    out.deck = state.shared.deck.size * (1 / 60)
    out.items_left = sum(state.shared.item_supply) * (1 / 12)
    if playing(state, MARQUISE):
        describe_marquise(state, census, out.marquise)
    if playing(state, EYRIE):
        describe_eyrie(state, census, out.eyrie)
    if playing(state, ALLIANCE):
        describe_alliance(state, cards, census.seat, out.alliance)
    if playing(state, VAGABOND):
        shown = own if is_vagabond(own) else rival if is_vagabond(rival) else VAGABOND
        describe_vagabond(state, shown, out.vagabond)
    if playing(state, CULT):
        describe_cult(state, cards, out.cult)
    if playing(state, RIVERFOLK):
        describe_riverfolk(state, out.riverfolk)


@rule
def _describe_turn(state: State, census: Census, out: Position) -> None:
    core, ask, battle = state.core, kit.current(state.core), state.battle
    factions = bit_count(state.setting.factions)
    out.phase[state.turn.phase] = 1
    out.crafting_over = state.turn.acted
    out.round = unit(state.turns / factions, 20)
    out.setting[0], out.setting[1] = factions / 6, core.cooperative
    out.setting[2], out.setting[3] = state.setting.law, state.setting.games_won / 10
    if core.done:
        return
    out.decision[_DECISION[ask.step]] = 1
    out.deciding = core.player == census.seat
    out.to_go = 0.0 if ask.step in (Step.HOW_MANY, Step.DEFENDER) else unit(ask.amount, 8)
    out.move_to_come = core.depth > 1 and core.pending[core.depth - 2].step == Step.OPTIONAL_MOVE
    place = place_of_decision(state, ask)
    if 0 <= place < CLEARINGS:
        count = census.clearings[place]
        out.here[0], out.here[1] = unit(count.warriors, 12), unit(count.foes, 12)
        out.here[2] = unit(count.pieces, 8)
        out.here[3] = unit(count.foe_buildings + count.foe_tokens, 8)
        out.here[4] = unit(count.strength - count.to_rule, 8)
    if battle.under_way and census.faction in (battle.attacker.faction, battle.defender.faction):
        out.in_battle = 1 if census.faction == battle.attacker.faction else -1
        if _UNROLLED[ask.step] or ask.step == Step.BATTLE_CARDS:
            fight = kit.scratch(Fight)
            read_battle(state, census.faction, ask.step == Step.BATTLE_CARDS, fight)
            count_casualties(fight, out.battle)


@rule
def _describe_race(state: State, cards: Cards, census: Census, out: Position) -> None:
    own, rival = census.faction, census.rival
    out.role[ROLE_OF[own]] = 1
    out.rival_role[_AUTOMATIC if rival == MECHANICAL else ROLE_OF[rival]] = 1
    describe_standing(state, cards, own, out.own)
    describe_standing(state, cards, rival, out.rival)
    out.lead = out.own.share - out.rival.share
    others, last = state.setting.factions & ~(1 << own | 1 << rival), 2.0
    while others:
        other = lowest_bit(others)
        others &= others - 1
        if has(census.rivals, other):
            out.second_rival = max(out.second_rival, share_of_victory(state, cards, other))
        else:
            last = min(last, share_of_victory(state, cards, other))
            out.last_teammate = last


@rule
def _describe_fronts(state: State, census: Census, out: Position) -> None:
    rival, own_total, own_worst, total, worst = census.rival, 0, 0, 0, 0
    for clearing in range(CLEARINGS):
        here, count = state.map.clearings[clearing], census.clearings[clearing]
        own_total, own_worst = own_total + count.exposure, max(own_worst, count.exposure)
        force = count.warriors + count.friends_near
        pieces = here.buildings[rival] + here.tokens[rival]
        at_risk = pieces_at_risk(rival == ALLIANCE, force, here.warriors[rival], pieces)
        total, worst = total + at_risk, max(worst, at_risk)
    out.exposure[0], out.exposure[1] = unit(own_total, 10 * ROLLS), unit(own_worst, 4 * ROLLS)
    out.rival_exposure[0], out.rival_exposure[1] = unit(total, 10 * ROLLS), unit(worst, 4 * ROLLS)
    out.fronts = bit_count(state.boards[census.faction].occupied & census.rival_clearings) / 12


@rule
def _describe_hand(hand: Hand, out: HandFacts) -> None:
    for suit in range(SUITS):
        out.suits[suit], out.symbols[suit] = unit(hand.cards[suit], 6), unit(hand.symbols[suit], 12)
    for suit in range(SUITS - 1):
        out.crafting_pieces[suit] = unit(hand.crafting_pieces[suit], 4)
    out.ambushes = unit(sum(hand.ambushes), 3)
    out.item_points = unit(hand.item_points, 15)
    out.payable_points = unit(hand.payable_points, 10)
    out.payable_others = unit(hand.payable_others, 4)
