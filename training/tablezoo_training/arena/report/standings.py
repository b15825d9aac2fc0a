"""A finished tournament, and its reports."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..run.outcomes import Forfeit, forfeit_lines, summarise_forfeits
from ..stats.intervals import Estimate
from .formats import Plot, Report, Table, as_csv, game_facts, save_results, spread

FORMAT = 1
FILES = ("results.json", "report.html", "standings.csv", "pairs.csv")


@dataclass(frozen=True)
class Standing:
    """`win_rate` and `forfeits` are over the policy's row of `pairs`. Only rivals have a rating."""

    policy: str
    rating: Estimate | None
    win_rate: Estimate
    forfeits: int


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """What `tournament` found. `pairs[a, b]` is how often a wins against, or with, b."""

    game: dict[str, Any]
    kind: str
    """"competitive", "cooperative" or "solo"."""
    seed: int
    move_limit: float | None
    games: int
    truncations: int
    anchor: str | None
    """The policy whose rating is 0."""
    standings: list[Standing]
    """The best first."""
    pairs: dict[tuple[str, str], Estimate]
    forfeited_games: list[Forfeit]

    def to_dict(self) -> dict[str, Any]:
        """What `tablezoo tournament --json` prints."""
        plain = ("game", "kind", "seed", "move_limit", "games", "truncations", "anchor")
        standings = [
            {
                "policy": standing.policy,
                **(standing.rating.to_dict("rating") if standing.rating else {}),
                **standing.win_rate.to_dict(),
                "forfeits": standing.forfeits,
            }
            for standing in self.standings
        ]
        return {
            "format": FORMAT,
            **{name: getattr(self, name) for name in plain},
            "standings": standings,
            "pairs": [{"policy": a, "other": b, **e.to_dict()} for (a, b), e in self.pairs.items()],
            "forfeits_by_policy": summarise_forfeits(self.forfeited_games),
        }

    def __str__(self) -> str:
        return report(self).text()


def report(result: Tournament) -> Report:
    facts = [
        f"{result.games:,} games from seed {result.seed}; {result.truncations:,} truncated, "
        f"{len(result.forfeited_games):,} forfeited. Brackets hold 95% intervals over deals.",
        game_facts(result.game),
    ]
    tables = [_ladder(result), *([] if result.kind == "solo" else [_matrix(result)])]
    title = f"Tournament: {result.game['game']}"
    return Report(title, facts, tables, forfeit_lines(result.forfeited_games))


def _ladder(result: Tournament) -> Table:
    rows, rated = [], result.anchor is not None
    for standing in result.standings:
        name, won, rating = standing.policy, standing.win_rate, []
        if elo := standing.rating:
            bounds = "anchor" if name == result.anchor else f"{elo.low:+.0f} to {elo.high:+.0f}"
            rating = [f"{elo.value:+.0f} ({bounds})"]
        rows.append([name, *rating, won.percent(), f"{won.games:,}", f"{standing.forfeits:,}"])
    header = ["Policy", *["Rating"] * rated, "Wins", "Games", "Forfeits"]
    if rated:
        note = f"Elo points above {result.anchor}: 100 more wins 64% of games, and 400 more 91%."
        plot = Plot([standing.rating for standing in result.standings], 0, scale=1, unit="")
        return Table("Ratings", header, rows, note, plot)
    note = "" if result.kind == "solo" else "The team's wins, with each policy as partner in turn."
    return Table("Standings", header, rows, note, Plot([s.win_rate for s in result.standings]))


def _matrix(result: Tournament) -> Table:
    names = [standing.policy for standing in result.standings]
    cells = [[result.pairs.get((one, other)) for other in names] for one in names]
    rows = [
        [name, *(cell.percent() if cell else "" for cell in row)]
        for name, row in zip(names, cells, strict=True)
    ]
    shades = [[cell.value if cell else None for cell in row] for row in cells]
    if result.kind == "competitive":
        title, note = "Head to head", "How often the row's policy beats the column's."
    else:
        title = "Cross-play"
        note = "The team's wins with the row's policy in one seat and the column's in the rest."
    return Table(title, ["", *names], rows, note, shades=shades)


def save(result: Tournament, folder: Path) -> None:
    won = ["games", "win_rate", "win_rate_low", "win_rate_high"]
    standings = as_csv(
        ["policy", "rating", "rating_low", "rating_high", *won, "forfeits"],
        (
            [s.policy, *spread(s.rating), s.win_rate.games, *spread(s.win_rate), s.forfeits]
            for s in result.standings
        ),
    )
    pairs = as_csv(
        ["policy", "other", *won],
        ([*pair, e.games, *spread(e)] for pair, e in result.pairs.items()),
    )
    sheets = {"standings.csv": standings, "pairs.csv": pairs}
    save_results(folder, result.to_dict(), report(result), sheets)
