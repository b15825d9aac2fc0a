"""What a user asks of a run, from the command line or from Python."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tablezoo
from tablezoo import Game
from tablezoo.play.learner_batch import LearnerBatch
from tablezoo.policies.action_network import input_sizes

from .mixes import variants
from .run_folder import RunFolder
from .settings import Settings, load_settings


class UsageError(ValueError):
    """Arguments that do not go together."""


@dataclass(frozen=True, kw_only=True)
class Request:
    """None stands for the default in a new run, and for its own value in one that carries on."""

    game: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    recipe: str | None = None
    steps: int | None = None
    seed: int | None = None
    others: str | None = None
    seat: int | str | None = None
    settings_file: Path | None = None
    overrides: dict[str, Any] = field(default_factory=dict)
    command: str = ""

    def _settings(self, game: str, recipe: str, steps: int | None) -> Settings:
        overrides = self.overrides | ({} if steps is None else {"steps": steps})
        return load_settings(game, self.settings_file, recipe, **overrides)

    def checked(self) -> tuple[Game, dict[str, Any]]:
        """The game and the plan of a new run. A mistake fails here, before there is a folder."""
        if self.game is None:
            raise UsageError(f"name a game ({', '.join(tablezoo.list_games())}), or --resume")
        game, recipe = tablezoo.load(self.game, **self.options), self.recipe or "guided"
        settings = self._settings(game.name, recipe, self.steps)
        if game.observation not in ("flat", "actions" if recipe == "zero" else "flat"):
            raise UsageError(
                f"the recipe {recipe} has inputs of its own, so leave observation out. To learn "
                "from the facts of each action, use --recipe zero."
            )
        if recipe == "zero":
            input_sizes(game)
            if game.options["reward"] == "shaped":
                raise UsageError(
                    "the shaped reward is fitted to the script's games, so zero does not take it. "
                    "Leave reward out, or choose score or outcome."
                )
        mixed = variants(game, settings, self.others, self.seat)
        for variant in {repr(each.game.options): each.game for each in mixed}.values():
            if self.others and variant.players == 1:
                raise UsageError("this game has one seat. Add players, or leave --others out.")
            LearnerBatch(variant, 1, self.others, self.seat, observe=False).reset(0)
        company = {"others": self.others, "seat": self.seat, "seed": self.seed or 0}
        return game, {"command": self.command, "recipe": recipe, "settings": settings, **company}

    def create(self, path: Path | None) -> RunFolder:
        game, plan = self.checked()
        return RunFolder.create(path, game, **plan)

    def reopen(self, path: Path) -> RunFolder:
        """The request that began a run may be repeated to carry it on, but not changed."""
        folder = RunFolder(path)
        plan = folder.read_plan()
        settings = cards = None
        if (self.overrides or self.settings_file) and self.recipe in (None, plan.recipe):
            steps = plan.settings.steps if self.steps or "steps" not in self.overrides else None
            settings = self._settings(plan.game["game"], plan.recipe, steps)
        options = {name: value for name, value in self.options.items() if name != "cards"}
        if "cards" in self.options:
            named = folder.load_game(plan).with_options(cards=self.options["cards"])
            cards = named.describe()["cards_hash"]
        asked_and_kept = {
            "game": (self.game, plan.game["game"]),
            "recipe": (self.recipe, plan.recipe),
            "options": (_as_stored(options) or None, plan.options),
            "cards": (cards, plan.game["cards_hash"]),
            "steps": (self.steps, plan.settings.steps),
            "seed": (self.seed, plan.seed),
            "others": (self.others, plan.others),
            "seat": (self.seat, plan.seat),
            "settings": (settings, plan.settings),
        }
        if changed := [k for k, (new, old) in asked_and_kept.items() if new not in (None, old)]:
            raise UsageError(
                f"a resumed run keeps its own {', '.join(changed)}. "
                f"Use just `tablezoo train --resume {shlex.quote(str(path))}`, or start a new run."
            )
        return folder


def _as_stored(options: dict[str, Any]) -> dict[str, Any]:
    return {name: list(v) if isinstance(v, tuple) else v for name, v in options.items()}
