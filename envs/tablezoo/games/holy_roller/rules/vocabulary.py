"""The words that a card set is written in."""

from enum import IntEnum


class Face(IntEnum):
    BLANK = 0
    SONG = 1
    PRAYER = 2
    SYMBOL = 3
    SWORD = 4
    GARMENT = 5
    RELIC = 6
    POTION = 7


class Target(IntEnum):
    """A type of evil, or all three."""

    PHYSICAL = 0
    MENTAL = 1
    METAPHYSICAL = 2
    ANY = 3


class Verb(IntEnum):
    """What an effect does. Zero, in a packed card, means that it has no such effect."""

    REVEAL = 1
    LOWER_LIMIT = 2
    SILENCE = 3
    PROTECT = 4
    REMOVE_DIE = 5
    STEAL_DIE = 6
    REROLL_LOCKED = 7
    EXHAUST_DIE = 8
    DISCARD = 9
    DEFEAT = 10
    DEFEAT_STACK = 11
    ATTACK = 12
    BLESS = 13
    REROLL_DIE = 14
    REROLL_ALL = 15
    ROLL_EXTRA = 16
    GAIN_DIE = 17
    MOVE_DIE = 18
    SWAP_DICE = 19
    DRAW = 20
    RECOVER = 21


class Phase(IntEnum):
    SUMMON = 0
    DEPLOY = 1
    RESOLVE = 2
    FINAL_BATTLE = 3


class Window(IntEnum):
    """When an artifact or an ability may be used. The first two equal their phases."""

    SUMMON = 0
    DEPLOY = 1
    ANY = 2


class Period(IntEnum):
    TURN = 0
    ROUND = 1
