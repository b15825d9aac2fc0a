"""Training settings: the bundled file, a user's file, and single overrides, in that order."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, model_validator

import tablezoo
from tablezoo.engine.compiler.vectors import LANES
from tablezoo.engine.declare.models import Model, explain
from tablezoo.engine.support.spelling import choices, fold
from tablezoo.engine.support.typed_toml import parse_toml, read_text
from tablezoo.policies.network import MAX_WIDTH
from tablezoo.policies.shortlist import MAX_SHORTLIST

FORMAT = 1


class Settings(Model):
    """What every recipe has."""

    steps: int = Field(ge=1)
    intervals: int = Field(ge=1)
    n_envs: int = Field(ge=2, le=65536)
    n_steps: int = Field(ge=2, le=4096)
    batch_size: int = Field(ge=2)
    n_epochs: int = Field(ge=1)
    learning_rate: float = Field(gt=0, le=1)
    gamma: float = Field(gt=0, le=1)
    gae_lambda: float = Field(ge=0, le=1)
    clip_range: float = Field(gt=0)
    ent_coef: float = Field(ge=0)
    selection_games: int = Field(ge=1)
    mix: tuple[dict[str, Any], ...]

    @property
    def rollout(self) -> int:
        return self.n_envs * self.n_steps

    def interval_ends(self) -> list[int]:
        """The step counts at which a run is measured and saved. Each is whole rollouts."""
        rollouts = -(-self.steps // self.rollout)
        count = min(self.intervals, rollouts)
        return [rollouts * part // count * self.rollout for part in range(1, count + 1)]


class GuidedSettings(Settings):
    vf_coef: float = Field(gt=0)
    shaped: bool
    follow: float = Field(ge=0, lt=1)
    warm_up_steps: int = Field(ge=0)
    shortlist: int = Field(ge=2, le=MAX_SHORTLIST)
    context_width: int = Field(ge=1, le=MAX_WIDTH)
    hidden_width: int = Field(ge=1, le=MAX_WIDTH)
    last_width: int = Field(ge=1, le=MAX_WIDTH)
    critic_width: int = Field(ge=1, le=4096)
    script_share: float = Field(ge=0, le=1)
    pool_size: int = Field(ge=1)


class FlatSettings(Settings):
    vf_coef: float = Field(gt=0)
    width: int = Field(ge=1, le=1024)


_Width = Annotated[int, Field(ge=LANES, le=MAX_WIDTH, multiple_of=LANES)]


class ZeroSettings(Settings):
    last_ent_coef: float = Field(ge=0)
    barrier_coef: float = Field(ge=0)
    last_progress_weight: float = Field(ge=0, le=100)
    progress_share: float = Field(gt=0, le=1)
    critic_rate: float = Field(gt=0, le=100)
    context_width: _Width
    hidden_width: _Width
    last_width: _Width
    critic_width: _Width
    critic_last_width: _Width
    script_share: float = Field(ge=0, le=1)
    pool_share: float = Field(ge=0, le=1)
    pool_size: int = Field(ge=1)

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.script_share + self.pool_share > 1:
            raise ValueError("script_share and pool_share add up to more than 1. Lower one.")
        return self

    @property
    def widths(self) -> tuple[int, int, int, int, int]:
        actor = self.context_width, self.hidden_width, self.last_width
        return *actor, self.critic_width, self.critic_last_width


RECIPES: dict[str, type[Settings]] = {
    "guided": GuidedSettings,
    "zero": ZeroSettings,
    "flat": FlatSettings,
}


def _read(path: Path, game: str) -> dict[str, Any]:
    """An edition takes its game's table, and then its own."""
    tables = _keyed(parse_toml(read_text(path, "settings file"), path))
    if tables.pop("format", None) not in (FORMAT, str(FORMAT)):
        raise ValueError(f"{path}: a settings file starts with the line: format = {FORMAT}")
    valid = ["default", *tablezoo.list_editions()]
    for name, table in tables.items():
        if name not in map(_key, valid) or not isinstance(table, dict):
            raise ValueError(
                f"{path}: settings go in a table, not {name!r}. {choices(name, valid)}"
            )
    names = ("default", game.partition("-")[0], _key(game))
    return {key: value for name in names for key, value in _keyed(tables.get(name, {})).items()}


def _key(typed: str) -> str:
    return fold(typed).replace(" ", "_")


def _keyed(table: dict[str, Any]) -> dict[str, Any]:
    if twice := [key for key, count in Counter(map(_key, table)).items() if count > 1]:
        raise ValueError(f"{twice[0]!r} is given twice among the settings. Remove one.")
    return {_key(key): value for key, value in table.items()}


def load_settings(
    game: str, file: Path | None = None, recipe: str = "guided", /, **overrides: Any
) -> Settings:
    if recipe not in [*RECIPES]:
        raise ValueError(f"there is no recipe {recipe!r}. {choices(str(recipe), RECIPES)}")
    bundled = _read(Path(__file__).with_name(recipe) / "settings.toml", game)
    values = {**bundled, **(_read(file, game) if file else {}), **_keyed(overrides)}
    try:
        return RECIPES[recipe].model_validate(values)
    except ValidationError as error:
        where = f" in {file} or --set" if file else ""
        problems = " ".join(explain(error, values))
        raise ValueError(f"bad setting{where} for the recipe {recipe}: {problems}") from None
