"""The steps of a game: the decisions that saints make, and what simply happens.

An effect's step carries the evil that caused it as its subject, the effect's target and amount,
and its verb as `extra`.
"""

from enum import IntEnum

from tablezoo.engine import kit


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
