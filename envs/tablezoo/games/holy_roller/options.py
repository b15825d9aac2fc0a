"""The options of Holy Roller."""

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from tablezoo.engine import kit

from .rules.state import SEALS, SEATS


class Options(kit.GameOptions):
    players: int = Field(default=2, ge=1, le=SEATS, description="number of saints")
    saints: Annotated[tuple[str, ...], kit.COMMA_SEPARATED] = Field(
        default=(), description="a saint's name for each seat; left out, the seed deals them"
    )
    advanced: bool = Field(default=False, description="a stack of 4 evil cards breaks a seal")
    open_hands: bool = Field(default=True, description="saints see each other's artifacts")

    @model_validator(mode="after")
    def _a_saint_for_each_seat(self) -> Self:
        if self.saints and len(self.saints) != self.players:
            raise ValueError(
                f"saints names {len(self.saints)} and players is {self.players}. "
                "Name one saint for each player."
            )
        return self

    def is_cooperative(self) -> bool:
        return True


class Level(NamedTuple):
    last_seal: int
    extra_evil: int


# The extra evil comes in the first Summon. Without it, chance alone would win many short games.
LEVELS = {
    1: Level(last_seal=3, extra_evil=8),
    2: Level(last_seal=4, extra_evil=6),
    3: Level(last_seal=5, extra_evil=4),
    4: Level(last_seal=6, extra_evil=2),
    5: Level(last_seal=SEALS, extra_evil=0),
}


class OptionsV1(Options):
    advanced: bool = Field(
        default=False, description="a stack of 5 evil cards, or the set's `foothold`, breaks a seal"
    )
    level: int = Field(
        default=max(LEVELS),
        ge=min(LEVELS),
        le=max(LEVELS),
        description="5 is the whole game; 4 down to 1 each end a seal sooner",
    )
