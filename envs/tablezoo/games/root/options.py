"""Who plays, and by which rules."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tablezoo.engine import kit

from .rules.components import MECHANICAL, ROLES, SECOND_VAGABOND, VAGABOND, Character, Faction

_AUTOMATIC = kit.word(MECHANICAL)
_FACTIONS = (*ROLES, _AUTOMATIC)
_MOST_FACTIONS, _LARGEST_TEAM = 6, 4


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _faction_name(typed: Any) -> str:
    return _FACTIONS[kit.index_of(str(typed), _FACTIONS, "faction")]


class Options(kit.GameOptions):
    players: int | None = Field(
        default=None, description="number of seats; follows from `factions`"
    )
    max_steps: int = Field(
        default=10_000, ge=1, le=10**9, description="decisions after which a game is truncated"
    )
    factions: Annotated[
        tuple[Annotated[str, BeforeValidator(_faction_name)], ...],
        kit.COMMA_SEPARATED,
        # Seating is random, so the order means nothing.
        AfterValidator(lambda names: tuple(sorted(names, key=_FACTIONS.index))),
    ] = Field(
        default=("marquise", "eyrie"),
        description=f"two to six of {_quoted(_FACTIONS)}; `vagabond` may appear twice",
    )
    cooperative: bool | None = Field(
        default=None,
        description="all seats play as a team against the Mechanical Marquise; "
        "left out, it is true for one seat and for a campaign",
    )
    campaign: bool = Field(
        default=False, description="play cooperative games, each harder, until one is lost"
    )
    rules: Literal["booklet", "law"] = Field(
        default="booklet",
        description="`booklet` is the Riverfolk booklet's Cult; `law` is today's Law of Root",
    )
    characters: Annotated[
        tuple[Annotated[Character, kit.ByName("character")], ...], kit.COMMA_SEPARATED
    ] = Field(
        default=(),
        description=f"the Vagabonds' characters, of {_quoted(map(kit.word, Character))}"
        "; a Vagabond who is given none chooses during setup",
    )

    @model_validator(mode="after")
    def _possible(self) -> Self:
        self._check_factions()
        self._check_mode()
        if len(self.characters) > self.factions.count("vagabond"):
            raise ValueError(
                "there are more characters than Vagabonds. "
                "Add vagabond to factions, or remove a character."
            )
        if len(set(self.characters)) < len(self.characters):
            raise ValueError("two Vagabonds cannot be the same character. Change one.")
        if self.players not in (None, self.seat_count()):
            raise ValueError(
                f"players={self.players} contradicts factions, which fill {self.seat_count()} "
                "seat(s). Leave players out, and list the factions that you want."
            )
        return self

    def _check_factions(self) -> None:
        if not 2 <= len(self.factions) <= _MOST_FACTIONS:
            raise ValueError(
                f"a game takes 2 to {_MOST_FACTIONS} factions, not {len(self.factions)}. "
                f"To play alone, list one faction and {_AUTOMATIC}."
            )
        for name in _FACTIONS:
            if self.factions.count(name) > (2 if name == "vagabond" else 1):
                raise ValueError(
                    f"{name} is listed {self.factions.count(name)} times. "
                    "List each faction once, or vagabond twice."
                )
        if {"marquise", _AUTOMATIC} <= set(self.factions):
            raise ValueError(f"marquise and {_AUTOMATIC} use the same pieces. Remove one.")

    def _check_mode(self) -> None:
        if self.cooperative is False and (self.campaign or self.seat_count() == 1):
            mode = "a campaign" if self.campaign else "a game with one seat"
            raise ValueError(f"{mode} is always cooperative. Leave cooperative out.")
        if self.is_cooperative() and _AUTOMATIC not in self.factions:
            raise ValueError(f"cooperative play needs an opponent. Add {_AUTOMATIC} to factions.")
        if self.is_cooperative() and self.seat_count() > _LARGEST_TEAM:
            raise ValueError(f"a team has at most {_LARGEST_TEAM} factions. Remove one.")

    def seat_count(self) -> int:
        return sum(name != _AUTOMATIC for name in self.factions)

    def is_cooperative(self) -> bool:
        return bool(self.cooperative) or self.campaign or self.seat_count() == 1

    def faction_bits(self) -> int:
        factions = {Faction[name.upper()] for name in self.factions}
        if self.factions.count(kit.word(VAGABOND)) == 2:
            factions.add(SECOND_VAGABOND)
        return sum(1 << faction for faction in factions)
