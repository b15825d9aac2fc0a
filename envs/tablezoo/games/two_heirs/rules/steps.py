"""The steps of a turn."""

from enum import IntEnum

from tablezoo.engine import kit


class Step(IntEnum):
    ACT = 0
    TAKE_AFTER_LOOK = 1
    PLACE = 2
    DESTROY = 3
    DISCARD = 4
    NEXT_TURN = 5


DECISIONS = int(Step.NEXT_TURN)
FLOW = kit.Flow(Step)
