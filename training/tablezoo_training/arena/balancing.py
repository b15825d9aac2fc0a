"""How a card set plays, with one policy in every seat."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

from tablezoo.engine.rules.chance import seed_from
from tablezoo.engine.rules.core import MAX_PLAYERS
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.arguments import path_from, switch, whole_number
from tablezoo.policies.names import default_rival

from .report.balance_report import FILES, Balance, PlayerCount, save
from .report.comparison_report import Comparison
from .report.formats import check_unused
from .run import schedule as schedules
from .run.outcomes import Forfeit, join
from .run.referee import Keep
from .run.workers import (
    Progress,
    Runner,
    check_progress,
    cut,
    enter_policies,
    load_game,
    refuse_unloadable,
    searches,
)
from .stats.card_changes import changes_from, new_names
from .stats.card_statistics import Sample, card_names
from .stats.comparison import Findings, effects_of

SHIPPED = "default"
# Unlike `trained`, search does not depend on the cards. It is slow, so it plays fewer games.
SECOND_POLICY = "search:12"
_LEAST_SECOND_GAMES = 100


def balance(
    game: str | Game,
    policy: Any = "scripted",
    *,
    versus: str | os.PathLike[str] | None = None,
    second_policy: Any = None,
    second_games: int | None = None,
    games: int = 2000,
    seed: int | None = 0,
    workers: int | None = None,
    ray: str | None = None,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> Balance:
    """Play `games` at each player count that the options allow, or only at `players` if given.

    `cards=PATH` is the set to examine. `versus` is a second one to play on the same seeds: a
    path, a name, or "default" for the game's own. Then `second_policy` plays both sets too, for
    `second_games`, to show whether a difference depends on who plays. The folder `out` gets the
    reports.
    """
    loaded = load_game(game, options)
    check_progress(progress)
    games, seed = whole_number(games, "games"), seed_from(seed)
    variants = _player_counts(loaded)
    if versus is None and (second_policy is not None or second_games is not None):
        raise ValueError("a second policy checks a comparison. Name a second card set (--versus).")
    other = None if versus is None else _with_cards(loaded, versus)
    rivals = [] if versus is None else [_with_cards(variant, versus) for variant in variants]
    changes = changes_from(other, loaded) if other else []
    (first,) = enter_policies([policy], loaded)
    if second_policy is None:
        second_policy = default_rival(loaded) if searches(first) else SECOND_POLICY
    if second_games is None:
        second_games = min(games, max(games // 10, _LEAST_SECOND_GAMES))
    second_games = whole_number(second_games, "second_games")
    (second,) = enter_policies([second_policy], loaded)
    if out is not None:
        check_unused(path_from(out, "out"), FILES, switch(force, "force"), "pass --force")

    total = len(variants + rivals) * (games + second_games * bool(changes))
    sampler = _Sampler(Runner(workers, ray), seed, total, progress)
    ours, theirs = sampler.play(policy, variants, games), sampler.play(policy, rivals, games)
    names, comparison = new_names(changes), None
    if other:
        checked = None
        if changes:
            these = sampler.play(second_policy, variants, second_games)
            those = sampler.play(second_policy, rivals, second_games)
            checked = Findings(second.name, second_games, effects_of(these, those, names))
        comparison = Comparison(
            this_file=_file_of(loaded),
            other_file=_file_of(other),
            changes=changes,
            first=Findings(first.name, games, effects_of(ours, theirs, names)),
            second=checked,
        )
    counts = [_examine(sample, rival, names) for sample, rival in zip_longest(ours, theirs)]
    result = Balance(
        game=loaded.describe(),
        versus=other.describe() if other else None,
        policy=first.name,
        seed=seed,
        games=games,
        by_players={count.players: count for count in counts},
        forfeited_games=sampler.forfeits,
        comparison=comparison,
    )
    if out is not None:
        save(result, Path(out))
    return result


@dataclass
class _Sampler:
    """Plays one card set after another, and counts the games towards one `total`."""

    runner: Runner
    seed: int
    total: int
    progress: Progress | None
    done: int = 0
    forfeits: list[Forfeit] = field(default_factory=list)

    def play(self, policy: Any, variants: list[Game], games: int) -> list[Sample]:
        samples = []
        for variant in variants:
            entrants, parts = enter_policies([policy], variant), []
            chunks = cut(schedules.fixed(self.seed, games, [0] * variant.players), entrants)
            keep = Keep(cards=len(card_names(variant)))
            for chunk, outcomes in self.runner.play(variant, entrants, chunks, keep=keep):
                refuse_unloadable(outcomes)
                parts.append(outcomes)
                self.done += len(chunk)
                if self.progress:
                    self.progress(self.done, self.total)
            played = join(parts)
            samples.append(Sample(variant, played.rows))
            self.forfeits += played.forfeits
        return samples


def _file_of(game: Game) -> str:
    inside = internals(game)
    return inside.card_file.origin if inside.own_cards else f"{game.name}'s own set"


def _player_counts(game: Game) -> list[Game]:
    variants = {game.players: game}
    if "players" not in internals(game).given:
        for players in set(range(1, MAX_PLAYERS + 1)) - {game.players}:
            with suppress(ValueError):
                variant = game.with_options(players=players)
                variants.setdefault(variant.players, variant)
    return [variants[players] for players in sorted(variants)]


def _with_cards(game: Game, cards: str | os.PathLike[str]) -> Game:
    return game.with_options(cards=None if cards == SHIPPED else cards)


def _examine(sample: Sample, other: Sample | None, names: dict[str, str]) -> PlayerCount:
    return PlayerCount(
        players=sample.game.players,
        cooperative=sample.game.cooperative,
        truncations=int(sample.rows["truncated"].sum()),
        figures=sample.figures(),
        turn_percentiles=sample.turn_percentiles(),
        cards=sample.cards(),
        other=other.figures() if other else None,
        difference=sample.less(other, names) if other else None,
    )
