"""The actions that answer decisions, in blocks."""

from tablezoo.engine import kit

from .state import ARTIFACT_KINDS, DIE_KINDS, EVIL_KINDS, FACES, MAX_COST, SEATS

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
