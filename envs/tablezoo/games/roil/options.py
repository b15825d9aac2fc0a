"""The options of Roil."""

from typing import Self

from pydantic import Field, model_validator

from tablezoo.engine import kit

from .rules.state import SEATS

CORE_SEATS = 4


class Options(kit.GameOptions):
    players: int = Field(
        default=2, ge=2, le=SEATS, description="2 to 4 seats, or up to 6 with the expansion"
    )
    expansion: bool = Field(default=False, description="add Broken Hearts")
    house_rule: bool = Field(
        default=False, description="grey and half-grey cards may be laid in any court"
    )
    hands: int = Field(default=1, ge=1, le=20, description="hands to play, 1 to 20")
    max_steps: int = Field(
        default=100_000, ge=1, le=10**9, description="decisions after which a game is truncated"
    )

    @model_validator(mode="after")
    def _enough_cards(self) -> Self:
        if self.players > CORE_SEATS and not self.expansion:
            raise ValueError(
                f"the core game seats 2 to {CORE_SEATS}. "
                f"Add expansion=True for {self.players} players."
            )
        return self
