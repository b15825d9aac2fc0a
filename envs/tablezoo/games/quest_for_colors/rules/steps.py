"""The steps of a turn."""

from enum import IntEnum

from tablezoo.engine import kit


class Step(IntEnum):
    """The decisions come first."""

    EXPLORE = 0
    PLACE = 1
    MOVE = 2
    SPLIT_DAMAGE = 3
    CLAIM_REWARDS = 4
    CHOOSE_BONUS = 5
    MOVEMENT = 6
    RESOLVE = 7
    BACKTRACK = 8
    CLEAR_CARD = 9
    END_TURN = 10
    END_CHAPTER = 11


DECISIONS = Step.CHOOSE_BONUS + 1
FLOW = kit.Flow(Step)
