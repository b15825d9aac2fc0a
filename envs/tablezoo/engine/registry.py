"""The games by name. A game's code is imported only when somebody loads it."""

from __future__ import annotations

import importlib
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .support.spelling import choices

if TYPE_CHECKING:
    from .declare.spec import GameSpec


@dataclass(frozen=True)
class Listing:
    name: str
    """A bare name is version 0. A later edition adds its version: "holy_roller-v1"."""
    location: str
    """Where the game's `GameSpec` is, as "module:attribute"."""
    description: str

    @property
    def env_id(self) -> str:
        base, _, version = self.name.partition("-")
        return f"tablezoo/{base.title().replace('_', '')}-{version or 'v0'}"

    @property
    def is_later_edition(self) -> bool:
        return "-" in self.name

    def spec(self) -> GameSpec:
        from .declare.spec import GameSpec

        module, _, attribute = self.location.partition(":")
        spec = getattr(importlib.import_module(module), attribute, None)
        if not isinstance(spec, GameSpec) or spec.name != self.name:
            raise ValueError(f"{self.location} is not a GameSpec with the name {self.name!r}")
        return spec


_listings: dict[str, Listing] = {}


def add(listing: Listing) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]*(-v[1-9][0-9]*)?", listing.name):
        raise ValueError(
            f"a game's name is like 'my_game' or 'my_game-v1', in lower case, not {listing.name!r}"
        )
    if not re.fullmatch(r"[\w.]+:\w+", listing.location):
        raise ValueError(f"a game's location is like 'my_module:SPEC', not {listing.location!r}")
    if _listings.setdefault(listing.name, listing).location != listing.location:
        raise ValueError(f"another game is already called {listing.name!r}. Choose a new name.")


def listings() -> list[Listing]:
    return list(_listings.values())


def find(name: str) -> Listing:
    if not isinstance(name, str):
        raise ValueError(
            f"give a game's name, and its options as keywords, not {name!r:.80}. "
            f"{choices('', _listings)}"
        )
    if name.removesuffix("-v0") not in _listings:
        raise ValueError(f"unknown game {name!r}. {choices(name, _listings)}")
    return _listings[name.removesuffix("-v0")]
