"""The action space."""

from tablezoo.engine import kit

from .state import BONUSES, HEROES, ITEMS, MAX_DAMAGE, MAX_HEARTS, RANKS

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

# A hero's `move` until one is chosen. EXPLORE is 0 and never a move, so it is free for this.
UNDECIDED = EXPLORE
# More than are ever legal at once: every move and every gift.
MOST_LEGAL = TAKE_DAMAGE - MOVE_RIGHT
