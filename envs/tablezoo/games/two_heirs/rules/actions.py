"""The actions that answer the decisions of a turn."""

from tablezoo.engine import kit

from .state import ALL_TROOPS, KINDS, MAX_REACH, SIDES, TROOPS

# Rules tell blocks apart by comparing with their starts, so the order matters.
ACTIONS = kit.Actions()
TAKE = ACTIONS.add("take {ring_tile}", MAX_REACH)
TAKE_TOP = ACTIONS.add("take from the supply")
LOOK = ACTIONS.add("look at the supply")
BUILD = ACTIONS.add("build {kind}", KINDS)
MOVE = ACTIONS.add("move {troop} {side}", TROOPS, SIDES)
JUMP = ACTIONS.add("jump {troop} {side}", TROOPS, SIDES)
DEPLOY = ACTIONS.add("deploy {ordinary_troop}", TROOPS - 1)
RECALL = ACTIONS.add("recall {ordinary_troop}", TROOPS - 1)
SWAP = ACTIONS.add("swap {troop} with rival {troop}", TROOPS, TROOPS)
END_TURN = ACTIONS.add("end turn")
PLACE = ACTIONS.add("place {spot}", ALL_TROOPS * SIDES)
DESTROY = ACTIONS.add("destroy {victim}", SIDES)
SPARE = ACTIONS.add("destroy nothing")
DISCARD = ACTIONS.add("discard {kind}", KINDS)
