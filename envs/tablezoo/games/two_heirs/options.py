"""The options of Two Heirs."""

from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter, field_validator

from tablezoo.engine import kit

from .rules.state import ADVISERS_PER_COLOUR, SEATS, SETS_IN_PLAY, Adviser, Colour

_NAMES = [kit.word(adviser) for adviser in Adviser]


def _parse_advisers(value: Any) -> bool | tuple[Adviser, ...]:
    if isinstance(value, str) and kit.fold(value) in ("true", "false"):
        return kit.fold(value) == "true"
    if isinstance(value, bool):
        return value
    if not isinstance(value, str | list | tuple):
        raise ValueError(f"give true, false or the names of three advisers, not {value!r}.")
    typed = TypeAdapter(Annotated[list[Any], kit.COMMA_SEPARATED]).validate_python(value)
    chosen = sorted(Adviser(kit.index_of(str(name), _NAMES, "adviser")) for name in typed)
    if [adviser // ADVISERS_PER_COLOUR for adviser in chosen] != list(Colour):
        groups = (
            f"{kit.word(colour)} ({', '.join(_NAMES[first : first + ADVISERS_PER_COLOUR])})"
            for colour in Colour
            for first in [colour * ADVISERS_PER_COLOUR]
        )
        raise ValueError(f"name one adviser of each colour: {', '.join(groups)}.")
    return tuple(chosen)


def _write_advisers(value: bool | tuple[Adviser, ...]) -> bool | list[str]:
    return value if isinstance(value, bool) else [kit.word(adviser) for adviser in value]


class Options(kit.GameOptions):
    players: int = Field(default=SEATS, ge=SEATS, le=SEATS, description="number of seats: always 2")
    max_steps: int = Field(
        default=1000, ge=1, le=10**9, description="decisions after which a game is truncated"
    )
    sets: Annotated[tuple[kit.Name, ...] | None, kit.COMMA_SEPARATED] = Field(
        default=None, description="the names of three sets of tiles; left out, the first three"
    )
    advisers: Annotated[
        bool | tuple[Adviser, ...],
        PlainValidator(_parse_advisers),
        PlainSerializer(_write_advisers),
    ] = Field(
        default=True,
        description="`True` draws one adviser of each colour, `False` plays without, "
        "and three names choose them",
    )

    @field_validator("sets")
    @classmethod
    def _three_sets(cls, sets: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if sets is not None:
            kit.check_unique(sets, "set")
            if len(sets) != SETS_IN_PLAY:
                raise ValueError(f"name exactly {SETS_IN_PLAY} sets, not {len(sets)}.")
        return sets
