"""The steps of a game, and the actions that answer them.

An effect's step carries the evil that caused it as its subject, and its target and amount.
"""

from enum import IntEnum

from tablezoo.engine import kit

from .state import ARTIFACT_KINDS, DIE_KINDS, EVIL_KINDS, FACES, MAX_COST, SEATS


class Step(IntEnum):
    # Decisions.
    NEW_DIE = 0
    TAKE_DIE = 1
    KEEP_OR_REROLL = 2
    SUMMON_WINDOW = 3
    DEPLOY_WINDOW = 4
    WHICH_DIE = 5
    CLAIM_BENEFIT = 6
    DEFEAT = 7
    DEFEAT_STACK = 8
    BLESS = 9
    REROLL_DIE = 10
    EXHAUST_DIE = 11
    LIFT_FROM = 12
    LIFT_DIE = 13
    MOVE_TO = 14
    GAIN_DIE = 15
    DISCARD = 16
    RECOVER = 17
    STRIKE = 18
    # What simply happens.
    BEGIN_TURN = 19
    REVEAL = 20
    END_SUMMON = 21
    FOOTHOLD = 22
    BEGIN_DEPLOY = 23
    RESOLVE = 24
    EVIL_ACTS = 25
    CLEAR_DICE = 26
    DRAW = 27
    END_TURN = 28
    REVEAL_MORE = 29
    REROLL_LOCKED = 30
    ATTACK = 31
    REROLL_ALL = 32
    NEXT_STRIKE = 33


DECISIONS = int(Step.BEGIN_TURN)
FLOW = kit.Flow(Step)

ACTIONS = kit.Actions()
PASS = ACTIONS.add("pass")
ROLL = ACTIONS.add("roll")
USE_ABILITY = ACTIONS.add("use ability")
TAKE = ACTIONS.add("take {kind} die", DIE_KINDS)
CHOOSE_SAINT = ACTIONS.add("choose {neighbour}", SEATS)
PLAY = ACTIONS.add("play {artifact}", ARTIFACT_KINDS)
CHOOSE_ARTIFACT = ACTIONS.add("choose {artifact}", ARTIFACT_KINDS)
CHOOSE_DIE = ACTIONS.add("choose {die}", DIE_KINDS * FACES)
PLACE = ACTIONS.add("place {symbol_on_evil}", EVIL_KINDS * MAX_COST)
# The last four blocks each have one action for every kind of evil.
PLACE_ATTACK = ACTIONS.add("attack {evil}", EVIL_KINDS)
CHOOSE_EVIL = ACTIONS.add("choose {evil}", EVIL_KINDS)
DEFEAT = ACTIONS.add("defeat {evil}", EVIL_KINDS)
SPEND_DICE = ACTIONS.add("spend dice on {evil}", EVIL_KINDS)
