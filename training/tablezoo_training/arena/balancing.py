"""How a card set plays, with one policy in every seat."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tablezoo.engine.rules.chance import seed_from
from tablezoo.engine.rules.core import MAX_PLAYERS
from tablezoo.engine.runtime.game import Game
from tablezoo.engine.runtime.internals import internals
from tablezoo.engine.support.arguments import whole_number

from .report.balance_report import FILES, Balance, PlayerCount, save
from .report.formats import check_unused
from .run import schedule as schedules
from .run.outcomes import Forfeit, join
from .run.referee import Keep
from .run.workers import Progress, Runner, cut, enter_policies, load_game, refuse_unloadable
from .stats.card_statistics import Sample, card_names

SHIPPED = "default"


def balance(
    game: str | Game,
    policy: Any = "scripted",
    *,
    versus: str | os.PathLike[str] | None = None,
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
    path, or "default" for the game's own. The folder `out` gets the reports.
    """
    loaded = load_game(game, options)
    games, seed = whole_number(games, "games"), seed_from(seed)
    runner, variants = Runner(workers, ray), _player_counts(loaded)
    rivals = [] if versus is None else [_with_cards(variant, versus) for variant in variants]
    if out is not None:
        check_unused(Path(out), FILES, force, "pass --force")
    samples: list[Sample] = []
    forfeits: list[Forfeit] = []
    done = 0
    for variant in variants + rivals:
        entrants, parts = enter_policies([policy], variant), []
        chunks = cut(schedules.fixed(seed, games, [0] * variant.players), entrants)
        for chunk, outcomes in runner.play(
            variant, entrants, chunks, keep=Keep(cards=len(card_names(variant)))
        ):
            refuse_unloadable(outcomes)
            parts.append(outcomes)
            done += len(chunk)
            if progress:
                progress(done, games * len(variants + rivals))
        played = join(parts)
        samples.append(Sample(variant, played.rows))
        forfeits += played.forfeits
    others = {sample.game.players: sample for sample in samples[len(variants) :]}
    counts = [_examine(s, others.get(s.game.players)) for s in samples[: len(variants)]]
    result = Balance(
        game=loaded.describe(),
        versus=None if versus is None else _with_cards(loaded, versus).describe(),
        policy=entrants[0].name,
        seed=seed,
        games=games,
        by_players={count.players: count for count in counts},
        forfeited_games=forfeits,
    )
    if out is not None:
        save(result, Path(out))
    return result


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


def _examine(sample: Sample, other: Sample | None) -> PlayerCount:
    return PlayerCount(
        players=sample.game.players,
        cooperative=sample.game.cooperative,
        truncations=int(sample.rows["truncated"].sum()),
        figures=sample.figures(),
        turn_percentiles=sample.turn_percentiles(),
        cards=sample.cards(),
        other=other.figures() if other else None,
        difference=sample.less(other) if other else None,
    )
