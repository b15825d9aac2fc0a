"""The steps of a game. A step's `extra` is always the faction that it concerns."""

from enum import IntEnum, auto

from tablezoo.engine import kit
from tablezoo.engine.kit import Legal, Pending, allow_each, rule

from .state import State


class Step(IntEnum):
    """A comment says what a step keeps in `subject`, `target` and `amount`; `-` is unused."""

    # The turn.
    NEW_GAME = 0
    SET_UP_FACTION = auto()
    START_TURN = auto()
    BIRDSONG = auto()
    DAYLIGHT = auto()
    FACTION_DAYLIGHT = auto()
    EVENING = auto()
    FACTION_EVENING = auto()
    DRAW = auto()  # -, -, cards
    DISCARD = auto()
    END_TURN = auto()
    CARRY_CARD = auto()
    CORNER = auto()

    # Cards.
    SPEND = auto()  # suits allowed, -, cards
    BIRDSONG_CARDS = auto()
    STAND_AND_DELIVER = auto()
    BURROW_BANK = auto()
    TAX_COLLECTOR = auto()
    CODEBREAKERS = auto()
    TAKE_AVAILABLE = auto()  # card
    COALITION = auto()
    SPY_ON_ORDER = auto()
    SWAP_ORDER = auto()
    SWAP_WITH = auto()  # order

    # Moves and battles.
    OPTIONAL_MOVE = auto()
    HOW_MANY = auto()  # origin, destination, the warriors' faction
    OPTIONAL_BATTLE = auto()  # clearings allowed
    DEFENDER = auto()  # clearing, attacker, instigator
    BATTLE_ALLY = auto()
    AMBUSH = auto()
    FOIL_AMBUSH = auto()
    FIGHT = auto()
    ENLIST_ARBITER = auto()
    ROLL = auto()
    BATTLE_CARDS = auto()
    DEAL_HITS = auto()
    TAKE_HITS = auto()  # -, -, hits
    LOSE_PIECE = auto()  # -, -, hits
    VAGABOND_HIT = auto()  # -, -, hits
    RESOLVE_LOSSES = auto()
    END_BATTLE = auto()

    # Marquise de Cat.
    FIRST_BUILDING = auto()  # piece
    PLACE_WOOD = auto()
    PLACE_RECRUIT = auto()
    MARQUISE_DAYLIGHT = auto()
    PAY_WOOD = auto()  # building site, -, wood
    FIELD_HOSPITALS = auto()  # clearing, -, warriors

    # Eyrie Dynasties.
    LEADER = auto()
    ADD_TO_DECREE = auto()  # cards added so far, whether one was a bird
    DECREE_CARD = auto()  # suits allowed, column, 1
    NEW_ROOST = auto()
    RESOLVE_DECREE = auto()
    WHICH_DECREE_CARD = auto()  # column, the clearing's suit
    TURMOIL = auto()

    # Woodland Alliance.
    ALLIANCE_BIRDSONG = auto()
    SPEND_SUPPORTER = auto()  # suits allowed, -, cards
    LAST_REBEL = auto()  # clearing
    ALLIANCE_DAYLIGHT = auto()
    OPERATIONS = auto()
    OUTRAGE = auto()  # suit
    GIVE_SUPPORTER = auto()  # suit
    BASE_LOST = auto()  # suit
    DISCARD_SUPPORTER = auto()

    # Vagabond.
    CHARACTER = auto()
    FIRST_FOREST = auto()
    REFRESH = auto()  # -, -, items
    EXHAUST = auto()  # -, -, items
    REPAIR = auto()  # -, -, items
    DAMAGE = auto()  # -, -, items
    DROP_ITEM = auto()
    SLIP = auto()
    COBBLER_WALK = auto()
    ESCORT = auto()  # origin, destination
    VAGABOND_DAYLIGHT = auto()
    LOOT_RUIN = auto()  # clearing
    GIVE_AID = auto()  # suits allowed, faction aided, 1
    TAKE_ITEM = auto()  # faction aided
    QUEST_REWARD = auto()  # suit, the quest's position
    STRIKE = auto()
    STEAL = auto()
    DAY_LABOR = auto()
    INSTIGATE = auto()

    # Lizard Cult.
    FIRST_OUTCAST = auto()
    CONSPIRACIES = auto()
    CONVERT = auto()  # clearing
    SANCTIFY = auto()  # clearing
    RITUALS = auto()
    REVEAL = auto()  # suits allowed, -, 1
    SACRIFICE = auto()
    CULT_CRAFT = auto()
    CULT_DRAW = auto()
    FEAR = auto()  # -, -, gardens

    # Riverfolk Company.
    FIRST_WARRIOR = auto()  # -, -, warriors
    SET_PRICE = auto()  # service
    BUY_SERVICE = auto()  # services bought so far
    BUY_CARD = auto()
    RIVERFOLK_DAYLIGHT = auto()
    COMMIT_FUND = auto()  # -, -, funds
    SPEND_FUND = auto()  # -, -, funds
    RIVER_RECRUIT = auto()  # clearing
    EXPORT = auto()
    TRADE_DISRUPTION = auto()

    # Mechanical Marquise.
    NEXT_ORDER = auto()
    ORDER_BATTLE = auto()  # the first clearing still to visit
    ORDER_MOVE = auto()  # the same
    ORDER_RECRUIT = auto()


FLOW = kit.Flow(Step)


@rule
def push(
    state: State, step: int, faction: int, subject: int = 0, target: int = 0, amount: int = 0
) -> None:
    """Put a step on the stack: the last one pushed happens first. A decided game takes no more."""
    if not state.decided:
        kit.push(state.core, step, state.boards[faction].seat, subject, target, amount, faction)


@rule
def who(ask: Pending) -> int:
    """The faction that a step concerns."""
    return ask.extra


@rule
def again(state: State, ask: Pending) -> None:
    """Come back to the same decision once the steps pushed after this call are over."""
    push(state, ask.step, who(ask), ask.subject, ask.target, ask.amount)


@rule
def count_down(state: State, ask: Pending) -> None:
    """Ask again while some of the step's amount is left."""
    if ask.amount > 1:
        push(state, ask.step, who(ask), ask.subject, ask.target, ask.amount - 1)


@rule
def allow_any(legal: Legal, block: int, members: int, all_must_go: bool) -> None:
    """Where all of them must go anyway, their order is no choice: offer only the first."""
    allow_each(legal, block, members & -members if all_must_go else members)
