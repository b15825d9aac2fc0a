"""The steps of a game of Roil. Those up to DISCARD are decisions, and the rest run unasked."""

from enum import IntEnum

from tablezoo.engine import kit


class Step(IntEnum):
    TURN = 0
    BUILD = 1
    CHOOSE_COURT = 2
    PLACE = 3
    STEAL = 4
    AIM = 5
    ANSWER = 6
    SACRIFICE = 7
    KEEP = 8
    RECEIVE = 9
    REDRAW = 10
    DISCARD = 11
    STRIKE = 12
    BEGIN_TURN = 13


DECISIONS = Step.DISCARD + 1
FLOW = kit.Flow(Step)
