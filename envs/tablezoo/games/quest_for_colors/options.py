"""The options of The Quest for Colors."""

from enum import IntEnum
from typing import Annotated

from pydantic import Field

from tablezoo.engine import kit

from .rules.state import HEROES, KINGDOMS, HeroName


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
