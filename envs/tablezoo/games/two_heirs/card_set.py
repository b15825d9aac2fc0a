"""The card set as owners write it, and its packing for the rules."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from tablezoo.engine import kit

from .options import Options
from .rules.resources import one
from .rules.state import (
    ADVISERS_PER_COLOUR,
    ANY_COLOUR,
    COLOURS,
    KINDS,
    NO_ADVISER,
    SETS_IN_PLAY,
    TILES_PER_SET,
    Cards,
    Colour,
    Effect,
    Kind,
    Per,
    Resource,
    State,
    Where,
)

MAX_COST = 6
MAX_COUNT = 20
TILES_PER_COLOUR = TILES_PER_SET // COLOURS

# Rough counts at the end of a game, from which the scripted player guesses a tile's worth.
_TYPICAL_TILES = {
    Where.ADJACENT: 2.6,
    Where.AROUND: 5.3,
    Where.IN_LINE: 6.8,
    Where.IN_CHAIN: 6.0,
    Where.ANYWHERE: 19.0,
}
# The share of those tiles that count: close by, where the owner has a say, and anywhere.
_TYPICAL_SHARE = {
    Per.TILE: (1.0, 1.0),
    Per.OWN_BUILDING: (0.8, 0.42),
    Per.RIVAL_BUILDING: (0.4, 0.47),
    Per.TWIN: (0.1, 0.04),
    Per.RUIN: (0.35, 0.08),
    Per.COLOUR: (0.85, 1.0),
    Per.TRIO: (0.2, 0.11),
    Per.OWN_TROOP: (0.85, 1.0),
}
_TYPICAL_COUNT = {Per.OPEN_SIDE: 1.6, Per.STEP_FROM_START: 3.8}


class Scoring(kit.Model):
    each: int = Field(default=1, ge=1, le=5)
    per: Annotated[Per, kit.ByName("thing to count")]
    where: Annotated[Where, kit.ByName("place to look")] | None = None
    colour: Annotated[Colour, kit.ByName("colour")] | None = None
    most: int = Field(default=MAX_COUNT, ge=1, le=MAX_COUNT)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        per = kit.word(self.per)
        if self.per in (Per.OPEN_SIDE, Per.STEP_FROM_START):
            if self.where is not None or self.colour is not None:
                raise ValueError(f"{per} looks at no tiles. Remove `where` and `colour`.")
        elif self.where is None:
            raise ValueError(f"{per} needs `where`: one of {', '.join(map(kit.word, Where))}.")
        elif self.per in (Per.COLOUR, Per.TRIO) and self.colour is not None:
            raise ValueError(f"{per} counts all three colours. Remove `colour`.")
        return self

    def typical_count(self) -> float:
        if self.where is None:
            return min(self.most, _TYPICAL_COUNT[self.per])
        count = _TYPICAL_TILES[self.where] * _TYPICAL_SHARE[self.per][self.where == Where.ANYWHERE]
        if self.colour is not None:
            count *= 0.38
        return min(count, self.most, 3 if self.per in (Per.COLOUR, Per.OWN_TROOP) else MAX_COUNT)


class Building(kit.Model):
    name: kit.Name
    colour: Annotated[Colour, kit.ByName("colour")]
    copies: int = Field(default=TILES_PER_COLOUR, ge=0, le=TILES_PER_COLOUR)
    cost: Annotated[
        tuple[Annotated[Resource, kit.ByName("resource")], ...], kit.COMMA_SEPARATED
    ] = Field(max_length=MAX_COST)
    points: int = Field(default=0, ge=0, le=20)
    scores: Scoring | None = None
    effect: Annotated[Effect, kit.ByName("effect")] = Effect.NONE


class TileSet(kit.Model):
    name: kit.Name
    buildings: Annotated[tuple[Building, ...], kit.WITH_COPIES]

    @model_validator(mode="after")
    def _has_three_of_each_colour(self) -> Self:
        if "," in self.name:
            raise ValueError("the option `sets` separates names with commas. Remove the comma.")
        for colour in Colour:
            tiles = sum(kind.copies for kind in self.buildings if kind.colour == colour)
            if tiles != TILES_PER_COLOUR:
                raise ValueError(
                    f"a set needs {TILES_PER_COLOUR} {kit.word(colour)} tiles, not {tiles}. "
                    "Change a building's colour or copies."
                )
        return self


class CardSet(kit.CardSetModel):
    pay_before_destroying: bool = False
    sets: tuple[TileSet, ...]

    @cached_property
    def buildings(self) -> tuple[Building, ...]:
        return tuple(building for tile_set in self.sets for building in tile_set.buildings)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(self.sets) < SETS_IN_PLAY:
            raise ValueError(f"a game takes {SETS_IN_PLAY} sets, not {len(self.sets)}. Add a set.")
        names = [building.name for building in self.buildings]
        kit.check_unique((tile_set.name for tile_set in self.sets), "set")
        kit.check_unique(names, "building")
        kit.check_capacity(len(names), KINDS, "kinds of building", names[-1])
        return self


def rulings(card_set: CardSet) -> dict[str, bool | int]:
    """The keys that `configure` writes into the state, where they differ from their defaults."""
    return card_set.model_dump(include={"pay_before_destroying"}, exclude_defaults=True)


Scene = kit.Scene[State, Cards, CardSet, Options]


def sets_in_play(scene: Scene) -> list[TileSet]:
    sets = scene.card_set.sets
    if scene.options.sets is None:
        return list(sets[:SETS_IN_PLAY])
    names = [tile_set.name for tile_set in sets]
    return [sets[kit.index_of(name, names, "set")] for name in scene.options.sets]


def configure(scene: Scene) -> None:
    state, advisers = scene.state, scene.options.advisers
    state.pay_before_destroying = scene.card_set.pay_before_destroying
    in_play = sets_in_play(scene)
    kind = 0
    for number, tile_set in enumerate(scene.card_set.sets):
        for place, building in enumerate(tile_set.buildings):
            packed = scene.cards.kinds[kind]
            _pack(building, packed)
            packed.tile_set = number
            packed.variant = sum(b.colour == building.colour for b in tile_set.buildings[:place])
            state.copies[kind] = building.copies if tile_set in in_play else 0
            kind += 1
    kit.fill(state.advisers, NO_ADVISER)
    if isinstance(advisers, bool):
        state.draws_advisers = advisers
    else:
        for adviser in advisers:
            state.advisers[adviser // ADVISERS_PER_COLOUR] = adviser


def _pack(building: Building, kind: Kind) -> None:
    kind.colour = building.colour
    kind.effect = building.effect
    kind.cost = sum(one(resource) for resource in building.cost)
    kind.points = building.points
    kind.typical = building.points
    kind.only_colour = ANY_COLOUR
    if scores := building.scores:
        kind.each, kind.per, kind.most = scores.each, scores.per, scores.most
        kind.where = scores.where or Where.ADJACENT
        kind.only_colour = ANY_COLOUR if scores.colour is None else scores.colour
        kind.typical += scores.each * scores.typical_count()
