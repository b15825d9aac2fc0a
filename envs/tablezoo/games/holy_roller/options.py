"""The options of Holy Roller."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tablezoo.engine import kit

from .rules.state import SEALS, SEATS

TOP_LEVEL = 6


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

    def last_seal(self) -> int:
        return SEALS


class OptionsV1(Options):
    advanced: bool = Field(
        default=False, description="a stack of 5 evil cards, the set's `foothold`, breaks a seal"
    )
    level: int = Field(
        default=TOP_LEVEL,
        ge=1,
        le=TOP_LEVEL,
        description="the waves before the final battle: 6 is the whole game, and fewer is easier",
    )

    def last_seal(self) -> int:
        return self.level + 1
