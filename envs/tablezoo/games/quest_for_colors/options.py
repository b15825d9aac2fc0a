"""The options of The Quest for Colors."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from tablezoo.engine import kit

from .rules.state import HEROES, KINGDOMS, MAX_HEARTS, HeroName


class Difficulty(IntEnum):
    """The value is the number of retries."""

    EASY = 2
    MEDIUM = 1
    EXPERT = 0


class Options(kit.GameOptions):
    players: int = Field(default=1, ge=1, le=HEROES, description="1, or 2 who cooperate")
    max_steps: int = Field(
        default=2000, ge=1, le=10**9, description="decisions after which a game is truncated"
    )
    hero: Annotated[HeroName, kit.ByName("hero")] = Field(
        default=HeroName.ALEC,
        description="`alec` or `mia`: the solo hero, or in a pair the hero of `player_0`",
    )
    difficulty: Annotated[Difficulty, kit.ByName("difficulty")] = Field(
        default=Difficulty.MEDIUM,
        description="`easy`, `medium` or `expert`: 2, 1 or 0 retries for the whole adventure",
    )
    kingdoms: int = Field(
        default=KINGDOMS, ge=1, le=KINGDOMS, description="play only the first 1 to 4 kingdoms"
    )

    def is_cooperative(self) -> bool:
        return True


class Level(NamedTuple):
    kingdoms: int
    extra_hearts: int


# The card set's `max_hearts` caps the extra Hearts, so level 1 starts with as many as there can be.
LEVELS = {
    1: Level(kingdoms=1, extra_hearts=MAX_HEARTS),
    2: Level(kingdoms=1, extra_hearts=6),
    3: Level(kingdoms=2, extra_hearts=6),
    4: Level(kingdoms=3, extra_hearts=6),
    5: Level(kingdoms=KINGDOMS, extra_hearts=6),
    6: Level(kingdoms=KINGDOMS, extra_hearts=0),
}


class OptionsV1(Options):
    # rules/repetition.py shows that no game, with any card set, lasts this long.
    max_steps: int = Field(
        default=10**8,
        ge=1,
        le=10**9,
        description="decisions after which a game is truncated; none can reach the default",
    )
    level: int = Field(
        default=max(LEVELS),
        ge=min(LEVELS),
        le=max(LEVELS),
        description="6 is the whole game; 5 down to 1 give more Hearts and fewer kingdoms",
    )
