"""The options that every game takes."""

from __future__ import annotations

import warnings
from typing import Any, Literal, TypeVar

from pydantic import Field, ValidationError

from ..support.spelling import choices
from .models import Model, explain

# They change what a learner is shown and paid, not how the game goes.
LEARNER_OPTIONS = frozenset({"observation", "reward", "shaping_gamma", "on_illegal"})


class GameOptions(Model):
    """A game subclasses this, adds its own options, and narrows `players` and `max_steps`."""

    players: int | None = Field(default=None, description="number of seats")
    max_steps: int = Field(
        default=5000, ge=1, le=10**9, description="decisions after which a game is truncated"
    )
    observation: Literal["flat", "actions", "entities"] = Field(
        default="flat",
        description="one vector; a row for each legal action; or those rows and tables of things",
    )
    reward: Literal["outcome", "shaped", "score"] = Field(
        default="outcome",
        description="`score` adds the game's own progress to the outcome, and `shaped` a "
        "potential-based term",
    )
    shaping_gamma: float = Field(
        default=1.0, gt=0, le=1, description="the discount of the shaping term"
    )
    on_illegal: Literal["raise", "forfeit", "random"] | None = Field(
        default=None, description="what an illegal action does; the default depends on the API"
    )

    def seat_count(self) -> int:
        """Override it where other options decide the number of seats."""
        assert self.players is not None
        return self.players

    def is_cooperative(self) -> bool:
        return False


Options = TypeVar("Options", bound=GameOptions)


def parse_options(game: str, model: type[Options], given: dict[str, Any]) -> Options:
    valid = [*model.model_fields, "cards"]
    for name in given:
        if name not in valid:
            raise ValueError(f"{game} has no option {name!r}. {choices(name, valid)}")
    try:
        options = model.model_validate(given)
    except ValidationError as error:
        raise ValueError(f"bad option for {game}: {' '.join(explain(error, given))}") from None
    if options.shaping_gamma != 1 and options.reward != "shaped":
        message = f'shaping_gamma has no effect on reward="{options.reward}". Add reward="shaped".'
        warnings.warn(message, stacklevel=1)
    return options
