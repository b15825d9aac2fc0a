"""The steps of a turn, and the action space."""

from enum import IntEnum

from tablezoo.engine import kit

from .state import BONUSES, HEROES, ITEMS, MAX_DAMAGE, MAX_HEARTS, RANKS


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

ACTIONS = kit.Actions()
EXPLORE = ACTIONS.add("explore")
SKIP_EXPLORING = ACTIONS.add("skip exploring")
PLACE_RIGHT = ACTIONS.add("place {card} right", RANKS)
PLACE_BELOW = ACTIONS.add("place {card} below", RANKS)
MOVE_RIGHT = ACTIONS.add("move right")
MOVE_DOWN = ACTIONS.add("move down")
CLIMB = ACTIONS.add("climb up")
WAIT = ACTIONS.add("wait")
LEAVE_PLAY = ACTIONS.add("leave play for {}", 2)
TUNNEL = ACTIONS.add("tunnel to {card}", RANKS)
GIVE_ITEM = ACTIONS.add("give {item}", ITEMS)
GIVE_HEARTS = ACTIONS.add("give {hearts}", MAX_HEARTS)
# A Snowflake adds one to the most that a card can deal.
TAKE_DAMAGE = ACTIONS.add("take {} damage", MAX_DAMAGE + 2)
REWARD = ACTIONS.add("reward {hero}", HEROES)
CHOOSE = ACTIONS.add("choose {bonus}", BONUSES)

# Stands for a hero's move until it is chosen. It is the number of an action that is no move.
UNDECIDED = EXPLORE
# More than are ever legal at once: every move and every gift.
MOST_LEGAL = TAKE_DAMAGE - MOVE_RIGHT
